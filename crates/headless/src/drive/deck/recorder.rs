//! MIC's edges since BASIC or the display last ran.

use std::sync::Arc;

use zx81_tape::signal::{Pulse, Rhythm};

use crate::Time;
use crate::snapshot::format1::MOST_EDGES;

/// A program that sends no more data for this long has finished, though it runs on.
const QUIET: Time = Time::seconds(3.0);
/// No SAVE lasts longer.
const LONGEST: Time = Time::seconds(1800.0);
const REEL: usize = 1 << 14;

/// Each edge is its T-state, doubled, plus 1 if MIC went high.
#[derive(Clone, Debug, Default)]
pub(super) struct Recorder {
    /// A long SAVE has millions of edges, so forks share all but the newest.
    full_reels: Vec<Arc<[u64]>>,
    newest: Vec<u64>,
    rhythm: Rhythm,
    /// When it last carried data.
    busy_at: Option<u64>,
}

impl Recorder {
    /// Whatever grows too long for a SAVE is dropped.
    pub fn extend(&mut self, edges: impl IntoIterator<Item = (u64, bool)>) {
        for (at, high) in edges {
            if self.len() == MOST_EDGES || self.start().is_some_and(|start| at > start + LONGEST.0)
            {
                *self = Self::default();
            }
            if high && self.rhythm.is_data(at) {
                self.busy_at = Some(at);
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

    pub fn start(&self) -> Option<u64> {
        self.edges().next().map(|(at, _)| at)
    }

    pub fn has_gone_quiet(&self, now: u64) -> bool {
        self.busy_at.is_some_and(|at| now > at + QUIET.0)
    }

    /// Starts afresh, and gives the signal up to `end` if it carried any data.
    pub fn finish(&mut self, end: u64) -> Option<Vec<Pulse>> {
        let pulses = self.busy_at.take().map(|_| {
            let ends = self.edges().skip(1).map(|(at, _)| at).chain([end]);
            let pulse = |((at, high), end): ((u64, bool), u64)| Pulse {
                high,
                length: u32::try_from(end - at).unwrap_or(u32::MAX),
            };
            self.edges().zip(ends).map(pulse).collect()
        });
        self.rhythm = Rhythm::default();
        self.full_reels.clear();
        self.newest.clear();
        pulses
    }

    pub fn len(&self) -> usize {
        self.full_reels.len() * REEL + self.newest.len()
    }
}
