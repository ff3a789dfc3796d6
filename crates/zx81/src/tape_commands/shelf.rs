use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::slice;

use anyhow::{Context, Result};
use zx81_tape::{Position, Program, Tape};

/// Of a stem, in bytes. With a mark of damage, a number and an extension, it fits any file system.
const LONGEST_STEM: usize = 200;

/// A folder in which each program gets a new file: `NAME.p`, then `NAME-2.p` and so on.
pub struct Shelf<'a> {
    folder: &'a Path,
    extension: &'a str,
    /// The last number tried for each name, so that thousands of namesakes do not each count up from 1.
    copies: HashMap<PathBuf, usize>,
}

impl<'a> Shelf<'a> {
    pub fn new(folder: &'a Path, extension: &'a str) -> Self {
        Self {
            folder,
            extension,
            copies: HashMap::new(),
        }
    }

    /// `stem` is a relative path with no extension.
    pub fn store(&mut self, stem: &Path, program: &Program) -> Result<PathBuf> {
        let stem = self.folder.join(stem);
        let folder = stem.parent().unwrap_or(self.folder);
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot make the folder", folder.display()))?;
        let copy = self.copies.entry(stem.clone()).or_default();
        let path = loop {
            *copy += 1;
            let path = match copy {
                1 => appended(&stem, &format!(".{}", self.extension)),
                _ => appended(&stem, &format!("-{copy}.{}", self.extension)),
            };
            if path.symlink_metadata().is_err() {
                break path;
            }
        };
        zx81_tape::write(&path, slice::from_ref(program), false)?;
        Ok(path)
    }
}

/// The stem that keeps the name of a program's file. A file of several programs becomes a folder.
pub fn kept_stem(tape: &Tape, index: usize) -> PathBuf {
    let program = &tape.programs[index];
    let mut stem = PathBuf::from(tape.path.file_stem().unwrap_or_default());
    match &program.position {
        _ if tape.programs.len() == 1 => {}
        Position::Entry(entry) => {
            stem.extend(entry.with_extension("").components().filter_map(harmless))
        }
        _ => stem.push(format!("{:02} {}", index + 1, program.name.file_stem())),
    }
    appended(
        &stem,
        if program.damage.is_empty() {
            ""
        } else {
            " (damaged)"
        },
    )
}

/// A part of a path in a zip, which may be anything, as a name that stays in its folder on any system.
fn harmless(part: Component) -> Option<String> {
    let Component::Normal(name) = part else {
        return None;
    };
    let name = name
        .to_string_lossy()
        .replace(['<', '>', ':', '"', '|', '?', '*'], "_");
    let name = name[..name.floor_char_boundary(LONGEST_STEM)].trim_end_matches(['.', ' ']);
    Some(if name.is_empty() { "_" } else { name }.into())
}

fn appended(path: &Path, ending: &str) -> PathBuf {
    OsString::from_iter([path.as_os_str(), OsStr::new(ending)]).into()
}
