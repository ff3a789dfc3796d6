//! Tells a loader's reads of the port from those of the keyboard.

use crate::Time;

/// A loader reads the port at least this often.
const LONGEST_GAP: u64 = 250;
/// So many such reads in a row start the tape, and so many keep it going. A key sweep has fewer.
const READS_TO_START: u32 = 64;
const READS_TO_GO_ON: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Listener {
    pub(super) last_read: u64,
    pub(super) reads_in_a_row: u32,
    pub(super) listened_at: u64,
}

impl Listener {
    /// Whether this read is a loader's.
    pub fn read(&mut self, at: u64, playing: bool) -> bool {
        self.reads_in_a_row = match at - std::mem::replace(&mut self.last_read, at) {
            ..=LONGEST_GAP => self.reads_in_a_row.saturating_add(1),
            _ => 0,
        };
        let enough = if playing {
            READS_TO_GO_ON
        } else {
            READS_TO_START
        };
        let listens = self.reads_in_a_row >= enough;
        if listens {
            self.listened_at = at;
        }
        listens
    }

    /// The reads so far were not a loader's.
    pub fn reset(&mut self) {
        self.reads_in_a_row = 0;
    }

    pub fn listened_within(&self, span: Time, now: u64) -> bool {
        now <= self.listened_at + span.0
    }
}
