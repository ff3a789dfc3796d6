//! Ties emulated time to the wall clock.

use std::time::Duration;

use zx81_headless::Time;

/// After a longer stall, such as a suspended host, the machine carries on instead of racing to catch up.
const LONGEST_STALL: Duration = Duration::from_millis(500);

pub struct Clock {
    start: Duration,
    /// Emulated time given out since `start`. Counting from one origin keeps rounding from adding up.
    spent: Time,
}

impl Clock {
    pub fn new(now: Duration) -> Self {
        Self {
            start: now,
            spent: Time(0),
        }
    }

    /// How far the machine must run to catch up with `now`.
    pub fn due(&mut self, now: Duration) -> Time {
        let reached = self.start + Duration::from_secs_f64(self.spent.as_seconds());
        if now.saturating_sub(reached) > LONGEST_STALL {
            *self = Self::new(now);
        }
        let total = Time::seconds((now - self.start).as_secs_f64());
        total - std::mem::replace(&mut self.spent, total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_ticks_add_up_to_the_wall_clock() {
        let start = Duration::from_secs(7);
        let mut clock = Clock::new(start);
        let mut total = 0;
        for tick in 0..6000 {
            total += clock
                .due(start + Duration::from_nanos(tick * 10_000_000 + tick % 7 * 999_983))
                .0;
        }
        total += clock.due(start + Duration::from_secs(60)).0;
        assert_eq!(total, 60 * 3_250_000);
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let start = Duration::from_secs(7);
        let mut clock = Clock::new(start);
        assert_eq!(clock.due(start + Duration::from_secs(5)), Time(0));
        assert_eq!(clock.due(start + Duration::from_millis(5020)), Time(65_000));
    }
}
