//! Pictures as the bytes of files.

pub(crate) mod pictures;
pub(crate) mod timeline;
