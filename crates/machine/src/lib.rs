//! The Sinclair ZX81's hardware, to the T-state.
//!
//! A [`Machine`] is plain state: it reads no clock, does no I/O and knows no ROM routine, so a clone forks the run.
//! The picture comes as it does on the real machine. The CPU executes the display file, the ULA shifts out pixels,
//! and a TV follows the sync pulses.
//!
//! ```
//! use zx81_machine::{Access, Config, Machine, ROM_SIZE, Stop, Watches};
//!
//! let mut rom = [0; ROM_SIZE];
//! rom[..6].copy_from_slice(&[0x3E, 42, 0x32, 0x00, 0x40, 0x76]); // LD A,42 / LD (4000),A / HALT
//! let mut machine = Machine::new(Config::default(), &rom);
//!
//! let mut watches = Watches::default();
//! watches.add(Access::Write, 0x4000..=0x4000);
//! let stop = machine.run(1_000, &watches);
//! assert_eq!(stop, Stop::Write { address: 0x4000, value: 42, pc: 2, at: 17 });
//! ```
//!
//! With the `serde` feature a machine can be serialised, all but its ROM. Its form is that of a snapshot, which never
//! changes, and a state that no run can reach is refused.

mod add_ons;
mod bus;
mod cassette;
mod config;
mod display_work;
mod fitting;
mod font;
mod hardware;
mod keyboard;
mod machine;
mod marks;
mod memory;
mod patterns;
mod picture;
mod ports;
mod quiet;
mod registers;
mod run;
mod shortcuts;
#[cfg(feature = "serde")]
mod stored;
mod tv;
mod ula;
mod watch;

pub use add_ons::{AddOn, Joystick, PaperRow};
pub use config::{Config, Fit, Ram, Tv};
pub use keyboard::Key;
pub use machine::Machine;
pub use picture::Picture;
pub use registers::Registers;
pub use run::Step;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use stored::at_most;
pub use watch::{Access, Stop, Watches};

/// T-states in a second. Every time in this crate is a count of T-states since power-on.
pub const CLOCK_HZ: u64 = 3_250_000;

/// Bytes in a ROM.
pub const ROM_SIZE: usize = 8192;
/// Bytes that a 10K ROM, such as the TK85's, has at 2000.
pub const ROM_EXTENSION_SIZE: usize = 2048;
