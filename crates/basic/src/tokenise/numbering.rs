//! Gives each statement its line number, and each label its line.

use std::ops::Range;

use super::cursor::Cursor;
use super::labels::{self, Label};
use super::line::SourceLine;
use super::source::{Source, Statement};
use crate::analysis::Kind;
use crate::diagnostic::{Diagnostic, Place};
use crate::keyword::STATEMENTS;

const LAST_TYPED_LINE: u16 = 9999;
const LAST_LINE: u16 = 16383;
const DEFAULT_STEP: u16 = 10;

pub struct Unnumbered {
    pub line: SourceLine,
    /// Whether a comment that ends in a backslash comes just before it.
    pub follows_open_comment: bool,
}

/// How surely a line's start shows it to be BASIC.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    Other,
    /// Prose can start with PRINT or IF too.
    Statement,
    /// A label, or a number and a statement.
    Numbered,
}

pub fn start_of(line: &SourceLine) -> Start {
    let head = Head::read(line);
    match (head.number, starts_statement(Cursor::new(line, head.end))) {
        _ if head.label.is_some() => Start::Numbered,
        (Some(_), true) => Start::Numbered,
        (None, true) => Start::Statement,
        (_, false) => Start::Other,
    }
}

/// What follows any number and label.
pub fn statement_of(line: &SourceLine) -> Cursor<'_> {
    Cursor::new(line, Head::read(line).end)
}

/// What can stand before a statement: a number, which may have a step, and a label before or after it.
struct Head {
    label: Option<(String, Range<Place>)>,
    number: Option<u16>,
    /// From zmakebas's `100+5`.
    step: Option<u16>,
    /// Where the number is, or would be.
    digits: Range<usize>,
    end: usize,
    /// True of `10 PRINT`, `10PRINT` and `10 PRNT`, but not of a title such as `3D MAZE`.
    is_numbered: bool,
}

impl Head {
    fn read(line: &SourceLine) -> Self {
        let mut cursor = Cursor::new(line, 0);
        let label_before = label(&mut cursor);
        cursor.skip_spaces();
        let start = cursor.at;
        // The editor lets spaces stand among the digits.
        let number = cursor.attempt(|ahead| {
            let digits = ahead.take_while(|c| c.is_ascii_digit() || c == ' ');
            let is_spaced = digits.trim_end().contains(' ');
            (is_spaced && starts_statement(*ahead)).then(|| value(&digits.replace(' ', "")))?
        });
        let number = number.or_else(|| value(&cursor.take_while(|c| c.is_ascii_digit())));
        let step = cursor.attempt(|ahead| {
            ahead.take_if(|c| c == '+' && number.is_some())?;
            let step = value(&ahead.take_while(|c| c.is_ascii_digit()))?;
            (starts_statement(*ahead) || label(&mut { *ahead }).is_some()).then_some(step.max(1))
        });
        let digits = start..cursor.at;
        let label = label_before.or_else(|| label(&mut cursor));
        let stands_apart =
            cursor.peek().is_none_or(char::is_whitespace) || starts_statement(cursor);
        Self {
            is_numbered: label.is_some() || number.is_some() && stands_apart,
            label,
            number,
            step,
            digits,
            end: cursor.at,
        }
    }
}

fn label(cursor: &mut Cursor) -> Option<(String, Range<Place>)> {
    let mut start = *cursor;
    start.skip_spaces();
    labels::definition(cursor).map(|name| (name, start.range_to(*cursor)))
}

fn value(digits: &str) -> Option<u16> {
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(u16::MAX))
}

fn starts_statement(mut cursor: Cursor) -> bool {
    cursor.keyword(|code| STATEMENTS.contains(&code)).is_some()
}

