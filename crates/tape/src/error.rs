use std::fmt;
use std::path::{Path, PathBuf};

use zx81_basic::Diagnostics;

use crate::Format;

/// Why a file could not be read or written. It displays as `FILE: cause`, or for a listing as one
/// `FILE:LINE:COLUMN: cause` for each error.
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    cause: Cause,
    is_loss: bool,
}

#[derive(Debug)]
enum Cause {
    File(String),
    Listing(Diagnostics),
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self {
            path: path.into(),
            cause: Cause::File(cause.to_string()),
            is_loss: true,
        }
    }

    pub(crate) fn listing(path: &Path, errors: Diagnostics) -> Self {
        Self {
            path: path.into(),
            cause: Cause::Listing(errors),
            is_loss: true,
        }
    }

    /// Whether the file may hold a program. It is false if neither its name nor its content is that of a tape, a listing
    /// or a recording, as with a picture or instructions.
    pub fn is_loss(&self) -> bool {
        self.is_loss
    }

    /// Marks a fault as no loss, unless the file's name says that it holds a program.
    pub(crate) fn judged_by_name(self) -> Self {
        Self {
            is_loss: Format::from_extension(&self.path).is_some(),
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path.display();
        match &self.cause {
            Cause::File(cause) => write!(f, "{path}: {cause}"),
            Cause::Listing(errors) => {
                let lines: Vec<String> = errors
                    .iter()
                    .map(|error| format!("{path}:{error}"))
                    .collect();
                f.write_str(&lines.join("\n"))
            }
        }
    }
}

impl std::error::Error for Error {}
