//! Plays a sound board through the host's speakers.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample};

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
        let config = device.default_output_config()?;
        let rate = config.sample_rate();
        let buffer = Arc::new(Mutex::new(Buffer::new(rate as usize * DELAY_MS / 1000)));
        let stream = match config.sample_format() {
            SampleFormat::I8 => stream::<i8>,
            SampleFormat::I16 => stream::<i16>,
            SampleFormat::I24 => stream::<cpal::I24>,
            SampleFormat::I32 => stream::<i32>,
            SampleFormat::I64 => stream::<i64>,
            SampleFormat::U8 => stream::<u8>,
            SampleFormat::U16 => stream::<u16>,
            SampleFormat::U24 => stream::<cpal::U24>,
            SampleFormat::U32 => stream::<u32>,
            SampleFormat::U64 => stream::<u64>,
            SampleFormat::F32 => stream::<f32>,
            SampleFormat::F64 => stream::<f64>,
            format => bail!("the sound device takes only {format} samples"),
        }(&device, config.into(), Arc::clone(&buffer))?;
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

/// Plays the buffer on every channel, as samples of the type that the device takes.
fn stream<T: SizedSample + FromSample<i16>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    buffer: Arc<Mutex<Buffer>>,
) -> Result<cpal::Stream> {
    let channels = usize::from(config.channels);
    let fill = move |output: &mut [T], _: &_| {
        let Ok(mut buffer) = buffer.lock() else {
            return;
        };
        for frame in output.chunks_mut(channels) {
            frame.fill(T::from_sample(buffer.next()));
        }
    };
    // A dropout is heard; there is nothing more to say or do about it.
    Ok(device.build_output_stream(config, fill, |_| {}, None)?)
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
