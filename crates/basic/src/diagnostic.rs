use std::fmt;
use std::ops::Range;

/// How many errors, or warnings, a listing gives before the rest are only counted.
const MOST: usize = 20;

/// An error or a warning about one stretch of a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line of the text, from 1. This is not a BASIC line number.
    pub line: usize,
    /// The character within that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    pub(crate) end: Place,
    #[doc(hidden)]
    pub remedy: Option<Remedy>,
}

/// Text that would probably mend a fault, and where it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Before the text at fault.
    Before(&'static str),
    /// After it.
    After(&'static str),
    /// In its place.
    Instead(String),
}

/// A character of a listing. Both counts are from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line of the text.
    pub line: usize,
    /// The character within that line.
    pub column: usize,
}

impl Diagnostic {
    pub(crate) fn new(range: Range<Place>, message: impl Into<String>) -> Self {
        Self {
            line: range.start.line,
            column: range.start.column,
            message: message.into(),
            end: range.end,
            remedy: None,
        }
    }

    pub(crate) fn with(self, remedy: impl Into<Option<Remedy>>) -> Self {
        let remedy = remedy.into();
        Self { remedy, ..self }
    }

    /// One that is about no line in particular.
    pub(crate) fn whole_listing(message: impl Into<String>) -> Self {
        let start = Place { line: 1, column: 1 };
        Self::new(start..start, message)
    }

    #[doc(hidden)]
    pub fn range(&self) -> Range<Place> {
        let (line, column) = (self.line, self.column);
        Place { line, column }..self.end
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// The first 20 errors in a listing, in order; there is at least one, and the last counts any others. They display one a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

impl Diagnostics {
    /// Each error.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Gathers any number of errors, or of warnings, in bounded memory.
#[derive(Clone, Default)]
pub(crate) struct Report {
    /// The earliest in the text, in order.
    kept: Vec<Diagnostic>,
    left_out: usize,
    /// Those that only said again what was said of their line.
    repeats: usize,
}

impl Report {
    /// An editor shows more than a terminal does.
    const KEPT: usize = 10 * MOST;

    pub fn push(&mut self, new: Diagnostic) {
        let at = (self.kept).partition_point(|old| old.range().start <= new.range().start);
        let previous = self.kept[..at].last();
        if previous.is_some_and(|old| old.line == new.line && old.message == new.message) {
            self.repeats += 1;
            return;
        }
        self.kept.insert(at, new);
        self.left_out += self.kept.drain(self.kept.len().min(Self::KEPT)..).len();
    }

    /// Takes over another's, with `prefix` before each message.
    pub fn append(&mut self, other: Self, prefix: &str) {
        for mut diagnostic in other.kept {
            diagnostic.message.insert_str(0, prefix);
            self.push(diagnostic);
        }
        self.left_out += other.left_out;
        self.repeats += other.repeats;
    }

    pub fn count(&self) -> usize {
        self.kept.len() + self.left_out + self.repeats
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn brief(self) -> Vec<Diagnostic> {
        self.first(MOST)
    }

    pub fn full(self) -> Vec<Diagnostic> {
        self.first(Self::KEPT)
    }

    fn first(mut self, most: usize) -> Vec<Diagnostic> {
        let rest = self.left_out + self.kept.len().saturating_sub(most);
        self.kept.truncate(most);
        if let Some(last) = self.kept.last_mut().filter(|_| rest > 0) {
            last.message += &format!(" (and {rest} more after this)");
        }
        self.kept
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            kept: vec![diagnostic],
            ..Self::default()
        }
    }
}
