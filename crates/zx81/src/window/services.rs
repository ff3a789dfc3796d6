//! The desktop's clock, disk, clipboard and speakers, as the player asks for them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zx81_headless::{Notice, Options, TapeSpeed, Zx81};
use zx81_player::{Entry, Host};

use super::clipboard::Clipboard;
use super::places;
use super::speaker::Speaker;
use crate::options::MachineOptions;

pub struct Services {
    flags: MachineOptions,
    start: Instant,
    clipboard: Clipboard,
    speaker: Option<Speaker>,
}

impl Services {
    pub fn new(flags: MachineOptions) -> Self {
        Self {
            flags,
            start: Instant::now(),
            clipboard: Clipboard::default(),
            speaker: None,
        }
    }
}

impl Host for Services {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn open(
        &mut self,
        file: &Path,
        program: Option<&str>,
        options: &Options,
    ) -> Result<(Zx81, Vec<String>)> {
        if zx81_headless::is_snapshot(file) {
            return Ok((Zx81::open(file, options)?, Vec::new()));
        }
        let mut options = options.clone();
        options.folders.extend(file.parent().map(Path::to_owned));
        self.flags.source.program = program.map(str::to_owned);
        let (tape, index) = self.flags.source.open(file)?;
        let load = match options.tape_speed {
            TapeSpeed::Real => Zx81::start_loading,
            _ => Zx81::load,
        };
        let zx81 = load(&tape.programs, index, &options).with_context(|| name(file))?;
        Ok((zx81, [tape.losses, tape.warnings].concat()))
    }

    fn list(&self, folder: &Path) -> Result<(PathBuf, Vec<Entry>)> {
        let whole = folder.canonicalize().with_context(|| name(folder))?;
        let entries = whole.read_dir().with_context(|| name(folder))?.flatten();
        let entries = entries.map(|entry| Entry {
            is_folder: entry.path().is_dir(),
            path: entry.path(),
        });
        Ok((whole, entries.collect()))
    }

    fn store(
        &mut self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf> {
        std::fs::create_dir_all(folder).with_context(|| name(folder))?;
        Ok(zx81_tape::save_new(folder, stem, extension, bytes)?)
    }

    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        let folder = file.parent().unwrap_or(file);
        std::fs::create_dir_all(folder).with_context(|| name(folder))?;
        Ok(zx81_tape::write_file(file, bytes, true)?)
    }

    fn remove(&mut self, file: &Path) {
        std::fs::remove_file(file).ok();
    }

    fn deliver(&mut self, notice: Notice, folder: &Path) -> Result<String> {
        let needs_rom = matches!(notice, Notice::NeedsOriginalRom(_));
        self.flags.save_dir = Some(Path::new(".").join(folder));
        let news = self.flags.deliver_one(notice)?;
        Ok(match places::original_rom().filter(|_| needs_rom) {
            Some(place) => format!("{news}, or put it at {}", place.display()),
            None => news,
        })
    }

    fn paste(&mut self) -> Result<String> {
        self.clipboard.read()
    }

    fn copy(&mut self, text: String) -> Result<()> {
        self.clipboard.write(text)
    }

    fn open_speakers(&mut self) -> Result<u32> {
        Ok(self.speaker.insert(Speaker::open()?).rate())
    }

    fn play(&mut self, samples: Vec<i16>) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(samples);
        }
    }
}

fn name(path: &Path) -> String {
    path.display().to_string()
}
