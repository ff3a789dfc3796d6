use std::ops::Range;

use crate::signal::{PULSES_IN_ONE, PULSES_IN_ZERO, t_states};

/// One bit, or the place of one.
#[derive(Clone, Copy, Debug)]
pub struct Bit {
    /// When its burst starts, in seconds.
    pub time: f64,
    /// How long each of its pulses takes.
    pub pulse: f32,
    pub one: bool,
    pub quality: Quality,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    /// Certain, and at full strength.
    Strong,
    /// Certain, though faint.
    Faint,
    /// Neither 4 pulses nor 9.
    Miscounted,
    /// There is too much in the gap after it.
    Noisy,
    /// Nothing above the noise.
    Absent,
}

impl Bit {
    fn pulses(&self) -> usize {
        if self.one {
            PULSES_IN_ONE
        } else {
            PULSES_IN_ZERO
        }
    }

    fn after(&self, pulses: f64) -> f64 {
        self.time + pulses * f64::from(self.pulse)
    }

    /// A time early in the gap after its burst.
    pub fn end(&self) -> f64 {
        self.after(self.pulses() as f64 + 1.0)
    }

    /// The spans of T-states in which a clean burst would be high.
    pub fn highs(&self) -> impl Iterator<Item = Range<u64>> {
        let at = |pulses: f64| t_states(self.after(pulses));
        (0..self.pulses()).map(move |pulse| at(pulse as f64)..at(pulse as f64 + 0.5))
    }

    pub fn is_sure(&self) -> bool {
        matches!(self.quality, Quality::Strong | Quality::Faint)
    }
}
