//! Gathers what is found in a file, within limits.

use std::cell::Cell;
use std::fmt::Display;
use std::path::Path;

use zx81_basic::Listing;

use crate::signal::{CLOCK_HZ, LONGEST_SECONDS, MOST_PULSES, Packer, Signal};
use crate::{Error, Format, Options, Program, Tape};

const MOST_PROGRAMS: usize = 10_000;
/// More than a file can hold, since a recording that breaks off still gives a whole image.
const MOST_PROGRAM_BYTES: usize = 64 << 20;
const MOST_JOINTS: usize = 10_000;
/// Of warnings, of losses, and of names in one message.
const MOST_SHOWN: usize = 40;

/// How much of each limit is used. The files of a zip share one.
#[derive(Default)]
pub struct Allowance {
    programs: Cell<usize>,
    program_bytes: Cell<usize>,
    pub seconds: Cell<f64>,
    pub pulses: Cell<usize>,
    /// Places where a recording's decoder or listener has to start afresh.
    pub joints: Cell<usize>,
}

/// A [`Tape`] in the making.
pub struct Reading<'a> {
    pub path: &'a Path,
    pub options: &'a Options<'a>,
    pub allowance: &'a Allowance,
    /// Where a listing's binaries are, if it is on disk.
    pub folder: Option<&'a Path>,
    pub programs: Vec<Program>,
    /// What was heard before the first program.
    before: Signal,
    pub warnings: Capped<String>,
    pub losses: Capped<Error>,
    pub listing: Option<Listing>,
}

impl<'a> Reading<'a> {
    pub fn new(path: &'a Path, options: &'a Options<'a>, allowance: &'a Allowance) -> Self {
        Self {
            path,
            options,
            allowance,
            folder: None,
            programs: Vec::new(),
            before: Signal::default(),
            warnings: Capped::new(),
            losses: Capped::new(),
            listing: None,
        }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(self.path, cause)
    }

    pub fn add(&mut self, program: Program) -> Result<(), Error> {
        let Allowance {
            programs,
            program_bytes,
            ..
        } = self.allowance;
        programs.update(|count| count + 1);
        program_bytes.update(|bytes| bytes + program.image.bytes().len());
        self.ensure_within_limits()?;
        let before = std::mem::take(&mut self.before);
        self.programs.push(Program { before, ..program });
        Ok(())
    }

    /// Counts a signal towards the limits.
    pub fn admit(&self, packer: Packer) -> Result<Signal, Error> {
        let Allowance {
            pulses, seconds, ..
        } = self.allowance;
        pulses.update(|used| used + packer.count);
        // Mere pauses between programs take neither time nor memory.
        if packer.has_highs() {
            seconds.update(|used| used + packer.now as f64 / CLOCK_HZ as f64);
        }
        self.ensure_within_limits().map(|()| packer.finish())
    }

    /// Takes all the other signal since the latest program.
    pub fn keep(&mut self, signal: Signal) {
        *(self.programs.last_mut()).map_or(&mut self.before, |last| &mut last.after) = signal;
    }

    /// Whether what comes next may be for the latest program's own loader.
    pub fn follows_loader(&self) -> bool {
        self.programs.last().is_some_and(Program::has_machine_code)
    }

    pub fn ensure_within_limits(&self) -> Result<(), Error> {
        let used = self.allowance;
        let excess = if used.programs.get() > MOST_PROGRAMS {
            "it holds over 10,000 programs"
        } else if used.program_bytes.get() > MOST_PROGRAM_BYTES {
            "its programs come to over 64 MB"
        } else if used.seconds.get() > LONGEST_SECONDS as f64 {
            "the recording is over 2 hours long"
        } else if used.pulses.get() > MOST_PULSES {
            "it holds over 64 million pulses"
        } else if used.joints.get() > MOST_JOINTS {
            "the recording is joined from over 10,000 pieces"
        } else {
            return Ok(());
        };
        Err(self.error(format!("{excess}, which is the limit")))
    }

    pub fn warn(&mut self, message: impl Display) {
        self.warnings
            .push(|| format!("{}: {message}", self.path.display()));
    }

    pub fn lose(&mut self, cause: impl Display) {
        self.losses.push(|| Error::new(self.path, cause));
    }

    /// With no program, the first loss is an error.
    pub fn ensure_programs(&mut self) -> Result<(), Error> {
        if !self.programs.is_empty() {
            return Ok(());
        }
        let loss = self.losses.shown.drain(..).next();
        Err(loss.unwrap_or_else(|| {
            let own_name = format!("{}: ", self.path.display());
            let clue = self
                .warnings
                .shown
                .first()
                .map(|warning| format!("; {}", warning.trim_start_matches(&own_name)))
                .or((!self.before.is_empty()).then(|| ", only a signal of another kind".into()));
            self.error(format!(
                "there is no ZX81 program in it{}",
                clue.unwrap_or_default()
            ))
        }))
    }

    pub fn into_tape(mut self, format: Format) -> Result<Tape, Error> {
        self.ensure_programs()?;
        Ok(Tape {
            path: self.path.into(),
            format,
            programs: self.programs,
            warnings: self.warnings.lines(self.path, "warnings"),
            losses: self.losses.lines(self.path, "parts that cannot be read"),
            listing: self.listing,
        })
    }
}

/// The first few of some messages, and a count of the rest.
pub struct Capped<T> {
    shown: Vec<T>,
    others: usize,
}

impl<T: Display> Capped<T> {
    fn new() -> Self {
        Self {
            shown: Vec::new(),
            others: 0,
        }
    }

    pub fn push(&mut self, message: impl FnOnce() -> T) {
        if self.shown.len() < MOST_SHOWN {
            self.shown.push(message());
        } else {
            self.others += 1;
        }
    }

    #[cfg(feature = "zip")]
    pub fn append(&mut self, more: Self) {
        more.shown
            .into_iter()
            .for_each(|message| self.push(|| message));
        self.others += more.others;
    }

    #[cfg(any(feature = "audio", feature = "zip"))]
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    fn lines(self, path: &Path, kind: &str) -> Vec<String> {
        let rest = format!("{}: and {} more {kind}", path.display(), self.others);
        // Of a listing's errors, the first stands for all.
        let first_line = |message: &T| message.to_string().lines().take(1).collect();
        self.shown
            .iter()
            .map(first_line)
            .chain((self.others > 0).then_some(rest))
            .collect()
    }
}

/// The first few of some names, and a count of the rest.
pub fn listed(mut names: impl Iterator<Item = String>) -> String {
    let shown: Vec<String> = names.by_ref().take(MOST_SHOWN).collect();
    match names.count() {
        0 => shown.join(", "),
        others => format!("{} and {others} more", shown.join(", ")),
    }
}
