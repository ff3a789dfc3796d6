//! Puts tokenised lines in order and into an image.

use std::collections::BTreeMap;
use std::slice;

use super::directives::Autorun;
use super::encoded::Encoded;
use super::files::{self, Files, Insert};
use super::source::Source;
use crate::charset::NEWLINE;
use crate::diagnostic::{Diagnostic, Report};
use crate::image::Image;
use crate::keyword::REM;

pub struct Line<'a> {
    number: u16,
    codes: &'a [u8],
    inserts: &'a [Insert],
    /// The index of its statement. A binary has none.
    pub origin: Option<usize>,
}

/// The statements as the editor would leave them, sorted and with only the last of each number, unless they are to stay as written.
pub fn lines<'a>(
    source: &Source,
    encoded: &'a [Option<Encoded>],
    warnings: &mut Report,
) -> Vec<Line<'a>> {
    let mut lines = BTreeMap::new();
    for (index, (statement, encoded)) in source.statements.iter().zip(encoded).enumerate() {
        let number = statement.number;
        let order = if source.directives.as_written {
            index
        } else {
            number.into()
        };
        let line = encoded.as_ref().map(|encoded| Line {
            number,
            codes: &encoded.codes,
            inserts: &encoded.inserts,
            origin: Some(index),
        });
        let (earlier, verb) = match line {
            Some(line) => (lines.insert(order, line), "replaces"),
            None => (lines.remove(&order), "deletes"),
        };
        if earlier.is_some() {
            let message = format!("this {verb} the earlier line {number}");
            warnings.push(Diagnostic::new(statement.line.whole(), message));
        }
    }
    lines.into_values().collect()
}

/// Adds the binaries to `lines`, and makes the image.
pub fn assemble<'a>(
    source: &'a Source,
    lines: &mut Vec<Line<'a>>,
    files: Files,
) -> Result<Image, Diagnostic> {
    let directives = &source.directives;
    for (number, insert) in &directives.binaries {
        add_binary(lines, *number, insert)?;
    }
    if lines.is_empty() && !directives.as_written {
        return Err(no_lines());
    }
    let start = (directives.autorun.as_ref())
        .map(|autorun| start_index(autorun, source, lines))
        .transpose()?;

    let mut layout = directives.layout.clone();
    let mut room = files::LARGEST;
    for (index, line) in lines.iter().enumerate() {
        if start == Some(index) {
            layout.start = Some(layout.program.len());
        }
        let codes = files::splice(line.codes, line.inserts, files, &mut room)?;
        layout.program.extend(line.number.to_be_bytes());
        // A line too long for its length field makes the program too large.
        layout
            .program
            .extend(((codes.len() + 1) as u16).to_le_bytes());
        layout.program.extend(codes);
        layout.program.push(NEWLINE);
    }
    layout.program.extend(&directives.after_lines);
    let size = layout.program.len() + layout.variables.len();
    Image::build(&layout).ok_or_else(|| {
        Diagnostic::whole_listing(format!(
            "the program takes {size} bytes, more than any ZX81 holds"
        ))
    })
}

pub fn no_lines() -> Diagnostic {
    Diagnostic::whole_listing("not a ZX81 program: this text has no BASIC lines")
}

fn add_binary<'a>(
    lines: &mut Vec<Line<'a>>,
    number: u16,
    insert: &'a Insert,
) -> Result<(), Diagnostic> {
    if lines.iter().any(|line| line.number == number) {
        let message = format!("there is already a line {number}");
        return Err(Diagnostic::new(insert.range.clone(), message));
    }
    let line = Line {
        number,
        codes: &[REM],
        inserts: slice::from_ref(insert),
        origin: None,
    };
    let index = lines.iter().take_while(|line| line.number < number).count();
    lines.insert(index, line);
    Ok(())
}

/// The line that GOTO would find.
fn start_index(autorun: &Autorun, source: &Source, lines: &[Line]) -> Result<usize, Diagnostic> {
    let number = match autorun.target.strip_prefix('@') {
        Some(name) => source.labels.get(name).map(|label| label.number),
        None if autorun.target.is_empty() => Some(0),
        None => autorun.target.parse().ok(),
    };
    let find = |number: u16| {
        let exact = lines
            .iter()
            .position(|line| line.number == number)
            .filter(|_| !autorun.target.is_empty());
        exact.or_else(|| lines.iter().position(|line| line.number >= number))
    };
    number.and_then(find).ok_or_else(|| autorun.missing.clone())
}
