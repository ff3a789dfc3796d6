//! Files that the player makes of the machine. Each is named after the program and overwrites nothing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Gif, Time, Zx81};

use super::{Command, Player};
use crate::script;
use crate::{HAS_SCRIPTS, HAS_TOOLS};

/// The recordings that are under way.
#[derive(Default)]
pub struct Capture {
    gif: Option<Gif>,
    /// When the script starts. The history has all the rest.
    script: Option<Time>,
}

impl Capture {
    pub fn is_recording(&self) -> bool {
        self.gif.is_some() || self.script.is_some()
    }

    /// Call this after each spell of running.
    pub fn follow(&mut self, zx81: &Zx81) {
        if HAS_TOOLS && let Some(gif) = &mut self.gif {
            gif.push(zx81.machine().picture(), zx81.now());
        }
    }
}

impl Player {
    /// Whether [`Command::RecordGif`] would finish one.
    pub fn is_recording_gif(&self) -> bool {
        self.capture.gif.is_some()
    }

    pub(super) fn save_screenshot(&mut self) -> Result<()> {
        let png = zx81_headless::png(self.zx81.machine().picture(), self.settings().border);
        self.save("png", &png).map(drop)
    }

    pub(super) fn save_paper(&mut self) -> Result<()> {
        let png = zx81_headless::paper_png(self.zx81.machine().paper());
        self.save("paper.png", &png.context("nothing has been printed")?)
            .map(drop)
    }

    pub(super) fn save_snapshot(&mut self) -> Result<()> {
        let file = self.save("z81s", &self.zx81.snapshot())?;
        let whole = self.host.locate(&file);
        self.remember_game(|game| game.snapshot.clone_from(&whole));
        self.snapshot = Some(file);
        Ok(())
    }

    pub(super) fn toggle_gif(&mut self) -> Result<()> {
        if self.capture.gif.is_some() {
            return self.finish_gif();
        }
        self.capture.gif = Some(Gif::new(self.settings().border));
        let control = self.host.control_for(Command::RecordGif);
        self.messages
            .tell(format!("recording a GIF; {control} finishes it"));
        Ok(())
    }

    pub(super) fn toggle_script(&mut self) -> Result<()> {
        if self.capture.script.is_some() {
            return self.finish_script();
        }
        self.capture.script = Some(self.zx81.now());
        self.messages
            .tell("recording a script; Ctrl+R finishes it".into());
        Ok(())
    }

    /// Call this once time has gone back, which a GIF cannot follow.
    pub(super) fn rewind_recordings(&mut self) {
        self.capture.script = self.capture.script.map(|start| start.min(self.zx81.now()));
        if HAS_TOOLS && let Err(error) = self.finish_gif() {
            self.messages.fail(&error);
        }
    }

    /// Ends both recordings, neither of which can follow a change of machine.
    pub(super) fn finish_recordings(&mut self) {
        if !HAS_TOOLS {
            return;
        }
        for error in [self.finish_gif(), self.finish_script()]
            .into_iter()
            .filter_map(Result::err)
        {
            self.messages.fail(&error);
        }
    }

    fn finish_gif(&mut self) -> Result<()> {
        let gif = self.capture.gif.take();
        gif.map_or(Ok(()), |gif| self.save("gif", &gif.finish()).map(drop))
    }

    fn finish_script(&mut self) -> Result<()> {
        if !HAS_SCRIPTS {
            return Ok(());
        }
        let Some(start) = self.capture.script.take() else {
            return Ok(());
        };
        let (snapshot, commands) = script::record(&self.zx81, start);
        let snapshot = self.save("z81s", &snapshot)?;
        let text = script::preamble(self.rom_file(), &snapshot) + &commands;
        self.save("zxtest", text.as_bytes()).map(drop)
    }

    fn save(&mut self, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
        let stem = self.file.as_deref().and_then(Path::file_stem);
        let stem = stem.map_or("zx81".into(), |stem| stem.to_string_lossy());
        let folder = &self.choices.settings.save_folder;
        let file = self.host.store(folder, &stem, extension, bytes)?;
        self.messages.tell(format!("saved {}", file.display()));
        Ok(file)
    }
}
