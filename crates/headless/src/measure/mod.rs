//! How long things take.

pub(crate) mod deadline;
pub(crate) mod profile;
pub(crate) mod timeline;
