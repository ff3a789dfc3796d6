//! Proofreads an image. BASIC says many things twice, and that is all a tape has for a checksum.

use std::iter;
use std::ops::Range;

use zx81_basic::Number;
use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, NXTLIN, PROGRAM, VARS, VERSN};

use super::line::{self, DISPLAY_NEWLINES};
use super::syntax;
use crate::formats::plain::END_MARKER;

const FIRST_LINE: usize = (PROGRAM - VERSN) as usize;
const LINE_HEADER: usize = 4;
/// A row of a full display file, with its NEWLINE.
const ROW: usize = 33;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Start,
    Length,
    Order,
    Syntax,
    Number,
    Screen,
    EndMarker,
}

impl Rule {
    pub fn breach(self) -> &'static str {
        match self {
            Self::Start => "it starts itself in the middle of a line",
            Self::Length => "the line's length and its end do not agree",
            Self::Order => "the line is out of order",
            Self::Syntax => "the line is not BASIC",
            Self::Number => "a number's digits and its hidden value do not agree",
            Self::Screen => "the screen is not 24 rows of characters",
            Self::EndMarker => "the end marker is missing",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub rule: Rule,
    /// The offsets of the bytes that it leaves in doubt.
    pub extent: Range<usize>,
}

/// The bytes of an image, which may be damaged anywhere.
#[derive(Clone, Copy)]
pub struct Proof<'a>(pub &'a [u8]);

impl<'a> Proof<'a> {
    /// The offset that a system variable points at, within the image.
    fn pointer(self, address: u16) -> usize {
        let word = self
            .0
            .get(usize::from(address - VERSN)..)
            .and_then(<[u8]>::first_chunk);
        let address = word.map_or(0, |word| u16::from_le_bytes(*word));
        usize::from(address.saturating_sub(VERSN)).min(self.0.len())
    }

    /// Where the line at `start` says that it ends.
    pub fn line_end(self, start: usize) -> Option<usize> {
        let length = u16::from_le_bytes(*self.0.get(start + 2..)?.first_chunk()?);
        Some(start + LINE_HEADER + usize::from(length))
    }

    /// The starts of the lines, going by their lengths alone.
    fn lines(self) -> impl Iterator<Item = usize> {
        let end = self.pointer(D_FILE);
        iter::successors(Some(FIRST_LINE), move |&start| self.line_end(start))
            .take_while(move |&start| start < end)
    }

    fn screen(self) -> Range<usize> {
        self.pointer(D_FILE)..self.pointer(VARS).max(self.pointer(D_FILE))
    }

    /// In the order of their places.
    pub fn faults(self) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut note = |rule, extent| faults.push(Fault { rule, extent });
        let (screen, start_line) = (self.screen(), self.pointer(NXTLIN));
        let mut previous = FIRST_LINE;
        for start in self.lines() {
            let Some(text) = line::text_at(&self.0[..screen.start], start) else {
                note(Rule::Length, start..screen.start);
                break;
            };
            if line::number_at(self.0, start) < line::number_at(self.0, previous) {
                note(Rule::Order, start..start + 2);
            }
            if (start + 1..text.end).contains(&start_line) {
                note(Rule::Start, start..start + 1);
            }
            previous = start;
            let codes = &self.0[text.start..text.end - 1];
            let Some(literals) = syntax::literals(codes) else {
                note(Rule::Syntax, start..text.end);
                continue;
            };
            for literal in literals.iter().filter(|literal| !literal.agrees(codes)) {
                let end = literal.hidden + size_of::<Number>();
                note(Rule::Number, text.start + literal.start..text.start + end);
            }
        }
        if let Some(extent) = self.screen_fault() {
            note(Rule::Screen, extent);
        }
        if self.0.last() != Some(&END_MARKER) {
            note(Rule::EndMarker, self.0.len() - 1..self.0.len());
        }
        faults
    }

    /// The spacing of the NEWLINEs, in a screen that is empty or full.
    fn row_length(self) -> Option<usize> {
        [1, ROW]
            .into_iter()
            .find(|row| self.screen().len() == 1 + row * (DISPLAY_NEWLINES - 1))
    }

    fn screen_fault(self) -> Option<Range<usize>> {
        const NO_CHARACTER: u8 = 0x40;
        let screen = self.screen();
        let Some(row) = self.row_length() else {
            let newlines = self.0[screen.clone()]
                .iter()
                .filter(|&&code| code == NEWLINE);
            // Some tools write one NEWLINE too many.
            return (!(DISPLAY_NEWLINES..=DISPLAY_NEWLINES + 1).contains(&newlines.count()))
                .then_some(screen);
        };
        let mut wrong = screen
            .clone()
            .filter(|&at| match (at - screen.start) % row {
                0 => self.0[at] != NEWLINE,
                _ => self.0[at] & NO_CHARACTER != 0,
            });
        let first = wrong.next()?;
        Some(first..wrong.next_back().unwrap_or(first) + 1)
    }

    /// The offsets and values of the bytes that follow from others, where those are sure.
    pub fn due(self, are_sure: impl Fn(Range<usize>) -> bool) -> Vec<(usize, u8)> {
        let mut due = Vec::new();
        for start in self
            .lines()
            .take_while(|&start| are_sure(start..start + LINE_HEADER))
        {
            let text = start + LINE_HEADER;
            let Some(codes) = self
                .line_end(start)
                .and_then(|end| self.0.get(text..end - 1))
            else {
                break;
            };
            due.push((text + codes.len(), NEWLINE));
            for literal in syntax::literals(codes).unwrap_or_default() {
                if let Some(Number(bytes)) = literal.exact()
                    && are_sure(text + literal.start..text + literal.hidden)
                {
                    due.extend((text + literal.hidden..).zip(bytes));
                }
            }
        }
        if let Some(row) = self.row_length() {
            due.extend(self.screen().step_by(row).map(|at| (at, NEWLINE)));
        }
        due
    }
}
