//! Splits a listing into directives, labels and numbered statements.

use std::iter::Peekable;
use std::ops::Range;

use super::cursor::Cursor;
use super::directives::Directives;
use super::labels::Labels;
use super::line::SourceLine;
use super::markdown;
use super::names;
use super::numbering::{self, Start, Unnumbered, start_of};
use crate::analysis::{Kind, Span};
use crate::decode::unix_line_ends;
use crate::diagnostic::{Diagnostic, Place, Report};

/// These are far past what the largest program needs, even with an escape for every code. Comments do not count.
const MOST_LINES: usize = 50_000;
const LONGEST_LINE: usize = 500_000;
const MOST_CHARACTERS: usize = 4_000_000;

/// A BASIC line that is still text.
pub struct Statement {
    pub number: u16,
    pub line: SourceLine,
    /// Where the text after the number starts.
    pub start: usize,
}

impl Statement {
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.line, self.start)
    }
}

#[derive(Default)]
pub struct Source {
    pub statements: Vec<Statement>,
    pub labels: Labels,
    pub directives: Directives,
    /// Without line numbers or labels, the text may not be meant as BASIC at all.
    pub is_numbered: bool,
    /// Whether it has anything like `\{65}`.
    pub has_braced_codes: bool,
    /// All but the statements.
    pub spans: Vec<Span>,
    pub warnings: Report,
    pub errors: Report,
}

impl Source {
    pub fn read(text: &str) -> Self {
        // DOS editors end a file with Ctrl-Z.
        let text = unix_line_ends(text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A'));
        let mut after_braces = text.split("\\{").skip(1);
        let mut source = Self {
            has_braced_codes: after_braces
                .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())),
            ..Self::default()
        };
        let blocks = markdown::listings(&text);
        if let Some(&Range { start: line, .. }) = blocks.get(1) {
            let start = Place { line, column: 1 };
            let message = format!(
                "the page has {} blocks of BASIC, which are read as one program",
                blocks.len()
            );
            source.warnings.push(Diagnostic::new(start..start, message));
        }
        let is_listing = |&(_, number): &(&str, usize)| {
            let block = blocks.get(blocks.partition_point(|block| block.end <= number));
            block.map_or(blocks.is_empty(), |block| block.contains(&number))
        };
        match source.sort_lines(text.lines().zip(1..).filter(is_listing).peekable()) {
            Ok(lines) => numbering::number(&mut source, lines),
            Err(error) => source.errors = error.into(),
        }
        source
    }

    /// Deals with comments and directives, and gives the other lines.
    fn sort_lines<'a>(
        &mut self,
        mut texts: Peekable<impl Iterator<Item = (&'a str, usize)>>,
    ) -> Result<Vec<Unnumbered>, Diagnostic> {
        let mut lines = Vec::new();
        let (mut count, mut characters) = (0, 0);
        let mut follows_open_comment = false;
        while let Some((text, number)) = texts.next() {
            let mut line = SourceLine::new(text, number);
            let mut cursor = Cursor::new(&line, 0);
            if cursor.at_end() {
                continue;
            }
            let is_directive = Directives::starts(&mut cursor);
            if !is_directive && text.trim_start().starts_with('#') {
                follows_open_comment = text.ends_with('\\');
                self.mark(Kind::Comment, line.whole());
                continue;
            }
            let after_mark = cursor.at;
            if !is_directive {
                self.join_continuations(&mut line, &mut texts);
            }
            count += 1;
            characters += line.characters.len();
            if count > MOST_LINES
                || characters > MOST_CHARACTERS
                || line.characters.len() > LONGEST_LINE
            {
                return Err(Diagnostic::new(
                    line.whole(),
                    "the listing is longer than any ZX81 program",
                ));
            }
            let follows_open_comment = std::mem::take(&mut follows_open_comment);
            if is_directive {
                self.mark(Kind::Directive, line.whole());
                let read = self
                    .directives
                    .read(Cursor::new(&line, after_mark), &mut self.warnings);
                read.unwrap_or_else(|error| self.errors.push(error));
            } else if !Cursor::new(&line, 0).at_end() {
                lines.push(Unnumbered {
                    line,
                    follows_open_comment,
                });
            }
        }
        Ok(lines)
    }

    fn join_continuations<'a>(
        &mut self,
        line: &mut SourceLine,
        texts: &mut Peekable<impl Iterator<Item = (&'a str, usize)>>,
    ) {
        let is_remark = names::is_remark(numbering::statement_of(line));
        while let Some(backslash) = line.closing_backslash().filter(|&at| at <= LONGEST_LINE) {
            let next = texts.peek().map_or("", |&(text, _)| text);
            let start = start_of(&SourceLine::new(next, 0));
            // `\` and two spaces are also the graphic with no quarter set.
            let is_block = line.characters[backslash + 1..].starts_with(&[' ', ' ']);
            let stands_alone =
                start != Start::Other || next.trim().is_empty() || next.starts_with('#');
            if is_remark && is_block && stands_alone {
                return;
            } else if is_remark && start == Start::Numbered {
                let message = "this backslash makes the next line part of the REM";
                self.warnings.push(Diagnostic::new(
                    line.range(backslash..backslash + 1),
                    message,
                ));
            }
            line.join(backslash, next);
            texts.next();
        }
    }

    /// Notes a span, unless comments beyond number are filling the memory with them.
    pub fn mark(&mut self, kind: Kind, range: Range<Place>) {
        if self.spans.len() < 4 * MOST_LINES {
            self.spans.push(Span { kind, range });
        }
    }

    /// Whether an editor or a web page has put spaces after every line, so that those after a REM mean nothing.
    pub fn is_padded(&self) -> bool {
        let is_padded = |it: &Statement| it.line.characters.last() == Some(&' ');
        let but_last = self
            .statements
            .split_last()
            .map_or(&[][..], |(_, rest)| rest);
        but_last.iter().all(is_padded)
            && (self.statements.iter()).any(|it| is_padded(it) && !names::is_remark(it.cursor()))
    }

    /// Whether the line numbers are padded to four columns.
    pub fn has_aligned_numbers(&self) -> bool {
        let statements = || self.statements.iter();
        statements().all(|it| it.start == 4) && statements().any(|it| it.number < 1000)
    }
}
