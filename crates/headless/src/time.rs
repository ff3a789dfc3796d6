//! Emulated time.

use std::fmt;
use std::ops::{Add, Sub};

use zx81_machine::CLOCK_HZ;

/// A span of emulated time, or a moment since power-on, in T-states of the 3.25 MHz clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub u64);

impl Time {
    /// That many seconds, to the nearest T-state. Anything below zero is zero.
    pub const fn seconds(seconds: f64) -> Self {
        Self((seconds * CLOCK_HZ as f64 + 0.5) as u64)
    }

    /// That many milliseconds.
    pub const fn millis(millis: u64) -> Self {
        Self(millis.saturating_mul(CLOCK_HZ / 1000))
    }

    /// The time in seconds.
    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / CLOCK_HZ as f64
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_seconds() {
            seconds if seconds >= 1.0 => write!(f, "{seconds:.3}s ({}T)", self.0),
            seconds => write!(f, "{:.2}ms ({}T)", seconds * 1000.0, self.0),
        }
    }
}
