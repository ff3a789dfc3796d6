//! Places in a text, counted as editors count them.

use std::ops;

use serde::{Deserialize, Serialize};
use zx81_basic::analysis::Place;

/// A place between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    /// From 0.
    pub line: u32,
    /// In UTF-16 units, from 0.
    pub column: u32,
}

/// A stretch of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Range {
    /// Before its first character.
    pub start: Position,
    /// After its last.
    pub end: Position,
}

impl Range {
    /// An empty one.
    pub fn at(position: Position) -> Self {
        Self {
            start: position,
            end: position,
        }
    }

    /// Whether a position is in it, or at either end.
    pub fn touches(&self, position: Position) -> bool {
        (self.start..=self.end).contains(&position)
    }
}

/// New text for a stretch of the old.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Edit {
    /// What goes, in the text as it was before any edit.
    pub range: Range,
    /// What comes.
    pub text: String,
}

pub(crate) struct Text {
    /// Without their ends. There is at least one.
    lines: Vec<Line>,
}

struct Line {
    units: Vec<u16>,
    /// The index of each character that takes two units, such as the grey graphics.
    wide: Vec<usize>,
    /// The units of a byte order mark, which the tokeniser does not count.
    mark: usize,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']).enumerate().map(|(index, line)| {
            let is_mark = |c| c == '\u{FEFF}' && index == 0;
            let characters = line.trim_start_matches(is_mark).chars().enumerate();
            Line {
                units: line.encode_utf16().collect(),
                wide: (characters.filter(|(_, c)| c.len_utf16() > 1).map(|it| it.0)).collect(),
                mark: line.chars().take_while(|&c| is_mark(c)).count(),
            }
        });
        Self {
            lines: lines.collect(),
        }
    }

    pub fn position(&self, place: Place) -> Position {
        // A backslash at the very end continues into a line that is not there.
        let Some(line) = self.lines.get(place.line - 1) else {
            return self.end();
        };
        let before = place.column - 1;
        let column = line.mark + before + line.wide.partition_point(|&index| index < before);
        Position {
            line: place.line as u32 - 1,
            column: column.min(line.units.len()) as u32,
        }
    }

    pub fn range(&self, places: &ops::Range<Place>) -> Range {
        Range {
            start: self.position(places.start),
            end: self.position(places.end),
        }
    }

    fn end(&self) -> Position {
        Position {
            line: self.lines.len() as u32 - 1,
            column: self.lines.last().map_or(0, |line| line.units.len() as u32),
        }
    }

    /// As much of a range as there is, with `\n` between its lines.
    pub fn slice(&self, Range { start, end }: Range) -> String {
        let lines = self.lines.iter().skip(start.line as usize);
        let parts = (start.line..=end.line).zip(lines).map(|(index, line)| {
            let column_of = |position: Position| {
                (position.line == index).then(|| line.units.len().min(position.column as usize))
            };
            let columns = column_of(start).unwrap_or(0)..column_of(end).unwrap_or(line.units.len());
            String::from_utf16_lossy(line.units.get(columns).unwrap_or_default())
        });
        parts.collect::<Vec<_>>().join("\n")
    }

    /// A line, up to a position in it.
    pub fn before(&self, end: Position) -> String {
        let start = Position { column: 0, ..end };
        self.slice(Range { start, end })
    }

    /// The whole text after some edits, which are in order and apart.
    pub fn edited(&self, edits: &[Edit]) -> String {
        let mut text = String::new();
        let mut start = Position { line: 0, column: 0 };
        for edit in edits {
            let end = edit.range.start;
            text += &(self.slice(Range { start, end }) + &edit.text);
            start = edit.range.end;
        }
        let end = self.end();
        text + &self.slice(Range { start, end })
    }
}

/// The range of some bytes of a text that begins at `start`.
pub(crate) fn part(start: Position, text: &str, bytes: ops::Range<usize>) -> Range {
    let after = |text: &str| text.chars().fold(start, step);
    Range {
        start: after(&text[..bytes.start]),
        end: after(&text[..bytes.end]),
    }
}

/// The position after a character.
pub(crate) fn step(Position { line, column }: Position, character: char) -> Position {
    let (line, column) = match character {
        '\n' => (line + 1, 0),
        _ => (line, column + character.len_utf16() as u32),
    };
    Position { line, column }
}
