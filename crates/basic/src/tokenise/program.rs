//! Puts tokenised lines in order and into an image.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Options;
use super::directives::Autorun;
use super::source::Source;
use crate::charset::NEWLINE;
use crate::diagnostic::Diagnostic;
use crate::image::{Image, Layout};
use crate::keyword::REM;

const LARGEST_BINARY: u64 = 0xBF00;

type Lines = Vec<(u16, Vec<u8>)>;

pub fn assemble(
    source: &Source,
    codes: Vec<Option<Vec<u8>>>,
    options: &Options,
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
    insert_binaries(source, options, &mut lines)?;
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

fn insert_binaries(
    source: &Source,
    options: &Options,
    lines: &mut Lines,
) -> Result<(), Diagnostic> {
    let mut room = LARGEST_BINARY;
    for binary in &source.directives.binaries {
        let error = |message: String| Diagnostic {
            message,
            ..binary.place.clone()
        };
        let folder = options.folder.as_ref().ok_or_else(|| {
            error("#!binary works only in a listing that is a file of its own".into())
        })?;
        let line = remark(&folder.join(&binary.path), room)
            .map_err(|cause| error(format!("{}: {cause}", binary.path)))?;
        if lines.iter().any(|line| line.0 == binary.number) {
            return Err(error(format!("there is already a line {}", binary.number)));
        }
        room = room.saturating_sub(line.len() as u64);
        let index = lines
            .iter()
            .take_while(|line| line.0 < binary.number)
            .count();
        lines.insert(index, (binary.number, line));
    }
    Ok(())
}

fn remark(path: &Path, room: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > room {
        return Err(io::Error::other("not a file that fits in a ZX81's memory"));
    }
    let mut codes = vec![REM];
    File::open(path)?.take(room).read_to_end(&mut codes)?;
    Ok(codes)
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
