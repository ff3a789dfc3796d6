//! The ways in which one machine gives way to another. If one fails, the old machine carries on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx81_headless::{Ram, Start, TapeSpeed, Zx81};

use super::Player;
use crate::rewind::History;

/// The host has logged them all.
const MOST_WARNINGS_SHOWN: usize = 3;

impl Player {
    /// Opens the file of the [`Setup`](super::Setup), if it has one.
    pub fn start(&mut self) -> Result<()> {
        (self.file.clone()).map_or(Ok(()), |file| self.open(Some(file)))
    }

    /// With no file, the machine is empty.
    pub(super) fn open(&mut self, file: Option<PathBuf>) -> Result<()> {
        // A program and a line to start at were chosen for one file alone.
        let is_same = file == self.file;
        let program = self.program.clone().filter(|_| is_same);
        let mut options = self.options.clone();
        if !is_same && matches!(options.start, Start::Goto(_)) {
            options.start = Start::Run;
        }
        let (zx81, warnings) = match &file {
            Some(file) => self.host.open(file, program.as_deref(), &options)?,
            None => (Zx81::boot(&options)?, Vec::new()),
        };
        (self.options, self.program) = (options, program);
        self.replace(zx81);
        self.set_file(file, warnings);
        Ok(())
    }

    pub(super) fn open_program(&mut self, index: usize) -> Result<()> {
        // At real speed a tape loads in view.
        let load = match self.options.tape_speed {
            TapeSpeed::Real => Zx81::start_loading,
            _ => Zx81::load,
        };
        self.replace(load(self.zx81.tape(), index, &self.options)?);
        Ok(())
    }

    pub(super) fn set_ram(&mut self, ram: Ram) -> Result<()> {
        let before = self.options.ram.replace(ram);
        self.open(self.file.clone())
            .inspect_err(|_| self.options.ram = before)
    }

    pub(super) fn restore(&mut self, snapshot: &Path) -> Result<()> {
        let (zx81, _) = self.host.open(snapshot, None, &self.options)?;
        self.replace(zx81);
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

    pub(super) fn jump_to(&mut self, zx81: Zx81) {
        self.finish_recordings();
        self.zx81 = zx81;
        self.input.attach(&mut self.zx81);
    }
}
