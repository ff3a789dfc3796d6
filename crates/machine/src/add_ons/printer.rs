//! The ZX Printer: a stylus that crosses the paper on a belt, and burns a dot wherever it is powered.

use std::ops::Range;

pub(crate) const PORT: u8 = 0xFB;

const STYLUS: u8 = 0x80;
const MOTOR_STOPPED: u8 = 0x04;
const SLOW: u8 = 0x02;

const DOT_TIME: u64 = 220;
/// Places on the belt, in dots.
pub(crate) const BELT: u16 = 384;
const PAPER_EDGE: Range<u16> = 55..64;
const PAPER: Range<u16> = 64..320;

/// Rows on a roll. What is printed after it runs out is lost, so that memory stays bounded.
pub(crate) const ROLL: usize = 65_536;

/// 256 dots, from bit 7 of the first byte. A 1 is black.
pub type PaperRow = [u8; 32];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Printer {
    pub control: u8,
    pub place: u16,
    pub place_reached: u64,
    pub dot_due: bool,
    pub out_of_paper: bool,
    pub paper: Vec<PaperRow>,
}

impl Default for Printer {
    fn default() -> Self {
        Printer {
            control: MOTOR_STOPPED,
            place: 0,
            place_reached: 0,
            dot_due: false,
            out_of_paper: false,
            paper: Vec::new(),
        }
    }
}

impl Printer {
    pub fn read(&mut self, time: u64) -> u8 {
        self.advance(time);
        let at_edge = PAPER_EDGE.contains(&self.place);
        self.control & STYLUS | u8::from(at_edge) << 7 | 0x3E | u8::from(self.dot_due)
    }

    pub fn write(&mut self, time: u64, control: u8) {
        self.advance(time);
        if self.control & MOTOR_STOPPED != 0 {
            self.place_reached = time;
        }
        self.control = control;
        // Software answers a little after a dot falls due, and its first answer is meant for that dot.
        if std::mem::take(&mut self.dot_due) {
            self.burn();
        }
    }

    /// When the stylus reaches its next place, if the motor is running.
    pub fn next_dot(&self) -> Option<u64> {
        let dot_time = DOT_TIME << u8::from(self.control & SLOW != 0);
        (self.control & MOTOR_STOPPED == 0).then(|| self.place_reached + dot_time)
    }

    pub fn advance(&mut self, time: u64) {
        while let Some(next) = self.next_dot().filter(|&next| next <= time) {
            self.place_reached = next;
            self.place = (self.place + 1) % BELT;
            self.dot_due = self.place >= PAPER.start;
            if self.place == PAPER.start {
                self.out_of_paper = self.paper.len() >= ROLL;
                self.paper
                    .extend((!self.out_of_paper).then(PaperRow::default));
            }
            self.burn();
        }
    }

    fn burn(&mut self) {
        if PAPER.contains(&self.place)
            && !self.out_of_paper
            && let Some(row) = self.paper.last_mut()
        {
            let dot = usize::from(self.place - PAPER.start);
            let byte = &mut row[dot / 8];
            *byte = *byte & !(0x80 >> (dot % 8)) | (self.control & STYLUS) >> (dot % 8);
        }
    }
}
