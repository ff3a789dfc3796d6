//! Chooses a dialect for a listing that names none.

use std::iter;

use super::Dialect::{self, *};
use super::cursor::Cursor;
use super::markup::{self, Markup};
use super::reading::Reading;
use super::source::{Source, Statement};
use crate::diagnostic::Diagnostic;

const CHOOSE: &str = "choose with --dialect or #!dialect";
/// ZxToken's codes that are far more often just typography.
const TYPOGRAPHY: &str = "‘’“”–—\u{A0}";
/// Those that can be a whole string, such as the unit after a number.
const UNITS: &str = "°²³µ±•·";
/// Those that nobody types for their own sake.
const NEVER_TEXT: &str = "¶¸¬¯‡ˆ˜\u{8D}\u{8F}\u{90}\u{9D}";

pub fn read(source: &Source) -> Reading {
    let (mut plain, mut doubt) = plain_reading(source);
    // `[1]`, `@41` and `°` can be mere text, so a dialect that reads them as codes needs more than to fit.
    for dialect in [Bastop, P2txt, ZxToken] {
        let Some(mark) = best_mark(source, dialect) else {
            continue;
        };
        let mut reading = Reading::new(source, dialect);
        let is_declared = dialect == Bastop && source.directives.is_bastops;
        let text: String = mark.text().iter().take(20).collect();
        if reading.complaints() >= plain.complaints() {
            continue;
        } else if is_declared {
            return reading;
        } else if mark.is_telling || reading.errors.count() < plain.errors.count() {
            let message = format!("read as {dialect}, where {text} is a code: {CHOOSE}");
            reading.warnings.push(mark.diagnostic(message));
            return reading;
        }
        doubt.push(mark.diagnostic(format!(
            "{text} is read as text, but {dialect} reads it as a code: {CHOOSE}"
        )));
    }
    doubt
        .into_iter()
        .for_each(|doubt| plain.warnings.push(doubt));
    plain
}

/// Reads the listing as zxtext2p and as zmakebas, and keeps the one with less to complain of. If it is a tie, there is a doubt.
fn plain_reading(source: &Source) -> (Reading, Vec<Diagnostic>) {
    let zxtext2p = Reading::new(source, Zxtext2p);
    let zmakebas = Reading::new(source, Zmakebas);
    if zxtext2p.complaints() < zmakebas.complaints() {
        return (zxtext2p, Vec::new());
    }
    // Of the other tools, only zmakebas writes a code in braces.
    let (chosen, other, lower_case) =
        if source.has_braced_codes || zmakebas.complaints() < zxtext2p.complaints() {
            (zmakebas, zxtext2p, "inverse")
        } else {
            (zxtext2p, zmakebas, "upper case")
        };
    let difference = chosen.first_difference(&other);
    let doubt = difference.filter(|_| other.errors.is_empty()).map(|index| {
        let message = format!(
            "read as {}, where lower case in text is {lower_case}; {} reads this line differently: {CHOOSE}",
            chosen.dialect, other.dialect
        );
        Diagnostic::new(source.statements[index].line.whole(), message)
    });
    (chosen, Vec::from_iter(doubt))
}

/// A piece of a dialect's markup.
struct Mark<'a> {
    start: Cursor<'a>,
    end: Cursor<'a>,
    /// Whether it is unlikely to be mere text.
    is_telling: bool,
}

/// The first telling mark, or else the first mark.
fn best_mark(source: &Source, dialect: Dialect) -> Option<Mark<'_>> {
    let is_aligned = dialect == P2txt && source.has_aligned_numbers();
    (source.statements.iter())
        .flat_map(|statement| marks(statement, dialect, is_aligned))
        .min_by_key(|mark| !mark.is_telling)
}

fn marks(
    statement: &Statement,
    dialect: Dialect,
    is_aligned: bool,
) -> impl Iterator<Item = Mark<'_>> {
    let mut cursor = statement.cursor();
    iter::from_fn(move || {
        loop {
            let start = cursor;
            if let Some(markup) = unusual_markup(&mut cursor, dialect) {
                let mut mark = Mark {
                    start,
                    end: cursor,
                    is_telling: false,
                };
                mark.is_telling = mark.tells(&markup, dialect, is_aligned);
                return Some(mark);
            }
            cursor.take()?;
        }
    })
}

fn unusual_markup(cursor: &mut Cursor, dialect: Dialect) -> Option<Markup> {
    let first = cursor.peek()?;
    if !first.is_ascii() && TYPOGRAPHY.contains(first) {
        return None;
    }
    markup::read(cursor, dialect)
}

impl Mark<'_> {
    fn text(&self) -> &[char] {
        self.start.text_to(self.end)
    }

    fn diagnostic(&self, message: String) -> Diagnostic {
        self.start.diagnostic_to(self.end, message)
    }

    /// `is_aligned` is whether the line numbers are laid out as p2txt lays them out.
    fn tells(&self, markup: &Markup, dialect: Dialect, is_aligned: bool) -> bool {
        let mut next = self.end;
        let is_in_run = unusual_markup(&mut next, dialect).is_some();
        let is_digit_run = is_in_run && matches!(self.end.rest(), ['[', '0'..='9', ']', ..]);
        let opens_remark = self.start.follows("REM ");
        let is_whole = self.start.follows("\"") && self.end.peek() == Some('"')
            || opens_remark && self.end.at_end();
        match (dialect, self.text(), markup) {
            // A REM that ends in a space.
            (Bastop, ['[', '0', ']'], _) if self.end.at_end() => true,
            (Bastop, ['[', '0'..='9', ']'], _) => is_in_run && !is_digit_run,
            (Bastop, _, Markup::Insert(_)) => true,
            // The codes that it has no other way to write.
            (Bastop, ['[', ..], Markup::Codes(codes)) if codes.first() >= Some(&64) => {
                is_in_run || is_whole || opens_remark || self.end.at_alphanumeric()
            }
            (Bastop, ['[', ..], _) => is_in_run,
            (P2txt, ['[', '0'..='9', ']'], _) => is_in_run && (is_aligned || !is_digit_run),
            (P2txt, ['[', '▒', ']'] | ['[', _, _, ']'], _) => true,
            (P2txt, _, _) => is_in_run || is_whole || is_aligned,
            (ZxToken, ['[', ..], _) => true,
            (ZxToken, ['@', ..], _) => is_in_run || opens_remark,
            (ZxToken, &[only], _) => {
                is_in_run || NEVER_TEXT.contains(only) || is_whole && !UNITS.contains(only)
            }
            _ => false,
        }
    }
}
