//! How long things take.

pub(crate) mod coverage;
mod deadline;
pub(crate) mod profile;
pub(crate) mod routines;
pub(crate) mod timeline;
