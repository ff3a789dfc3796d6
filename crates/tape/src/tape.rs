use std::path::{Path, PathBuf};

use zx81_basic::Dialect;

use crate::{Error, Format, Name, Program};

/// How to read a file.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The dialect of a listing, if it is not to be detected.
    pub dialect: Option<Dialect>,
    /// Called now and then with the work done and the total, while a recording is decoded.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
}

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tape {
    /// The file that it came from.
    pub path: PathBuf,
    /// The file's format.
    pub format: Format,
    /// The programs in order. There is at least one.
    pub programs: Vec<Program>,
    /// Things that the user should know. Each is a line that names the file.
    pub warnings: Vec<String>,
    /// Parts of the file that should have held a program and could not be read, in the same form.
    pub losses: Vec<String>,
}

impl Tape {
    pub(crate) fn new(path: &Path, format: Format) -> Self {
        Self {
            path: path.into(),
            format,
            programs: Vec::new(),
            warnings: Vec::new(),
            losses: Vec::new(),
        }
    }

    pub(crate) fn warn(&mut self, message: impl std::fmt::Display) {
        self.warnings
            .push(format!("{}: {message}", self.path.display()));
    }

    pub(crate) fn lose(&mut self, cause: impl std::fmt::Display) {
        self.losses.push(Error::new(&self.path, cause).to_string());
    }

    /// Ends the reading of a file. A fault is an error only if nothing was read before it.
    pub(crate) fn finish(mut self, outcome: Result<(), String>) -> Result<Self, Error> {
        match outcome.map_err(|cause| Error::new(&self.path, cause)) {
            Err(error) if self.programs.is_empty() => return Err(error),
            Err(error) => self.losses.push(error.to_string()),
            Ok(()) if self.programs.is_empty() => {
                return Err(Error::new(&self.path, "there is no ZX81 program in it"));
            }
            Ok(()) => {}
        }
        Ok(self)
    }

    /// The index of the program with this number, counted from 1, or else of the first with this name.
    pub fn find(&self, name_or_number: &str) -> Result<usize, Error> {
        let by_number = name_or_number
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        let wanted = Name::from_text(name_or_number).to_string();
        let by_name = || {
            self.programs
                .iter()
                .position(|program| program.name.to_string().trim() == wanted.trim())
        };
        by_number
            .filter(|&index| index < self.programs.len())
            .or_else(by_name)
            .ok_or_else(|| {
                let names: Vec<String> = (1..)
                    .zip(&self.programs)
                    .map(|(n, program)| format!("{n} \"{}\"", program.name))
                    .collect();
                Error::new(
                    &self.path,
                    format!(
                        "there is no program {name_or_number:?}; it holds {}",
                        names.join(", ")
                    ),
                )
            })
    }
}
