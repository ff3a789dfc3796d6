//! The last minute of the machine's life.

use std::collections::VecDeque;

use zx81_headless::{Time, Zx81};
use zx81_machine::CLOCK_HZ;

const PER_SECOND: u64 = 3;
const SECONDS: u64 = 62;

#[derive(Default)]
pub struct History(VecDeque<Zx81>);

impl History {
    /// Keeps a copy of the machine if one is due.
    pub fn note(&mut self, zx81: &Zx81) {
        let interval = Time(CLOCK_HZ / PER_SECOND);
        if self
            .0
            .back()
            .is_some_and(|last| zx81.now() < last.now() + interval)
        {
            return;
        }
        if self.0.len() as u64 == PER_SECOND * SECONDS {
            self.0.pop_front();
        }
        self.0.push_back(zx81.clone());
    }

    pub fn step_back(&mut self) -> Option<Zx81> {
        self.0.pop_back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::boot;

    #[test]
    fn it_reaches_a_minute_back_and_no_further() {
        let mut zx81 = boot();
        let mut history = History::default();
        for _ in 0..800 {
            zx81.run(Time::millis(100));
            history.note(&zx81);
        }
        let oldest = std::iter::from_fn(|| history.step_back()).last().unwrap();
        let reach = (zx81.now() - oldest.now()).as_seconds();
        assert!((60.0..76.0).contains(&reach), "{reach}");
    }
}
