//! The file that a program came from, so that messages can speak of it.

use std::fmt;
use std::path::PathBuf;

use zx81_basic::Listing;

use crate::{Report, Zx81};

/// A line of a text file. It displays as `game.bas:12`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct SourceLine {
    /// The file.
    pub path: PathBuf,
    /// The line, from 1.
    pub line: usize,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.line)
    }
}

#[derive(Debug)]
pub(crate) struct Source {
    /// None for text that was given as it is.
    pub path: Option<PathBuf>,
    pub listing: Listing,
}

impl Source {
    pub fn files(&self) -> Vec<PathBuf> {
        let with_named = |path: &PathBuf| {
            let named = self.listing.files.iter().map(|it| path.with_file_name(it));
            [path.clone()].into_iter().chain(named).collect()
        };
        self.path.as_ref().map(with_named).unwrap_or_default()
    }
}

impl Zx81 {
    /// Where a BASIC line is in the listing that was opened, until another program is loaded.
    pub fn source_line(&self, line: u16) -> Option<SourceLine> {
        let source = self.source()?;
        Some(SourceLine {
            path: source.path.clone()?,
            line: source.listing.text_line(line)?,
        })
    }

    /// The number of the line that has this label in the listing. The `@` may be left out.
    pub fn line_of_label(&self, label: &str) -> Option<u16> {
        self.source()?.listing.label(label.trim_start_matches('@'))
    }

    /// A report in words, after its place in the listing: `game.bas:5: report 6/50: a number too big`.
    pub fn explain(&self, report: Report) -> String {
        let words = format!("report {report}: {}", report.meaning());
        match self.source_line(report.line) {
            Some(place) => format!("{place}: {words}"),
            None => words,
        }
    }

    /// For a tape, takes the `.bas` file of its name as the listing, if that has the same lines.
    #[cfg(feature = "disk")]
    #[doc(hidden)]
    pub fn adopt_listing_beside(&mut self) {
        let beside = |source: &Source| {
            let path = source.path.as_ref()?.with_extension("bas");
            let tape = zx81_tape::open(&path, &Default::default()).ok()?;
            let is_same = tape.programs[0].image.program() == self.image().ok()?.program();
            let (path, listing) = (Some(path), tape.listing.filter(|_| is_same)?);
            Some(Source { path, listing })
        };
        let unlisted = self.source().filter(|it| it.listing.lines.is_empty());
        if let Some(source) = unlisted.and_then(beside) {
            self.set_source(source);
        }
    }

    /// The file that was opened, and those that it names.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        self.source().map(Source::files).unwrap_or_default()
    }
}
