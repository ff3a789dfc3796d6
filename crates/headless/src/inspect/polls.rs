//! Tells a program's sweeps of the keyboard from the display's and from BREAK tests.

use crate::snapshot::format1;

/// Reads further apart than this, in the program's own time, are separate sweeps.
const SWEEP_GAP: u64 = 3250;
/// The frame scan has stored its result this soon after its first read.
pub(crate) const SCAN_TIME: u64 = 1500;
/// The ROM's sweep begins with these half-rows. It also makes lone reads, for BREAK, the tape and the 60 Hz link.
pub(crate) const FIRST_HALF_ROW: u8 = 1;
const SECOND_HALF_ROW: u8 = 2;

/// A read of the keyboard outside the NMI's display.
pub(crate) struct Read {
    pub half_rows: u8,
    pub by_rom: bool,
    pub at: u64,
    /// `at`, less all the time that the display has taken.
    pub program_time: u64,
    /// Whether the NMI generator was on.
    pub slow: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Polls {
    /// The half-rows that the program's own code has read in this sweep, and its time at the last.
    swept: u8,
    swept_at: u64,
    /// When the ROM read the first half-row, if that was its last read.
    rom_began: Option<u64>,
    /// The start of a sweep in FAST mode that may yet prove to be the frame scan.
    doubtful: Option<u64>,
}

impl Polls {
    /// The start of a poll, if this read makes one certain.
    pub fn read(&mut self, read: &Read) -> Option<u64> {
        if read.by_rom {
            self.rom_read(read)
        } else {
            self.own_read(read)
        }
    }

    fn rom_read(&mut self, read: &Read) -> Option<u64> {
        let begins = (read.half_rows == FIRST_HALF_ROW).then_some(read.at);
        let start = std::mem::replace(&mut self.rom_began, begins)
            .filter(|_| read.half_rows == SECOND_HALF_ROW)?;
        if read.slow {
            Some(start)
        } else {
            self.doubtful.replace(start)
        }
    }

    fn own_read(&mut self, read: &Read) -> Option<u64> {
        // With no half-row selected, a read is for the tape or for VSYNC.
        if read.half_rows == 0 {
            return None;
        }
        let continues = self.swept != 0
            && self.swept & read.half_rows == 0
            && read.program_time.wrapping_sub(self.swept_at) <= SWEEP_GAP;
        self.swept = read.half_rows | if continues { self.swept } else { 0 };
        self.swept_at = read.program_time;
        (!continues).then_some(read.at)
    }

    /// The sweep in progress has turned out to be the frame scan.
    pub fn was_frame_scan(&mut self) {
        self.doubtful = None;
    }

    /// When a doubtful sweep becomes a poll.
    pub fn due(&self) -> Option<u64> {
        self.doubtful.map(|start| start + SCAN_TIME)
    }

    pub fn confirm(&mut self) -> Option<u64> {
        self.doubtful.take()
    }
}

impl From<&Polls> for format1::Polls {
    fn from(polls: &Polls) -> Self {
        Self {
            swept: polls.swept,
            swept_at: polls.swept_at,
            rom_began: polls.rom_began,
            doubtful: polls.doubtful,
        }
    }
}

impl From<format1::Polls> for Polls {
    fn from(stored: format1::Polls) -> Self {
        Self {
            swept: stored.swept,
            swept_at: stored.swept_at,
            rom_began: stored.rom_began,
            doubtful: stored.doubtful,
        }
    }
}
