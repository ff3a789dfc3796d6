//! The cassette signal. Lengths are in T-states of the 3.25 MHz clock.

use std::io::Cursor;
use std::iter;
use std::path::Path;

use crate::Program;
use crate::audio::{self, Listener};
use crate::reading::Reading;

/// The length of the longest recording that is read, and so of the longest worth writing.
pub(crate) const LONGEST_SECONDS: u64 = 2 * 60 * 60;

pub(crate) const CLOCK_HZ: u64 = 3_250_000;
pub(crate) const HIGH: u32 = 492;
pub(crate) const LOW: u32 = 483;
/// The last low of a bit.
pub(crate) const GAP: u32 = 4872;
pub(crate) const PULSES_IN_ZERO: usize = 4;
pub(crate) const PULSES_IN_ONE: usize = 9;

const LEAD_IN: Pulse = Pulse {
    high: false,
    length: 5 * CLOCK_HZ as u32,
};
const LEAD_OUT: Pulse = Pulse {
    high: false,
    length: CLOCK_HZ as u32,
};
const SAMPLE_RATE: u32 = 44_100;
const AMPLITUDE: i8 = 96;
/// A high level that lasts longer than this is silence, not part of a bit.
const LONGEST_HIGH: u64 = 2 * GAP as u64;

/// A stretch of time at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    /// The level, as bit 7 of port FE reads it. Silence is low.
    pub high: bool,
    /// How long it lasts.
    pub length: u32,
}

/// What SAVE sends for these bytes, without the silence before them.
pub fn pulses(bytes: &[u8]) -> impl Iterator<Item = Pulse> {
    let bits = bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1));
    bits.flat_map(|one| {
        let count = if one { PULSES_IN_ONE } else { PULSES_IN_ZERO };
        let lows = iter::repeat_n(LOW, count - 1).chain([GAP]);
        lows.flat_map(|low| {
            [
                Pulse {
                    high: true,
                    length: HIGH,
                },
                Pulse {
                    high: false,
                    length: low,
                },
            ]
        })
    })
}

/// The programs in a signal, such as a machine's MIC output. Anything else in it is ignored.
pub fn programs(pulses: impl IntoIterator<Item = Pulse>) -> Vec<Program> {
    let mut listener = Listener::default();
    let mut samples = levels(pulses).map(f32::from).peekable();
    while samples.peek().is_some() {
        listener.hear(SAMPLE_RATE, &[samples.by_ref().take(4096).collect()]);
    }
    let (options, allowance) = Default::default();
    let mut reading = Reading::new(Path::new(""), &options, &allowance);
    // A signal past the limits still gives the programs before them.
    audio::gather(listener, &mut reading).ok();
    reading.programs
}

/// The bytes of a WAV file of the signal: mono, 8 bits, 44.1 kHz. Silence is at level zero.
pub fn wav(pulses: impl IntoIterator<Item = Pulse>) -> Vec<u8> {
    wav_in(Vec::new(), pulses)
}

fn wav_in(buffer: Vec<u8>, pulses: impl IntoIterator<Item = Pulse>) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(buffer);
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        samples(pulses).try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.expect("memory takes any write");
    file.into_inner()
}

/// A level that is held falls to zero, as it does on a cassette. The signal starts at rest.
///
/// Gaps rest at zero too. Otherwise the mean would jump where a program starts, and AAC would blur its first bits.
fn samples(pulses: impl IntoIterator<Item = Pulse>) -> impl Iterator<Item = i8> {
    let (longest_low, longest_high) = (samples_in(LOW.into()), samples_in(LONGEST_HIGH));
    let (mut level, mut held) = (false, longest_low);
    levels(pulses).map(move |high| {
        held = if high == level { held + 1 } else { 0 };
        level = high;
        match high {
            true if held <= longest_high => AMPLITUDE,
            false if held <= longest_low => -AMPLITUDE,
            _ => 0,
        }
    })
}

fn samples_in(time: u64) -> u64 {
    time * u64::from(SAMPLE_RATE) / CLOCK_HZ
}

/// The level at each sample. Time is kept from the start, so rounding does not add up.
fn levels(pulses: impl IntoIterator<Item = Pulse>) -> impl Iterator<Item = bool> {
    let mut time = 0;
    pulses.into_iter().flat_map(move |pulse| {
        let start = samples_in(time);
        time += u64::from(pulse.length);
        iter::repeat_n(pulse.high, (samples_in(time) - start) as usize)
    })
}

/// A cassette side that holds the programs, unless it would be too long to read back.
pub(crate) fn recording(programs: &[Program]) -> Result<Vec<u8>, String> {
    const HEADER: usize = 44;
    let programs: Vec<Vec<u8>> = programs.iter().map(Program::to_bytes).collect();
    let side = || {
        let takes = programs.iter();
        takes
            .flat_map(|bytes| iter::once(LEAD_IN).chain(pulses(bytes)))
            .chain([LEAD_OUT])
    };
    let time = side()
        .try_fold(0, |time, pulse| {
            Some(time + u64::from(pulse.length)).filter(|&time| time <= LONGEST_SECONDS * CLOCK_HZ)
        })
        .ok_or(
            "the recording would be over 2 hours long, which is the limit; write fewer programs",
        )?;
    // Growing by doubling could take twice the memory.
    let buffer = Vec::with_capacity(HEADER + samples_in(time) as usize + 1);
    Ok(wav_in(buffer, side()))
}
