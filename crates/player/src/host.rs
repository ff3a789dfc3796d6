//! All that the player needs of the world outside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use zx81_headless::{Files, Notice, Opening, Options, Zx81, store_new};

use crate::Command;

/// A desktop or a browser. A path means whatever the host likes; the player only joins names to it.
pub trait Host {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Where every file is read, and where new ones are made.
    fn files(&self) -> Arc<dyn Files>;

    /// The whole path of a folder or an ordinary file, if there is one.
    fn locate(&self, path: &Path) -> Option<PathBuf>;

    /// Replaces one of the player's own files, whole or not at all.
    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()>;

    /// Removes one of the player's own files, if it can.
    fn remove(&mut self, file: &Path);

    /// The text on the clipboard.
    fn paste(&mut self) -> Result<String>;

    /// Puts text on the clipboard.
    fn copy(&mut self, text: String) -> Result<()>;

    /// Turns the speakers on, and gives their samples a second.
    fn open_speakers(&mut self) -> Result<u32>;

    /// Plays mono samples after those already given.
    fn play(&mut self, samples: Vec<i16>);

    /// A host may show progress, and add its own advice to an error.
    fn open(&self, opening: Opening, options: &Options) -> Result<Zx81> {
        Ok(opening.start(options)?)
    }

    /// A host may add its own advice to a notice.
    fn describe(&self, notice: &Notice) -> String {
        notice.to_string()
    }

    /// How the user gives a command, for a message to say. A host with controls of its own names those.
    fn control_for(&self, command: Command) -> String {
        crate::ui::keys_for(command)
    }
}

impl dyn Host + '_ {
    /// A file's bytes. It fails if there are more than `limit`.
    pub(crate) fn read(&self, file: &Path, limit: usize) -> Result<Vec<u8>> {
        let name = file.display();
        let bytes = (self.files().read(file, limit + 1)).with_context(|| name.to_string())?;
        ensure!(
            bytes.len() <= limit,
            "{name}: it is over {} KB",
            limit >> 10
        );
        Ok(bytes)
    }

    /// Makes `STEM.EXTENSION`, or a like name if that is taken.
    pub(crate) fn store(
        &self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf> {
        Ok(store_new(&*self.files(), folder, stem, extension, bytes)?)
    }
}
