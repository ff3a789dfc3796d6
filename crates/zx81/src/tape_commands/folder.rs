//! Lists a folder so that everything in it is accounted for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Something that gave no program, with a line that names it and says why.
pub enum LeftOut {
    /// Instructions, a picture or the like.
    Harmless(String),
    /// It may hold a program.
    Lost(String),
}

impl From<zx81_tape::Error> for LeftOut {
    fn from(error: zx81_tape::Error) -> Self {
        let reason = error.to_string();
        if error.is_loss() {
            Self::Lost(reason)
        } else {
            // Prose has an error on every line.
            Self::Harmless(reason.lines().take(1).collect())
        }
    }
}

/// The files under `root` in order, but not those under `except`. Links are followed, and each folder is entered once.
pub fn files(root: &Path, except: &Path) -> Vec<Result<PathBuf, LeftOut>> {
    let harmless =
        |path: &Path, why: &str| Err(LeftOut::Harmless(format!("{}: {why}", path.display())));
    let (except, mut entered) = (fs::canonicalize(except).ok(), HashSet::new());
    let mut walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let mut found = Vec::new();
    while let Some(entry) = walk.next() {
        found.push(match entry {
            Ok(entry) if entry.file_type().is_file() => Ok(entry.into_path()),
            Ok(entry) if entry.file_type().is_dir() => {
                let real = fs::canonicalize(entry.path()).unwrap_or_else(|_| entry.path().into());
                let why = if entry.depth() > 0 && Some(&real) == except.as_ref() {
                    "it is the folder being written"
                } else if entered.insert(real) {
                    continue;
                } else {
                    "this folder was read under another name"
                };
                walk.skip_current_dir();
                harmless(entry.path(), why)
            }
            Ok(entry) => harmless(entry.path(), "it is not an ordinary file"),
            Err(error) => {
                let path = error.path().unwrap_or(root);
                match error.io_error() {
                    Some(cause) => Err(LeftOut::Lost(format!(
                        "{}: cannot read it: {cause}",
                        path.display()
                    ))),
                    None => harmless(path, "it links to a folder that holds it"),
                }
            }
        });
    }
    found
}
