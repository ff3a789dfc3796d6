//! All that the player needs of the world outside it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use zx81_headless::{Notice, Options, Zx81};

/// A file or folder, as [`Host::list`] finds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The folder's path, and then the name.
    pub path: PathBuf,
    /// Whether it can be listed in turn.
    pub is_folder: bool,
}

/// A desktop or a browser. A path means whatever the host likes; the player only joins names to it.
pub trait Host {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// The machine with a tape, listing, snapshot or shipped game in it, and the file's warnings.
    fn open(
        &mut self,
        file: &Path,
        program: Option<&str>,
        options: &Options,
    ) -> Result<(Zx81, Vec<String>)>;

    /// The whole path of a folder, and what it holds.
    fn list(&self, folder: &Path) -> Result<(PathBuf, Vec<Entry>)>;

    /// Stores a file as `STEM.EXTENSION`, or under a like name if that is taken. Returns its path.
    fn store(
        &mut self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf>;

    /// Replaces one of the player's own files, whole or not at all.
    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()>;

    /// Removes one of the player's own files, if it can.
    fn remove(&mut self, file: &Path);

    /// Stores in `folder` what a SAVE made. Gives any notice as a line for this host's user.
    fn deliver(&mut self, notice: Notice, folder: &Path) -> Result<String>;

    /// The text on the clipboard.
    fn paste(&mut self) -> Result<String>;

    /// Puts text on the clipboard.
    fn copy(&mut self, text: String) -> Result<()>;

    /// Turns the speakers on, and gives their samples a second.
    fn open_speakers(&mut self) -> Result<u32>;

    /// Plays mono samples after those already given.
    fn play(&mut self, samples: Vec<i16>);
}
