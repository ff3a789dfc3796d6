//! Running until something happens.

use std::fmt;

use zx81_machine::{Access, Stop};

use crate::inspect::monitor::Event;
use crate::{Error, Result, Time, Zx81};

/// How often a wait for text looks at the screen.
const GLANCE: Time = Time::millis(2);

/// A poll is known for one this long after it starts, even if the display cuts in.
const CERTAINTY: Time = Time::millis(20);

/// What to wait for. States end a wait at once if they already hold; events are the next to come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// A state: INPUT is ready for typing.
    Input,
    /// A state: the editor, INPUT or PAUSE would take a key.
    Ready,
    /// A state: BASIC has stopped with a report.
    Report,
    /// A state: the screen [contains](crate::Screen::contains) this. It is looked at every 2 ms.
    Text(String),
    /// An event: BASIC starts this line.
    Line(u16),
    /// An event: the program is about to read the keyboard. A key pressed now is seen.
    Poll,
    /// An event: the instruction at this address is about to run.
    Pc(u16),
    /// An event: an instruction has written to this address.
    Write(u16),
}

impl Until {
    /// Short for [`Until::Text`].
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Until {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input => write!(f, "INPUT to be ready"),
            Self::Ready => write!(f, "the machine to be ready for a key"),
            Self::Report => write!(f, "a report"),
            Self::Text(text) => write!(f, "the text {text:?}"),
            Self::Line(line) => write!(f, "line {line}"),
            Self::Poll => write!(f, "a keyboard poll"),
            Self::Pc(address) => write!(f, "PC to reach 0x{address:04X}"),
            Self::Write(address) => write!(f, "a write to 0x{address:04X}"),
        }
    }
}

impl Zx81 {
    /// Runs until something happens, or fails with [`Error::Timeout`] once `within` has passed.
    pub fn wait(&mut self, until: Until, within: Time) -> Result<()> {
        match self.reaches(&until, within) {
            true => Ok(()),
            false => Err(Error::Timeout { until, within }),
        }
    }

    /// Runs until `holds` is true, and says whether it came true `within` the time. It is asked
    /// now, as each line starts, and at least once a frame.
    pub fn wait_for(&mut self, mut holds: impl FnMut(&Self) -> bool, within: Time) -> bool {
        holds(self)
            || self.advance(within, |zx81, event| {
                matches!(
                    event,
                    Event::Line(_) | Event::Settled | Event::Stop(Stop::Frame)
                ) && holds(zx81)
            })
    }

    /// Runs until the program has swept the keyboard `count` more times, and says whether it did.
    #[doc(hidden)]
    pub fn wait_for_polls(&mut self, count: u64, within: Time) -> bool {
        let wanted = self.polls() + count;
        self.advance(within, |zx81, _| zx81.polls() >= wanted)
    }

    pub(crate) fn reaches(&mut self, until: &Until, within: Time) -> bool {
        match *until {
            Until::Input => {
                self.reaches_state(within, |zx81| zx81.is_ready() && zx81.is_in_input())
            }
            Until::Ready => self.reaches_state(within, Self::is_ready),
            Until::Report => self.reaches_state(within, |zx81| {
                zx81.monitor().idle && zx81.report().is_some()
            }),
            Until::Text(ref text) => self.reaches_text(text, within),
            Until::Line(line) => self.reaches_line(line, within),
            Until::Poll => self.reaches_poll(within),
            Until::Pc(address) => self.reaches_access(Access::Execute, address, within),
            Until::Write(address) => self.reaches_access(Access::Write, address, within),
        }
    }

    fn reaches_state(&mut self, within: Time, holds: impl Fn(&Self) -> bool) -> bool {
        holds(self) || self.advance(within, |zx81, event| event == Event::Settled && holds(zx81))
    }

    fn reaches_text(&mut self, text: &str, within: Time) -> bool {
        let end = self.now() + within;
        let mut seen = None;
        loop {
            let screen = self.screen();
            if seen.as_ref() != Some(&screen) && screen.contains(text) {
                return true;
            } else if self.now() >= end {
                return false;
            }
            seen = Some(screen);
            self.run(GLANCE.min(end - self.now()));
        }
    }

    fn reaches_line(&mut self, line: u16, within: Time) -> bool {
        self.claim_first_line(line) || self.advance(within, |_, event| event == Event::Line(line))
    }

    /// A read is known for a poll only afterwards, so a fork goes ahead to find it.
    fn reaches_poll(&mut self, within: Time) -> bool {
        let (now, mut next) = (self.now().0, None);
        self.clone().advance(within + CERTAINTY, |_, event| {
            next = match event {
                Event::Poll(at) if at > now => Some(Time(at - now)),
                _ => None,
            };
            next.is_some()
        });
        let next = next.filter(|&next| next <= within);
        self.run(next.unwrap_or(within));
        next.is_some()
    }

    fn reaches_access(&mut self, access: Access, wanted: u16, within: Time) -> bool {
        let is_wanted = |_: &Self, event| match event {
            Event::Stop(Stop::Execute { address, .. }) => {
                access == Access::Execute && address == wanted
            }
            Event::Stop(Stop::Write { address, .. }) => {
                access == Access::Write && address == wanted
            }
            _ => false,
        };
        self.watching(access, &[wanted], |zx81| zx81.advance(within, is_wanted))
    }
}
