use std::io;
use std::path::{Path, PathBuf};

use zx81_basic::{Dialect, Listing};

use crate::reading::listed;
use crate::{Copies, Error, Format, Name, Program};

type Files<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// How to read a file.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The dialect of a listing, if it is not to be detected.
    pub dialect: Option<Dialect>,
    /// Called now and then with the work done and the total, while a recording is decoded.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
    /// Gives the files that a listing names, by their paths joined to the listing's folder.
    pub files: Option<Files<'a>>,
    /// The file is one of many, as in a folder, so instructions that quote some BASIC are not taken for a listing.
    pub among_others: bool,
    /// Gathers what is heard in each recording, and mends later ones from it.
    pub copies: Option<&'a Copies>,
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
    /// Things that the user should know. Each is a line that names the file. Past 40, a last line counts the rest.
    pub warnings: Vec<String>,
    /// Parts of the file that should have held a program and could not be read, in the same form.
    pub losses: Vec<String>,
    /// Where the lines are in the file, if it is a listing.
    #[doc(hidden)]
    pub listing: Option<Listing>,
}

impl Tape {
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
                let names = (1..)
                    .zip(&self.programs)
                    .map(|(n, program)| format!("{n} \"{}\"", program.name));
                Error::new(
                    &self.path,
                    format!(
                        "there is no program {name_or_number:?}; it holds {}",
                        listed(names)
                    ),
                )
            })
    }
}
