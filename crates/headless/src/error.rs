//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

#[cfg(feature = "scripts")]
use crate::Mistake;
use crate::{Ram, Time, Until};

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What can go wrong. Each displays as a message for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The trouble lies in a file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A tape or listing could not be read, or a file could not be written.
    #[error(transparent)]
    Tape(#[from] zx81_tape::Error),
    /// BASIC text has mistakes.
    #[error(transparent)]
    Basic(#[from] zx81_basic::Diagnostics),
    /// Memory holds no program image.
    #[error(transparent)]
    Image(#[from] zx81_basic::ImageError),
    /// The input is not what it should be; the text says how.
    #[error("{0}")]
    Invalid(String),
    /// The program does not fit the chosen RAM.
    #[error("a program of {bytes} bytes is too big for {}K of RAM", ram.kilobytes())]
    TooBig {
        /// The size of its image.
        bytes: usize,
        /// The RAM it was given.
        ram: Ram,
    },
    /// The ROM showed no cursor, or did not finish `LOAD ""`.
    #[error("the ROM did not load the program")]
    NotLoaded,
    /// A snapshot was made with a ROM that it does not hold. This is that ROM's SHA-1.
    #[error("this snapshot needs the ROM whose SHA-1 is {0}")]
    NeedsRom(String),
    /// No key has this name.
    #[error(
        "no key is called `{0}`; keys are A-Z, 0-9, ., SPACE, NEWLINE, SHIFT, and chords such as SHIFT+P"
    )]
    UnknownKey(String),
    /// No key types this character.
    #[error("no ZX81 key types {0:?}")]
    NoKeyFor(char),
    /// The machine stopped taking keys before all were typed.
    #[error("the machine took no key for {0}")]
    KeyNotTaken(Time),
    /// A wait ran out of time.
    #[error("waited {within} for {until}")]
    Timeout {
        /// What did not happen.
        until: Until,
        /// How long it was given.
        within: Time,
    },
    /// The program has no such variable or element; the text says which.
    #[error("{0}")]
    Variable(String),
    /// A routine did not return in time.
    #[error("the routine at 0x{address:04X} did not return within {within}")]
    NoReturn {
        /// Where it starts.
        address: u16,
        /// How long it was given.
        within: Time,
    },
    /// A key never works, always works or is not needed; the text says which.
    #[error("{0}")]
    NoDeadline(String),
    /// A script has these mistakes.
    #[cfg(feature = "scripts")]
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))]
    Script(Vec<Mistake>),
}

impl Error {
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::File {
            path: path.to_owned(),
            cause: Box::new(self),
        }
    }
}

/// ``; did you mean `x`?`` for the choice most like `word`, or nothing if none is like it.
pub fn suggestion<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness =
        |choice: &str| strsim::normalized_damerau_levenshtein(&word, &choice.to_lowercase());
    let scored = choices.into_iter().map(|choice| (likeness(choice), choice));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.5.., choice)) => format!("; did you mean `{choice}`?"),
        _ => String::new(),
    }
}
