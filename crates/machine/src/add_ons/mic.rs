//! One-bit sound. The MIC socket carries the picture's sync, so a program makes music by turning that on and off.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use crate::CLOCK_HZ;

/// As loud as one channel of a sound board.
const LOUDNESS: i64 = 10_000;
/// Sync comes at most 60 times a second, and so rests longer than this.
const LONGEST_REST: u64 = CLOCK_HZ * 12 / 1000;
/// So many pulses in a row, with no picture or long rest between, are music.
const FEWEST_PULSES: u8 = 3;

/// A step is spread over this many samples, and placed to this fraction of one.
const WIDTH: usize = 32;
pub(super) const PHASES: usize = 512;
const UNITY: i64 = 1 << 16;

/// A step of `UNITY` with nothing above half the sample rate: the running sum of a sinc in a Blackman window.
static STEP: LazyLock<Vec<i64>> = LazyLock::new(|| {
    /// Of the sample rate. The window widens it to a half.
    const CUT_OFF: f64 = 0.41;
    let sums = (0..WIDTH * PHASES).scan(0.0, |sum, index| {
        let time = (index as f64 + 0.5) / PHASES as f64 - WIDTH as f64 / 2.0;
        let angle = TAU * time / WIDTH as f64;
        let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        *sum += window * (TAU * CUT_OFF * time).sin() / (PI * time);
        Some(*sum)
    });
    let sums: Vec<f64> = sums.collect();
    let scale = UNITY as f64 / sums[sums.len() - 1];
    sums.iter()
        .map(|sum| (sum * scale).round() as i64)
        .collect()
});

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Mic {
    rose_at: u64,
    /// The pulses since the picture was last drawn or MIC last rested.
    pub pulses: u8,
    level: i64,
    /// How far each of the next samples is from `level`, times `UNITY`.
    ripples: VecDeque<i64>,
}

impl Mic {
    /// An edge that comes `phase` after the start of the next sample.
    pub fn edge(&mut self, time: u64, high: bool, phase: usize) {
        if high {
            self.rose_at = time;
        } else if time - self.rose_at > LONGEST_REST {
            self.pulses = 1;
        } else {
            self.pulses = self.pulses.saturating_add(1);
        }
        let level = if high || self.pulses < FEWEST_PULSES {
            0
        } else {
            -LOUDNESS
        };
        let step = level - std::mem::replace(&mut self.level, level);
        if step != 0 {
            self.ripples
                .resize(self.ripples.len().max(WIDTH + phase / PHASES), 0);
            for (sample, ripple) in (1..).zip(&mut self.ripples) {
                let risen = STEP.get((sample * PHASES).saturating_sub(phase));
                *ripple += step * risen.map_or(0, |risen| risen - UNITY);
            }
        }
    }

    pub fn next_sample(&mut self) -> i64 {
        self.level + self.ripples.pop_front().unwrap_or_default() / UNITY
    }
}
