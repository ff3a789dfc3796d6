//! Internal to zx81, and free to change in any release: what an editor asks about BASIC.
//!
//! A [`Document`] is made afresh from the whole text after each change. It does no I/O. The feature `lsp` adds
//! the language server, which is the only part that knows a protocol.

mod colour;
mod complete;
mod document;
#[cfg(feature = "lsp")]
pub mod frames;
mod help;
mod hover;
mod keys;
#[cfg(feature = "lsp")]
pub mod lsp;
mod mention;
mod problem;
mod rename;
mod renumber;
mod size;
#[cfg(test)]
mod testing;
mod text;

pub use colour::{Colour, Coloured};
pub use complete::{Completion, CompletionKind, Completions};
pub use document::{Document, MappedLine};
pub use hover::Hover;
pub use keys::{Graphic, LEGENDS, Legend, keys_of, palette};
pub use problem::{Fix, Problem, Severity};
pub use size::Size;
pub use text::{Edit, Position, Range};
