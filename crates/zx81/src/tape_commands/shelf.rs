use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_tape::Program;

/// A folder in which each program gets a new file: `NAME.p`, then `NAME-2.p` and so on.
pub struct Shelf<'a> {
    folder: &'a Path,
    extension: &'a str,
    /// The last number tried for each name, so that thousands of namesakes do not each count up from 1.
    copies: HashMap<String, usize>,
}

impl<'a> Shelf<'a> {
    pub fn new(folder: &'a Path, extension: &'a str) -> Self {
        Self {
            folder,
            extension,
            copies: HashMap::new(),
        }
    }

    pub fn store(&mut self, program: &Program) -> Result<PathBuf> {
        let Self {
            folder,
            extension,
            copies,
        } = self;
        fs::create_dir_all(&folder)
            .with_context(|| format!("{}: cannot make the folder", folder.display()))?;
        let stem = program.name.file_stem();
        let copy = copies.entry(stem.clone()).or_default();
        let path = loop {
            *copy += 1;
            let path = folder.join(match copy {
                1 => format!("{stem}.{extension}"),
                _ => format!("{stem}-{copy}.{extension}"),
            });
            if path.symlink_metadata().is_err() {
                break path;
            }
        };
        zx81_tape::write(&path, std::slice::from_ref(program), false)?;
        Ok(path)
    }
}
