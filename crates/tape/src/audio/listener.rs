//! Turns a stream of samples into bits and a trace, a block at a time.
//!
//! Each block is read afresh, so level, speed and even the live channel may change along a tape.

use std::mem;

use super::bit::Bit;
use super::bursts;
use super::carrier::Carrier;
use super::trace::{Trace, Tracer, Window};

/// Faster recordings are averaged down to no less than this: pulses repeat at about 3.3 kHz.
const WORKING_RATE: u32 = 14_000;
const BLOCK_SECONDS: f64 = 0.4;
/// Heard on both sides of a block, so that neighbouring blocks agree where they meet.
const MARGIN_SECONDS: f64 = 0.06;

#[derive(Default)]
pub struct Listener {
    /// Of the samples as they come.
    source_rate: u32,
    /// The seconds before the rate or the number of channels last changed, and the samples since.
    origin: f64,
    heard: u64,
    /// Samples averaged into one.
    factor: usize,
    rate: f64,
    channels: Vec<Channel>,
    /// The blocks read so far.
    blocks: usize,
    bits: Vec<Bit>,
    tracer: Tracer,
}

#[derive(Clone)]
struct Channel {
    /// From the margin before the next block: as they came, and averaged.
    raw: Vec<f32>,
    samples: Vec<f32>,
}

impl Listener {
    /// Finishes what has been heard, and goes on with samples of another kind.
    fn restart(&mut self, rate: u32, channels: usize) {
        let origin = self.origin + self.heard as f64 / f64::from(self.source_rate.max(1));
        self.read_rest();
        let mut bits = mem::take(&mut self.bits);
        bits.truncate(bits.partition_point(|bit| bit.time < origin));
        let mut tracer = mem::take(&mut self.tracer);
        tracer.cut(bits.len(), origin);
        let factor = (rate / WORKING_RATE).max(1);
        *self = Self {
            source_rate: rate,
            origin,
            factor: factor as usize,
            rate: f64::from(rate) / f64::from(factor),
            bits,
            tracer,
            ..Self::default()
        };
        let silence = Channel {
            raw: vec![0.0; self.length(MARGIN_SECONDS) * self.factor],
            samples: vec![0.0; self.length(MARGIN_SECONDS)],
        };
        self.channels = vec![silence; channels];
    }

    fn length(&self, seconds: f64) -> usize {
        (seconds * self.rate) as usize
    }

    fn window(&self) -> usize {
        self.length(BLOCK_SECONDS) + 2 * self.length(MARGIN_SECONDS)
    }

    /// Takes the same number of samples for each channel.
    pub fn hear(&mut self, rate: u32, channels: &[Vec<f32>]) {
        if (rate, channels.len()) != (self.source_rate, self.channels.len()) {
            self.restart(rate, channels.len());
        }
        self.heard += channels.first().map_or(0, Vec::len) as u64;
        for (channel, samples) in self.channels.iter_mut().zip(channels) {
            channel.raw.extend(samples);
            let sums = channel.raw[channel.samples.len() * self.factor..]
                .chunks_exact(self.factor)
                .map(|group| group.iter().sum::<f32>());
            channel
                .samples
                .extend(sums.map(|sum| if sum.abs() < 1e12 { sum } else { 0.0 }));
        }
        while self.waiting() >= self.window() {
            self.read_block();
        }
    }

    fn waiting(&self) -> usize {
        self.channels
            .first()
            .map_or(0, |channel| channel.samples.len())
    }

    /// The pulses that have been traced so far.
    pub fn pulses(&self) -> usize {
        self.tracer.pulses()
    }

    /// It has a bit for every moment of the recording. Those where there is no signal are marked absent.
    pub fn finish(mut self) -> Trace {
        self.read_rest();
        self.tracer.finish(self.bits)
    }

    fn read_rest(&mut self) {
        for _ in 0..self.waiting().div_ceil(self.length(BLOCK_SECONDS).max(1)) {
            self.read_block();
        }
    }

    fn read_block(&mut self) {
        let (window, block) = (self.window(), self.length(BLOCK_SECONDS));
        let mut carriers = Vec::new();
        for Channel { raw, samples } in &mut self.channels {
            if samples.len() < window {
                raw.resize(
                    window * self.factor,
                    raw.last().copied().unwrap_or_default(),
                );
                samples.resize(window, samples.last().copied().unwrap_or_default());
            }
            carriers.push(Carrier::find(&samples[..window], self.rate));
            samples.drain(..block);
        }
        let block_start = self.origin + (self.blocks * block) as f64 / self.rate;
        self.blocks += 1;
        let Some((clearest, carrier)) =
            (carriers.into_iter().enumerate()).max_by(|a, b| a.1.clarity.total_cmp(&b.1.clarity))
        else {
            return;
        };

        let window_start = block_start - self.length(MARGIN_SECONDS) as f64 / self.rate;
        // The shortest bit lasts about twice this, so no bit is taken from two blocks.
        const SAME_BIT: f64 = 0.001;
        let first = self
            .bits
            .last()
            .map_or(f64::MIN, |last| last.time + SAME_BIT);
        let bits = bursts::find(carrier).into_iter().map(|bit| Bit {
            time: bit.time + window_start,
            ..bit
        });
        let block_end = block_start + BLOCK_SECONDS;
        let known = self.bits.len();
        self.bits
            .extend(bits.filter(|bit| (first..block_end).contains(&bit.time)));

        let windows = self.channels.iter().map(|channel| Window {
            samples: &channel.raw[..window * self.factor],
            rate: self.source_rate.into(),
            start: window_start,
        });
        let windows: Vec<Window> = windows.collect();
        (self.tracer).add(&windows, clearest, &self.bits, known, block_end);
        for channel in &mut self.channels {
            channel.raw.drain(..block * self.factor);
        }
    }
}
