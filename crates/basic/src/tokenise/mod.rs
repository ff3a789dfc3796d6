//! BASIC text to a program image.

mod cursor;
mod directives;
mod expression;
mod files;
mod look_alike;
mod names;
mod parser;
mod program;
mod source;
mod text;

use std::fmt;
use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::image::Image;
pub(crate) use expression::HIDDEN_VALUE;
use parser::Context;
pub(crate) use parser::{RAW, STORED_SPACE};
use source::Source;

/// A listing with more errors than this is not read further.
const MOST_ERRORS: usize = 20;

/// A way of writing the ZX81's characters in strings and REMs. Both take Unicode blocks and `\{65}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// That of zxtext2p and EightyOne: `%A` is inverse, and lower case is upper case.
    Zxtext2p,
    /// That of zmakebas: lower case is inverse.
    Zmakebas,
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "zxtext2p" | "eightyone" => Ok(Self::Zxtext2p),
            "zmakebas" => Ok(Self::Zmakebas),
            _ => Err("expected zxtext2p, eightyone or zmakebas".into()),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Zxtext2p => "zxtext2p",
            Self::Zmakebas => "zmakebas",
        })
    }
}

/// How to read a listing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Overrides both `#!dialect` and detection.
    pub dialect: Option<Dialect>,
    /// Where `#!binary` looks for its file. Without a folder no file is read.
    pub folder: Option<PathBuf>,
}

/// A listing that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tokenised {
    /// The program, ready to load.
    pub image: Image,
    /// Places where the result may not be what was meant.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a BASIC listing.
pub fn tokenise(text: &str, options: &Options) -> Result<Tokenised, Diagnostics> {
    tokenise_with(text, options, |name| {
        files::read(options.folder.as_deref(), name)
    })
}

/// Like [`tokenise`], but `files` gives the bytes of each file that the listing names, and [`Options::folder`] is not used.
///
/// A name is as the listing has it. A file over 48K is an error, so `files` need not read past 64K.
pub fn tokenise_with(
    text: &str,
    options: &Options,
    mut files: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Tokenised, Diagnostics> {
    let source = Source::read(text);
    let reading = match options.dialect.or(source.directives.dialect) {
        Some(dialect) => Reading::new(&source, dialect),
        None => detect(&source, text),
    };
    if !source.is_numbered && reading.errors.len() > reading.lines.len() {
        return Err(program::no_lines().into());
    }
    let mut errors = in_order(&source.errors, reading.errors);
    if !errors.is_empty() {
        errors.truncate(MOST_ERRORS);
        return Err(Diagnostics(errors));
    }
    let mut warnings = reading.warnings;
    let image = program::assemble(&source, reading.lines, &mut files, &mut warnings)?;
    Ok(Tokenised {
        image,
        warnings: in_order(&source.warnings, warnings),
    })
}

/// The codes that each line of a clean listing gives, if it gives any.
pub(crate) fn reread(text: &str) -> Vec<Option<Vec<u8>>> {
    let source = Source::read(text);
    let context = Context {
        dialect: Dialect::Zxtext2p,
        labels: &source.labels,
        variables: &names::assigned(&source.statements),
    };
    let parse = |statement: &source::Statement| {
        parser::parse(statement.cursor(), &context)
            .ok()
            .map(|(codes, _)| codes)
    };
    source.statements.iter().map(parse).collect()
}

fn in_order(some: &[Diagnostic], mut others: Vec<Diagnostic>) -> Vec<Diagnostic> {
    others.extend_from_slice(some);
    others.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
    others.dedup_by(|a, b| a.line == b.line && a.message == b.message);
    others
}

/// The statements as one dialect reads them.
struct Reading {
    dialect: Dialect,
    /// `None` for a number alone, which deletes its line.
    lines: Vec<Option<Vec<u8>>>,
    warnings: Vec<Diagnostic>,
    errors: Vec<Diagnostic>,
}

impl Reading {
    fn new(source: &Source, dialect: Dialect) -> Self {
        let context = Context {
            dialect,
            labels: &source.labels,
            variables: &names::assigned(&source.statements),
        };
        let mut reading = Self {
            dialect,
            lines: Vec::new(),
            warnings: Vec::new(),
            errors: Vec::new(),
        };
        for statement in &source.statements {
            if statement.cursor().at_end() {
                reading.lines.push(None);
                continue;
            }
            let in_line = |found: Diagnostic| Diagnostic {
                message: format!("line {}: {}", statement.number, found.message),
                ..found
            };
            match parser::parse(statement.cursor(), &context) {
                Ok((codes, warnings)) => {
                    reading.lines.push(Some(codes));
                    reading.warnings.extend(warnings.into_iter().map(in_line));
                }
                Err(error) if reading.errors.len() < MOST_ERRORS => {
                    reading.errors.push(in_line(error))
                }
                Err(_) => break,
            }
        }
        reading
    }

    fn complaints(&self) -> (usize, usize) {
        (self.errors.len(), self.warnings.len())
    }
}

/// Reads the listing both ways and keeps the one with less to complain of.
fn detect(source: &Source, text: &str) -> Reading {
    let zxtext2p = Reading::new(source, Dialect::Zxtext2p);
    let zmakebas = Reading::new(source, Dialect::Zmakebas);
    if zxtext2p.complaints() < zmakebas.complaints() {
        return zxtext2p;
    }
    // Of the other tools, only zmakebas writes a code in braces.
    let has_braces = text
        .split("\\{")
        .skip(1)
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let (mut chosen, other) = if has_braces || zmakebas.complaints() < zxtext2p.complaints() {
        (zmakebas, zxtext2p)
    } else {
        (zxtext2p, zmakebas)
    };
    let difference = chosen
        .lines
        .iter()
        .zip(&other.lines)
        .position(|(a, b)| a != b);
    if let Some(index) = difference.filter(|_| other.errors.is_empty()) {
        let lower_case = if chosen.dialect == Dialect::Zmakebas {
            "inverse"
        } else {
            "upper case"
        };
        let message = format!(
            "read as {}, where lower case in text is {lower_case}; {} reads this line differently: choose with --dialect or #!dialect",
            chosen.dialect, other.dialect
        );
        chosen
            .warnings
            .push(source.statements[index].line.diagnostic(0, message));
    }
    chosen
}
