//! MIC's edges since BASIC or the display last ran.

use std::sync::Arc;

use zx81_tape::signal::Pulse;

use crate::Time;
use crate::snapshot::format1::MOST_EDGES;

/// No SAVE has fewer edges, and none lasts longer.
const FEWEST_EDGES: usize = 7_000;
const LONGEST: Time = Time::seconds(1800.0);
const REEL: usize = 1 << 14;

/// Each edge is its T-state, doubled, plus 1 if MIC went high.
#[derive(Clone, Debug, Default)]
pub(super) struct Recorder {
    /// A long SAVE has millions of edges, so forks share all but the newest.
    full_reels: Vec<Arc<[u64]>>,
    newest: Vec<u64>,
}

impl Recorder {
    /// Whatever grows too long for a SAVE is dropped.
    pub fn extend(&mut self, edges: impl IntoIterator<Item = (u64, bool)>) {
        for (at, high) in edges {
            let first = self
                .full_reels
                .first()
                .map_or(self.newest.first(), |reel| reel.first());
            if self.len() == MOST_EDGES || first.is_some_and(|first| at > first / 2 + LONGEST.0) {
                *self = Self::default();
            }
            self.newest.push(at * 2 + u64::from(high));
            if self.newest.len() == REEL {
                self.full_reels.push(self.newest.drain(..).collect());
            }
        }
    }

    /// The time of each edge, and whether MIC went high.
    pub fn edges(&self) -> impl Iterator<Item = (u64, bool)> {
        let earlier = self.full_reels.iter().flat_map(|reel| reel.iter());
        (earlier.chain(&self.newest)).map(|edge| (edge / 2, edge % 2 == 1))
    }

    /// Starts afresh, and gives the signal up to `end` if it may be a SAVE.
    pub fn finish(&mut self, end: u64) -> Option<Vec<Pulse>> {
        let pulses = (self.len() >= FEWEST_EDGES).then(|| {
            let ends = self.edges().skip(1).map(|(at, _)| at).chain([end]);
            let pulse = |((at, high), end): ((u64, bool), u64)| Pulse {
                high,
                length: u32::try_from(end - at).unwrap_or(u32::MAX),
            };
            self.edges().zip(ends).map(pulse).collect()
        });
        self.full_reels.clear();
        self.newest.clear();
        pulses
    }

    pub fn len(&self) -> usize {
        self.full_reels.len() * REEL + self.newest.len()
    }
}
