//! The highs and lows of a whole recording, for whatever turns out to be no program.
//!
//! Blocks of ordinary bits are not sliced, but made again from their bits if they are wanted. That keeps a side of
//! programs small, and gives data in SAVE's own coding the benefit of the tone decoder.

use std::ops::Range;

use super::bit::{Bit, Quality};
use super::slicer;
use crate::signal::{Packer, Signal, t_states};

/// The gaps between ordinary bits differ by less than this many pulses.
const GAP_SPREAD: f64 = 1.8;
/// The bursts that vote on which way up the recording is.
const VOTERS: usize = 15;
/// Long enough to hold a burst.
const SWING_SECONDS: f64 = 0.005;
/// How far into its margin a block may reach for a quiet place to end.
const REACH_SECONDS: f64 = 0.01;

/// Samples of one channel, at the recording's own rate.
pub struct Window<'a> {
    pub samples: &'a [f32],
    pub rate: f64,
    /// The time of the first.
    pub start: f64,
}

#[derive(Default)]
pub struct Tracer {
    sliced: Packer,
    /// The indices of the bits in each ordinary block.
    ordinary: Vec<Range<usize>>,
    /// The seconds that are done.
    done: f64,
    /// As the latest ordinary bits showed them.
    channel: Option<usize>,
    is_inverted: bool,
    swing: Option<f32>,
}

impl Tracer {
    /// Takes a block that ends at `end`. Its bits are those from `first` on, which were heard in channel `clearest`.
    pub fn add(
        &mut self,
        channels: &[Window],
        clearest: usize,
        bits: &[Bit],
        first: usize,
        end: f64,
    ) {
        let own = &bits[first..];
        let end = own.last().map_or(end, |last| last.end().max(end));
        if are_ordinary(own) {
            self.ordinary.push(first..bits.len());
            let window = &channels[clearest];
            let middle = &window.samples[window.samples.len() / 2..];
            let [low, high] = slicer::bounds(&middle[..(window.rate * SWING_SECONDS) as usize]);
            (self.is_inverted, self.swing) = (is_inverted(window, own), Some(high - low));
            (self.channel, self.done) = (Some(clearest), end);
        } else {
            let live = self.channel.and_then(|channel| channels.get(channel));
            self.slice(live.unwrap_or(&channels[clearest]), end);
        }
    }

    fn slice(&mut self, window: &Window, mut end: f64) {
        let sign = if self.is_inverted { -1.0 } else { 1.0 };
        let time = |sample: f64| window.start + sample / window.rate;
        let mut fall = self.done;
        for high in slicer::highs(window.samples, window.rate, sign, self.swing) {
            let high = time(high.start)..time(high.end);
            if high.start >= end {
                // The next block may place an edge a little differently, so they meet in the middle of a low.
                end = ((fall + high.start) / 2.0).clamp(end, end + REACH_SECONDS);
                break;
            } else if high.start >= self.done {
                self.sliced.high(t_states(high.start)..t_states(high.end));
                fall = high.end;
            }
        }
        self.done = end;
    }

    /// Forgets the blocks past this many bits and seconds, where a recording of another kind follows.
    pub fn cut(&mut self, bits: usize, seconds: f64) {
        while self.ordinary.pop_if(|block| block.end > bits).is_some() {}
        self.done = seconds;
    }

    pub fn pulses(&self) -> usize {
        self.sliced.count
    }

    pub fn finish(self, bits: Vec<Bit>) -> Trace {
        Trace {
            sliced: self.sliced.finish(),
            ordinary: self.ordinary,
            bits,
            is_exact: false,
        }
    }
}

fn are_ordinary(bits: &[Bit]) -> bool {
    let gaps = || {
        let pairs = bits.windows(2);
        pairs.map(|pair| (pair[1].time - pair[0].end()) / f64::from(pair[0].pulse))
    };
    bits.len() > VOTERS
        && bits.iter().all(|bit| bit.quality == Quality::Strong)
        && gaps().fold(f64::MIN, f64::max) - gaps().fold(f64::MAX, f64::min) < GAP_SPREAD
}

/// SAVE starts each burst with a rise.
fn is_inverted(window: &Window, bits: &[Bit]) -> bool {
    let falls = |bit: &&Bit| {
        let at = |pulses: f64| {
            let time = bit.time + pulses * f64::from(bit.pulse);
            ((time - window.start) * window.rate) as usize
        };
        (window.samples.get(at(-1.5)..at(2.0))).is_some_and(|onset| !slicer::rises(onset))
    };
    bits.iter().take(VOTERS).filter(falls).count() > VOTERS / 2
}

pub struct Trace {
    pub bits: Vec<Bit>,
    pub is_exact: bool,
    sliced: Signal,
    ordinary: Vec<Range<usize>>,
}

impl Trace {
    /// For a recording that was made from `signal`, which is therefore exact.
    pub fn of(self, signal: Signal) -> Self {
        Self {
            is_exact: true,
            sliced: signal,
            ordinary: Vec::new(),
            ..self
        }
    }

    /// The signal in a span of seconds, with its time counted from the span's start.
    pub fn between(&self, span: Range<f64>) -> Signal {
        let (start, end) = (t_states(span.start), t_states(span.end));
        let mut sliced = self.sliced.highs_after(start).peekable();
        let skipped =
            (self.ordinary).partition_point(|block| self.bits[block.end - 1].time < span.start);
        let mut remade = (self.ordinary[skipped..].iter())
            .flat_map(|block| &self.bits[block.clone()])
            .skip_while(|bit| bit.time < span.start)
            .flat_map(Bit::highs)
            .peekable();
        let in_order = std::iter::from_fn(|| {
            let next = remade.peek().map_or(u64::MAX, |high| high.start);
            (sliced.next_if(|high| high.start < next)).or_else(|| remade.next())
        });
        let mut packer = Packer::default();
        for high in in_order.take_while(|high| high.end <= end) {
            packer.high(high.start.saturating_sub(start)..high.end.saturating_sub(start));
        }
        packer.finish()
    }
}
