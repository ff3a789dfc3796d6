//! What could come next in a script, found by noting what the parser asks for where the text ends.

use std::cell::RefCell;
use std::path::Path;

use super::{LONGEST_LINE, MOST_COUNTED, Parser};
use crate::script::words::Words;

pub fn next_words(before: &str, path: &Path) -> Vec<String> {
    let mut parser = Parser::new(path);
    let (earlier, last) = before.rsplit_once('\n').unwrap_or(("", before));
    // The earlier lines make the names that are known.
    let lines = (1..)
        .zip(earlier.lines())
        .filter(|(_, text)| text.len() <= LONGEST_LINE);
    let mistakes = lines.filter_map(|(number, text)| parser.line(number, text).err());
    mistakes.take(MOST_COUNTED).for_each(drop);

    // What can follow a `+`, in a chord or a sum, is what can start it.
    let last = match last.ends_with('+') {
        true => last.trim_end_matches(|c: char| !c.is_whitespace() && c != ','),
        false => last,
    };
    let offers = RefCell::default();
    let _ = parser.words(0, last, &mut Words::listening(last, &offers));
    offers.into_inner().into_iter().collect()
}
