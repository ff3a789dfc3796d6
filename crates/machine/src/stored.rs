//! The machine in a snapshot. It is stored through types of its own, so the rest of this crate may change freely.

mod bounded;
mod checks;
pub(crate) mod format1;
mod restore;
mod store;

pub use bounded::at_most;

/// The key of a value that no run can reach.
pub struct Impossible(&'static str);

impl std::fmt::Display for Impossible {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "`{}` has an impossible value", self.0)
    }
}
