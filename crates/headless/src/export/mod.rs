//! Pictures as the bytes of files.

pub(crate) mod animation;
pub(crate) mod pictures;
pub(crate) mod timeline;
