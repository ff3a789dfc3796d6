//! The files that a script reads.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zx81_basic::Listing;
use zx81_tape::Format;

use super::Parser;
use super::values::{integer, message};
use crate::error::suggestion;
use crate::inspect::monitor::LAST_LINE;
use crate::script::command::Command;
use crate::script::words::{Parsed, Words};
use crate::{Disk, Files, Rom, Start, Symbols};

/// The limit for ROMs, and for symbol files.
const MOST_FILES: usize = 1000;

/// A file that `load` names. It is read early only if a label must be looked up.
pub struct Loaded {
    path: PathBuf,
    listing: OnceCell<Parsed<Option<Listing>>>,
}

impl Parser {
    /// A number, or `@label` in the listing that is loaded.
    pub(super) fn line_number(&self, words: &mut Words) -> Parsed<u16> {
        words.offer(|| {
            let listing = self.loaded_listing().ok().flatten();
            (listing.into_iter().flat_map(|it| &it.labels)).map(|(name, _)| format!("@{name}"))
        });
        match words.accept_sign("@") {
            true => self.labelled_line(words.word("a label")?),
            false => integer(words, 0, LAST_LINE),
        }
    }

    /// `None` unless the last `load` was of a listing.
    fn loaded_listing(&self) -> Parsed<Option<&Listing>> {
        let Some(Loaded { path, listing }) = self.loaded.as_deref() else {
            return Ok(None);
        };
        let read = || match Format::from_extension(path) {
            Some(Format::Bas) | None if path.is_file() => {
                zx81_tape::open(path, &Default::default())
                    .map(|tape| tape.listing)
                    .map_err(|error| error.to_string())
            }
            _ => Ok(None),
        };
        Ok(listing.get_or_init(read).as_ref()?.as_ref())
    }

    pub(super) fn labelled_line(&self, label: &str) -> Parsed<u16> {
        let (Some(Loaded { path, .. }), Some(listing)) =
            (self.loaded.as_deref(), self.loaded_listing()?)
        else {
            return Err(format!(
                "`@{label}` needs a `load` of a listing before it; a tape has no labels"
            ));
        };
        listing.label(label).ok_or_else(|| {
            let hint = suggestion(label, listing.labels.iter().map(|it| it.0.as_str()));
            format!("{} has no label `@{label}`{hint}", path.display())
        })
    }

    pub(super) fn files_beside(&self) -> impl Iterator<Item = String> {
        let paths = Disk.list(&self.folder).into_iter();
        paths.filter_map(|path| Some(path.file_name()?.to_str()?.into()))
    }

    pub(super) fn load(&mut self, words: &mut Words) -> Parsed<Command> {
        words.offer(|| {
            (zx81_tapes::GAMES.iter().map(|game| game.name.into())).chain(self.files_beside())
        });
        let name = words.file_name(&["program", "no-run", "goto"])?;
        let mut path = self.folder.join(&name);
        if !path.is_file() && !self.written.contains(&path) {
            match zx81_tapes::find(&name) {
                Some(game) => path = game.name.into(),
                None => must_exist(&path)?,
            }
        }
        self.loaded = Some(Rc::new(Loaded {
            path: path.clone(),
            listing: OnceCell::new(),
        }));
        let program = match words.accept("program") {
            true if words.is_quoted() => Some(words.string()?),
            true => Some(words.word("a program's name or number")?.to_owned()),
            false => None,
        };
        let start = match words.accept("goto") {
            true => Some(Start::Goto(self.line_number(words)?)),
            false => words.accept("no-run").then_some(Start::Stopped),
        };
        Ok(Command::Load {
            path,
            program,
            start,
        })
    }

    /// Lines that name one file share its image.
    pub(super) fn rom(&mut self, words: &mut Words) -> Parsed<Rom> {
        let path = self.path(words, &[])?;
        if let Some(rom) = self.roms.get(&path) {
            return Ok(rom.clone());
        } else if self.roms.len() == MOST_FILES {
            return Err(format!("a script reads at most {MOST_FILES} ROMs"));
        }
        let rom = Rom::open(&path).map_err(message)?;
        Ok(self.roms.entry(path).or_insert(rom).clone())
    }

    pub(super) fn read_symbols(&mut self, words: &mut Words) -> Parsed<()> {
        if self.symbol_files.len() == MOST_FILES {
            return Err(format!("a script reads at most {MOST_FILES} symbol files"));
        }
        let path = self.path(words, &[])?;
        self.symbol_files.push(path.clone());
        let more = Symbols::open(path).map_err(message)?;
        self.symbols.extend(more).map_err(message)
    }
}

fn must_exist(path: &Path) -> Parsed<()> {
    path.metadata().map(drop).map_err(|error| {
        let siblings = Disk.list(path.parent().unwrap_or(path));
        let names = siblings.iter().filter_map(|it| it.file_name()?.to_str());
        let games = zx81_tapes::GAMES.iter();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Of two that are as like, the later is suggested.
        let hint = suggestion(&name, games.map(|game| game.name).chain(names));
        format!("{}: {error}{hint}", path.display())
    })
}
