//! Internal to zx81: a debugging session, and the Debug Adapter Protocol.
//!
//! A [`Session`] does not own its machine, so a window or a page can go on showing it and giving it
//! keys. It only watches the machine, works out expressions on forks, and goes back through the
//! machine's own history. So a debugged run is the plain run, to the T-state.

mod breakpoints;
#[cfg(feature = "dap")]
pub mod dap;
mod evaluate;
mod session;
mod stack;
mod stepping;
mod values;

pub use breakpoints::{Breakpoint, Trigger};
pub use evaluate::Names;
pub use session::{Reason, Session, Stopped};
pub use stack::Frame;
pub use stepping::{Motion, Stride};
pub use values::{Entry, Group};
