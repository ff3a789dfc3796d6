//! The ULA's timing: the line timer, sync, the line counter and the NMI generator.
//!
//! Nothing here ticks. Each call says what time it is, and the ULA first catches up with the edges of HSYNC before
//! that, passing them on to the TV.

use crate::Tv;
use crate::tv::TvSet;

pub(crate) const LINE_TIME: u64 = 207;
/// The line timer's counts at which HSYNC is active are 16 to 31.
const HSYNC_START: u64 = 16;
pub(crate) const HSYNC_TIME: u64 = 16;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Ula {
    pub hsync: bool,
    /// The first T-state in which HSYNC will be different.
    pub next_edge: u64,
    pub vsync: bool,
    /// Which of a character's 8 rows is being drawn.
    pub line_counter: u8,
    pub nmi_enabled: bool,
    /// The CPU's latch of a falling /NMI.
    pub nmi_pending: bool,
    pub tv: TvSet,
}

impl Ula {
    pub fn new(standard: Tv) -> Ula {
        Ula {
            hsync: false,
            next_edge: HSYNC_START,
            vsync: false,
            line_counter: 0,
            nmi_enabled: false,
            nmi_pending: false,
            tv: TvSet::new(standard),
        }
    }

    /// Runs through all T-states before `time`.
    #[inline(always)]
    pub fn advance(&mut self, time: u64) {
        if self.next_edge < time {
            self.pass_edges(time);
        }
    }

    /// As [`Ula::advance`], with the TV's beam brought to the same moment.
    #[inline(always)]
    pub fn advance_beam(&mut self, time: u64) {
        self.advance(time);
        self.tv.advance(time);
    }

    #[inline(never)]
    fn pass_edges(&mut self, time: u64) {
        while self.next_edge < time {
            if !self.hsync {
                self.start_hsync();
            }
            if self.next_edge < time {
                self.end_hsync();
            }
        }
    }

    #[inline(always)]
    fn start_hsync(&mut self) {
        self.hsync = true;
        self.send_sync(self.next_edge);
        self.line_counter = if self.vsync {
            0
        } else {
            (self.line_counter + 1) % 8
        };
        self.nmi_pending |= self.nmi_enabled;
        self.next_edge += HSYNC_TIME;
    }

    #[inline(always)]
    fn end_hsync(&mut self) {
        self.hsync = false;
        self.send_sync(self.next_edge);
        self.next_edge += LINE_TIME - HSYNC_TIME;
    }

    #[inline(always)]
    fn send_sync(&mut self, time: u64) {
        self.tv.set_sync(time, self.hsync || self.vsync);
    }

    /// The next T-state at which sync, the line counter or the TV's line will change, if the CPU does nothing.
    #[inline(always)]
    pub fn next_change(&self) -> u64 {
        self.next_edge.min(self.tv.line_end())
    }

    /// When HSYNC next starts.
    #[inline(always)]
    pub fn next_hsync(&self) -> u64 {
        self.next_edge
            + if self.hsync {
                LINE_TIME - HSYNC_TIME
            } else {
                0
            }
    }

    /// If the CPU does no OUT, the TV cannot finish a picture more than a line's time before this.
    #[inline(always)]
    pub fn next_frame_check(&self) -> u64 {
        // HSYNC may be drawing out a VSYNC that has just ended.
        let earliest = if self.hsync {
            0
        } else {
            self.tv.earliest_unasked_frame()
        };
        earliest.max(self.next_hsync() + 1)
    }

    /// /WAIT is high in every T-state to come before this one.
    #[inline(always)]
    pub fn earliest_wait(&self) -> u64 {
        match (self.nmi_enabled, self.hsync) {
            (false, _) => u64::MAX,
            (true, false) => self.next_edge,
            (true, true) => 0,
        }
    }

    /// The first T-state from `time` on in which /WAIT is high. It is low with /NMI, unless the CPU is halted.
    pub fn end_of_wait(&mut self, time: u64) -> u64 {
        self.advance(time + 1);
        if !(self.hsync && self.nmi_enabled) {
            return time;
        }
        let end = self.next_edge;
        self.end_hsync();
        end
    }

    /// An interrupt acknowledge makes `time` count 0.
    #[inline]
    pub fn reset_line_timer(&mut self, time: u64) {
        self.advance(time);
        if std::mem::take(&mut self.hsync) {
            self.send_sync(time);
        }
        self.next_edge = time + HSYNC_START;
    }

    /// Returns whether that is a change.
    pub fn set_vsync(&mut self, time: u64, active: bool) -> bool {
        if self.vsync == active {
            return false;
        }
        // An edge of HSYNC in this same T-state must not open a gap in the sync between the two.
        self.advance(if active { time } else { time + 1 });
        self.vsync = active;
        self.line_counter = 0;
        self.send_sync(time);
        true
    }

    pub fn set_nmi_enabled(&mut self, time: u64, enabled: bool) {
        self.advance(time + 1);
        self.nmi_pending |= enabled && !self.nmi_enabled && self.hsync;
        self.nmi_enabled = enabled;
    }
}
