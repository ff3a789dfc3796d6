//! Which machine to build, and how to start a program on it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use zx81_basic::Dialect;

use crate::{AddOn, Files, Fit, Ram, Rom, Tv};

/// Which machine to build, and how to start a program on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Without it, 16K unless the program needs more.
    pub ram: Option<Ram>,
    /// 50 or 60 Hz.
    pub tv: Tv,
    /// Add-ons to have, or not to have. The rest are fitted when the program first uses them.
    pub add_ons: Vec<(AddOn, Fit)>,
    /// The ROM.
    pub rom: Rom,
    /// The dialect of a listing, if it is not to be detected.
    pub dialect: Option<Dialect>,
    /// How LOAD and SAVE work.
    pub tape_speed: TapeSpeed,
    /// What happens once the program has loaded.
    pub start: Start,
    /// Fills RAM at power-on with random bytes from this seed, instead of zeros.
    pub noise: Option<u64>,
    /// Sends SAVE through the cassette port at any tape speed, so that its signal is recorded.
    pub record_saves: bool,
    /// Where `LOAD "NAME"` looks for `NAME.p`, or for a later SAVE such as `NAME-2.p`. A machine
    /// and its forks look for a name once, and share what they find.
    pub folders: Vec<PathBuf>,
    /// What those folders, and any file to be opened, are in. By default it is the disk.
    pub files: Arc<dyn Files>,
    /// The folder of the file that was opened.
    pub(crate) tape_folder: Option<PathBuf>,
    /// The T-states during which steps are recorded.
    pub(crate) trace_span: Range<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            ram: None,
            tv: Tv::default(),
            add_ons: Vec::new(),
            rom: Rom::default(),
            dialect: None,
            tape_speed: TapeSpeed::default(),
            start: Start::default(),
            noise: None,
            record_saves: false,
            folders: Vec::new(),
            #[cfg(feature = "disk")]
            files: Arc::new(crate::Disk),
            #[cfg(not(feature = "disk"))]
            files: Arc::new(crate::MemoryFiles::default()),
            tape_folder: None,
            trace_span: 0..0,
        }
    }
}

impl Options {
    /// The same with this much RAM.
    #[must_use]
    pub fn ram(self, ram: Ram) -> Self {
        let ram = Some(ram);
        Self { ram, ..self }
    }

    /// The same with this TV standard.
    #[must_use]
    pub fn tv(self, tv: Tv) -> Self {
        Self { tv, ..self }
    }

    /// The same with this ROM.
    #[must_use]
    pub fn rom(self, rom: Rom) -> Self {
        Self { rom, ..self }
    }

    /// The same with this tape speed.
    #[must_use]
    pub fn tape_speed(self, tape_speed: TapeSpeed) -> Self {
        Self { tape_speed, ..self }
    }

    /// The same with this way to start.
    #[must_use]
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }
}

/// How LOAD and SAVE work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TapeSpeed {
    /// They take no time, with the project's ROM and the original. Any other ROM gets real pulses.
    #[default]
    Instant,
    /// They send pulses through the cassette port.
    Real,
}

/// What happens once a program has loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start {
    /// It starts itself, or else RUN is typed.
    #[default]
    Run,
    /// It stays stopped, even if it was saved to start itself.
    Stopped,
    /// GOTO this line is typed, which keeps saved variables.
    Goto(u16),
}
