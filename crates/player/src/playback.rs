//! How fast time passes, and which way.

use std::time::Duration;

use zx81_headless::Time;

use crate::clock::Clock;

/// A host looks for keys and runs the machine this often: twice a frame.
pub const TICK: Duration = Duration::from_millis(10);
/// How much of a tick may go to work on forks of the machine.
pub const SPARE_TIME: Duration = Duration::from_millis(8);
/// The most that the machine runs between looks at its keys.
pub const SLICE: Time = Time::millis(10);
/// How long each moment shows while rewinding.
const REWIND_STEP: Duration = Duration::from_millis(80);

/// How fast the machine runs against the host's clock, short of turbo.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Speed {
    /// Half the real pace.
    Half = 1,
    /// The real pace.
    #[default]
    Real = 2,
    /// Twice the real pace.
    Double = 4,
}

impl Speed {
    fn halves(self) -> u32 {
        self as u32
    }

    /// How many samples to make in an emulated second, for speakers that play `rate` in a real one.
    pub(crate) fn sample_rate(self, rate: u32) -> u32 {
        rate * 2 / self.halves()
    }
}

pub struct Playback {
    pub speed: Speed,
    pub paused: bool,
    pub turbo: bool,
    /// While rewinding, when the next step back is due.
    rewind_at: Option<Duration>,
    clock: Clock,
    /// When this tick began, and how much of it the machine has yet to run.
    tick: (Duration, Time),
}

impl Playback {
    pub fn new(now: Duration) -> Self {
        Self {
            speed: Speed::Real,
            paused: false,
            turbo: false,
            rewind_at: None,
            clock: Clock::new(now),
            tick: (now, Time(0)),
        }
    }

    /// Starts rewinding at that time, or stops.
    pub fn rewind(&mut self, from: Option<Duration>) {
        self.rewind_at = from;
    }

    pub fn steps_back(&mut self, now: Duration) -> bool {
        let due = self.rewind_at.as_mut().filter(|at| now >= **at);
        due.map(|at| *at = now + REWIND_STEP).is_some()
    }

    /// Whatever the last tick left unrun is forgotten.
    pub fn begin_tick(&mut self, now: Duration) {
        let due = self.clock.due(now).0 * u64::from(self.speed.halves()) / 2;
        self.tick = (now, Time(due));
    }

    /// The next spell for which the machine should run in this tick. Turbo fills the tick with them.
    pub fn next_slice(&mut self, now: Duration) -> Option<Time> {
        let (start, due) = &mut self.tick;
        if self.paused || self.rewind_at.is_some() {
            return None;
        } else if self.turbo {
            return (now < *start + TICK).then_some(SLICE);
        }
        let slice = SLICE.min(*due);
        *due = *due - slice;
        (slice > Time(0)).then_some(slice)
    }

    pub fn status(&self) -> Option<&'static str> {
        let modes = [
            (self.rewind_at.is_some(), "REWIND"),
            (self.paused, "PAUSED"),
            (self.turbo, "TURBO"),
            (self.speed == Speed::Half, "HALF SPEED"),
            (self.speed == Speed::Double, "DOUBLE SPEED"),
        ];
        modes.into_iter().find_map(|(on, name)| on.then_some(name))
    }
}
