//! What the machine has to tell its user.

pub(crate) mod limit;

use std::fmt;
use std::path::PathBuf;

use zx81_tape::signal::Pulse;
use zx81_tape::{Name, Program};

use crate::drive::zxpand::JOYSTICK_CALL;
use crate::{Borrowing, Caller, Fault};
use limit::NAMES_HELD;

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
    /// LOAD took a file, not a program of the tape.
    #[non_exhaustive]
    Loaded {
        /// What it was asked for.
        name: Name,
        /// The file.
        path: PathBuf,
    },
    /// The program has crashed.
    Crashed(Box<Fault>),
    /// A routine came back from [`Zx81::call`](crate::Zx81::call) with SP somewhere else.
    #[non_exhaustive]
    UnevenStack {
        /// The routine.
        address: u16,
        /// How many bytes more it pushed than it popped.
        bytes: i16,
    },
    /// While SAVEs were being recorded, the program sent pulses of its own.
    #[non_exhaustive]
    Sent {
        /// The latest SAVE before them.
        follows: Option<Name>,
        /// The MIC signal.
        signal: Vec<Pulse>,
    },
    /// `SAVE "FILE;ADDRESS,LENGTH"` finished. Nothing has been written to disk.
    #[non_exhaustive]
    SavedBytes {
        /// The FILE.
        name: Name,
        /// What was saved.
        bytes: Vec<u8>,
    },
    /// SAVE has met the [`NoticeLimit`](crate::NoticeLimit).
    SaveLimit,
    /// What that limit left out.
    #[non_exhaustive]
    LeftOut {
        /// The SAVEs.
        saves: u64,
        /// The other notices.
        others: u64,
    },
    /// The program calls this routine of a ZXpand's ROM.
    NeedsZxpand(u16),
    /// The program calls this address in 2000-3FFF, where nothing has been put.
    NeedsAddOnRom(u16),
    /// Where the call or read was made that the notice before tells of.
    Caller(Caller),
}

impl Notice {
    pub(crate) fn blames_a_rom(&self) -> bool {
        matches!(
            self,
            Self::NeedsOriginalRom(_)
                | Self::NeedsZxpand(_)
                | Self::NeedsAddOnRom(_)
                | Self::Caller(_)
        )
    }

    /// Whether this shows that a ROM may be missing, although the program has crashed.
    pub(crate) fn stands_beside(&self, fault: &Fault) -> bool {
        matches!(self, Self::Caller(from) if from.is_pushed_jump() || from.at <= fault.at)
    }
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
            Self::VariablesCleared => {
                write!(f, "RUN cleared the variables saved with this program")
            }
            Self::NeedsOriginalRom(borrowing) => write!(
                f,
                "this program {borrowing}, so it needs the original ROM to be right"
            ),
            Self::NeedsZxpand(JOYSTICK_CALL) => write!(
                f,
                "this program calls {JOYSTICK_CALL:04X} for the joystick of a ZXpand, which has been left out"
            ),
            Self::NeedsZxpand(address) => write!(
                f,
                "this program calls {address:04X} in the ROM of a ZXpand, of which only the joystick is emulated"
            ),
            Self::NeedsAddOnRom(address) => write!(
                f,
                "this program calls {address:04X}, so it needs an add-on's ROM, or another part that loads there first"
            ),
            Self::Caller(caller) => caller.fmt(f),
            Self::Warning(text) => f.write_str(text),
            Self::Loaded { name, path } => write!(f, "LOAD \"{name}\" took {}", path.display()),
            Self::Crashed(fault) => fault.fmt(f),
            Self::UnevenStack { address, bytes } => {
                let (count, how) = (
                    bytes.unsigned_abs(),
                    if *bytes > 0 { "more" } else { "fewer" },
                );
                write!(
                    f,
                    "the routine at {address:04X} left the stack uneven, with {count} {how} bytes on it"
                )
            }
            Self::SavedBytes { name, bytes } => {
                write!(f, "{} bytes were saved as \"{name}\"", bytes.len())
            }
            Self::Sent { .. } => write!(f, "the program sent pulses of its own to the tape"),
            Self::SaveLimit => write!(
                f,
                "SAVE has met its limit; of any more, only the last of each of the last {NAMES_HELD} names is kept, when the run ends"
            ),
            Self::LeftOut { saves, others } => {
                let saves = (*saves > 0).then(|| format!("SAVEs that were not kept: {saves}"));
                let others =
                    (*others > 0).then(|| format!("more notes that are not shown: {others}"));
                f.write_str(&Vec::from_iter(saves.into_iter().chain(others)).join("; "))
            }
        }
    }
}
