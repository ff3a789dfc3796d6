//! The cassette signal. Lengths are in T-states of the 3.25 MHz clock.

mod packed;

use std::io::Cursor;
use std::iter;
use std::path::Path;

use crate::Program;
use crate::audio::{self, Listener};
use crate::reading::Reading;
pub use packed::Signal;
pub(crate) use packed::{MOST_PULSES, Packer, UNITS_A_SECOND, take_run};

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
const SPEC: hound::WavSpec = hound::WavSpec {
    channels: 1,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 8,
    sample_format: hound::SampleFormat::Int,
};
/// The most bytes in a WAV of ours.
#[doc(hidden)]
pub const LONGEST_WAV: usize = LONGEST_SECONDS as usize * SAMPLE_RATE as usize;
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
    bytes.iter().copied().flat_map(byte_pulses)
}

fn byte_pulses(byte: u8) -> impl Iterator<Item = Pulse> {
    let bits = (0..8).rev().map(move |bit| byte >> bit & 1 == 1);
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
    let (options, allowance) = Default::default();
    let mut reading = Reading::new(Path::new(""), &options, &allowance);
    // A signal past the limits still gives the programs before them.
    match cfg!(feature = "audio") {
        true => audio::gather(listen(pulses), &mut reading).ok(),
        false => audio::counting::gather(&pulses.into_iter().collect(), &mut reading).ok(),
    };
    // The caller has the signal already.
    let bare = |program| Program {
        before: Signal::default(),
        after: Signal::default(),
        ..program
    };
    reading.programs.into_iter().map(bare).collect()
}

pub(crate) fn listen(pulses: impl IntoIterator<Item = Pulse>) -> Listener {
    let mut listener = Listener::default();
    let mut samples = levels(pulses).map(f32::from).peekable();
    while samples.peek().is_some() {
        listener.hear(SAMPLE_RATE, &[samples.by_ref().take(4096).collect()]);
    }
    listener
}

pub(crate) fn t_states(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ as f64) as u64
}

/// Tells data from clicks, hum and the picture's sync, by how often it rises.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Rhythm {
    last: u64,
    in_a_row: usize,
}

impl Rhythm {
    /// Whether the rise at this T-state is one of many that come close together.
    pub fn is_data(&mut self, rise: u64) -> bool {
        const LONGEST_PERIOD: u64 = CLOCK_HZ / 200;
        const FEWEST_IN_A_ROW: usize = 12;
        let is_near = rise - std::mem::replace(&mut self.last, rise) < LONGEST_PERIOD;
        self.in_a_row = if is_near { self.in_a_row + 1 } else { 0 };
        self.in_a_row >= FEWEST_IN_A_ROW
    }
}

/// About how long the first `count` of [`pulses`] take, to the byte.
#[doc(hidden)]
pub fn time_of(bytes: &[u8], count: usize) -> u64 {
    let in_byte = |byte: &u8| {
        8 * PULSES_IN_ZERO + (PULSES_IN_ONE - PULSES_IN_ZERO) * byte.count_ones() as usize
    };
    let mut left = count / 2;
    let passed = bytes.iter().map(in_byte).map_while(|pulses| {
        left = left.checked_sub(pulses)?;
        Some(pulses as u64 * u64::from(HIGH + LOW) + 8 * u64::from(GAP - LOW))
    });
    passed.sum()
}

/// The bytes of a WAV file of the signal: mono, 8 bits, 44.1 kHz. Silence is at level zero.
pub fn wav(pulses: impl IntoIterator<Item = Pulse>) -> Vec<u8> {
    wav_in(Vec::new(), pulses)
}

/// A file from [`wav`] with more pulses at its end. `None` if it is of another kind, or would grow too long to read.
#[doc(hidden)]
pub fn wav_after(file: Vec<u8>, pulses: impl IntoIterator<Item = Pulse>) -> Option<Vec<u8>> {
    let mut file = Cursor::new(file);
    let mut writer = hound::WavWriter::new_append(&mut file).ok()?;
    (writer.spec() == SPEC).then_some(())?;
    samples(pulses)
        .try_for_each(|sample| writer.write_sample(sample))
        .ok()?;
    writer.finalize().ok()?;
    Some(file.into_inner()).filter(|file| file.len() < LONGEST_WAV)
}

fn wav_in(buffer: Vec<u8>, pulses: impl IntoIterator<Item = Pulse>) -> Vec<u8> {
    let mut file = Cursor::new(buffer);
    let written = hound::WavWriter::new(&mut file, SPEC).and_then(|mut writer| {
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

/// The whole signal of a cassette side that holds the programs.
fn side(programs: &[Program]) -> impl Iterator<Item = Pulse> {
    programs.iter().flat_map(|program| {
        let lead = (!program.before.is_empty()).then_some(LEAD_OUT);
        let before = lead.into_iter().chain(program.before.pulses());
        let own = program.to_bytes().into_iter().flat_map(byte_pulses);
        before
            .chain([LEAD_IN])
            .chain(own)
            .chain(program.after.pulses())
    })
}

/// The length of the side, unless it would be too long to read back.
fn side_length(programs: &[Program]) -> Result<u64, String> {
    let add = |(time, count): (u64, usize), pulse: Pulse| {
        Some((time + u64::from(pulse.length), count + 1))
            .filter(|&(time, count)| time <= LONGEST_SECONDS * CLOCK_HZ && count < MOST_PULSES)
    };
    let (time, _) = side(programs).chain([LEAD_OUT]).try_fold((0, 0), add).ok_or(
        "the recording would be over 2 hours long or have over 64 million pulses, which are the limits; write fewer programs",
    )?;
    Ok(time)
}

/// The side as a WAV file.
pub(crate) fn recording(programs: &[Program]) -> Result<Vec<u8>, String> {
    const HEADER: usize = 44;
    // Growing by doubling could take twice the memory.
    let buffer = Vec::with_capacity(HEADER + samples_in(side_length(programs)?) as usize + 1);
    Ok(wav_in(buffer, side(programs).chain([LEAD_OUT])))
}

/// The side as one signal.
pub(crate) fn whole(programs: &[Program]) -> Result<Signal, String> {
    side_length(programs).map(|_| side(programs).collect())
}
