//! Says how far each burst can be trusted. The search always finds some sequence, even in pure noise.
//!
//! Positions and lengths are in slots of half a pulse.

use super::bit::Quality;
use super::bursts::{Burst, ONE, ZERO, sorted};
use super::carrier::Tone;

/// The ends of a gap hold the ringing of the bursts.
const CLEARANCE: usize = 2;
const TWO_PULSES: usize = 4;
/// A gap that is this much too long could hide the end of a burst.
const PAUSE: f32 = 6.0;
/// The bursts on each side that give the tape's speed at one burst.
const TEMPO_REACH: usize = 7;

/// What is measured of each burst.
struct Measure {
    /// Its edges, to a fraction of a slot.
    start: f32,
    end: f32,
    /// The tone in the gap after it, scaled so that noise gives as much as it does in four pulses.
    residue: f32,
    /// Sound of any pitch in that gap, on the same scale.
    hiss: f32,
}

pub struct Judge<'a> {
    bursts: &'a [Burst],
    measures: Vec<Measure>,
    level: f32,
    /// The typical residue: about one standard deviation of the noise.
    noise: f32,
    hiss: f32,
    /// The typical gap between measured edges, and how much the recorder lengthens a short burst and a long one.
    gap: f32,
    smears: [f32; 2],
}

impl Measure {
    fn new(tone: &Tone, burst: &Burst, gap: usize) -> Self {
        let (start, end) = (burst.start, burst.end());
        let reach = gap.saturating_sub(TWO_PULSES).min(TWO_PULSES);
        // The tone around an edge, as slots at the strength of the burst just inside it.
        let slots_of_tone = |from: usize, inside: usize| {
            let full = (inside..inside + 7)
                .map(|slot| tone.amplitude(slot, ZERO))
                .fold(f32::MIN_POSITIVE, f32::max);
            tone.amplitude(from, reach + TWO_PULSES) * (reach + TWO_PULSES) as f32 / full
        };
        let width = (gap.saturating_sub(2 * CLEARANCE - 1) / 2 * 2).clamp(2, ZERO);
        let scale = (width as f32 / ZERO as f32).sqrt();
        Self {
            start: (start + TWO_PULSES) as f32 - slots_of_tone(start - reach, start - CLEARANCE),
            end: (end - TWO_PULSES) as f32
                + slots_of_tone(end - TWO_PULSES, end - ZERO - TWO_PULSES),
            residue: tone.amplitude(end + CLEARANCE, width) * scale,
            hiss: tone.noise(end + CLEARANCE, width) * scale,
        }
    }
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let values = sorted(values);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

impl<'a> Judge<'a> {
    pub fn new(tone: &Tone, bursts: &'a [Burst], level: f32, gap: f32) -> Self {
        let measures: Vec<Measure> = bursts
            .iter()
            .map(|burst| Measure::new(tone, burst, gap.round() as usize))
            .collect();
        let strong = || {
            (1..bursts.len()).filter(|&index| {
                bursts[index - 1].strength.min(bursts[index].strength) > 0.6 * level
            })
        };
        let smear = |index: usize| {
            measures[index].end - measures[index].start - bursts[index].length as f32
        };
        let usual_smear = median(strong().map(smear));
        Self {
            noise: median(measures.iter().map(|measure| measure.residue)),
            hiss: median(measures.iter().map(|measure| measure.hiss)),
            gap: median(strong().map(|index| measures[index].start - measures[index - 1].end)),
            // One kind may be rare in a block, and then a faulty burst must not become its own standard.
            smears: [ZERO, ONE].map(|length| {
                let alike = strong().filter(|&index| bursts[index].length == length);
                median(alike.map(smear))
                    .max(usual_smear - 1.2)
                    .min(usual_smear + 1.2)
            }),
            bursts,
            measures,
            level,
        }
    }

    pub fn qualities(&self) -> Vec<Quality> {
        self.miscounts()
            .into_iter()
            .enumerate()
            .map(|(index, is_miscounted)| self.quality(index, is_miscounted))
            .collect()
    }

