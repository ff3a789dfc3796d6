//! What the machine has to tell its user.

use std::fmt;

use zx81_tape::signal::Pulse;
use zx81_tape::{Name, Program};

use crate::Borrowing;

/// Something that happened while the machine ran, from [`Zx81::take_notices`](crate::Zx81::take_notices).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// SAVE finished. Nothing has been written to disk.
    #[non_exhaustive]
    Saved {
        /// What was saved.
        program: Program,
        /// The MIC signal. An instant SAVE has none.
        signal: Vec<Pulse>,
    },
    /// LOAD is listening for a program that the tape lacks. `LOAD ""` has no name.
    NotOnTape(Option<Name>),
    /// LOAD was asked for a program that does not fit below RAMTOP.
    TooBig(Name),
    /// RUN was typed for a program that was saved with variables.
    VariablesCleared,
    /// The program depends on a part of the original ROM that the free one lacks. It is said once.
    NeedsOriginalRom(Borrowing),
    /// The reader of a tape or listing had something to say.
    Warning(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved { program, .. } => write!(f, "the program \"{}\" was saved", program.name),
            Self::NotOnTape(Some(name)) => {
                write!(
                    f,
                    "LOAD is waiting for \"{name}\", which is not on the tape"
                )
            }
            Self::NotOnTape(None) => write!(f, "LOAD is waiting, but there is no tape"),
            Self::TooBig(name) => write!(f, "\"{name}\" is too big to load below RAMTOP"),
            Self::VariablesCleared => write!(
                f,
                "RUN cleared the variables saved with this program; --goto LINE keeps them"
            ),
            Self::NeedsOriginalRom(borrowing) => write!(
                f,
                "this program {borrowing}, so it needs the original ROM to be right; give that with --rom FILE"
            ),
            Self::Warning(text) => f.write_str(text),
        }
    }
}
