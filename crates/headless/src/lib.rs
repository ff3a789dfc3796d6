//! Drive and test ZX81 programs without a display.
//!
//! A [`Zx81`] loads a program, takes keys and runs in emulated [`Time`], with the same result on
//! every run and host.
//!
//! ```
//! use zx81_headless::{Options, Time, Until, Zx81};
//!
//! let mut zx81 = Zx81::from_basic("10 INPUT A\n20 PRINT A*2", &Options::default())?;
//! zx81.type_text("21\n")?;
//! zx81.wait(Until::Report, Time::seconds(1.0))?;
//! assert_eq!(zx81.screen().row(0), "42");
//! assert_eq!(zx81.number("A")?, 21.0);
//! # Ok::<(), zx81_headless::Error>(())
//! ```
//!
//! Keys change at an exact T-state, and a clone forks the run:
//!
//! ```
//! use zx81_headless::{Key, Options, Time, Until, Zx81};
//!
//! let mut early = Zx81::from_basic("10 LET K$=INKEY$", &Options::default())?;
//! early.wait(Until::Poll, Time::seconds(1.0))?;
//! let mut late = early.clone();
//! late.run(Time::millis(20));
//! for (zx81, seen) in [(&mut early, "Q"), (&mut late, "")] {
//!     zx81.tap(Key::Q, Time::millis(200));
//!     assert_eq!(zx81.string("K$")?, seen);
//! }
//! # Ok::<(), zx81_headless::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | start | [`Zx81::open`], [`Opening`], [`Zx81::from_basic`], [`Zx81::boot`] |
//! | pass time | [`Zx81::run`], [`Zx81::wait`], [`Zx81::wait_for`] |
//! | press keys | [`Zx81::type_text`], [`Zx81::tap`], [`Zx81::press`] |
//! | look | [`Zx81::screen`], [`Zx81::report`], [`Zx81::number`], [`Zx81::peek`], [`png()`] |
//! | measure | [`Zx81::deadline`], [`Zx81::shortest_tap`], [`Zx81::profile`], [`Zx81::start_coverage`] |
//! | test machine code | [`Zx81::call`], [`Zx81::trace`], [`Symbols`] |
//! | play at random | [`Zx81::monkey`] |
//! | run a `.zxtest` file | [`Script`] |
//! | do without a disk | [`Options::files`], [`MemoryFiles`] |
//!
//! The features `audio`, `zip`, `images` (PNG and GIF), `disk` and `scripts` are on by default, as are
//! `listings` and `snapshots`, which let [`Opening`] read those. Without `disk` and `scripts` the crate suits wasm32.

mod crash;
mod drive;
mod error;
#[cfg(feature = "images")]
mod export;
mod files;
mod inspect;
mod measure;
mod notice;
mod options;
mod rom;
#[cfg(feature = "scripts")]
mod script;
mod snapshot;
mod time;

pub use zx81_basic::{Image, Value, Variable};
pub use zx81_machine::{AddOn, Fit, Joystick, Key, Machine, Picture, Ram, Registers, Tv};
pub use zx81_tape::Program;

pub use crash::Fault;
pub use drive::call::Returned;
pub use drive::chord::Chord;
#[doc(hidden)]
pub use drive::history::Reach;
pub use drive::monkey::Crash;
pub use drive::wait::Until;
pub use drive::zx81::Zx81;
#[doc(hidden)]
pub use drive::{call::Register, watching::Passing};
#[doc(hidden)]
pub use error::suggestion;
pub use error::{Error, Result};
#[cfg(feature = "images")]
pub use export::{
    animation::Gif,
    pictures::{Border, paper_png, png, png_differences},
};
pub use files::Files;
#[cfg(feature = "disk")]
pub use files::disk::{Disk, is_snapshot};
pub use files::memory::MemoryFiles;
pub use files::opening::Opening;
#[cfg(feature = "scripts")]
#[doc(hidden)]
pub use files::outputs::{Kind, Outputs};
pub use files::saves::{store_new, store_notice, store_save};
pub use inspect::missing_rom::{Borrowing, Caller};
pub use inspect::monitor::Activity;
#[doc(hidden)]
pub use inspect::opcode;
pub use inspect::screen::{Report, Screen};
pub use inspect::source::SourceLine;
pub use inspect::symbols::Symbols;
#[doc(hidden)]
pub use inspect::symbols::parse_integer;
pub use inspect::trace::Step;
pub use measure::coverage::Coverage;
pub use measure::profile::{Cost, Intervals, Profile};
pub use measure::routines::Routine;
pub use notice::Notice;
pub use notice::limit::NoticeLimit;
pub use options::{Options, Start, TapeSpeed};
pub use rom::Rom;
#[cfg(feature = "scripts")]
pub use script::{Failure, Mistake, Outcome, Script};
pub use snapshot::SNAPSHOT_SIGNATURE;
pub use time::Time;
