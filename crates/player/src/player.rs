//! The session's state, and what it does on each tick.

mod commands;
mod keys;
mod loading;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx81_headless::{Activity, Border, Notice, Options, Time, Zx81};

use crate::capture::Capture;
use crate::input::{Input, Joystick, Layout};
use crate::messages::{Message, Messages};
use crate::playback::{Playback, SLICE};
use crate::rewind::History;
use crate::sound::Sound;
use crate::unsaved::Unsaved;
use crate::{Host, reports};
pub use commands::Command;

const LONGEST_CATCH_UP: Time = Time::seconds(120.0);
/// Time for the last edit to be noticed.
const SETTLING: Time = Time::millis(200);

/// How a session begins.
#[derive(Default)]
pub struct Setup {
    /// The machine, and how programs start on it.
    pub options: Options,
    /// The whole path of the ROM, if it is the user's.
    pub rom_file: Option<PathBuf>,
    /// The file or game that [`Player::start`] opens.
    pub file: Option<PathBuf>,
    /// Which of that file's programs, by name or number.
    pub program: Option<String>,
    /// How the host's keys become the ZX81's.
    pub layout: Layout,
    /// It overrides a game's own.
    pub joystick: Option<Joystick>,
    /// Whether pictures have the border.
    pub border: Border,
    /// Where SAVE, snapshots, pictures and scripts go.
    pub save_folder: PathBuf,
    /// Where a program that has not been saved is kept.
    pub unsaved_folder: PathBuf,
}

/// A ZX81 that runs in real time, for a person.
pub struct Player {
    pub(crate) host: Box<dyn Host>,
    zx81: Zx81,
    options: Options,
    /// The file or game that is open.
    file: Option<PathBuf>,
    program: Option<String>,
    /// It overrides a game's own.
    joystick: Option<Joystick>,
    input: Input,
    playback: Playback,
    history: History,
    capture: Capture,
    pub(crate) unsaved: Unsaved,
    sound: Sound,
    pub(crate) messages: Messages,
    border: Border,
}

impl Player {
    /// An empty machine at its K cursor.
    pub fn new(host: Box<dyn Host>, setup: Setup) -> Result<Self> {
        let mut player = Self {
            zx81: Zx81::boot(&setup.options)?,
            options: setup.options,
            file: None,
            program: setup.program,
            joystick: setup.joystick,
            input: Input::default(),
            playback: Playback::new(host.now()),
            history: History::default(),
            capture: Capture::new(setup.save_folder, setup.rom_file),
            unsaved: Unsaved::new(setup.unsaved_folder),
            sound: Sound::default(),
            messages: Messages::default(),
            border: setup.border,
            host,
        };
        player.input.layout = setup.layout;
        player.set_file(setup.file, Vec::new());
        Ok(player)
    }

    /// Runs the machine up to the host's time. Call it every [`TICK`](crate::TICK), or for each frame.
    pub fn tick(&mut self) {
        if self.playback.steps_back(self.host.now()) {
            self.step_back();
        }
        self.playback.begin_tick(self.host.now());
        while let Some(slice) = self.playback.next_slice(self.host.now()) {
            self.run(slice);
        }
        self.messages.age(self.host.now());
    }

    /// In place of [`tick`](Self::tick), while a menu is open or the page is hidden: the time is not made up.
    pub fn stand_still(&mut self) {
        self.playback.begin_tick(self.host.now());
        self.messages.age(self.host.now());
    }

    /// Lets the editor catch up with the typing, so that the copy of an unsaved program is whole.
    pub fn close(&mut self) {
        self.finish_recordings();
        let limit = self.zx81.now() + LONGEST_CATCH_UP;
        let mut busy_at = self.zx81.now();
        let was_editing = self.zx81.activity() == Activity::Editing;
        while was_editing && self.zx81.now() < limit.min(busy_at + SETTLING) {
            self.run(SLICE);
            if !self.input.is_idle() || !self.zx81.is_ready() {
                busy_at = self.zx81.now();
            }
        }
        self.leave_program();
    }

    /// The machine, for its picture and its screen.
    pub fn zx81(&self) -> &Zx81 {
        &self.zx81
    }

    /// The file or game that is open.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Whether pictures have the border.
    pub fn border(&self) -> Border {
        self.border
    }

    /// The modes that are on, such as `PAUSED`.
    pub fn status(&self) -> String {
        let modes = [
            self.playback.status(),
            self.capture.is_recording().then_some("RECORDING"),
        ];
        modes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// What to show now: an error, the news, and any report in words.
    pub fn messages(&self) -> Vec<Message> {
        let report = self.zx81.report().and_then(reports::explain);
        let mut messages = self.messages.current();
        messages.extend(report.map(Message::news));
        messages
    }

    /// The messages since the last call that are worth a place in a log.
    pub fn take_log(&mut self) -> Vec<Message> {
        self.messages.take_log()
    }

    /// Shows an error of the host's own.
    pub fn fail(&mut self, error: &anyhow::Error) {
        self.messages.fail(error);
    }

    fn run(&mut self, time: Time) {
        self.history.note(&self.zx81);
        self.input.work(&mut self.zx81);
        self.capture
            .note_joystick(self.zx81.now(), self.input.kempston.switches());
        let was_blank = self.zx81.machine().paper().is_empty();
        self.zx81.run(time);
        if was_blank && !self.zx81.machine().paper().is_empty() {
            self.messages
                .flash("the printer is printing; Ctrl+P saves its paper");
        }
        self.capture.follow(&mut self.zx81);
        if let Err(error) = self.unsaved.follow(&self.zx81, &mut *self.host) {
            self.messages
                .fail(&error.context("cannot keep a copy of the program"));
        }
        if let Err(error) = self.sound.follow(self.zx81.machine_mut(), &mut *self.host) {
            self.messages
                .tell(format!("this program's sound is off: {error:#}"));
        }
        for notice in self.zx81.take_notices() {
            let outcome = self.deliver(notice);
            self.messages.report(outcome);
        }
    }

    fn deliver(&mut self, notice: Notice) -> Result<String> {
        let is_save = matches!(notice, Notice::Saved { .. });
        let news = self.host.deliver(notice, &self.capture.folder)?;
        if is_save {
            self.unsaved.discard(&mut *self.host);
        }
        Ok(news)
    }

    fn leave_program(&mut self) {
        if let Some(news) = self.unsaved.leave() {
            self.messages.tell(news);
        }
    }

    fn finish_recordings(&mut self) {
        for outcome in self.capture.finish(&mut self.zx81, &mut *self.host) {
            self.messages.report(outcome);
        }
    }
}
