//! `.zxtest` scripts: read whole first, so that mistakes show before anything runs.

mod budget;
mod command;
mod evaluate;
mod expected_files;
mod parse;
mod places;
mod print;
mod run;
mod words;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::files::disk::read_text;
use crate::{Coverage, Error, Notice, Options, Result, Screen, Symbols, Time};
use command::Line;
use run::Run;

/// How many instructions a failure shows, and how far back it looks for them.
const LAST_STEPS: usize = 8;
const LOOK_BACK: Time = Time::millis(40);

/// A `.zxtest` script that is free of mistakes.
#[derive(Clone, Debug)]
pub struct Script {
    path: PathBuf,
    lines: Vec<Line>,
    symbols: Symbols,
    /// Itself, its ROMs and its symbol files.
    read: Vec<PathBuf>,
    covers: bool,
    allows_crash: bool,
}

/// What came of running a script.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// The command that failed, if one did.
    pub failure: Option<Failure>,
    /// The name and result of each `measure`.
    pub measures: Vec<(String, Time)>,
    /// What `print` and `trace` showed. An item may have several lines.
    pub printed: Vec<String>,
    /// The lines that ran, if the script was made [`covering`](Script::covering).
    pub coverage: Coverage,
    /// The files that its programs came from.
    #[doc(hidden)]
    pub files: BTreeSet<PathBuf>,
    /// What the machine had to say.
    pub notices: Vec<Notice>,
}

/// A line of a script that cannot be run. It displays with that line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The script.
    pub path: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// What is wrong, and what may have been meant.
    pub message: String,
    text: String,
}

/// A command that failed. It displays with the time, the screen and the last instructions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The script.
    pub path: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// What the command wanted.
    pub expected: String,
    /// What it got.
    pub found: String,
    /// The time since loading.
    pub time: Time,
    /// Whether [`Script::update`] would take what was found as right.
    pub updatable: bool,
    text: String,
    state: String,
    screen: Screen,
    last_steps: Vec<String>,
}

impl Script {
    /// Reads a script. The error is [`Error::Script`] if it has mistakes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&read_text(path)?, path)
    }

    /// As [`open`](Self::open), for text that stands at `path`. Its file names are relative to that.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let script = parse::script(text, path.as_ref()).map_err(Error::Script)?;
        if script.lines.is_empty() {
            return Err(Error::Invalid("the script has no commands".into()).in_file(&script.path));
        }
        Ok(script)
    }

    /// The same script, which also counts the lines of BASIC and assembly that run.
    #[must_use]
    pub fn covering(self) -> Self {
        let covers = true;
        Self { covers, ..self }
    }

    /// Itself and the files that it names to read; and those that it names to write.
    #[doc(hidden)]
    pub fn read_and_written(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        places::read_and_written(self)
    }

    /// For an editor: the words that could follow `before`, which is a script up to the start of a word.
    #[doc(hidden)]
    pub fn next_words(before: &str, path: &Path) -> Vec<String> {
        parse::complete::next_words(before, path)
    }

    /// Whether the first words of a text are a command.
    pub(crate) fn starts(text: &str) -> bool {
        let mut lines = text.lines().map(words::Words::new);
        (lines.find(|words| !words.is_empty()))
            .is_some_and(|mut words| words.choice("a command", &parse::COMMANDS).is_ok())
    }

    /// Runs the script, on the machine of `options` except where it says otherwise. It is an
    /// error, not a failure, when a file that it names cannot be used.
    pub fn run(&self, options: &Options) -> Result<Outcome> {
        self.perform(options, false)
    }

    /// As [`run`](Self::run), but each `expect screen` and `expect png` writes its file instead of reading it.
    pub fn update(&self, options: &Options) -> Result<Outcome> {
        self.perform(options, true)
    }

    fn perform(&self, options: &Options, update: bool) -> Result<Outcome> {
        places::check(self, update)?;
        let (mut outcome, end) = Run::new(self, options.clone(), update).finish()?;
        if let (Some(failure), Some(end)) = (&mut outcome.failure, end) {
            // Tracing is slow and runs repeat exactly, so only a failure pays for it, by a second run.
            let mut traced = options.clone();
            traced.trace_span = (end.now() - LOOK_BACK).0..end.now().0 + 1;
            let (_, again) = Run::new(self, traced, update).finish()?;
            if let Some(mut again) = again {
                let steps = again.trace_mut().take_steps();
                let placed = |step: crate::Step| match self.symbols.source_line(step.address) {
                    Some(place) => format!("{:<44} ; {place}", step.labelled(&self.symbols)),
                    None => step.labelled(&self.symbols),
                };
                failure.last_steps = steps.map(placed).collect();
            }
        }
        Ok(outcome)
    }

    fn mistake(&self, line: &Line, error: &Error) -> Error {
        Error::Script(vec![Mistake {
            path: self.path.clone(),
            line: line.number,
            message: error.to_string(),
            text: line.text.clone(),
        }])
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            path,
            line,
            message,
            text,
        } = self;
        write!(
            f,
            "{}:{line}: {message}\n{line:>5} | {text}",
            path.display()
        )
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}:{}: {}", self.path.display(), self.line, self.text)?;
        writeln!(f, "  expected: {}", self.expected)?;
        writeln!(f, "     found: {}", self.found)?;
        writeln!(f, "      time: {} after loading", self.time)?;
        if !self.found.contains(&self.state) {
            writeln!(f, "     state: {}", self.state)?;
        }
        (self.screen.framed().lines()).try_for_each(|row| writeln!(f, "  {row}"))?;
        if !self.last_steps.is_empty() {
            writeln!(f, "  last instructions:")?;
        }
        self.last_steps
            .iter()
            .try_for_each(|step| writeln!(f, "  {step}"))
    }
}
