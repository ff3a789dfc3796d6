//! Files that the player makes of the machine. Each is named after the program and overwrites nothing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Border, Gif, Joystick, Time, Zx81};

use crate::Host;
use crate::script::Script;

pub struct Capture {
    pub folder: PathBuf,
    rom: Option<PathBuf>,
    stem: String,
    gif: Option<Gif>,
    script: Option<Script>,
    script_wanted: bool,
    snapshot: Option<PathBuf>,
}

impl Capture {
    /// `rom` is the ROM's file, if it is the user's.
    pub fn new(folder: PathBuf, rom: Option<PathBuf>) -> Self {
        Self {
            folder,
            rom,
            stem: String::new(),
            gif: None,
            script: None,
            script_wanted: false,
            snapshot: None,
        }
    }

    pub fn name_after(&mut self, file: Option<&Path>) {
        let stem = file.and_then(Path::file_stem);
        self.stem = stem.map_or("zx81".into(), |stem| stem.to_string_lossy().into_owned());
    }

    pub fn is_recording(&self) -> bool {
        self.gif.is_some() || self.script_wanted
    }

    /// Call this before each spell of running.
    pub fn note_joystick(&mut self, now: Time, joystick: Joystick) {
        if let Some(script) = &mut self.script {
            script.note_joystick(now, joystick);
        }
    }

    /// Call this after each spell of running.
    pub fn follow(&mut self, zx81: &mut Zx81) {
        if let Some(gif) = &mut self.gif {
            gif.push(zx81.machine().picture(), zx81.now());
        }
        if self.script_wanted && self.script.is_none() {
            self.script = Script::start(zx81);
        }
    }

    pub fn screenshot(&self, zx81: &Zx81, border: Border, host: &mut dyn Host) -> Result<String> {
        self.save(
            "png",
            &zx81_headless::png(zx81.machine().picture(), border),
            host,
        )
        .map(saved)
    }

    pub fn paper(&self, zx81: &Zx81, host: &mut dyn Host) -> Result<String> {
        let png =
            zx81_headless::paper_png(zx81.machine().paper()).context("nothing has been printed")?;
        self.save("paper.png", &png, host).map(saved)
    }

    pub fn snapshot(&mut self, zx81: &Zx81, host: &mut dyn Host) -> Result<String> {
        let path = self.save("z81s", &zx81.snapshot(), host)?;
        Ok(saved(self.snapshot.insert(path)))
    }

    pub fn last_snapshot(&self) -> Result<PathBuf> {
        self.snapshot
            .clone()
            .context("no snapshot has been saved in this window; Ctrl+O opens an older one")
    }

    pub fn toggle_gif(&mut self, border: Border, host: &mut dyn Host) -> Result<String> {
        self.finish_gif(host).unwrap_or_else(|| {
            self.gif = Some(Gif::new(border));
            Ok("recording a GIF; Ctrl+G finishes it".into())
        })
    }

    pub fn toggle_script(&mut self, zx81: &mut Zx81, host: &mut dyn Host) -> Result<String> {
        self.finish_script(zx81, host).unwrap_or_else(|| {
            self.script_wanted = true;
            self.follow(zx81);
            Ok("recording a script; Ctrl+R finishes it".into())
        })
    }

    /// Ends both recordings, neither of which can follow a jump in time.
    pub fn finish(&mut self, zx81: &mut Zx81, host: &mut dyn Host) -> Vec<Result<String>> {
        self.finish_gif(host)
            .into_iter()
            .chain(self.finish_script(zx81, host))
            .collect()
    }

    fn finish_gif(&mut self, host: &mut dyn Host) -> Option<Result<String>> {
        let gif = self.gif.take()?;
        Some(self.save("gif", &gif.finish(), host).map(saved))
    }

    fn finish_script(&mut self, zx81: &mut Zx81, host: &mut dyn Host) -> Option<Result<String>> {
        self.script_wanted = false;
        let script = self.script.take()?;
        let rom = self.rom.as_deref();
        let save = |extension: &str, bytes: &[u8]| self.save(extension, bytes, host);
        Some(script.finish(zx81, rom, save).map(saved))
    }

    fn save(&self, extension: &str, bytes: &[u8], host: &mut dyn Host) -> Result<PathBuf> {
        host.store(&self.folder, &self.stem, extension, bytes)
    }
}

fn saved(path: impl AsRef<Path>) -> String {
    format!("saved {}", path.as_ref().display())
}
