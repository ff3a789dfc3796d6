//! When each line ran, the keyboard was polled and each key was down.

use std::collections::BTreeMap;

use crate::{Key, Time};

pub(crate) const COLUMNS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lane {
    Key(Key),
    Polls,
    Line(u16),
}

/// It keeps only which columns are marked, so its size does not grow with the run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline {
    pub length: Time,
    pub lanes: BTreeMap<Lane, [bool; COLUMNS]>,
}

impl Timeline {
    pub fn new(length: Time) -> Self {
        let lanes = BTreeMap::from([(Lane::Polls, [false; COLUMNS])]);
        Self { length, lanes }
    }

    pub fn mark(&mut self, lane: Lane, from: Time, to: Time) {
        let column = |time: Time| {
            (time.0 * COLUMNS as u64 / self.length.0.max(1)).min(COLUMNS as u64 - 1) as usize
        };
        self.lanes.entry(lane).or_insert([false; COLUMNS])[column(from.min(to))..=column(to)]
            .fill(true);
    }
}
