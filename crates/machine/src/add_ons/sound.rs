//! Both sound boards and the MIC socket, mixed into samples. The chips' oscillators run only while someone listens.

use super::ay::Ay;
use super::mic::{Mic, PHASES};
use super::quicksilva::Quicksilva;
use super::{AddOn, AddOnSet};
use crate::CLOCK_HZ;

/// The ZonX does not decode A4 to A6.
const ZONX_IGNORED: u8 = 0x70;
/// A sample's length, in T-states times the rate.
const SAMPLE: i64 = CLOCK_HZ as i64;
/// T-states in a tick of the ZonX's chip, which runs at 1.625 MHz. The Quicksilva's runs at half that.
const TICK: u64 = 16;

pub(crate) fn is_zonx_select(port: u16) -> bool {
    port as u8 & !ZONX_IGNORED == 0x8F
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
        if !fitted.has(AddOn::Zonx) && !fitted.has(AddOn::Quicksilva) {
            recorder.pass((time / TICK).saturating_sub(recorder.ticks), 0);
        }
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
            recorder.pass(1, level.into());
        }
    }

    pub fn mic_edge(&mut self, time: u64, high: bool, fitted: AddOnSet) {
        self.advance(time, fitted);
        if let Some(recorder) = &mut self.recorder {
            let ahead = recorder.filled + recorder.rate * (time % TICK) as i64;
            recorder
                .mic
                .edge(time, high, (ahead * PHASES as i64 / SAMPLE) as usize);
        }
    }

    /// Pulses with a picture between them are its sync, however close they come.
    #[inline(always)]
    pub fn note_picture(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.mic.pulses = 0;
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
    mic: Mic,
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

    fn pass(&mut self, ticks: u64, level: i64) {
        /// A cut-off of 16 Hz.
        const RADIANS_A_SECOND: i64 = 100;

        self.ticks += ticks;
        let mut left = self.rate * (ticks * TICK) as i64;
        while self.filled + left >= SAMPLE {
            left -= SAMPLE - self.filled;
            let mean = (self.area + level * (SAMPLE - self.filled)) / SAMPLE;
            (self.filled, self.area) = (0, 0);
            let swing = ((mean + self.mic.next_sample()) << 16) - self.bias;
            self.bias += swing * RADIANS_A_SECOND / self.rate.max(RADIANS_A_SECOND);
            self.samples
                .push((swing / 65_536).clamp(-32_767, 32_767) as i16);
        }
        self.filled += left;
        self.area += level * left;
    }
}
