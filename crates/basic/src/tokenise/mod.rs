//! BASIC text to a program image.
//!
//! `source` finds the statements, `detect` reads them with the `parser` in the dialect that fits, and `program` joins the results.

mod cursor;
mod detect;
mod dialect;
mod directives;
mod encoded;
mod escape;
mod expression;
mod files;
mod labels;
mod line;
mod literal;
mod look_alike;
mod markdown;
mod markup;
mod names;
mod numbering;
mod parser;
mod program;
mod reading;
mod source;
mod statement;
mod text;

use std::io;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Diagnostics, Report};
use crate::image::Image;
use crate::listing::Listing;
pub use dialect::Dialect;
pub(crate) use encoded::Encoded;
use files::Files;
pub(crate) use literal::HIDDEN_VALUE;
pub(crate) use parser::{RAW, STORED_SPACE};
use reading::Reading;
use source::Source;
pub(crate) use source::Statement;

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
    /// The first 20 places where the result may not be what was meant. The last counts any others.
    pub warnings: Vec<Diagnostic>,
    #[doc(hidden)]
    pub listing: Listing,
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
    let mut names = Vec::new();
    let read = read(text, options, &mut |name| {
        names.push(name.into());
        files(name)
    });
    let listing = Listing::new(&read, names);
    match read.image {
        Some(image) if read.errors.is_empty() => Ok(Tokenised {
            image,
            warnings: read.warnings.brief(),
            listing,
        }),
        _ => Err(Diagnostics(read.errors.brief())),
    }
}

/// As much as could be made of a listing. If there is no image, there is an error.
pub(crate) struct Outcome {
    pub source: Source,
    /// What each statement gave.
    pub encoded: Vec<Option<Encoded>>,
    pub image: Option<Image>,
    /// For each line of the program, the index of its statement.
    pub origins: Vec<Option<usize>>,
    pub errors: Report,
    pub warnings: Report,
}

impl Outcome {
    /// Those that became lines of the program, in its order.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        (self.origins.iter().flatten()).map(|&index| &self.source.statements[index])
    }
}

pub(crate) fn read(text: &str, options: &Options, files: Files) -> Outcome {
    let source = Source::read(text);
    let reading = match options.dialect.or(source.directives.dialect) {
        Some(dialect) => Reading::new(&source, dialect),
        None => detect::read(&source),
    };
    let is_prose = !source.is_numbered && 2 * reading.errors.count() > reading.lines.len();
    let (mut errors, mut warnings) = (reading.errors, reading.warnings);
    errors.append(source.errors.clone(), "");
    warnings.append(source.warnings.clone(), "");
    if is_prose {
        errors = program::no_lines().into();
    }

    let mut lines = program::lines(&source, &reading.lines, &mut warnings);
    let image = match program::assemble(&source, &mut lines, files) {
        Ok(image) => Some(image),
        Err(error) if errors.is_empty() => {
            errors.push(error);
            None
        }
        // It may only follow from the errors in the lines.
        Err(_) => None,
    };
    Outcome {
        origins: lines.iter().map(|line| line.origin).collect(),
        encoded: reading.lines,
        source,
        image,
        errors,
        warnings,
    }
}

/// The codes that each line of a clean listing gives, if it gives any.
pub(crate) fn reread(text: &str) -> impl Iterator<Item = Option<Vec<u8>>> + use<> {
    let reading = Reading::new(&Source::read(text), Dialect::Zxtext2p);
    let sound = |line: Encoded| line.error.is_none().then_some(line.codes);
    reading.lines.into_iter().map(move |line| sound(line?))
}
