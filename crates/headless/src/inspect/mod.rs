//! Seeing what the machine does, without changing it.

pub(crate) mod calls;
pub(crate) mod image;
pub(crate) mod missing_rom;
pub(crate) mod monitor;
pub mod opcode;
pub(crate) mod polls;
pub(crate) mod screen;
pub(crate) mod source;
pub(crate) mod symbols;
pub(crate) mod trace;
pub(crate) mod variables;
