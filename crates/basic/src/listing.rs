//! What ties a program to the text that it was made from.

use crate::tokenise::Outcome;

/// Lets a message speak of the user's file.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// Each BASIC line's number, and the line of text, from 1, where it starts.
    pub lines: Vec<(u16, usize)>,
    /// Each label without its `@`, and the number of its line.
    pub labels: Vec<(String, u16)>,
    /// The files that the text names, as it has them.
    pub files: Vec<String>,
}

impl Listing {
    pub(crate) fn new(read: &Outcome, files: Vec<String>) -> Self {
        let written = read
            .statements()
            .map(|statement| (statement.number, statement.line.whole().start.line));
        let binaries = (read.source.directives.binaries.iter())
            .map(|(number, insert)| (*number, insert.range.start.line));
        Self {
            lines: written.chain(binaries).collect(),
            labels: read.source.labels.numbers(),
            files,
        }
    }

    /// The line of text, from 1, where a BASIC line starts.
    pub fn text_line(&self, number: u16) -> Option<usize> {
        let line = self.lines.iter().find(|line| line.0 == number)?;
        Some(line.1)
    }

    /// The number of the line that a label, without its `@`, stands for.
    pub fn label(&self, name: &str) -> Option<u16> {
        let labels = || self.labels.iter();
        let any_case = || labels().find(|label| label.0.to_lowercase() == name.to_lowercase());
        let label = labels().find(|label| label.0 == name).or_else(any_case)?;
        Some(label.1)
    }
}
