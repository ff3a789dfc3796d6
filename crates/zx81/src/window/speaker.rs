//! Plays a sound board through the host's speakers.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// Sound waits this long before it plays, which rides out a late tick.
const DELAY_MS: usize = 60;

pub struct Speaker {
    _stream: cpal::Stream,
    rate: u32,
    buffer: Arc<Mutex<Buffer>>,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        let device = cpal::default_host()
            .default_output_device()
            .context("there is no sound device")?;
        let config: cpal::StreamConfig = device.default_output_config()?.into();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));
        let buffer = Arc::new(Mutex::new(Buffer::new(rate as usize * DELAY_MS / 1000)));
        let source = Arc::clone(&buffer);
        let fill = move |output: &mut [f32], _: &_| {
            let Ok(mut source) = source.lock() else {
                return;
            };
            for frame in output.chunks_mut(channels) {
                frame.fill(f32::from(source.next()) / 32768.0);
            }
        };
        // A dropout is heard; there is nothing more to say or do about it.
        let stream = device.build_output_stream(config, fill, |_| {}, None)?;
        stream.play()?;
        Ok(Self {
            _stream: stream,
            rate,
            buffer,
        })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn play(&mut self, samples: Vec<i16>) {
        if let Ok(mut buffer) = self.buffer.lock() {
            buffer.extend(samples);
        }
    }
}

/// Absorbs the difference between the emulator's clock and the sound card's.
struct Buffer {
    samples: VecDeque<i16>,
    delay: usize,
    playing: bool,
    last: i16,
}

impl Buffer {
    fn new(delay: usize) -> Self {
        Self {
            samples: VecDeque::new(),
            delay,
            playing: false,
            last: 0,
        }
    }

    fn extend(&mut self, samples: Vec<i16>) {
        self.samples.extend(samples);
        if self.samples.len() > 4 * self.delay {
            self.samples.drain(..self.samples.len() - self.delay);
        }
    }

    /// Holds the last level while it refills, since a jump to zero would click.
    fn next(&mut self) -> i16 {
        self.playing = self.samples.len() > if self.playing { 0 } else { self.delay };
        if self.playing {
            self.last = self.samples.pop_front().unwrap_or(self.last);
        }
        self.last
    }
}
