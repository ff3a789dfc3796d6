//! Splits a listing into directives, labels and numbered statements.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::directives::Directives;
use crate::diagnostic::Diagnostic;
use crate::keyword::STATEMENTS;

const LAST_TYPED_LINE: u16 = 9999;
const LAST_LINE: u16 = 16383;
const AUTOMATIC_STEP: u16 = 10;
/// Both are past what the largest program needs, even with an escape for every code.
const MOST_LINES: usize = 50_000;
const LONGEST_LINE: usize = 500_000;

/// A line of the listing, joined with those that continue it.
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

    pub fn diagnostic(&self, at: usize, message: impl Into<String>) -> Diagnostic {
        let joined = self.continuations.partition_point(|&start| start <= at);
        let start = self.continuations[..joined].last().unwrap_or(&0);
        Diagnostic {
            line: self.first_line + joined,
            column: at - start + 1,
            message: message.into(),
        }
    }
}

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
    pub labels: HashMap<String, u16>,
    pub directives: Directives,
    /// Without line numbers or labels, the text may not be meant as BASIC at all.
    pub is_numbered: bool,
    pub warnings: Vec<Diagnostic>,
    pub errors: Vec<Diagnostic>,
}

impl Source {
    pub fn read(text: &str) -> Self {
        // DOS editors end a file with Ctrl-Z.
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut source = Self::default();
        let mut lines = Vec::new();
        for line in joined_lines(&text) {
            let mut cursor = Cursor::new(&line, 0);
            if lines.len() > MOST_LINES || line.characters.len() > LONGEST_LINE {
                source.errors =
                    vec![cursor.diagnostic("the listing is longer than any ZX81 program")];
                return source;
            } else if cursor.eat_text("#!") {
                source.errors.extend(source.directives.read(cursor).err());
            } else if !cursor.eat_text("#") && !cursor.at_end() {
                lines.push(line);
            }
        }
        source.number(lines);
        source
    }

    fn number(&mut self, lines: Vec<SourceLine>) {
        let labelled = lines
            .iter()
            .any(|line| label(&mut Cursor::new(line, 0)).is_some());
        self.is_numbered = labelled || lines.iter().any(starts_with_number);
        let automatic = labelled || !self.is_numbered;
        let mut pending_labels = Vec::new();
        let mut in_title = true;
        for line in lines {
            let mut cursor = Cursor::new(&line, 0);
            if let Some(name) = label(&mut cursor) {
                if self.labels.insert(name.clone(), LAST_TYPED_LINE).is_some() {
                    self.errors
                        .push(line.diagnostic(0, format!("the label @{name} is defined twice")));
                }
                pending_labels.push(name);
                in_title = false;
                if cursor.at_end() {
                    continue;
                }
            }
            in_title &= !(starts_with_number(&line) || automatic && starts_statement(cursor));
            if in_title {
                self.warnings.push(
                    cursor.diagnostic("this has no line number, so it is skipped as a title"),
                );
                continue;
            }
            match self.line_number(&mut cursor, automatic) {
                Ok(number) => {
                    self.labels
                        .extend(pending_labels.drain(..).map(|name| (name, number)));
                    let start = cursor.at;
                    self.statements.push(Statement {
                        number,
                        line,
                        start,
                    });
                }
                Err(error) => self.errors.push(error),
            }
        }
    }

    fn line_number(&mut self, cursor: &mut Cursor, automatic: bool) -> Result<u16, Diagnostic> {
        cursor.skip_spaces();
        let start = *cursor;
        let digits = cursor.take_while(|c| c.is_ascii_digit());
        let number = match (digits.is_empty(), automatic) {
            (false, _) => digits.parse().unwrap_or(u16::MAX),
            (true, true) => self.statements.last().map_or(0, |last| last.number) + AUTOMATIC_STEP,
            (true, false) => {
                return Err(
                    start.diagnostic("expected a line number (to continue a line, end it with \\)")
                );
            }
        };
        if number > LAST_LINE {
            return Err(start.diagnostic("the line number is too large: a ZX81 takes 1 to 9999"));
        }
        if number > LAST_TYPED_LINE && !self.directives.as_written {
            self.warnings
                .push(start.diagnostic("the ZX81's editor would refuse a line number above 9999"));
        }
        Ok(number)
    }
}

fn joined_lines(text: &str) -> impl Iterator<Item = SourceLine> {
    let mut lines = text.lines().zip(1..);
    std::iter::from_fn(move || {
        let (mut text, number) = lines.next()?;
        let mut line = SourceLine::new("", number);
        let is_comment = text.trim_start().starts_with('#');
        while let Some(start) = continued(text).filter(|_| !is_comment) {
            line.characters.extend(start.chars());
            line.continuations.push(line.characters.len());
            text = lines.next().map_or("", |(text, _)| text);
        }
        line.characters.extend(text.chars());
        Some(line)
    })
}

/// The text before a closing backslash. A pair of them is zmakebas's pound sign.
fn continued(text: &str) -> Option<&str> {
    let text = text.trim_end();
    let backslashes = text.len() - text.trim_end_matches('\\').len();
    (backslashes % 2 == 1).then(|| &text[..text.len() - 1])
}

/// Takes `@name:`.
fn label(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    let name = ahead.label()?;
    ahead.eat_text(":").then(|| {
        *cursor = ahead;
        name
    })
}

/// True of `10 PRINT`, `10PRINT` and `10 PRNT`, but not of a title such as `3D MAZE`.
fn starts_with_number(line: &SourceLine) -> bool {
    let mut cursor = Cursor::new(line, 0);
    cursor.skip_spaces();
    !cursor.take_while(|c| c.is_ascii_digit()).is_empty()
        && (cursor.peek().is_none_or(char::is_whitespace) || starts_statement(cursor))
}

fn starts_statement(mut cursor: Cursor) -> bool {
    cursor.keyword(|code| STATEMENTS.contains(&code)).is_some()
}
