//! The browser as the player's host. The script keeps the clock, the files and the speakers.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use zx81_headless::Files;
use zx81_player::{Command, Host};
use zx81_web_bridge::{ask, ask_for, read};

/// A browser lets a page touch the clipboard only within an event, so the script does that.
const NO_CLIPBOARD: &str = "use the browser's own Copy and Paste";

/// The host, and its files.
#[derive(Debug)]
pub struct Browser;

/// The script knows `./A.p` as `A.p`.
fn plain(path: &Path) -> PathBuf {
    let parts = path.components();
    parts.filter(|&part| part != Component::CurDir).collect()
}

impl Files for Browser {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        read(&plain(path), most)
    }

    fn is_file(&self, path: &Path) -> bool {
        ask("read", plain(path), &[]).is_some()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let paths: Vec<PathBuf> = ask_for("paths", ()).unwrap_or_default();
        let parent = plain(folder);
        let inside = paths.iter().filter(|path| path.parent() == Some(&parent));
        inside
            .filter_map(|path| Some(folder.join(path.file_name()?)))
            .collect()
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> zx81_headless::Result<bool> {
        let is_new = !self.is_file(path);
        if is_new {
            ask("write", plain(path), bytes);
        }
        Ok(is_new)
    }
}

impl Host for Browser {
    fn now(&self) -> Duration {
        Duration::from_micros(ask_for("microseconds", ()).unwrap_or_default())
    }

    fn files(&self) -> Arc<dyn Files> {
        Arc::new(Self)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        self.is_file(path).then(|| plain(path))
    }

    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        ask("write", plain(file), bytes);
        Ok(())
    }

    fn remove(&mut self, file: &Path) {
        ask("remove", plain(file), &[]);
    }

    fn paste(&mut self) -> Result<String> {
        bail!(NO_CLIPBOARD)
    }

    fn copy(&mut self, _: String) -> Result<()> {
        bail!(NO_CLIPBOARD)
    }

    fn open_speakers(&mut self) -> Result<u32> {
        ask_for("sampleRate", ())
    }

    fn play(&mut self, samples: Vec<i16>) {
        let bytes: Vec<u8> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
        ask("sound", (), &bytes);
    }

    fn control_for(&self, command: Command) -> String {
        match command {
            Command::RecordGif => "the GIF button",
            Command::SavePaper => "the page's Printer button",
            Command::Rewind(_) => "Rewind",
            _ => "the page",
        }
        .into()
    }
}
