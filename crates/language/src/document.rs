//! A listing, read as far as its errors allow.

use std::collections::{HashMap, HashSet};
use std::io;

use serde::Serialize;
use zx81_basic::analysis::{self, Kind};
use zx81_basic::{Image, Options};

use crate::problem::{self, Problem, Severity};
use crate::text::{Edit, Position, Range, Text};

const LONGEST_EXCERPT: usize = 80;

/// A listing, and all that is known of it.
pub struct Document {
    pub(crate) text: Text,
    /// In the order of the text.
    pub(crate) tokens: Vec<Token>,
    pub(crate) labels_in_text: Vec<(Range, u16)>,
    /// The program, where a faulty line stops at its fault.
    pub(crate) draft: Option<Image>,
    pub(crate) problems: Vec<Problem>,
    lines: Vec<MappedLine>,
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub kind: Kind,
    pub range: Range,
}

/// A BASIC line, and the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MappedLine {
    /// Its number, written or implied.
    pub number: u16,
    /// Its text, with any lines that continue it.
    pub range: Range,
    /// The memory that it takes.
    pub bytes: u16,
}

impl Document {
    /// Reads a listing that has no files beside it.
    pub fn new(text: &str) -> Self {
        Self::with_files(text, |_| {
            Err(io::Error::other("this listing has no files beside it"))
        })
    }

    /// Reads a listing. `files` gives the bytes of each file that it names.
    pub fn with_files(text: &str, files: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Self {
        let analysis = analysis::analyse(text, &Options::default(), files);
        let text = Text::new(text);
        let sizes: HashMap<u16, u16> = (analysis.image.iter().flat_map(Image::lines))
            .map(|line| (line.number, line.end() - line.address))
            .collect();
        let lines = analysis.lines.iter().map(|line| MappedLine {
            number: line.number,
            range: text.range(&line.range),
            bytes: sizes.get(&line.number).copied().unwrap_or_default(),
        });
        let tokens = analysis.spans.iter().map(|span| Token {
            kind: span.kind,
            range: text.range(&span.range),
        });
        let labels_in_text =
            (analysis.labels_in_text.iter()).map(|(range, line)| (text.range(range), *line));
        Self {
            lines: lines.collect(),
            tokens: tokens.collect(),
            labels_in_text: labels_in_text.collect(),
            problems: problem::all(&analysis, &text),
            draft: analysis.image,
            text,
        }
    }

    /// The program, unless the listing has an error.
    pub fn image(&self) -> Option<&Image> {
        self.draft.as_ref().filter(|_| self.first_error().is_none())
    }

    /// The lines of the program that are written in the text, in the program's order.
    pub fn lines(&self) -> &[MappedLine] {
        &self.lines
    }

    /// Those whose numbers are implied.
    pub fn unnumbered_lines(&self) -> impl Iterator<Item = &MappedLine> {
        let numbers = self.tokens.iter().filter(|it| it.kind == Kind::LineNumber);
        let numbered: HashSet<u32> = numbers.map(|it| it.range.start.line).collect();
        (self.lines.iter()).filter(move |line| !numbered.contains(&line.range.start.line))
    }

    /// The text of the BASIC line with this number.
    pub fn range_of_line(&self, number: u16) -> Option<Range> {
        let line = self.lines.iter().find(|line| line.number == number)?;
        Some(line.range)
    }

    /// The number of the BASIC line that a line of text, counted from 0, belongs to.
    pub fn line_at(&self, text_line: u32) -> Option<u16> {
        let holds = |range: Range| (range.start.line..=range.end.line).contains(&text_line);
        let line = self.lines.iter().find(|line| holds(line.range))?;
        Some(line.number)
    }

    /// The line that a jump lands on: the first with that number or a higher one.
    pub(crate) fn landing(&self, target: u16) -> Option<&MappedLine> {
        self.lines.iter().find(|line| line.number >= target)
    }

    /// The numbers of all the program's lines, with those that `#!binary` makes.
    pub(crate) fn numbers(&self) -> Vec<u16> {
        let lines = self.draft.iter().flat_map(Image::lines);
        lines.map(|line| line.number).collect()
    }

    /// The start of a range, short enough for a menu.
    pub(crate) fn excerpt(&self, range: Range) -> String {
        let text = self.text.slice(range);
        let characters = text.trim().chars().take_while(|&c| c != '\n');
        characters.take(LONGEST_EXCERPT).collect()
    }

    pub(crate) fn first_error(&self) -> Option<&Problem> {
        (self.problems.iter()).find(|problem| problem.severity == Severity::Error)
    }

    /// The index of the token that a position is in, or else at the end of.
    pub(crate) fn token_at(&self, position: Position) -> Option<usize> {
        let started = (self.tokens).partition_point(|token| token.range.start <= position);
        (started.checked_sub(1)).filter(|&index| position <= self.tokens[index].range.end)
    }

    /// The token before another in the same BASIC line.
    pub(crate) fn previous(&self, index: usize) -> Option<Token> {
        let (before, token) = (self.tokens[index.checked_sub(1)?], self.tokens.get(index)?);
        let (start, end) = (before.range.end, token.range.start);
        let gap = self.text.slice(Range { start, end });
        (gap.matches('\n').count() <= gap.matches('\\').count()).then_some(before)
    }

    /// The token after another in the same BASIC line.
    pub(crate) fn next(&self, index: usize) -> Option<Token> {
        self.previous(index + 1).map(|_| self.tokens[index + 1])
    }

    /// What some edits would make of this. Its files are taken as empty.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Self {
        Self::with_files(&self.text.edited(edits), |_| Ok(Vec::new()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_map_both_ways_whatever_ends_them() {
        let document = Document::new("# note\r\n20 PRINT 1;\\\r2\n@a: CLS\n");
        let lines = document.lines().iter().map(|it| (it.number, it.bytes));
        assert_eq!(Vec::from_iter(lines), [(20, 21), (30, 6)]);
        let owners = [0, 1, 2, 3, 4].map(|line| document.line_at(line));
        assert_eq!(owners, [None, Some(20), Some(20), Some(30), None]);
        assert_eq!(document.range_of_line(30).unwrap().start.line, 3);
    }

    #[test]
    fn an_error_withholds_the_image() {
        assert!(Document::new("10 CLS").image().is_some());
        assert!(Document::new("10 CLS\n20 PRINT (").image().is_none());
        assert!(Document::new("#!binary 1 a.bin\n10 CLS").image().is_none());
    }

    /// Each cut of a listing is what an editor holds at some moment.
    #[test]
    fn every_question_has_an_answer_at_every_place_of_a_half_typed_listing() {
        let whole = "\u{FEFF}#!autorun 10\n10 @a: LET A$=\"🮏%A@a\"\r\n20 IF A$(1)>\\\n\"\" THEN GOTO VAL \"@a+B\"\n30 REM 🮎\\";
        for (end, _) in whole.char_indices().chain([(whole.len(), ' ')]) {
            let document = Document::new(&whole[..end]);
            let colours = document.colours();
            assert!(colours.is_sorted_by(|a, b| a.range.end <= b.range.start));
            let _ = (document.size(), document.renumber(1, 1));
            for (line, column) in (0..6).flat_map(|line| (0..30).map(move |it| (line, it))) {
                let position = Position { line, column };
                assert!(document.complete(position).range.start <= position);
                let hover = document.hover(position);
                assert!(hover.is_none_or(|hover| hover.range.touches(position)));
                let _ = document.definitions(position);
            }
        }
    }
}
