//! The window's state, and what it does on each tick. It knows nothing of the host's window.

mod actions;
mod events;
mod loading;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use embedded_graphics::prelude::Size;
use zx81_headless::{Activity, Border, Notice, Time, Zx81};

use super::capture::Capture;
use super::clipboard::Clipboard;
use super::input::{Input, Joystick};
use super::menu::Menu;
use super::messages::{Message, Messages};
use super::playback::{Playback, SLICE};
use super::rewind::History;
use super::sound::Sound;
use super::unsaved::Unsaved;
use super::view::Scene;
use super::watch::Watcher;
use super::{Play, places, reports};
use crate::options::MachineOptions;

const LONGEST_CATCH_UP: Time = Time::seconds(120.0);
/// Time for the last edit to be noticed.
const SETTLING: Time = Time::millis(200);
const HINT: &str = "F1 help    F2 keyboard    Escape games and files";

pub struct App {
    zx81: Zx81,
    options: MachineOptions,
    /// The file or game that is open.
    file: Option<PathBuf>,
    watcher: Option<Watcher>,
    /// `--joystick`, which overrides a game's own.
    joystick: Option<Joystick>,
    input: Input,
    playback: Playback,
    history: History,
    capture: Capture,
    unsaved: Unsaved,
    sound: Sound,
    clipboard: Clipboard,
    messages: Messages,
    menu: Option<Menu>,
    border: Border,
    show_keyboard: bool,
    show_hint: bool,
    pub quit: bool,
}

impl App {
    pub fn new(play: Play) -> Result<Self> {
        let mut options = play.machine;
        options.rom = options
            .rom
            .or_else(|| places::original_rom().filter(|rom| rom.exists()));
        let mut messages = Messages::default();
        let (zx81, warnings) = match options.open_live(play.file.as_deref()) {
            // The next save may mend it.
            Err(error) if play.watch && play.file.as_ref().is_some_and(|file| file.is_file()) => {
                let empty = options.open_live(None)?;
                messages.fail(&error);
                empty
            }
            opened => opened?,
        };
        let mut app = Self {
            zx81,
            file: None,
            watcher: play
                .file
                .as_deref()
                .filter(|_| play.watch)
                .map(Watcher::new),
            joystick: play.joystick,
            input: Input::default(),
            playback: Playback::new(),
            history: History::default(),
            capture: Capture::new(
                options.save_dir.clone().unwrap_or_default(),
                options.rom.clone(),
            ),
            unsaved: Unsaved::new(places::unsaved_programs()),
            sound: Sound::default(),
            clipboard: Clipboard::default(),
            messages,
            menu: None,
            border: if play.no_border {
                Border::Hidden
            } else {
                Border::Shown
            },
            show_keyboard: play.show_keyboard,
            show_hint: play.file.is_none(),
            quit: false,
            options,
        };
        app.input.layout = play.keyboard;
        app.set_file(play.file, warnings);
        if app.file.is_some() {
            app.messages.flash(HINT);
        }
        Ok(app)
    }

    pub fn tick(&mut self) {
        if let Some(file) = self
            .watcher
            .as_mut()
            .and_then(|watcher| watcher.saved(Instant::now()))
            && let Err(error) = self.open(Some(file))
        {
            self.messages.fail(&error);
        }
        if self.playback.steps_back() {
            self.step_back();
        }
        for slice in self.playback.slices(self.menu.is_some()) {
            self.run(slice);
        }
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

    pub fn title(&self) -> String {
        match self.file.as_ref().and_then(|file| file.file_name()) {
            Some(name) => format!("{} - zx81", name.display()),
            None => "zx81".into(),
        }
    }

    pub fn scene(&self, size: Size) -> Scene {
        let modes = [
            self.playback.status(),
            self.capture.is_recording().then_some("RECORDING"),
        ];
        let mut messages = self.messages.current();
        messages.extend(
            self.zx81
                .report()
                .and_then(reports::explain)
                .map(Message::news),
        );
        messages.extend(self.show_hint.then(|| Message::news(HINT)));
        Scene {
            size,
            picture: self.zx81.machine().picture().clone(),
            border: self.border,
            keyboard: self.show_keyboard.then(|| self.input.keyboard(&self.zx81)),
            panel: self.menu.as_ref().map(Menu::panel),
            status: modes.into_iter().flatten().collect::<Vec<_>>().join(" "),
            messages,
        }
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
        if let Err(error) = self.unsaved.follow(&self.zx81) {
            self.messages
                .fail(&error.context("cannot keep a copy of the program"));
        }
        if let Err(error) = self.sound.follow(self.zx81.machine_mut()) {
            self.messages
                .tell(format!("this program's sound is off: {error:#}"));
        }
        for notice in self.zx81.take_notices() {
            let outcome = self.deliver(notice);
            self.messages.report(outcome);
        }
    }

    fn deliver(&mut self, notice: Notice) -> Result<String> {
        let mut news = self.options.deliver_one(notice.clone())?;
        match (notice, places::original_rom()) {
            (Notice::Saved { .. }, _) => self.unsaved.discard(),
            (Notice::NeedsOriginalRom(_), Some(place)) => {
                news += &format!(", or put it at {}", place.display())
            }
            _ => {}
        }
        Ok(news)
    }

    fn leave_program(&mut self) {
        if let Some(news) = self.unsaved.leave() {
            self.messages.tell(news);
        }
    }

    fn finish_recordings(&mut self) {
        for outcome in self.capture.finish(&mut self.zx81) {
            self.messages.report(outcome);
        }
    }
}
