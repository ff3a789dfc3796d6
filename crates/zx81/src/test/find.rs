//! Finds the scripts in a folder. A green run must mean that they all ran, so whatever may be a
//! script and is passed over gets a note.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use crate::output::tell;

const EXTENSION: &str = ".zxtest";

pub fn is_script(path: &Path) -> bool {
    (path.to_string_lossy().to_lowercase()).ends_with(EXTENSION)
}

/// The path itself, or the scripts under it and under the folders that it links to.
pub fn scripts(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let file = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            // A link to a folder above, which is being searched already.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|link| !link.exists()) {
                Some(broken_link) => broken_link.to_owned(),
                None => return Err(error.into()),
            },
        };
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase();
        let passed_over = |why| tell(format!("note: {} is not run: {why}", file.display()));
        match (is_script(&file), name.starts_with('.')) {
            (true, false) => found.push(file),
            // The litter of editors and of macOS, as a rule.
            (true, true) => passed_over("it is hidden"),
            (false, _) if name.ends_with(".zxtest.txt") => passed_over("its name ends in .txt"),
            (false, _) if !file.exists() => passed_over("it links to nothing"),
            (false, _) => {}
        }
    }
    ensure!(
        !found.is_empty(),
        "{}: there is no {EXTENSION} script in this folder",
        path.display()
    );
    Ok(found)
}
