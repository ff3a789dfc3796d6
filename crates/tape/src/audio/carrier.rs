//! Finds the rate of the pulses in a block, and measures the tone at that rate.
//!
//! Listening for a tone, rather than for edges, is what makes hum, drift, clipping and polarity not matter.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// The pulse rates tried. SAVE sends 3333 Hz.
const LOWEST_HZ: f32 = 2000.0;
const HZ_STEP: f32 = 25.0;
const STEPS: usize = 108;
/// The spectrum is taken over this time, about that of a short burst.
const COHERENCE_SECONDS: f64 = 0.0015;
/// The distance to the neighbours that each sample is compared with.
const NEIGHBOUR_SECONDS: f64 = 0.00011;

pub struct Carrier {
    /// With the baseline taken out.
    samples: Vec<f32>,
    rate: f32,
    hz: f32,
    /// How far the tone stands above the rest of the band.
    pub clarity: f32,
}

impl Carrier {
    pub fn find(samples: &[f32], rate: f64) -> Self {
        let reach = ((rate * NEIGHBOUR_SECONDS).round() as usize).max(1);
        let (before, middle, after) = (samples.iter(), &samples[reach..], &samples[2 * reach..]);
        let samples: Vec<f32> = before
            .zip(middle)
            .zip(after)
            .map(|((a, b), c)| 2.0 * b - a - c)
            .collect();

        let lags = (rate * COHERENCE_SECONDS) as usize;
        let taper = |lag: usize| 1.0 + (PI * lag as f32 / lags as f32).cos();
        let mut correlation: Vec<f32> = (0..lags)
            .map(|lag| taper(lag) * dot(&samples, &samples[lag..]))
            .collect();
        correlation[0] /= 2.0;

        let rate = rate as f32;
        let power = |hz: f32| {
            let angle = TAU * hz / rate;
            // This undoes enough of the baseline filter's tilt to leave the peak in place.
            let filter_gain = 1.0 - (angle * reach as f32).cos();
            cosine_sum(&correlation, angle) / filter_gain
        };
        let band = (0..STEPS)
            .map(|step| LOWEST_HZ + step as f32 * HZ_STEP)
            .take_while(|&hz| hz < rate / 2.0);
        let spectrum: Vec<(f32, f32)> = band.map(|hz| (hz, power(hz))).collect();
        let total: f32 = spectrum.iter().map(|point| point.1.abs()).sum();
        // A slope up to the edge of the band is speech or hum, not a tone.
        let peaks = spectrum
            .windows(3)
            .filter(|three| three[1].1 >= three[0].1.max(three[2].1))
            .map(|three| three[1]);
        let (hz, peak) = peaks
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((LOWEST_HZ, 0.0));
        Self {
            samples,
            rate,
            hz,
            clarity: peak / total.max(f32::MIN_POSITIVE),
        }
    }

    /// Corrects the rate by how the tone's phase turns within bursts, which are spans of slots.
    /// Returns whether it was far enough out to matter.
    pub fn retune(&mut self, tone: &Tone, bursts: impl Iterator<Item = Range<usize>>) -> bool {
        const STRIDE: usize = 4;
        const NEGLIGIBLE: f32 = 0.015;
        let mut turn = [0.0; 2];
        for slot in bursts.flat_map(|burst| (burst.start..=burst.end - 2 * STRIDE).step_by(STRIDE))
        {
            let ([a, b], [c, d]) = (tone.sum(slot, STRIDE), tone.sum(slot + STRIDE, STRIDE));
            turn = [turn[0] + a * c + b * d, turn[1] + b * c - a * d];
        }
        let error = turn[1].atan2(turn[0]) / (PI * STRIDE as f32);
        let matters = error.abs() > NEGLIGIBLE;
        if matters {
            self.hz *= 1.0 + error;
        }
        matters
    }

    /// A slot is half a pulse.
    pub fn slot_seconds(&self) -> f64 {
        0.5 / f64::from(self.hz)
    }

    pub fn tone(&self) -> Tone {
        let (step_sin, step_cos) = (TAU * self.hz / self.rate).sin_cos();
        let (mut sin, mut cos) = (0.0, 1.0);
        let mut sum = [0.0; 3];
        let mut running = Vec::with_capacity(self.samples.len());
        running.extend(self.samples.iter().map(|sample| {
            sum = [
                sum[0] + sample * cos,
                sum[1] + sample * sin,
                sum[2] + sample * sample,
            ];
            (sin, cos) = (
                sin * step_cos + cos * step_sin,
                cos * step_cos - sin * step_sin,
            );
            sum
        }));
        let slot = self.rate / self.hz / 2.0;
        // At 11 kHz a slot is under two samples, so the nearest one would be too coarse.
        let at = |index: u32| {
            let place = index as f32 * slot;
            let [from, to] = running.get(place as usize..)?.first_chunk()?;
            let part = place - place as u32 as f32;
            Some([0, 1, 2].map(|sum| from[sum] + part * (to[sum] - from[sum])))
        };
        Tone((0..).map_while(at).collect())
    }
}

/// The running sum, at each slot, of the samples multiplied by the tone's cosine, by its sine and by themselves.
pub struct Tone(Vec<[f32; 3]>);

impl Tone {
    pub fn slots(&self) -> usize {
        self.0.len()
    }

    /// The tone's mean amplitude over some slots, whatever its phase.
    pub fn amplitude(&self, start: usize, slots: usize) -> f32 {
        let [real, imaginary] = self.sum(start, slots);
        (real * real + imaginary * imaginary).sqrt() / slots as f32
    }

    /// The deviation that [`amplitude`](Self::amplitude) would have if all the sound in the slots were noise.
    pub fn noise(&self, start: usize, slots: usize) -> f32 {
        ((self.0[start + slots][2] - self.0[start][2]).abs() / 2.0).sqrt() / slots as f32
    }

    /// The tone's amplitude and phase, added up over some slots.
    pub fn sum(&self, start: usize, slots: usize) -> [f32; 2] {
        let (from, to) = (self.0[start], self.0[start + slots]);
        [to[0] - from[0], to[1] - from[1]]
    }
}

/// Summed in lanes, which the compiler can vectorise.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}

/// The sum of `weights[k] * cos(k * angle)`, by Clenshaw's recurrence.
fn cosine_sum(weights: &[f32], angle: f32) -> f32 {
    let cos = angle.cos();
    let (last, before) = weights
        .iter()
        .rev()
        .fold((0.0, 0.0), |(last, before), weight| {
            (weight + 2.0 * cos * last - before, last)
        });
    last - cos * before
}
