//! Checks each burst's count of pulses, by its own length and by the time that it takes among its neighbours.
//!
//! Positions and lengths are in slots of half a pulse, so two pulses too many are an excess of 4.

use super::bursts::{Burst, ONE, ZERO};
use super::carrier::Tone;
use super::edges::Edges;
use super::statistics::{middle_mean, quantile};

/// A gap that is this much too long could hide the end of a burst.
const PAUSE: f32 = 6.0;
/// The bursts on each side that give the tape's speed at one burst.
const TEMPO_REACH: usize = 7;

pub struct Counter<'a> {
    bursts: &'a [Burst],
    edges: Vec<Edges>,
    level: f32,
    noise: f32,
    /// The typical gap between edges, and how much the recorder lengthens a short burst and a long one.
    gap: f32,
    smears: [f32; 2],
}

/// The size of the error in a burst's length.
struct Excess {
    /// By its own edges.
    own: f32,
    /// As far as its neighbours' edges bear that out.
    agreed: f32,
}

impl<'a> Counter<'a> {
    pub fn new(tone: &Tone, bursts: &'a [Burst], level: f32, noise: f32, gap: usize) -> Self {
        // Where noise allows, pulses that fall to a third of the level still count.
        let threshold = (0.25 + 3.0 * noise / level).min(0.43);
        let edges: Vec<Edges> = bursts
            .iter()
            .map(|burst| Edges::find(tone, burst, gap, threshold))
            .collect();
        let strong = || {
            (1..bursts.len())
                .filter(|&index| bursts[index - 1].is_full(level) && bursts[index].is_full(level))
        };
        let smear =
            |index: usize| edges[index].end - edges[index].start - bursts[index].length as f32;
        let usual_smear = middle_mean(strong().map(smear)).unwrap_or_default();
        let gaps = strong().map(|index| edges[index].start - edges[index - 1].end);
        Self {
            gap: middle_mean(gaps).unwrap_or(gap as f32),
            // One kind may be rare in a block, and then a faulty burst must not become its own standard.
            smears: [ZERO, ONE].map(|length| {
                let alike = strong().filter(|&index| bursts[index].length == length);
                middle_mean(alike.map(smear).chain([usual_smear; 6])).unwrap_or_default()
            }),
            bursts,
            edges,
            level,
            noise,
        }
    }

    /// Which bursts have two pulses too many or too few. Where all lengths scatter, it takes more to stand out.
    pub fn miscounts(&self) -> impl Iterator<Item = bool> {
        let excesses: Vec<Excess> = (0..self.bursts.len())
            .map(|index| self.excess(index))
            .collect();
        let strong = || {
            let pairs = excesses.iter().zip(self.bursts);
            pairs.filter_map(|(excess, burst)| burst.is_full(self.level).then_some(excess))
        };
        let own_scatter = 2.8 * quantile(strong().map(|excess| excess.own), 0.97);
        let agreed_scatter = 3.2 * quantile(strong().map(|excess| excess.agreed), 0.875);

        (0..).zip(excesses).map(move |(index, excess)| {
            let roughness = self.noise / self.bursts[index].strength;
            let agreed_limit = agreed_scatter.max(2.1 + 4.0 * roughness);
            let is_wrong = if self.level_changes_at(index) {
                excess.agreed > 1.3 * agreed_limit
            } else {
                excess.agreed > agreed_limit || excess.own > own_scatter.max(4.8 + 30.0 * roughness)
            };
            is_wrong || self.gap_after(index) > Some(self.gap + PAUSE)
        })
    }

    /// `None` unless the bursts on both sides have edges that stand clear of the noise.
    fn gap_after(&self, index: usize) -> Option<f32> {
        let [a, b] = self.bursts.get(index..)?.first_chunk()?;
        let is_clear = a.strength.min(b.strength) > (4.0 * self.noise).max(0.2 * self.level);
        is_clear.then(|| self.edges[index + 1].start - self.edges[index].end)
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
            taken += (self.edges[other + 1].start - self.edges[other].start)
                .clamp(period - 3.0, period + 3.0);
            due += period;
        }
        taken / due
    }

    /// A wrong count shows in three pairs of edges: the burst's own, and the near and far ones of its neighbours.
    /// Noise seldom misleads two pairs the same way.
    fn excess(&self, index: usize) -> Excess {
        let tempo = self.tempo(index);
        let stretch = |index: usize| {
            self.edges[index].end - self.edges[index].start - self.due_length(index) * tempo
        };
        let own = stretch(index);
        let gaps = self
            .gap_after(index.wrapping_sub(1))
            .zip(self.gap_after(index));
        let agreed = gaps.map_or(0.0, |(before, after)| {
            let near = own + before + after - 2.0 * self.gap * tempo;
            let far = near + stretch(index - 1) + stretch(index + 1);
            let median = far.max(own.min(near)).min(own.max(near));
            ((own + near + far) / 3.0).abs().min(median.abs() + 0.3)
        });
        Excess {
            own: own.abs(),
            agreed,
        }
    }

    /// A sudden fall or rise in level seems to move the edges near it.
    fn level_changes_at(&self, index: usize) -> bool {
        let around = [-2, -1, 1, 2].map(|step| {
            let burst = self.bursts.get(index.wrapping_add_signed(step));
            burst.map_or(0.0, |burst| burst.strength)
        });
        around.iter().any(|&a| around.iter().any(|&b| a > 1.8 * b))
    }
}
