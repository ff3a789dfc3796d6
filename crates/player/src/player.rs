//! The session's state, and what it does on each tick.

mod capture;
mod choices;
mod commands;
mod controls;
mod keys;
mod loading;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typing_tests;

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx81_headless::{Activity, Key, Notice, Options, Reach, Time, Zx81, store_notice};

use crate::input::{Input, Joystick, Layout};
use crate::key_finder::KeyFinder;
use crate::messages::{Message, Messages};
use crate::playback::{Playback, SLICE};
use crate::settings::{RomChoice, Setting, Store};
use crate::sound::Sound;
use crate::unsaved::Unsaved;
use crate::{Host, reports};
use capture::Capture;
use choices::Choices;
pub(crate) use choices::is_named_rom;
pub use commands::Command;

/// Rewind replays from a checkpoint, so this bounds its memory and not how far it goes.
const HISTORY: Reach = Reach {
    spacing: Time::seconds(1.0),
    most: 100,
};
const LONGEST_CATCH_UP: Time = Time::seconds(120.0);
/// Time for the last edit to be noticed.
const SETTLING: Time = Time::millis(200);

/// What makes time pass for the machine.
pub type Runner<'a> = &'a mut dyn FnMut(&mut Zx81, Time);

/// How a session begins.
#[derive(Default)]
pub struct Setup {
    /// The machine and how programs start on it, apart from what the settings decide.
    pub options: Options,
    /// Where the settings are remembered. ROMs are kept beside it.
    pub settings_file: Option<PathBuf>,
    /// Settings for this session alone, such as a command line gives.
    pub overrides: Vec<Setting>,
    /// The file or game that [`Player::start`] opens.
    pub file: Option<PathBuf>,
    /// Which of that file's programs, by name or number.
    pub program: Option<String>,
    /// How the host's keys become the ZX81's.
    pub layout: Layout,
    /// It overrides a game's own.
    pub joystick: Option<Joystick>,
    /// Where a program that has not been saved is kept.
    pub unsaved_folder: PathBuf,
}

/// Something that the user may want, and that the host should put to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    /// The game has a snapshot from before, for [`Command::RestoreSnapshot`].
    Snapshot,
    /// The file was a ROM. It is now running, and [`Command::KeepRom`] would keep it.
    KeepRom,
}

/// A ZX81 that runs in real time, for a person.
pub struct Player {
    pub(crate) host: Box<dyn Host>,
    zx81: Zx81,
    choices: Choices,
    store: Store,
    /// The file or game that is open.
    file: Option<PathBuf>,
    program: Option<String>,
    /// The game's place on the tape.
    place: usize,
    game_id: Option<String>,
    /// The last one saved, or the one that the game was left at.
    snapshot: Option<PathBuf>,
    offer: Option<Offer>,
    /// When the last crash had its cause.
    crash: Option<Time>,
    /// It overrides a game's own.
    joystick: Option<Joystick>,
    /// With whether the user asked, and so is told.
    key_finder: Option<(KeyFinder, bool)>,
    game_keys: Vec<Key>,
    input: Input,
    playback: Playback,
    capture: Capture,
    pub(crate) unsaved: Unsaved,
    sound: Sound,
    pub(crate) messages: Messages,
}

impl Player {
    /// An empty machine at its K cursor.
    pub fn new(mut host: Box<dyn Host>, setup: Setup) -> Result<Self> {
        let mut messages = Messages::default();
        let folder = setup
            .settings_file
            .as_deref()
            .and_then(Path::parent)
            .map(Path::to_owned);
        let (store, settings) = Store::open(setup.settings_file, &mut *host, &mut messages);
        let mut choices = Choices::new(settings, setup.options, folder);
        choices.options.files = host.files();
        if let Err(error) = choices.adopt(Setting::Rom(choices.settings.rom.clone()), &*host) {
            messages.tell(format!("{error:#}; the built-in ROM takes its place"));
            choices.settings.rom = RomChoice::BuiltIn;
        }
        for setting in setup.overrides {
            choices.adopt(setting, &*host)?;
        }
        let mut player = Self {
            zx81: Zx81::boot(&choices.options())?,
            choices,
            store,
            file: setup.file,
            program: setup.program,
            place: 0,
            game_id: None,
            snapshot: None,
            offer: None,
            crash: None,
            joystick: setup.joystick,
            key_finder: None,
            game_keys: Vec::new(),
            input: Input::default(),
            playback: Playback::new(host.now()),
            capture: Capture::default(),
            unsaved: Unsaved::new(setup.unsaved_folder),
            sound: Sound::default(),
            messages,
            host,
        };
        player.zx81.keep_history(HISTORY);
        player.input.layout = setup.layout;
        player.input.joystick = setup.joystick.unwrap_or_default();
        Ok(player)
    }

    /// Runs the machine up to the host's time. Call it every [`TICK`](crate::TICK), or for each frame.
    pub fn tick(&mut self) {
        self.tick_with(&mut Zx81::run);
    }

    /// As [`tick`](Self::tick), for a debugger, which may run the machine for less than it is asked to.
    pub fn tick_with(&mut self, runner: Runner) {
        if self.playback.steps_back(self.host.now()) {
            self.step_back();
        }
        self.playback.begin_tick(self.host.now());
        while let Some(slice) = self.playback.next_slice(self.host.now()) {
            self.run(slice, runner);
        }
        self.work_on_keys();
        self.messages.age(self.host.now());
    }

