//! ZX81 tape files, listings and cassette audio, to and from named programs.
//!
//! ```
//! use std::path::Path;
//!
//! let tape = zx81_tape::read(Path::new("hello.bas"), b"10 PRINT \"HI\"", &Default::default())?;
//! assert_eq!(tape.programs[0].name.to_string(), "HELLO");
//! # Ok::<(), zx81_tape::Error>(())
//! ```

mod audio;
mod error;
mod files;
mod formats;
mod name;
mod program;
pub mod signal;
mod tape;

pub use error::Error;
pub use files::{open, save_new, waveforms, write, write_file};
pub use formats::{Format, read};
pub use name::Name;
pub use program::{Damage, Position, Program};
pub use tape::{Options, Tape};
