//! Sees `LOAD ""` through, and then types what starts the program.

use super::keyboard::Keyboard;
use crate::inspect::monitor::{Event, Monitor};
use crate::snapshot::format1;
use crate::{Chord, Start};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Loader {
    #[default]
    Done,
    /// `LOAD ""` is under way; `then` is the command that must follow.
    Loading { then: Start },
    /// RUN or GOTO is under way.
    Starting,
    /// RUN or GOTO reached its first line at this T-state.
    Reached { line: u16, at: u64 },
}

impl Loader {
    /// Whether the loader finishes with this event. `loaded` says that a LOAD has just ended.
    pub fn observe(
        &mut self,
        event: Option<Event>,
        loaded: bool,
        now: u64,
        monitor: &Monitor,
        keyboard: &mut Keyboard,
    ) -> bool {
        *self = match (*self, event) {
            (Self::Loading { then }, _) if loaded => {
                let command = match then {
                    Start::Stopped => String::new(),
                    Start::Run => "R\n".to_owned(),
                    Start::Goto(line) => format!("G{line}\n"),
                };
                keyboard.extend(command.chars().filter_map(Chord::for_char));
                if command.is_empty() {
                    Self::Done
                } else {
                    Self::Starting
                }
            }
            (Self::Starting, _) if !keyboard.is_empty() => return false,
            (Self::Starting, Some(Event::Line(line))) => Self::Reached { line, at: now },
            (Self::Starting, Some(Event::Settled)) if monitor.ready => Self::Done,
            _ => return false,
        };
        *self != Self::Starting
    }

    /// The first line of a program that was started at this very T-state.
    pub fn line_reached(self, now: u64) -> Option<u16> {
        match self {
            Self::Reached { line, at } if at == now => Some(line),
            _ => None,
        }
    }
}

impl From<Loader> for format1::Loader {
    fn from(loader: Loader) -> Self {
        match loader {
            Loader::Done => Self::Done,
            Loader::Loading { then } => Self::Loading {
                then: match then {
                    Start::Run => format1::Start::Run,
                    Start::Stopped => format1::Start::Stopped,
                    Start::Goto(line) => format1::Start::Goto(line),
                },
            },
            Loader::Starting => Self::Starting,
            Loader::Reached { line, at } => Self::Reached { line, at },
        }
    }
}

impl From<format1::Loader> for Loader {
    fn from(stored: format1::Loader) -> Self {
        match stored {
            format1::Loader::Done => Self::Done,
            format1::Loader::Loading { then } => Self::Loading {
                then: match then {
                    format1::Start::Run => Start::Run,
                    format1::Start::Stopped => Start::Stopped,
                    format1::Start::Goto(line) => Start::Goto(line),
                },
            },
            format1::Loader::Starting => Self::Starting,
            format1::Loader::Reached { line, at } => Self::Reached { line, at },
        }
    }
}
