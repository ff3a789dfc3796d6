//! What the parser makes of a statement.

use std::ops::Range;

use super::files::Insert;
use super::source::Statement;
use crate::diagnostic::{Diagnostic, Place, Report};

/// A statement's codes, as far as its first error.
#[derive(Default)]
pub struct Encoded {
    pub codes: Vec<u8>,
    /// For each code, where in the line its text ends.
    pub ends: Vec<usize>,
    pub inserts: Vec<Insert>,
    /// Where a label stands in a string or a REM, with the number of its line.
    pub labels_in_text: Vec<(Range<Place>, u16)>,
    pub warnings: Report,
    pub error: Option<Diagnostic>,
}

impl Encoded {
    pub fn append(&mut self, other: Self) {
        let shifted = other.inserts.into_iter().map(|insert| Insert {
            at: self.codes.len() + insert.at,
            ..insert
        });
        self.inserts.extend(shifted);
        self.codes.extend(other.codes);
        self.ends.extend(other.ends);
        self.labels_in_text.extend(other.labels_in_text);
        self.warnings.append(other.warnings, "");
    }

    /// The characters that gave some codes, without the spaces around them. There is at least one.
    pub fn text_of(&self, statement: &Statement, codes: Range<usize>) -> Range<usize> {
        // Inserts make the stored line longer than `ends`.
        let after = |count: usize| {
            *self
                .ends
                .iter()
                .take(count)
                .next_back()
                .unwrap_or(&statement.start)
        };
        let (start, end) = (after(codes.start), after(codes.end));
        let text = &statement.line.characters[start..end];
        let is_ink = |c: &char| !c.is_whitespace();
        match (text.iter().position(is_ink), text.iter().rposition(is_ink)) {
            (Some(first), Some(last)) => start + first..start + last + 1,
            _ => start.min(end - 1)..end,
        }
    }
}
