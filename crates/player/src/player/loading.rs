//! The ways in which one machine gives way to another. If one fails, the old machine carries on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Activity, Opening, Options, Program, Start, TapeSpeed, Time, Zx81};

use super::choices::{Choices, is_named_rom, read_rom};
use super::{HISTORY, Offer, Player};
use crate::settings::game_id;

/// Time for the player to do something else.
const BEFORE_CRASH: Time = Time::seconds(1.0);
/// How far each step of rewinding goes.
const REWIND_STEP: Time = Time::millis(330);

impl Player {
    /// Opens the file of the [`Setup`](super::Setup), if it has one.
    pub fn start(&mut self) -> Result<()> {
        (self.file.clone()).map_or(Ok(()), |file| self.open(file))
    }

    pub(super) fn open(&mut self, file: PathBuf) -> Result<()> {
        if is_named_rom(&file) {
            return self.try_rom(file);
        }
        match self.start_again(Some(file.clone()), self.choices.clone()) {
            Err(_) if self.boots(&file) => return self.try_rom(file),
            started => started?,
        }
        let whole = self.host.locate(&file);
        self.offer_snapshot(whole.as_deref());
        if let Some(whole) = whole {
            self.remember(|settings| settings.note_recent(whole.clone()));
        }
        Ok(())
    }

    /// With no file, the machine is empty.
    pub(super) fn start_again(
        &mut self,
        file: Option<PathBuf>,
        mut choices: Choices,
    ) -> Result<()> {
        // A program and a line to start at were chosen for one file alone.
        let is_same = file == self.file;
        let program = self.program.clone().filter(|_| is_same);
        if !is_same && matches!(choices.options.start, Start::Goto(_)) {
            choices.options.start = Start::Run;
        }
        let live = choices.settings.tape_speed == TapeSpeed::Real;
        let zx81 = with_room(&choices, |options| match &file {
            Some(file) => {
                let opening = Opening::new(file).program(program.as_deref()).live(live);
                self.host.open(opening, options)
            }
            None => Ok(Zx81::boot(options)?),
        })?;
        self.replace(zx81);
        let index = program
            .as_deref()
            .and_then(|choice| position(self.zx81.tape(), choice));
        (self.choices, self.file, self.program) = (choices, file, program);
        self.note_game(index.unwrap_or(0));
        Ok(())
    }

    pub(super) fn open_program(&mut self, index: usize) -> Result<()> {
        // At real speed a tape loads in view.
        let load = match self.settings().tape_speed {
            TapeSpeed::Real => Zx81::start_loading,
            _ => Zx81::load,
        };
        let zx81 = with_room(&self.choices, |options| {
            Ok(load(self.zx81.tape(), index, options)?)
        })?;
        self.replace(zx81);
        self.note_game(index);
        self.offer_snapshot(None);
        Ok(())
    }

    /// Whether [`Command::RestoreSnapshot`](crate::Command) has a snapshot to go back to.
    pub fn has_snapshot(&self) -> bool {
        self.snapshot.is_some()
    }

    pub(super) fn restore_snapshot(&mut self) -> Result<()> {
        let file = (self.snapshot.clone()).context("no snapshot of this program has been saved")?;
        self.restore(&file)
    }

    pub(super) fn restore(&mut self, file: &Path) -> Result<()> {
        let zx81 = self
            .host
            .open(Opening::new(file), &self.choices.options())?;
        self.replace(zx81);
        Ok(())
    }

    pub(super) fn step_back(&mut self) {
        self.go_back(self.zx81.now() - REWIND_STEP);
    }

    /// Goes back to the cause of a crash, if its message is still up. Rewinding goes on from there.
    pub(super) fn undo_crash(&mut self) {
        let was_up = self.messages.dismiss();
        if let Some(cause) = self.crash.filter(|_| was_up) {
            self.go_back(cause - BEFORE_CRASH);
        }
    }

    /// A script that is being recorded loses what came later, and goes on.
    pub(super) fn go_back(&mut self, to: Time) {
        self.leave_program();
        self.crash = None;
        self.zx81.go_back(to);
        self.zx81.forget_future();
        self.input.attach(&mut self.zx81);
        self.rewind_recordings();
    }

    pub(super) fn jump_to(&mut self, zx81: Zx81) {
        self.finish_recordings();
        (self.zx81, self.crash) = (zx81, None);
        self.zx81.keep_history(HISTORY);
        self.input.attach(&mut self.zx81);
    }

    fn replace(&mut self, zx81: Zx81) {
        self.messages.dismiss();
        self.leave_program();
        self.jump_to(zx81);
        self.playback.paused = false;
        self.deliver_notices();
    }

    /// The game is the program at this place on the tape.
    fn note_game(&mut self, index: usize) {
        let program = self.zx81.tape().get(index);
        (self.place, self.game_id) = (index, program.map(game_id));
        let image = program.map(|program| program.image.bytes());
        let game = zx81_tapes::GAMES
            .iter()
            .find(|game| Some(game.image) == image);
        let shipped = game.and_then(|game| game.joystick.parse().ok());
        let mapped = self.game().and_then(|game| game.joystick);
        self.input.joystick = self.joystick.or(mapped).or(shipped).unwrap_or_default();
        (self.key_finder, self.game_keys) = (None, Vec::new());
    }

    /// `opened` may be that very snapshot.
    fn offer_snapshot(&mut self, opened: Option<&Path>) {
        if let Some(file) = self
            .game()
            .and_then(|game| self.host.locate(game.snapshot.as_ref()?))
        {
            self.offer = (opened != Some(&file)).then_some(Offer::Snapshot);
            self.snapshot = Some(file);
        }
    }

    /// Whether the file is a ROM that comes to a cursor, whatever its name.
    fn boots(&self, file: &Path) -> bool {
        let rom = self
            .host
            .locate(file)
            .and_then(|file| read_rom(&file, &*self.host).ok());
        let zx81 = rom.and_then(|rom| Zx81::boot(&Options::default().rom(rom)).ok());
        zx81.is_some_and(|zx81| zx81.activity() == Activity::Editing)
    }
}

/// Loads with the chosen memory or, if that is too little and only remembered, with enough.
fn with_room<T>(choices: &Choices, mut load: impl FnMut(&Options) -> Result<T>) -> Result<T> {
    let mut options = choices.options();
    match load(&options) {
        Err(_) if !choices.ram_is_firm && options.ram.take().is_some() => load(&options),
        loaded => loaded,
    }
}

/// `choice` is a name, or a number from 1.
fn position(tape: &[Program], choice: &str) -> Option<usize> {
    let by_name =
        (tape.iter()).position(|program| program.name.to_string().eq_ignore_ascii_case(choice));
    by_name.or_else(|| choice.parse::<usize>().ok()?.checked_sub(1))
}
