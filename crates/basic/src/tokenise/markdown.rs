//! Finds a listing in the fenced blocks of a Markdown page.

use std::ops::Range;

use super::line::SourceLine;
use super::numbering::{Start, start_of};

struct Block {
    /// The lines between the fences, from 1.
    lines: Range<usize>,
    /// The best that any of them starts with.
    start: Start,
    is_marked_basic: bool,
}

/// The lines of each block that holds the program. There are none if the text is a plain listing.
pub fn listings(text: &str) -> Vec<Range<usize>> {
    if !text.contains("```") && !text.contains("~~~") {
        return Vec::new();
    }
    let (blocks, outside) = blocks(text);
    // Other blocks hold commands and output. A title can be ruled off with tildes, above a listing that has no fence.
    let rank = |block: &Block| {
        (
            block.start == Start::Numbered,
            block.is_marked_basic,
            block.start,
        )
    };
    let best = blocks.iter().map(rank).max();
    let is_program = |block: &&Block| {
        Some(rank(block)) == best
            && (block.is_marked_basic || block.start >= outside.max(Start::Statement))
    };
    blocks
        .iter()
        .filter(is_program)
        .map(|block| block.lines.clone())
        .collect()
}

/// The blocks that are closed, and the best that a line outside them starts with.
fn blocks(text: &str) -> (Vec<Block>, Start) {
    let mut blocks = Vec::new();
    let mut outside = Start::Other;
    let mut open: Option<(&str, Block)> = None;
    for (line, number) in text.lines().zip(1..) {
        let start = || start_of(&SourceLine::new(line, number));
        match (&mut open, fence(line)) {
            (None, Some((fence, language))) => {
                let language = language.to_lowercase();
                let block = Block {
                    lines: number + 1..number + 1,
                    start: Start::Other,
                    is_marked_basic: ["basic", "zx", "b81"]
                        .iter()
                        .any(|it| language.contains(it))
                        || language == "bas",
                };
                open = Some((fence, block));
            }
            (Some((opening, _)), Some((fence, ""))) if fence.starts_with(*opening) => {
                blocks.extend(
                    open.take()
                        .map(|(_, block)| block)
                        .filter(|block| !block.lines.is_empty()),
                );
            }
            (Some((_, block)), _) => {
                block.lines.end += 1;
                block.start = block.start.max(start());
            }
            (None, None) if start() == Start::Numbered => outside = Start::Numbered,
            (None, None) => {}
        }
    }
    (
        blocks,
        open.map_or(outside, |(_, unclosed)| outside.max(unclosed.start)),
    )
}

/// A run of three or more backticks or tildes, and what follows it.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (fence, language) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !language.contains('`')).then_some((fence, language.trim()))
}
