//! How fast time passes, and which way.

use std::time::{Duration, Instant};

use zx81_headless::Time;

use super::clock::Clock;

/// The window looks for keys and runs the machine this often: twice a frame.
pub const TICK: Duration = Duration::from_millis(10);
/// The most that the machine runs between looks at its keys.
pub const SLICE: Time = Time::millis(10);
/// How long each moment shows while rewinding.
const REWIND_STEP: Duration = Duration::from_millis(80);

pub struct Playback {
    pub paused: bool,
    pub turbo: bool,
    /// While rewinding, when the next step back is due.
    rewind_at: Option<Instant>,
    clock: Clock,
}

impl Playback {
    pub fn new() -> Self {
        Self {
            paused: false,
            turbo: false,
            rewind_at: None,
            clock: Clock::new(Instant::now()),
        }
    }

    pub fn rewind(&mut self, on: bool) {
        self.rewind_at = on.then(Instant::now);
    }

    pub fn steps_back(&mut self) -> bool {
        let now = Instant::now();
        let due = self.rewind_at.as_mut().filter(|at| now >= **at);
        due.map(|at| *at = now + REWIND_STEP).is_some()
    }

    /// The spells for which the machine should run in this tick. Turbo fills the tick with them.
    pub fn slices(&mut self, held_up: bool) -> impl Iterator<Item = Time> + use<> {
        let start = Instant::now();
        let mut due = self.clock.due(start);
        let (runs, turbo) = (
            !held_up && !self.paused && self.rewind_at.is_none(),
            self.turbo,
        );
        std::iter::from_fn(move || {
            if turbo {
                return (runs && start.elapsed() < TICK).then_some(SLICE);
            }
            let slice = due.min(SLICE);
            due = due - slice;
            (runs && slice > Time(0)).then_some(slice)
        })
    }

    pub fn status(&self) -> Option<&'static str> {
        let modes = [
            (self.rewind_at.is_some(), "REWIND"),
            (self.paused, "PAUSED"),
            (self.turbo, "TURBO"),
        ];
        modes.into_iter().find_map(|(on, name)| on.then_some(name))
    }
}
