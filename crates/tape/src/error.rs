use std::fmt;
use std::path::{Path, PathBuf};

use zx81_basic::Diagnostics;

/// Why a file could not be read or written. It displays as `FILE: cause`, or for a listing as one
/// `FILE:LINE:COLUMN: cause` for each error.
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    cause: Cause,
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
        }
    }

    pub(crate) fn listing(path: &Path, errors: Diagnostics) -> Self {
        Self {
            path: path.into(),
            cause: Cause::Listing(errors),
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
