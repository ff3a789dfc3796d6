//! A TV set. It gets only sync and pixels, and keeps its own beam position.

use std::ops::RangeInclusive;

use crate::Tv;
use crate::picture::{BLACK, Cell, Picture, ROW_BYTES, WHITE, doubled};

/// Pulse lengths, in T-states, that ask for a new line and a new frame.
const LINE_SYNC: RangeInclusive<u64> = 8..=32;
const FRAME_SYNC: u64 = 170;

/// The beam ignores line sync before the first of these, and flies back unasked at the second.
const SHORTEST_LINE: u64 = 192;
const LONGEST_LINE: u64 = 222;

/// T-states from the end of line sync to the picture's left edge.
const LEFT_EDGE: usize = 15;
/// The beam is off while the line locks again after frame sync.
const BLANKED_LINES: usize = 10;

/// Room for a character that starts as the longest line ends.
const LINE_BYTES: usize = 240;
/// A line goes into the picture in pieces of this many bytes.
const PIECE: usize = 16;
const _: () = assert!(ROW_BYTES.is_multiple_of(PIECE));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pulse {
    pub time: u64,
    pub line: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct TvSet {
    pub standard: Tv,
    pub border: u8,
    /// Where the present sync pulse began.
    pub sync: Option<Pulse>,
    pub line: usize,
    pub line_started: u64,
    /// One byte a T-state.
    pub line_pixels: [u8; LINE_BYTES],
    pub drawing: Picture,
    pub shown: Picture,
    pub frames: u64,
    pub frame_started: u64,
}

impl TvSet {
    pub fn new(standard: Tv) -> TvSet {
        TvSet {
            standard,
            border: doubled(WHITE),
            sync: None,
            line: 0,
            line_started: 0,
            line_pixels: [doubled(WHITE); _],
            drawing: Picture::blank(),
            shown: Picture::blank(),
            frames: 0,
            frame_started: 0,
        }
    }

    /// When the beam will fly back, if no sync comes first.
    #[inline]
    pub fn line_end(&self) -> u64 {
        self.line_started + LONGEST_LINE
    }

    /// No sooner than this will the beam fly back to the top without frame sync.
    #[inline]
    pub fn earliest_unasked_frame(&self) -> u64 {
        self.line_started
            + self.frame_lines().end().saturating_sub(self.line) as u64 * SHORTEST_LINE
    }

    /// Moves the beam through all T-states before `time`.
    #[inline]
    pub fn advance(&mut self, time: u64) {
        while self.line_end() < time {
            self.run_off_the_line();
        }
    }

    #[inline(always)]
    pub fn set_sync(&mut self, time: u64, active: bool) {
        self.advance(time);
        match (self.sync, active) {
            (None, true) => {
                self.sync = Some(Pulse {
                    time,
                    line: self.line,
                })
            }
            (Some(pulse), false) => self.end_sync(pulse, time),
            _ => {}
        }
    }

    pub fn set_border(&mut self, time: u64, colour: u8) {
        self.advance(time);
        self.border = doubled(colour);
        let column = self.column(time);
        self.line_pixels[column..].fill(self.border);
    }

    /// The rest of the line from `time`, in cells of one character.
    #[inline]
    pub fn cells(&mut self, time: u64) -> &mut [Cell] {
        let column = self.column(time);
        self.line_pixels[column..].as_chunks_mut().0
    }

    #[inline]
    fn column(&self, time: u64) -> usize {
        time.saturating_sub(self.line_started) as usize
    }

    #[inline(always)]
    fn end_sync(&mut self, pulse: Pulse, time: u64) {
        self.sync = None;
        let length = time - pulse.time;
        if LINE_SYNC.contains(&length) && time - self.line_started >= SHORTEST_LINE {
            self.start_line(time);
        } else if length >= FRAME_SYNC && self.line >= *self.frame_lines().start() {
            self.start_frame(time, pulse.line);
        } else {
            self.draw_sync(pulse, time);
        }
    }

    #[cold]
    fn run_off_the_line(&mut self) {
        if let Some(pulse) = self.sync {
            self.draw_sync(pulse, self.line_end());
        }
        self.start_line(self.line_end());
    }

    /// Sync that causes no flyback shows as black: the stripes of LOAD and SAVE.
    #[cold]
    fn draw_sync(&mut self, pulse: Pulse, until: u64) {
        let columns = self.column(pulse.time)..self.column(until);
        self.line_pixels[columns].fill(doubled(BLACK));
    }

    fn start_line(&mut self, time: u64) {
        let row = self.row(self.line);
        if self.line >= BLANKED_LINES && row < Picture::HEIGHT {
            let (left, rest) = self.line_pixels.split_at_mut(LEFT_EDGE);
            let (seen, right) = rest.split_at_mut(ROW_BYTES);
            // One pass, since in WebAssembly a long copy or fill is a call out of the module.
            let row = self.drawing.rows_mut()[row].as_chunks_mut().0;
            for (to, from) in row.iter_mut().zip(seen.as_chunks_mut().0) {
                *to = std::mem::replace(from, [self.border; PIECE]);
            }
            left.fill(self.border);
            right.fill(self.border);
        } else {
            self.line_pixels.fill(self.border);
        }
        self.line_started = time;
        self.line += 1;
        if self.line >= *self.frame_lines().end() {
            self.start_frame(time, self.line);
        }
    }

    /// Shows the lines before `unlit`, with border around them.
    #[cold]
    fn start_frame(&mut self, time: u64, unlit: usize) {
        let (top, bottom) = (self.row(BLANKED_LINES), self.row(unlit));
        let rows = self.drawing.rows_mut();
        rows[..top].as_flattened_mut().fill(self.border);
        rows[bottom..].as_flattened_mut().fill(self.border);
        std::mem::swap(&mut self.drawing, &mut self.shown);
        self.line = 0;
        self.frames += 1;
        self.frame_started = time;
        if let Some(pulse) = &mut self.sync {
            pulse.line = 0;
        }
    }

    /// The heights of frame that the set can lock to.
    pub fn frame_lines(&self) -> RangeInclusive<usize> {
        match self.standard {
            Tv::Pal => 210..=410,
            Tv::Ntsc => 162..=362,
        }
    }

    /// Where a line falls in the picture, which is centred on the standard display.
    fn row(&self, line: usize) -> usize {
        let first_text_line = match self.standard {
            Tv::Pal => 56,
            Tv::Ntsc => 32,
        };
        (line + Picture::PAPER_TOP)
            .saturating_sub(first_text_line)
            .min(Picture::HEIGHT)
    }
}
