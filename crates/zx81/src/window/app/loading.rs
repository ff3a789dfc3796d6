//! The ways in which one machine gives way to another. If one fails, the old machine carries on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx81_headless::{Program, Ram, Start, TapeSpeed, Zx81};
use zx81_tape::Name;

use super::App;
use crate::window::paste::Paste;
use crate::window::rewind::History;
use crate::window::watch::Watcher;

/// All of them are on stderr.
const MOST_WARNINGS_SHOWN: usize = 3;

impl App {
    /// With no file, the machine is empty.
    pub(super) fn open(&mut self, file: Option<PathBuf>) -> Result<()> {
        let mut options = self.options.clone();
        if file != self.file {
            (options.source.program, options.goto) = (None, None);
        }
        let (zx81, warnings) = options.open_live(file.as_deref())?;
        self.options = options;
        self.replace(zx81);
        if let (Some(watcher), Some(file)) = (&mut self.watcher, &file) {
            *watcher = Watcher::new(file);
        }
        self.set_file(file, warnings);
        Ok(())
    }

    pub(super) fn open_program(&mut self, index: usize) -> Result<()> {
        let load = self.options.live_loader();
        self.replace(load(self.zx81.tape(), index, &self.options.options()?)?);
        Ok(())
    }

    pub(super) fn set_ram(&mut self, ram: Ram) -> Result<()> {
        let before = self.options.ram.replace(ram);
        self.open(self.file.clone())
            .inspect_err(|_| self.options.ram = before)
    }

    pub(super) fn restore(&mut self, snapshot: &Path) -> Result<()> {
        self.replace(Zx81::open(snapshot, &self.options.options()?)?);
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<()> {
        match Paste::new(&self.clipboard.read()?, &self.zx81)? {
            Paste::Keys(keys) => self.input.paste(keys),
            Paste::Program {
                image,
                joined,
                warnings,
            } => {
                let options = self
                    .options
                    .options()?
                    .start(Start::Stopped)
                    .tape_speed(TapeSpeed::Instant);
                let program = Program::new(Name::from_text("PASTED"), image.clone());
                self.jump_to(Zx81::load(&[program], 0, &options)?);
                if !joined {
                    self.leave_program();
                }
                self.history = History::default();
                warnings
                    .into_iter()
                    .for_each(|warning| self.messages.tell(warning));
                self.messages
                    .flash("the program is in memory: R, Enter runs it and K, Enter lists it");
                self.unsaved.keep(&image)?;
            }
        }
        Ok(())
    }

    pub(super) fn step_back(&mut self) {
        if let Some(earlier) = self.history.step_back() {
            self.leave_program();
            self.jump_to(earlier);
        }
    }

    pub(super) fn set_file(&mut self, file: Option<PathBuf>, warnings: Vec<String>) {
        for warning in warnings.into_iter().take(MOST_WARNINGS_SHOWN) {
            self.messages.flash(warning);
        }
        let image = self
            .zx81
            .tape()
            .first()
            .map(|program| program.image.bytes());
        let game = zx81_tapes::GAMES
            .iter()
            .find(|game| Some(game.image) == image);
        let shipped = game.and_then(|game| game.joystick.parse().ok());
        self.input.joystick = self.joystick.or(shipped).unwrap_or_default();
        for program in self
            .zx81
            .tape()
            .iter()
            .filter(|program| !program.damage.is_empty())
        {
            self.messages.flash(format!(
                "\"{}\" is damaged; `zx81 info` says where",
                program.name
            ));
        }
        self.capture.name_after(file.as_deref());
        self.file = file;
    }

    fn replace(&mut self, zx81: Zx81) {
        self.messages.dismiss();
        self.leave_program();
        self.jump_to(zx81);
        self.history = History::default();
        self.playback.paused = false;
    }

    fn jump_to(&mut self, zx81: Zx81) {
        self.finish_recordings();
        self.zx81 = zx81;
        self.input.attach(&mut self.zx81);
        self.show_hint = false;
    }
}
