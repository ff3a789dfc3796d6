//! Holds a machine up against what a script wants.

use zx81_basic::sysvar::PPC;

use super::command::{Check, Goal, Source, cell};
use super::print::{as_printed, integer};
use crate::{Activity, Registers, Time, Zx81};

pub fn reaches(zx81: &mut Zx81, goal: &Goal, within: Time) -> bool {
    match goal {
        Goal::Until(until) => zx81.reaches(until, within),
        Goal::Check(check) => zx81.wait_for(
            |zx81| evaluate(check, zx81, zx81.machine().registers()).is_ok(),
            within,
        ),
    }
}

/// What the machine is doing, and where that is in the listing.
pub fn state(zx81: &Zx81) -> String {
    let place = |line| {
        zx81.source_line(line)
            .map_or(String::new(), |place| format!(", at {place}"))
    };
    let line = zx81.machine().peek_word(PPC);
    match zx81.report() {
        Some(report) => format!(
            "BASIC has stopped with report {report}: {}{}",
            report.meaning(),
            place(report.line)
        ),
        None if zx81.is_in_input() => format!("INPUT is waiting{}", place(line)),
        None if zx81.activity() == Activity::Editing => "the editor is waiting".into(),
        None => format!("BASIC is at line {line}{}", place(line)),
    }
}

/// The error says what was found instead.
pub fn evaluate(check: &Check, zx81: &Zx81, registers: Registers) -> Result<(), String> {
    let (holds, found) = match check {
        Check::Text(text) => (
            zx81.screen().contains(text),
            "no such text on the screen".to_owned(),
        ),
        Check::NoText(text) => (
            !zx81.screen().contains(text),
            "that text on the screen".to_owned(),
        ),
        Check::Row(row, text) => {
            let found = zx81.screen().row(*row);
            (found == *text, format!("row {row} = {found:?}"))
        }
        Check::Report(report) => (zx81.report() == Some(*report), state(zx81)),
        Check::NoReport => (zx81.report().is_none(), state(zx81)),
        Check::Inverse(text) => (
            zx81.screen().contains_inverse(text),
            "no such text in inverse".to_owned(),
        ),
        Check::Cell(row, column, codes) => {
            let found = zx81.screen().codes()[*row][*column];
            (codes.contains(&found), cell(*row, *column, found))
        }
        Check::Bytes(start, bytes) => {
            let mut wanted = (*start..=u16::MAX).zip(bytes);
            let Some((address, _)) = wanted.find(|&(at, &byte)| zx81.peek(at) != byte) else {
                return Ok(());
            };
            (
                false,
                integer(Source::Byte(address), zx81.peek(address).into()),
            )
        }
        Check::Number(name, relation, value) => {
            let found = as_printed(zx81.number(name).map_err(|error| error.to_string())?);
            (
                relation.holds(&found, &as_printed(*value)),
                format!("{name} = {found}"),
            )
        }
        Check::String(name, relation, value) => {
            let found = zx81.string(name).map_err(|error| error.to_string())?;
            (relation.holds(&found, value), format!("{name} = {found:?}"))
        }
        Check::Integer(source, relation, value) => {
            let found = source.read(zx81, registers);
            (relation.holds(&found, value), integer(*source, found))
        }
    };
    if holds { Ok(()) } else { Err(found) }
}
