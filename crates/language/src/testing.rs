//! Lets a test show places in its text.

use crate::Document;
use crate::text::{self, Edit, Position, Range};

/// A listing, and the place of the `‸` in it.
pub fn with_cursor(text: &str) -> (Document, Position) {
    let (before, after) = text.split_once('‸').unwrap();
    let cursor = (before.chars()).fold(Position { line: 0, column: 0 }, text::step);
    (Document::new(&format!("{before}{after}")), cursor)
}

/// The text, with `‹` and `›` around each range.
pub fn marked(document: &Document, ranges: &[Range]) -> String {
    let mark = |&range: &Range| Edit {
        range,
        text: format!("‹{}›", document.text.slice(range)),
    };
    document
        .text
        .edited(&Vec::from_iter(ranges.iter().map(mark)))
}
