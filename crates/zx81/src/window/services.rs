//! The desktop's clock, disk, clipboard and speakers, as the player asks for them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zx81_headless::{Disk, Files, Notice, Opening, Options, Zx81};
use zx81_player::Host;

use super::clipboard::Clipboard;
use super::places;
use super::speaker::Speaker;
use crate::options;

pub struct Services {
    start: Instant,
    clipboard: Clipboard,
    speaker: Option<Speaker>,
}

impl Services {
    pub fn new() -> Self {
        Self {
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

    fn files(&self) -> Arc<dyn Files> {
        Arc::new(Disk)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize()
            .ok()
            .filter(|path| path.is_file() || path.is_dir())
    }

    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        let folder = file.parent().unwrap_or(file);
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        Ok(zx81_tape::write_file(file, bytes, true)?)
    }

    fn remove(&mut self, file: &Path) {
        std::fs::remove_file(file).ok();
    }

    fn open(&self, opening: Opening, options: &Options) -> Result<Zx81> {
        options::start(opening, options)
    }

    fn describe(&self, notice: &Notice) -> String {
        let news = options::describe(notice);
        match (notice, places::original_rom()) {
            (Notice::NeedsOriginalRom(_), Some(place)) => {
                format!(
                    "{news}, or open it with Ctrl+O, or put it at {}",
                    place.display()
                )
            }
            _ => news,
        }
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
