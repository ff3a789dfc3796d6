//! ZX81 tape files, listings and cassette audio, to and from named programs.
//!
//! ```
//! use std::path::Path;
//!
//! let tape = zx81_tape::read(Path::new("hello.bas"), b"10 PRINT \"HI\"", &Default::default())?;
//! assert_eq!(tape.programs[0].name.to_string(), "HELLO");
//! # Ok::<(), zx81_tape::Error>(())
//! ```
//!
//! The features `audio`, `listings` and `zip` read those kinds of file, and `disk` adds the functions that open or write one. All are on
//! by default. [`read`] needs no clock, disk or random source.

mod audio;
mod error;
#[cfg(feature = "disk")]
mod files;
mod format;
mod formats;
mod name;
mod program;
mod reading;
#[cfg(feature = "audio")]
mod recording;
pub mod signal;
mod tape;

pub use audio::Copies;
pub use error::Error;
#[cfg(all(feature = "audio", feature = "disk"))]
pub use files::waveforms;
#[cfg(feature = "disk")]
pub use files::{open, save_new, writable, write, write_file};
pub use format::Format;
#[doc(hidden)]
pub use formats::is_audio_or_zip;
pub use formats::read;
pub use name::Name;
pub use program::{Damage, Position, Program};
pub use tape::{Options, Tape};
