//! Both sound boards, mixed into samples. The chips' oscillators run only while someone listens.

use super::ay::Ay;
use super::quicksilva::Quicksilva;
use super::{AddOn, AddOnSet};
use crate::CLOCK_HZ;

/// The ZonX answers with A4 either way.
const ZONX_IGNORED: u8 = 0x10;
/// T-states in a tick of the ZonX's chip, which runs at 1.625 MHz. The Quicksilva's runs at half that.
const TICK: u64 = 16;

pub(crate) fn is_zonx_select(port: u16) -> bool {
    port as u8 & !ZONX_IGNORED == 0xCF
}

pub(crate) fn is_zonx_data(port: u16) -> bool {
    port as u8 & !ZONX_IGNORED == 0x0F
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Sound {
    pub zonx: Ay,
    pub quicksilva: Quicksilva,
    pub recorder: Option<Recorder>,
}

impl Sound {
    pub fn advance(&mut self, time: u64, fitted: AddOnSet) {
        let Some(recorder) = &mut self.recorder else {
            return;
        };
        while recorder.ticks < time / TICK {
            let mut level = 0;
            if fitted.has(AddOn::Zonx) {
                self.zonx.tick();
                level += self.zonx.level();
            }
            if fitted.has(AddOn::Quicksilva) {
                if recorder.ticks.is_multiple_of(2) {
                    self.quicksilva.chip.tick();
                }
                level += self.quicksilva.chip.level();
            }
            recorder.tick(level.into());
        }
    }
}

/// Averages the level over each sample, and takes out the DC as a coupling capacitor does.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Recorder {
    rate: i64,
    ticks: u64,
    /// How much of the present sample has passed, in T-states times the rate.
    filled: i64,
    area: i64,
    /// In 65,536ths.
    bias: i64,
    pub samples: Vec<i16>,
}

impl Recorder {
    pub fn new(time: u64, rate: u32) -> Recorder {
        Recorder {
            rate: rate.into(),
            ticks: time / TICK,
            ..Recorder::default()
        }
    }

    fn tick(&mut self, level: i64) {
        const SAMPLE: i64 = CLOCK_HZ as i64;
        /// A cut-off of 16 Hz.
        const RADIANS_A_SECOND: i64 = 100;

        self.ticks += 1;
        let mut left = self.rate * TICK as i64;
        while self.filled + left >= SAMPLE {
            left -= SAMPLE - self.filled;
            let mean = (self.area + level * (SAMPLE - self.filled)) / SAMPLE;
            (self.filled, self.area) = (0, 0);
            let swing = (mean << 16) - self.bias;
            self.bias += swing * RADIANS_A_SECOND / self.rate.max(RADIANS_A_SECOND);
            self.samples
                .push((swing / 65_536).clamp(-32_767, 32_767) as i16);
        }
        self.filled += left;
        self.area += level * left;
    }
}
