//! Finds the sequence of bursts that best explains a block.
//!
//! Positions and lengths are in slots of half a pulse.

use std::ops::RangeInclusive;

use super::bit::Bit;
use super::carrier::{Carrier, Tone};
use super::judge;
use super::statistics::{larger, middle_mean, sorted};
use crate::signal::{PULSES_IN_ONE, PULSES_IN_ZERO};

pub const ZERO: usize = 2 * PULSES_IN_ZERO;
pub const ONE: usize = 2 * PULSES_IN_ONE;
/// SAVE leaves 9 slots between bursts; other tools leave more or less.
const GAPS: RangeInclusive<usize> = 5..=20;
const USUAL_GAP: f32 = 9.0;

/// A gap may be this far from the usual one at no cost.
const GAP_SLACK: f32 = 0.8;
/// The cost of a gap's squared error beyond that, where a slot of full tone gains 1.
const GAP_COST: f32 = 0.5;
/// No gap costs more, so that one odd pause does not upset its neighbours.
const HIGHEST_GAP_COST: f32 = 4.0;
/// The cost of a difference between the two ends of a long burst. With more, one in which the level falls to a third
/// reads as a short one; with less, a short one beside noise reads as long.
const UNEVENNESS_COST: f32 = 4.5;

#[derive(Clone, Copy)]
pub struct Burst {
    pub start: usize,
    pub length: usize,
    /// The amplitude of its weaker end.
    pub strength: f32,
}

impl Burst {
    pub fn end(&self) -> usize {
        self.start + self.length
    }

    pub fn is_full(&self, level: f32) -> bool {
        self.strength > 0.6 * level
    }
}

/// What each length of burst would gain at each slot.
struct Gains {
    /// The amplitude of the four pulses from each slot.
    heads: Vec<f32>,
    ones: Vec<f32>,
}

pub fn find(mut carrier: Carrier) -> Vec<Bit> {
    let survey = |carrier: &Carrier| {
        let tone = carrier.tone();
        let gains = Gains::new(&tone);
        let loose = gains.best_bursts(|_| 0.0);
        (tone, gains, loose)
    };
    let (mut tone, mut gains, mut loose) = survey(&carrier);
    if carrier.retune(&tone, loose.iter().map(|burst| burst.start..burst.end())) {
        (tone, gains, loose) = survey(&carrier);
    }
    let level = level(&loose);
    let gap = usual_gap(&loose, level);
    let bursts = gains.best_bursts(|length| {
        let error = ((length - gap).abs() - GAP_SLACK).max(0.0);
        level * (GAP_COST * error * error).min(HIGHEST_GAP_COST)
    });
    let qualities = judge::qualities(&tone, &bursts, level, gap.round() as usize);
    let bit = |(burst, quality): (&Burst, _)| Bit {
        time: burst.start as f64 * carrier.slot_seconds(),
        pulse: 2.0 * carrier.slot_seconds() as f32,
        one: burst.length == ONE,
        quality,
    };
    bursts.iter().zip(qualities).map(bit).collect()
}

impl Gains {
    fn new(tone: &Tone) -> Self {
        let heads: Vec<f32> = (0..tone.slots() - ZERO)
            .map(|slot| tone.amplitude(slot, ZERO))
            .collect();
        // The two ends are measured apart, which forgives a pulse rate that is a little off.
        let ends = heads.iter().zip(&heads[ONE - ZERO..]);
        let ones = ends.map(|(head, tail)| {
            (head + tail) / 2.0 * ONE as f32 - UNEVENNESS_COST * (head - tail).abs()
        });
        Self {
            ones: ones.collect(),
            heads,
        }
    }

    /// Viterbi's algorithm: the bursts that take in the most tone, less the cost of the gaps between them.
    fn best_bursts(&self, gap_cost: impl Fn(f32) -> f32) -> Vec<Burst> {
        const WIDEST: usize = *GAPS.end();
        const CHOICES: usize = WIDEST - *GAPS.start() + 1;
        let costs: [f32; CHOICES] =
            std::array::from_fn(|choice| gap_cost((WIDEST - choice) as f32));
        let slots = self.ones.len();
        // The best total of a sequence whose last burst starts, or ends, at each slot. `ending` is shifted by WIDEST.
        let mut starting = vec![0.0; slots];
        let mut ending = vec![0.0; slots + WIDEST + ONE];
        let totals = |ending: &[f32], slot: usize| -> [f32; CHOICES] {
            let earlier = &ending[slot..slot + CHOICES];
            std::array::from_fn(|choice| earlier[choice] - costs[choice])
        };
        let as_zero =
            |starting: &[f32], slot: usize| starting[slot] + self.heads[slot] * ZERO as f32;
        for slot in 0..slots {
            starting[slot] = greatest(totals(&ending, slot));
            let zero_end = &mut ending[slot + ZERO + WIDEST];
            *zero_end = larger(*zero_end, as_zero(&starting, slot));
            ending[slot + ONE + WIDEST] = starting[slot] + self.ones[slot];
        }

        let mut bursts = Vec::new();
        // The ends of the block are left free, for the judge to look around each burst.
        let mut next = slots - 1;
        while next > 2 * WIDEST + ONE {
            let choice = totals(&ending, next)
                .iter()
                .position(|&total| total == starting[next])
                .unwrap_or_default();
            let end = next + choice - WIDEST;
            let length = if ending[end + WIDEST] == as_zero(&starting, end - ZERO) {
                ZERO
            } else {
                ONE
            };
            next = end - length;
            bursts.push(Burst {
                start: next,
                length,
                strength: self.heads[next].min(self.heads[end - ZERO]),
            });
        }
        bursts.reverse();
        bursts
    }
}

/// Folds the halves together, which the compiler can vectorise.
fn greatest(values: [f32; 16]) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|lane| larger(values[lane], values[lane + 8]));
    let four: [f32; 4] = std::array::from_fn(|lane| larger(eight[lane], eight[lane + 4]));
    larger(larger(four[0], four[2]), larger(four[1], four[3]))
}

/// The signal's full strength. It may fill little of the block, and a few clicks may be stronger.
fn level(bursts: &[Burst]) -> f32 {
    const CLICKS: usize = 8;
    sorted(bursts.iter().map(|burst| burst.strength))
        .into_iter()
        .nth_back(CLICKS)
        .unwrap_or_default()
}

fn usual_gap(bursts: &[Burst], level: f32) -> f32 {
    let strong = bursts
        .windows(2)
        .filter(|pair| pair[0].is_full(level) && pair[1].is_full(level));
    middle_mean(strong.map(|pair| (pair[1].start - pair[0].end()) as f32)).unwrap_or(USUAL_GAP)
}