    /// In place of [`tick`](Self::tick), while a menu is open or the page is hidden: the time is not made up.
    pub fn stand_still(&mut self) {
        self.playback.begin_tick(self.host.now());
        self.work_on_keys();
        self.messages.age(self.host.now());
    }

    /// Lets the editor catch up with the typing, so that the copy of an unsaved program is whole.
    pub fn close(&mut self) {
        self.finish_recordings();
        let limit = self.zx81.now() + LONGEST_CATCH_UP;
        let mut busy_at = self.zx81.now();
        let was_editing = self.zx81.activity() == Activity::Editing;
        while was_editing && self.zx81.now() < limit.min(busy_at + SETTLING) {
            self.run(SLICE, &mut Zx81::run);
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

    /// The machine, for a debugger.
    pub fn zx81_mut(&mut self) -> &mut Zx81 {
        &mut self.zx81
    }

    /// The file or game that is open.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What opening a file has given cause to offer, once.
    pub fn take_offer(&mut self) -> Option<Offer> {
        self.offer.take()
    }

    /// Whether [`Command::Rewind`] would go back to before a crash, while that message is up.
    pub fn has_crashed(&self) -> bool {
        self.crash.is_some()
    }

    /// What the next machine would be made with.
    pub(crate) fn options(&self) -> Options {
        self.choices.options()
    }

    /// The place on the tape of the program that was started, if there is one.
    pub fn place_on_tape(&self) -> Option<usize> {
        self.game_id.as_ref().map(|_| self.place)
    }

    /// Whether [`Command::Pause`] has stopped the machine.
    pub fn is_paused(&self) -> bool {
        self.playback.paused
    }

    /// Whether [`Command::Turbo`] is on.
    pub fn is_turbo(&self) -> bool {
        self.playback.turbo
    }

    /// The modes that are on, such as `PAUSED`, and the position of a tape that is playing.
    pub fn status(&self) -> String {
        let clock = |time: Time| {
            let seconds = time.as_seconds().round() as u64;
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        let tape = (self.zx81.tape_position())
            .map(|(played, length)| format!("TAPE {}/{}", clock(played), clock(length)));
        let modes = [
            tape.as_deref(),
            self.playback.status(),
            self.capture.is_recording().then_some("RECORDING"),
            self.is_finding_keys().then_some("TRYING KEYS"),
        ];
        modes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// What to show now: an error, the news, why the picture is wrong, and any report or refused line in words.
    pub fn messages(&self) -> Vec<Message> {
        let report = self.zx81.report().and_then(reports::explain);
        let mut messages = self.messages.current();
        let standing = self.zx81.standing_notice();
        let standing = standing.map(|notice| Message::news(self.host.describe(&notice)));
        messages.extend(standing.filter(|standing| !messages.contains(standing)));
        messages.extend(report.map(Message::news));
        messages.extend(self.input.remark(&self.zx81).map(Message::news));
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

    fn run(&mut self, time: Time, runner: Runner) {
        self.input.work(&mut self.zx81);
        let was_blank = self.zx81.machine().paper().is_empty();
        runner(&mut self.zx81, time);
        if was_blank && !self.zx81.machine().paper().is_empty() {
            let control = self.host.control_for(Command::SavePaper);
            self.messages.flash(format!(
                "the printer is printing; {control} saves its paper"
            ));
        }
        self.capture.follow(&self.zx81);
        if let Err(error) = self.unsaved.follow(&self.zx81, &mut *self.host) {
            self.messages
                .fail(&error.context("cannot keep a copy of the program"));
        }
        if let Err(error) = self
            .sound
            .follow(&mut self.zx81, self.playback.speed, &mut *self.host)
        {
            self.messages
                .tell(format!("this program's sound is off: {error:#}"));
        }
        self.deliver_notices();
    }

    fn deliver_notices(&mut self) {
        for notice in self.zx81.take_notices() {
            let (folder, wants_signal) = (
                self.choices.save_folder(),
                self.choices.options.record_saves,
            );
            match (
                store_notice(&*self.host.files(), folder, &notice, wants_signal),
                notice,
            ) {
                (Err(error), _) => self.messages.fail(&error.into()),
                (_, Notice::Crashed(fault)) => {
                    let summary = fault.summary();
                    let control = self.host.control_for(Command::Rewind(true));
                    (self.messages).fail(&anyhow::anyhow!(
                        "the program crashed, and {summary}. {control} goes back to before that"
                    ));
                    self.crash = Some(fault.at);
                }
                (_, Notice::Warning(text)) => self.messages.warn(text),
                (Ok(paths), notice) if paths.is_empty() => {
                    self.messages.tell(self.host.describe(&notice))
                }
                (Ok(paths), notice) => {
                    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                    self.messages.tell(format!("saved {}", paths.join(" and ")));
                    if let Notice::Saved { .. } = notice {
                        self.unsaved.discard(&mut *self.host);
                    }
                }
            }
        }
    }

    fn leave_program(&mut self) {
        if let Some(news) = self.unsaved.leave() {
            self.messages.tell(news);
        }
    }
}
