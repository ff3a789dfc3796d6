//! Symbol files on disk, and the sources beside them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Symbols, assembly, tables};
use crate::files::disk::read_text;
use crate::{Result, Zx81};

/// The one that says most comes first.
const SYMBOL_EXTENSIONS: [&str; 4] = ["sld", "map", "sym", "symbol"];
const SOURCE_EXTENSIONS: [&str; 4] = ["asm", "z80", "a80", "s"];

impl Symbols {
    /// Reads a symbol file. If it has no source lines, as pasmo's has not, they are worked out from
    /// any `.asm` file of the same name, beside it or in `src`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = read_text(path)?;
        let mut symbols = Self::parse(&text).map_err(|error| error.in_file(path))?;
        let in_src = path
            .with_file_name("src")
            .join(path.file_name().unwrap_or_default());
        let source =
            beside(path, &SOURCE_EXTENSIONS).or_else(|| beside(&in_src, &SOURCE_EXTENSIONS));
        match source.filter(|_| symbols.lines.is_empty()) {
            Some(source) => {
                let walked = assembly::walk(&source, &symbols.addresses);
                symbols = tables::read(&text, &walked.constants)?;
                symbols.lines = walked.lines;
            }
            None => symbols.find_sources(path.parent().unwrap_or(path)),
        }
        Ok(symbols)
    }

    /// The symbols in files named after those that the machine's program came from: `game.sld` for
    /// `game.p`, and `code.sym` for a listing's `code.bin`. There may be none.
    pub fn beside(zx81: &Zx81) -> Result<Self> {
        let mut symbols = Self::default();
        for file in zx81.files() {
            if let Some(path) = beside(&file, &SYMBOL_EXTENSIONS) {
                symbols.extend(Self::open(path)?)?;
            }
        }
        Ok(symbols)
    }

    /// A table may come from another folder or computer, so the longest end of each path is sought.
    fn find_sources(&mut self, folder: &Path) {
        let mut found: HashMap<Arc<Path>, Arc<Path>> = HashMap::new();
        for code in self.lines.values_mut() {
            let find = |named: &Arc<Path>| {
                let ends = |skipped| folder.join(PathBuf::from_iter(named.iter().skip(skipped)));
                let mut places = (0..named.iter().count()).map(ends);
                let place = places.find(|place| place.is_file());
                place.unwrap_or_else(|| ends(0)).into()
            };
            code.file = Arc::clone(found.entry(code.file.clone()).or_insert_with_key(find));
        }
    }
}

fn beside(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    let mut named = extensions.iter().map(|it| path.with_extension(it));
    named.find(|other| other != path && other.is_file())
}