    fn quality(&self, index: usize, is_miscounted: bool) -> Quality {
        let (strength, Measure { residue, hiss, .. }) =
            (self.bursts[index].strength, &self.measures[index]);
        // In proportion to the log of the odds against the burst and its gap being the other way round.
        let contrast = strength * (strength - residue);
        // MP3 smears a burst into its gap. A weak burst gets less allowance, since it may be noise itself.
        let echo = if strength > 0.7 * self.level {
            0.6
        } else {
            0.4
        };
        let crackles = *hiss > 2.5 * self.hiss && strength < 5.0 * hiss;
        if strength <= (2.6 * self.noise).max(0.04 * self.level) {
            Quality::Absent
        } else if is_miscounted || self.gap_after(index) > Some(self.gap + PAUSE) {
            Quality::Miscounted
        } else if crackles
            || *residue > (echo * strength).max(5.0 * self.noise)
            || contrast < 4.0 * self.noise.powi(2)
        {
            Quality::Noisy
        } else if strength > (4.0 * self.noise).max(0.3 * self.level) {
            Quality::Strong
        } else {
            Quality::Faint
        }
    }

    /// `None` unless the bursts on both sides have edges that stand clear of the noise.
    fn gap_after(&self, index: usize) -> Option<f32> {
        let [a, b] = self.bursts.get(index..)?.first_chunk()?;
        let is_clear = a.strength.min(b.strength) > (4.0 * self.noise).max(0.2 * self.level);
        is_clear.then(|| self.measures[index + 1].start - self.measures[index].end)
    }

    fn due_length(&self, index: usize) -> f32 {
        let length = self.bursts[index].length;
        length as f32 + self.smears[usize::from(length == ONE)]
    }

    /// The time that the bits around a burst take, over the time that they should.
    fn tempo(&self, index: usize) -> f32 {
        let around = (index.saturating_sub(TEMPO_REACH)..=index + TEMPO_REACH)
            .filter(|&other| other != index && other + 1 != index);
        let (mut taken, mut due) = (1.0, 1.0);
        for other in around.filter(|&other| self.gap_after(other).is_some()) {
            let period = self.due_length(other) + self.gap;
            taken += (self.measures[other + 1].start - self.measures[other].start)
                .clamp(period - 3.0, period + 3.0);
            due += period;
        }
        taken / due
    }

    /// How much longer a burst is than it should be: by its own edges, and by those and the room between its neighbours
    /// added together. Noise and changes of level seldom mislead both, so the sum needs less margin.
    fn excess(&self, index: usize) -> [f32; 2] {
        let (measure, tempo) = (&self.measures[index], self.tempo(index));
        let own = measure.end - measure.start - self.due_length(index) * tempo;
        let room = match (self.gap_after(index.wrapping_sub(1)), self.gap_after(index)) {
            (Some(before), Some(after)) => own + before + after - 2.0 * self.gap * tempo,
            _ => 0.0,
        };
        [own.abs(), (own + room).abs()]
    }

    /// Which bursts have two pulses too many or too few. Where all lengths scatter, it takes more to stand out.
    fn miscounts(&self) -> Vec<bool> {
        let excesses: Vec<[f32; 2]> = (0..self.bursts.len())
            .map(|index| self.excess(index))
            .collect();
        let [own_scatter, sum_scatter] = [0, 1].map(|kind| {
            let strong = excesses
                .iter()
                .zip(self.bursts)
                .filter(|(_, burst)| burst.strength > 0.6 * self.level);
            let values = sorted(strong.map(|(excess, _)| excess[kind]));
            values
                .get(values.len() * 7 / 8)
                .map_or(0.0, |high| 3.2 * high)
        });
        let is_miscounted = |(index, [own, sum]): (usize, &[f32; 2])| {
            let roughness = self.noise / self.bursts[index].strength;
            let margin = if self.level_changes_at(index) {
                1.5
            } else {
                1.0
            };
            *own > margin * own_scatter.max(3.4 + 20.0 * roughness)
                || *own > 1.8 && *sum > margin * sum_scatter.max(5.2 + 8.0 * roughness)
        };
        excesses.iter().enumerate().map(is_miscounted).collect()
    }

    /// A sudden fall or rise in level seems to move the edges near it.
    fn level_changes_at(&self, index: usize) -> bool {
        let strength = |index: usize| self.bursts.get(index).map_or(0.0, |burst| burst.strength);
        let (before, after) = (strength(index.wrapping_sub(2)), strength(index + 2));
        before.max(after) > 1.8 * before.min(after)
    }
}
