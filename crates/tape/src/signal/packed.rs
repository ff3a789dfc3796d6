//! Any signal, in about a byte for each pulse.

use std::fmt;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::{CLOCK_HZ, LONGEST_SECONDS, Pulse};

/// The T-states that lengths are counted in. With fewer, the gap after a bit would not fit in a byte.
const UNIT: u64 = 20;
pub(crate) const UNITS_A_SECOND: u32 = (CLOCK_HZ / UNIT) as u32;
pub(crate) const MOST_PULSES: usize = 64_000_000;
/// Even, so that each mark is at a low.
const PULSES_A_MARK: usize = 4096;

/// Pulses that are no program, such as the data for a fast loader. It starts low. Clones share it.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Signal(Arc<Packed>);

#[derive(Default, PartialEq, Eq)]
struct Packed {
    runs: Vec<u8>,
    /// Times, with their offsets in `runs`.
    marks: Vec<(u64, usize)>,
    length: u64,
}

/// Takes a length in CSW's coding: a byte, or a zero and then four bytes.
pub(crate) fn take_run(runs: &mut &[u8]) -> Option<u32> {
    match *runs.split_off_first()? {
        0 => Some(u32::from_le_bytes(*runs.split_off(..4)?.first_chunk()?)),
        short => Some(short.into()),
    }
}

impl Signal {
    /// Whether there are no pulses.
    pub fn is_empty(&self) -> bool {
        self.0.runs.is_empty()
    }

    /// How long it lasts, in T-states.
    pub fn length(&self) -> u64 {
        self.0.length
    }

    /// Its lows and highs in turn. One of over 22 minutes is cut to that.
    pub fn pulses(&self) -> impl Iterator<Item = Pulse> {
        let mut runs = self.runs();
        let lengths = iter::from_fn(move || take_run(&mut runs));
        (lengths.zip([false, true].into_iter().cycle())).map(|(units, high)| Pulse {
            high,
            length: units.saturating_mul(UNIT as u32),
        })
    }

    /// The spans of time in which it is high, from the first that ends after `time`.
    #[doc(hidden)]
    pub fn highs_after(&self, time: u64) -> impl Iterator<Item = Range<u64>> {
        let passed = self.0.marks.partition_point(|mark| mark.0 <= time);
        let (mut now, offset) = self.0.marks[..passed].last().copied().unwrap_or_default();
        let mut runs = &self.runs()[offset..];
        let mut edge = move || {
            now += u64::from(take_run(&mut runs)?) * UNIT;
            Some(now)
        };
        iter::from_fn(move || Some(edge()?..edge()?)).skip_while(move |high| high.end <= time)
    }

    /// The lengths in CSW's coding, at 162,500 Hz. Snapshots hold this, so it may not change.
    #[doc(hidden)]
    pub fn runs(&self) -> &[u8] {
        &self.0.runs
    }

    /// Undoes [`runs`](Self::runs).
    #[doc(hidden)]
    pub fn from_runs(runs: Vec<u8>) -> Self {
        let (mut marks, mut length, mut rest) = (Vec::new(), 0, &runs[..]);
        for count in 1.. {
            let Some(units) = take_run(&mut rest) else {
                break;
            };
            length += u64::from(units) * UNIT;
            if count % PULSES_A_MARK == 0 {
                marks.push((length, runs.len() - rest.len()));
            }
        }
        Self(Arc::new(Packed {
            runs,
            marks,
            length,
        }))
    }
}

impl fmt::Debug for Signal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Signal of {} T", self.length())
    }
}

/// It ends with its last high, and stops at 2 hours or 64 million pulses.
impl FromIterator<Pulse> for Signal {
    fn from_iter<T: IntoIterator<Item = Pulse>>(pulses: T) -> Self {
        let mut packer = Packer::default();
        packer.extend(pulses);
        packer.finish()
    }
}

/// A [`Signal`] in the making. Time is kept from the start, so rounding does not add up.
#[derive(Default)]
pub(crate) struct Packer {
    runs: Vec<u8>,
    /// In units: where `runs` ends, and the latest high, which the next may join.
    packed: u64,
    latest: Option<Range<u64>>,
    /// In T-states.
    pub now: u64,
    /// The pulses that it was given, however short.
    pub count: usize,
    pub is_high: bool,
}

impl Packer {
    pub fn is_full(&self) -> bool {
        self.count > MOST_PULSES || self.now > LONGEST_SECONDS * CLOCK_HZ
    }

    /// Stays at a level until `time`.
    pub fn hold(&mut self, high: bool, time: u64) {
        let span = self.now / UNIT..time / UNIT;
        (self.now, self.is_high) = (self.now.max(time), high);
        self.count += 1;
        if !high || span.is_empty() || self.is_full() {
            return;
        }
        match &mut self.latest {
            Some(latest) if latest.end >= span.start => latest.end = span.end,
            _ => {
                self.pack_latest();
                // CSW has no pulse of no length, so the first low takes at least a unit.
                self.latest = Some(span.start.max(1)..span.end.max(2));
            }
        }
    }

    pub fn has_highs(&self) -> bool {
        self.latest.is_some()
    }

    /// A pause at the start counts as no more than a minute, so that it cannot use up the limit.
    pub fn pause(&mut self, milliseconds: u32) {
        let end = self.now + u64::from(milliseconds) * CLOCK_HZ / 1000;
        if milliseconds > 0 {
            self.hold(
                false,
                if self.has_highs() {
                    end
                } else {
                    end.min(60 * CLOCK_HZ)
                },
            );
        }
    }

    /// Stays low until the span, and high through it.
    pub fn high(&mut self, span: Range<u64>) {
        self.hold(false, span.start);
        self.hold(true, span.end);
    }

    pub fn extend(&mut self, pulses: impl IntoIterator<Item = Pulse>) {
        for pulse in pulses {
            if self.is_full() {
                break;
            }
            self.hold(pulse.high, self.now + u64::from(pulse.length));
        }
    }

    fn pack_latest(&mut self) {
        for edge in (self.latest.take().into_iter()).flat_map(|high| [high.start, high.end]) {
            let units = (edge - std::mem::replace(&mut self.packed, edge)) as u32;
            match u8::try_from(units) {
                Ok(short) => self.runs.push(short),
                Err(_) => self.runs.extend(iter::once(0).chain(units.to_le_bytes())),
            }
        }
    }

    pub fn finish(mut self) -> Signal {
        self.pack_latest();
        self.runs.shrink_to_fit();
        Signal::from_runs(self.runs)
    }
}
