//! Finds where a burst's tone starts and ends, which need not be where the search put it.
//!
//! Positions and lengths are in slots of half a pulse.

use super::bursts::{Burst, ZERO};
use super::carrier::Tone;

/// How far inside and outside a burst its edges are looked for.
const INWARD: usize = 6;
const OUTWARD: usize = 5;
/// The tone's phase drifts, so pulses a slot further from an edge must be this much stronger to be its model.
const DEPTH_HANDICAP: f32 = 1.06;

/// To a fraction of a slot.
#[derive(Clone, Copy)]
pub struct Edges {
    pub start: f32,
    pub end: f32,
}

impl Edges {
    /// `gap` is the usual room between bursts. A slot counts as tone above `threshold` of the burst's strength.
    pub fn find(tone: &Tone, burst: &Burst, gap: usize, threshold: f32) -> Self {
        let (start, end) = (burst.start, burst.end());
        let outward = gap.saturating_sub(3).min(OUTWARD);
        let head = model(tone, start - 2..=start + 4);
        let tail = model(tone, (end - ZERO - 4..=end - ZERO + 2).rev());
        let before = (start - outward..start + INWARD).rev();
        let after = end - INWARD..end + outward;
        Self {
            start: (start + INWARD) as f32 - extent(tone, head, before, threshold),
            end: (end - INWARD) as f32 + extent(tone, tail, after, threshold),
        }
    }
}

fn dot([a, b]: [f32; 2], [c, d]: [f32; 2]) -> f32 {
    a * c + b * d
}

/// The sum of the strongest four pulses that start at one of `starts`, which lead away from an edge.
fn model(tone: &Tone, starts: impl Iterator<Item = usize>) -> [f32; 2] {
    let (mut best, mut to_beat) = ([0.0; 2], 0.0);
    for sum in starts.map(|start| tone.sum(start, ZERO)) {
        to_beat *= DEPTH_HANDICAP;
        if dot(sum, sum) > to_beat {
            (best, to_beat) = (sum, dot(sum, sum));
        }
    }
    best
}

/// For how many of `slots` the tone most likely goes on. Noise counts only as far as it has the model's phase.
fn extent(tone: &Tone, model: [f32; 2], slots: impl Iterator<Item = usize>, threshold: f32) -> f32 {
    let scale = ZERO as f32 / dot(model, model).max(1e-30);
    // Each slot's share of the model's strength, between a full one and an empty one.
    let mut shares = [0.0; INWARD + OUTWARD + 2];
    shares[0] = 1.0;
    let (mut evidence, mut best_evidence, mut best) = (0.0, 0.0, 0);
    for (count, slot) in (1..).zip(slots) {
        shares[count] = dot(tone.sum(slot, 1), model) * scale;
        evidence += shares[count] - threshold;
        if evidence > best_evidence {
            (best_evidence, best) = (evidence, count);
        }
    }
    best as f32 + (shares[best] + shares[best + 1] - 1.0).clamp(-1.0, 1.0)
}
