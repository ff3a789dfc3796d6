//! A line of the listing, joined with those that continue it.

use std::ops::Range;

use crate::diagnostic::Place;

pub struct SourceLine {
    pub characters: Vec<char>,
    first_line: usize,
    /// Where in `characters` each further line of the text starts.
    continuations: Vec<usize>,
}

impl SourceLine {
    pub fn new(text: &str, first_line: usize) -> Self {
        Self {
            characters: text.chars().collect(),
            first_line,
            continuations: Vec::new(),
        }
    }

    /// Where the backslash is that ends the last line of text. A pair of them is zmakebas's pound sign.
    pub fn closing_backslash(&self) -> Option<usize> {
        let start = *self.continuations.last().unwrap_or(&0);
        let text = &self.characters[start..];
        let last = text.iter().rposition(|c| !c.is_whitespace())?;
        let backslashes = text[..=last].iter().rev().take_while(|&&c| c == '\\');
        (backslashes.count() % 2 == 1).then_some(start + last)
    }

    /// Puts the next line of text in place of the backslash.
    pub fn join(&mut self, backslash: usize, text: &str) {
        self.characters.truncate(backslash);
        self.continuations.push(backslash);
        self.characters.extend(text.chars());
    }

    fn place(&self, at: usize) -> Place {
        let joined = self.continuations.partition_point(|&start| start <= at);
        let start = self.continuations[..joined].last().unwrap_or(&0);
        Place {
            line: self.first_line + joined,
            column: at - start + 1,
        }
    }

    pub fn range(&self, characters: Range<usize>) -> Range<Place> {
        let start = self.place(characters.start);
        // The place of `characters.end` could be on the next line of text.
        let end = characters.last().map_or(start, |last| {
            let Place { line, column } = self.place(last);
            Place {
                line,
                column: column + 1,
            }
        });
        start..end
    }

    pub fn whole(&self) -> Range<Place> {
        self.range(0..self.characters.len())
    }
}
