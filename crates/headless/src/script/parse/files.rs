//! The files that a script reads.

use std::path::Path;

use super::Parser;
use super::values::{line_number, message};
use crate::error::suggestion;
use crate::script::command::Command;
use crate::script::words::{Parsed, Words};
use crate::{Disk, Files, Rom, Start, Symbols};

/// The limit for ROMs, and for symbol files.
const MOST_FILES: usize = 1000;

impl Parser {
    pub(super) fn load(&self, words: &mut Words) -> Parsed<Command> {
        let name = words.file_name(&["program", "no-run", "goto"])?;
        let mut path = self.folder.join(&name);
        if !path.is_file() && !self.written.contains(&path) {
            match zx81_tapes::find(&name) {
                Some(game) => path = game.name.into(),
                None => must_exist(&path)?,
            }
        }
        let program = match words.accept("program") {
            true if words.is_quoted() => Some(words.string()?),
            true => Some(words.word("a program's name or number")?.to_owned()),
            false => None,
        };
        let start = match words.accept("goto") {
            true => Some(Start::Goto(line_number(words)?)),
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
