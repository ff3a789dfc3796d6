//! `--sound`: the WAV file, which grows as the machine runs.

use std::io::Cursor;

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use zx81_headless::{Time, Zx81};

const SPEC: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 44_100,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// An hour is 318 MB.
const MOST_SECONDS: f64 = 3600.0;

pub struct Sound<'a>(WavWriter<Cursor<&'a mut Vec<u8>>>);

impl<'a> Sound<'a> {
    /// Starts to listen, for a run of this length.
    pub fn new(file: &'a mut Vec<u8>, zx81: &mut Zx81, length: Time) -> Result<Self> {
        let seconds = length.as_seconds();
        ensure!(
            seconds <= MOST_SECONDS,
            "--sound takes a run of at most {MOST_SECONDS} seconds"
        );
        file.reserve_exact((seconds as usize + 1) * SPEC.sample_rate as usize * size_of::<i16>());
        zx81.record_sound(Some(SPEC.sample_rate));
        Ok(Self(WavWriter::new(Cursor::new(file), SPEC)?))
    }

    /// Samples left in the machine would be copied each time that it forks to look ahead.
    pub fn drain(&mut self, zx81: &mut Zx81) -> Result<()> {
        let mut samples = zx81.take_sound().into_iter();
        Ok(samples.try_for_each(|sample| self.0.write_sample(sample))?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.0.finalize()?)
    }
}
