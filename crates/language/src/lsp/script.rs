//! The requests about a `.zxtest` script, which its own parser answers.

use std::path::Path;

use serde_json::Value;
use zx81_headless::{Error, Script};

use super::json::{self, Level};
use crate::text::{self, Text};
use crate::{Completion, CompletionKind, Completions, Position, Range};

pub fn diagnostics(text: &str, path: &Path) -> Vec<Value> {
    let text = Text::new(text).edited(&[]);
    // The other error is that a new script has no commands yet.
    let Err(Error::Script(mistakes)) = Script::parse(text.trim_start_matches('\u{FEFF}'), path)
    else {
        return Vec::new();
    };
    let diagnostics = mistakes.iter().map(|mistake| {
        let index = mistake.line - 1;
        let written = text.lines().nth(index).unwrap_or_default().trim_end();
        let start = Position {
            line: index as u32,
            column: 0,
        };
        let range = text::part(
            start,
            written,
            written.len() - written.trim_start().len()..written.len(),
        );
        json::diagnostic(range, Level::Error, &mistake.message)
    });
    diagnostics.collect()
}

pub fn completions(text: &str, path: &Path, end: Position) -> Value {
    let text = Text::new(text);
    let line = text.before(end);
    let stem = line.trim_end_matches(|c: char| !c.is_whitespace() && !",=<>+".contains(c));
    let range = text::part(Position { column: 0, ..end }, &line, stem.len()..line.len());
    let start = Position { line: 0, column: 0 };
    let before = text.slice(Range {
        start,
        end: range.start,
    });
    let words = Script::next_words(before.trim_start_matches('\u{FEFF}'), path).into_iter();
    let items = words
        .map(|word| Completion::new(word, "", CompletionKind::Keyword))
        .collect();
    json::completions(&Completions { range, items })
}
