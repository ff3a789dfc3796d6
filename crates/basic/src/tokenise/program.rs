//! Puts tokenised lines in order and into an image.

use std::collections::BTreeMap;

use super::directives::Autorun;
use super::files::{self, Files};
use super::source::Source;
use crate::charset::NEWLINE;
use crate::diagnostic::Diagnostic;
use crate::image::{Image, Layout};
use crate::keyword::REM;

type Lines = Vec<(u16, Vec<u8>)>;

pub fn assemble(
    source: &Source,
    codes: Vec<Option<Vec<u8>>>,
    files: Files,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Image, Diagnostic> {
    let directives = &source.directives;
    let mut lines = if directives.as_written {
        let numbers = source.statements.iter().map(|statement| statement.number);
        numbers
            .zip(codes)
            .filter_map(|(number, codes)| Some((number, codes?)))
            .collect()
    } else {
        as_typed(source, codes, warnings)
    };
    insert_binaries(source, files, &mut lines)?;
    if lines.is_empty() && !directives.as_written {
        return Err(no_lines());
    }

    let mut layout = Layout {
        variables: directives.variables.clone(),
        collapsed: directives.collapsed,
        fast: directives.fast,
        ..Layout::default()
    };
    let start = directives
        .autorun
        .as_ref()
        .map(|autorun| start_index(autorun, source, &lines))
        .transpose()?;
    for (index, (number, codes)) in lines.into_iter().enumerate() {
        if start == Some(index) {
            layout.start = Some(layout.program.len());
        }
        layout.program.extend(number.to_be_bytes());
        layout
            .program
            .extend((codes.len() as u16 + 1).to_le_bytes());
        layout.program.extend(codes);
        layout.program.push(NEWLINE);
    }
    layout.program.extend(&directives.after_lines);
    let size = layout.program.len() + layout.variables.len();
    Image::build(&layout).ok_or_else(|| {
        whole_listing(&format!(
            "the program takes {size} bytes, more than any ZX81 holds"
        ))
    })
}

pub fn no_lines() -> Diagnostic {
    whole_listing("not a ZX81 program: this text has no BASIC lines")
}

fn whole_listing(message: &str) -> Diagnostic {
    Diagnostic {
        line: 1,
        column: 1,
        message: message.into(),
    }
}

/// As the editor would leave them: sorted, and only the last of each number.
fn as_typed(source: &Source, codes: Vec<Option<Vec<u8>>>, warnings: &mut Vec<Diagnostic>) -> Lines {
    let mut lines = BTreeMap::new();
    for (statement, codes) in source.statements.iter().zip(codes) {
        let number = statement.number;
        let (earlier, verb) = match codes {
            Some(codes) => (lines.insert(number, codes), "replaces"),
            None => (lines.remove(&number), "deletes"),
        };
        if earlier.is_some() {
            warnings.push(
                statement
                    .line
                    .diagnostic(0, format!("this {verb} the earlier line {number}")),
            );
        }
    }
    lines.into_iter().collect()
}

fn insert_binaries(source: &Source, files: Files, lines: &mut Lines) -> Result<(), Diagnostic> {
    let mut room = files::LARGEST;
    for binary in &source.directives.binaries {
        let error = |message: String| Diagnostic {
            message,
            ..binary.place.clone()
        };
        let bytes = files::fetch(files, &binary.path, &mut room).map_err(error)?;
        if lines.iter().any(|line| line.0 == binary.number) {
            return Err(error(format!("there is already a line {}", binary.number)));
        }
        let index = lines
            .iter()
            .take_while(|line| line.0 < binary.number)
            .count();
        lines.insert(index, (binary.number, [&[REM], &bytes[..]].concat()));
    }
    Ok(())
}

/// The line that GOTO would find.
fn start_index(autorun: &Autorun, source: &Source, lines: &Lines) -> Result<usize, Diagnostic> {
    let number = match autorun.target.strip_prefix('@') {
        Some(label) => source.labels.get(label).copied(),
        None if autorun.target.is_empty() => Some(0),
        None => autorun.target.parse().ok(),
    };
    let find = |number: u16| {
        let exact = lines
            .iter()
            .position(|line| line.0 == number)
            .filter(|_| !autorun.target.is_empty());
        exact.or_else(|| lines.iter().position(|line| line.0 >= number))
    };
    number.and_then(find).ok_or_else(|| autorun.missing.clone())
}
