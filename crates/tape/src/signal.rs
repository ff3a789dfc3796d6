//! The cassette signal. Lengths are in T-states of the 3.25 MHz clock.

use std::io::Cursor;
use std::iter;
use std::path::Path;

use crate::audio::{self, Listener};
use crate::{Format, Program, Tape};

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
    let mut listener = Listener::new(SAMPLE_RATE);
    let mut samples = levels(pulses).map(f32::from).peekable();
    while samples.peek().is_some() {
        listener.hear(&[samples.by_ref().take(4096).collect()]);
    }
    let mut tape = Tape::new(Path::new(""), Format::Wav);
    audio::gather(listener, &mut tape);
    tape.programs
}

/// The bytes of a WAV file of the signal: mono, 8 bits, 44.1 kHz.
pub fn wav(pulses: impl IntoIterator<Item = Pulse>) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        levels(pulses)
            .try_for_each(|high| writer.write_sample(if high { AMPLITUDE } else { -AMPLITUDE }))?;
        writer.finalize()
    });
    written.expect("memory takes any write");
    file.into_inner()
}

/// The level at each sample. Time is kept from the start, so rounding does not add up.
fn levels(pulses: impl IntoIterator<Item = Pulse>) -> impl Iterator<Item = bool> {
    let samples_before = |time: u64| time * u64::from(SAMPLE_RATE) / CLOCK_HZ;
    let mut time = 0;
    pulses.into_iter().flat_map(move |pulse| {
        let start = samples_before(time);
        time += u64::from(pulse.length);
        iter::repeat_n(pulse.high, (samples_before(time) - start) as usize)
    })
}

/// A cassette side that holds the programs.
pub(crate) fn recording(programs: &[Program]) -> Vec<u8> {
    let programs: Vec<Vec<u8>> = programs.iter().map(Program::to_bytes).collect();
    wav(programs
        .iter()
        .flat_map(|bytes| iter::once(LEAD_IN).chain(pulses(bytes)))
        .chain([LEAD_OUT]))
}
