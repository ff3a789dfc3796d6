//! Holds a machine up against what a script wants.

use zx81_basic::sysvar::PPC;

use super::command::{Check, Goal, Source};
use crate::{Activity, Registers, Screen, Time, Zx81};

pub fn reaches(zx81: &mut Zx81, goal: &Goal, within: Time) -> bool {
    match goal {
        Goal::Until(until) => zx81.reaches(until, within),
        Goal::Check(check) => zx81.wait_for(
            |zx81| evaluate(check, zx81, zx81.machine().registers()).is_ok(),
            within,
        ),
    }
}

/// What the machine is doing, to explain a wait that ran out.
pub fn state(zx81: &Zx81) -> String {
    match zx81.report() {
        Some(report) => format!("BASIC has stopped with report {report}"),
        None if zx81.is_in_input() => "INPUT is waiting".into(),
        None if zx81.activity() == Activity::Editing => "the editor is waiting".into(),
        None => format!("BASIC is at line {}", zx81.machine().peek_word(PPC)),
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
            let found = match *source {
                Source::Byte(address) => zx81.peek(address).into(),
                Source::Word(address) => zx81.machine().peek_word(address),
                Source::Register(register) => register.get(registers),
            };
            (
                relation.holds(&found, value),
                format!("{source} = {found} (0x{found:X})"),
            )
        }
    };
    if holds { Ok(()) } else { Err(found) }
}

/// To the 8 digits that PRINT shows, so that 0.1 equals the ZX81's; but whole numbers that the
/// mantissa holds exactly stay exact.
fn as_printed(number: f64) -> f64 {
    let exact = number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX);
    if exact {
        number
    } else {
        format!("{number:.7e}").parse().unwrap_or(number)
    }
}

/// Editors trim spaces at the ends of lines and blank lines at the end, so those do not count.
pub fn first_difference(screen: &Screen, text: &str) -> Option<(usize, String)> {
    let rows = text.lines().count().max(screen.codes().len());
    let wanted = text
        .lines()
        .map(|line| line.trim_end().to_ascii_uppercase())
        .chain(std::iter::repeat(String::new()));
    wanted
        .take(rows)
        .enumerate()
        .find(|(row, wanted)| screen.row(*row) != *wanted)
}