pub fn number(source: &mut Source, lines: Vec<Unnumbered>) {
    let heads: Vec<Head> = lines.iter().map(|it| Head::read(&it.line)).collect();
    source.is_numbered = heads.iter().any(|head| head.is_numbered);
    let asks_for_numbers = |head: &Head| head.label.is_some() || head.step.is_some();
    let mut numberer = Numberer {
        is_automatic: !source.is_numbered || heads.iter().any(asks_for_numbers),
        implies_numbers: heads
            .iter()
            .any(|head| head.number.is_none() && head.label.is_none())
            || heads.iter().all(|head| head.number.is_none()),
        source,
        in_title: true,
        step: None,
        next: None,
        waiting_labels: Vec::new(),
    };
    for (line, head) in lines.into_iter().zip(heads) {
        if !numberer.skips(&line, &head) {
            numberer.add(line.line, head);
        }
    }
    // A jump to a label after the last line ends the program.
    numberer.define_labels(LAST_TYPED_LINE);
}

struct Numberer<'a> {
    source: &'a mut Source,
    /// Whether a line may go without a number.
    is_automatic: bool,
    /// Whether any does.
    implies_numbers: bool,
    in_title: bool,
    step: Option<u16>,
    /// The number that stood before a label with no statement.
    next: Option<u16>,
    waiting_labels: Vec<(String, Range<Place>)>,
}

impl Numberer<'_> {
    /// Whether a line is a title, or the rest of a comment.
    fn skips(&mut self, unnumbered: &Unnumbered, head: &Head) -> bool {
        let line = &unnumbered.line;
        let is_statement = self.is_automatic && starts_statement(Cursor::new(line, 0));
        let is_basic = head.is_numbered || is_statement;
        let warning = match (unnumbered.follows_open_comment, is_basic) {
            (true, true) => {
                Some("this is read as BASIC, but EightyOne reads it as more of the comment above")
            }
            (false, false) if self.in_title => {
                Some("this has no line number, so it is skipped as a title")
            }
            _ => None,
        };
        if let Some(message) = warning {
            self.source
                .warnings
                .push(Diagnostic::new(line.whole(), message));
        }
        self.in_title &= !is_basic;
        let is_skipped = !is_basic && (self.in_title || unnumbered.follows_open_comment);
        if is_skipped {
            self.source.mark(Kind::Comment, line.whole());
        }
        is_skipped
    }

    fn add(&mut self, line: SourceLine, head: Head) {
        let digits = line.range(head.digits.clone());
        if head.number.is_some() {
            self.source.mark(Kind::LineNumber, digits.clone());
        }
        self.step = head.step.or(self.step);
        self.next = head.number.or(self.next);
        // `@name: 10` is a number alone, which deletes its line.
        let is_label_alone = head.label.is_some()
            && (head.number.is_none() || head.end > head.digits.end)
            && Cursor::new(&line, head.end).at_end();
        self.waiting_labels.extend(head.label);
        if is_label_alone {
            return;
        }
        let last = self.source.statements.last().map_or(0, |last| last.number);
        let implied = last.saturating_add(self.step.unwrap_or(DEFAULT_STEP));
        let error = match self.next.take().or(self.is_automatic.then_some(implied)) {
            Some(number @ ..=LAST_LINE) => {
                self.warn_of_number(number, &line.characters[head.digits], digits);
                self.define_labels(number);
                let start = head.end;
                return self.source.statements.push(Statement {
                    number,
                    line,
                    start,
                });
            }
            Some(_) => "the line number is too large: a ZX81 takes 1 to 9999",
            None => "expected a line number (to continue a line, end it with \\)",
        };
        (self.source.errors).push(Cursor::new(&line, head.digits.start).diagnostic(error));
    }

    fn warn_of_number(&mut self, number: u16, text: &[char], range: Range<Place>) {
        let message = if number > LAST_TYPED_LINE && !self.source.directives.as_written {
            "the ZX81's editor would refuse a line number above 9999".into()
        } else if text.contains(&' ') {
            format!("the ZX81 reads this as the one line number {number}")
        } else {
            return;
        };
        self.source.warnings.push(Diagnostic::new(range, message));
    }

    fn define_labels(&mut self, number: u16) {
        let label = Label {
            number,
            has_default_step: self.implies_numbers && self.step.is_none(),
        };
        for (name, range) in self.waiting_labels.drain(..) {
            self.source.mark(Kind::Label(number), range.clone());
            if !self.source.labels.define(&name, label) {
                let message = format!("the label @{name} is defined twice");
                self.source.errors.push(Diagnostic::new(range, message));
            }
        }
    }
}
