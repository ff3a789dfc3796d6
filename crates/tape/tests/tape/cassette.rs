//! Synthetic recordings, made without the crate's own encoder.

use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const PULSE: f64 = 300e-6;
const GAP: f64 = 1350e-6;
pub const LEAD_IN: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Recorder {
    pub rate: u32,
    pub speed: f64,
    pub wow: f64,
    /// The level between bursts, which swing from -1 to 1.
    pub rest: f64,
}

pub const RECORDER: Recorder = Recorder {
    rate: 22_050,
    speed: 1.0,
    wow: 0.0,
    rest: -1.0,
};

/// The pulses in each bit.
pub fn counts(bytes: &[u8]) -> Vec<usize> {
    bytes
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| if byte << bit & 0x80 == 0 { 4 } else { 9 }))
        .collect()
}

/// When a bit starts, at the right speed.
pub fn time_of(counts: &[usize], bit: usize) -> f64 {
    LEAD_IN
        + counts[..bit]
            .iter()
            .map(|&count| count as f64 * PULSE + GAP)
            .sum::<f64>()
}

pub struct Sound {
    pub rate: u32,
    pub samples: Vec<f64>,
}

impl Recorder {
    /// It ends right at the last bit.
    pub fn record(self, counts: &[usize]) -> Sound {
        let mut samples = Vec::new();
        let (mut time, mut start) = (0.0, LEAD_IN);
        for &count in counts {
            let end = start + count as f64 * PULSE + GAP;
            while time < end {
                let pulses = (time - start) / PULSE;
                let square = if pulses.fract() < 0.5 { 1.0 } else { -1.0 };
                samples.push(if (0.0..count as f64).contains(&pulses) {
                    square
                } else {
                    self.rest
                });
                time +=
                    self.speed * (1.0 + self.wow * (TAU * 1.7 * time).sin()) / f64::from(self.rate);
            }
            start = end;
        }
        Sound {
            rate: self.rate,
            samples,
        }
    }
}

impl Sound {
    /// Changes each sample, given its time and value.
    pub fn map(mut self, mut change: impl FnMut(f64, f64) -> f64) -> Self {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample = change(index as f64 / f64::from(self.rate), *sample);
        }
        self
    }

    /// Adds Gaussian noise of this deviation.
    pub fn hiss(self, deviation: f64, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.map(|_, value| {
            value
                + deviation
                    * (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt()
                    * (TAU * random.random::<f64>()).cos()
        })
    }

    pub fn fade(self, from: f64, seconds: f64, gain: f64) -> Self {
        self.map(|time, value| {
            if (from..from + seconds).contains(&time) {
                value * gain
            } else {
                value
            }
        })
    }

    pub fn then(mut self, next: Self) -> Self {
        self.samples.extend(next.samples);
        self
    }

    pub fn wav(&self) -> Vec<u8> {
        self.wav_as(16, SampleFormat::Int, &[0.3])
    }

    /// `gains` has one entry for each channel.
    pub fn wav_as(
        &self,
        bits_per_sample: u16,
        sample_format: SampleFormat,
        gains: &[f64],
    ) -> Vec<u8> {
        let spec = WavSpec {
            channels: gains.len() as u16,
            sample_rate: self.rate,
            bits_per_sample,
            sample_format,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        let full_scale = 2f64.powi(i32::from(bits_per_sample) - 1) - 1.0;
        for value in self.samples.iter().flat_map(|sample| {
            gains
                .iter()
                .map(move |gain| (sample * gain).clamp(-1.0, 1.0))
        }) {
            match sample_format {
                SampleFormat::Float => writer.write_sample(value as f32),
                SampleFormat::Int => writer.write_sample((value * full_scale).round() as i32),
            }
            .unwrap();
        }
        writer.finalize().unwrap();
        file.into_inner()
    }
}
