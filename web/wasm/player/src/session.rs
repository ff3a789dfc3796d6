//! A player, from one start to the next.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::Value;
use zx81_headless::Key;
use zx81_player::{Command, Finger, Joystick, Offer, Player, Setup};
use zx81_web_bridge::Reply;

use crate::host::Browser;
use crate::keys::{HeldKeys, KeyEvent};
use crate::pixels::Pixels;
use crate::{Stop, Ticker, settings, view};

const ROWS: usize = 24;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Start {
    file: Option<PathBuf>,
    program: Option<String>,
    settings: settings::Named,
    joystick: Option<String>,
    resume: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Whether the machine runs.
    Tick(bool),
    /// How many to run and draw at once.
    Frames(u32),
    Input(Input),
    Perform(Action),
    Screen,
    Seconds,
    Caps,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Press(KeyEvent),
    Release(String),
    Touch { key: String, pointer: u32 },
    Lift(u32),
    Joystick { control: usize, down: bool },
    ReleaseAll,
    Cancel,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Restart,
    Pause,
    Turbo,
    SaveSnapshot,
    RestoreSnapshot,
    Screenshot,
    SavePaper,
    RecordGif,
    FindKeys,
    Rewind(bool),
    Program(usize),
    Paste(String),
    Map(String),
    Set(settings::Named),
}

pub struct Session {
    pub player: Player,
    ticker: Ticker,
    /// What it last gave.
    stop: Option<Rc<Stop>>,
    keys: HeldKeys,
    pixels: Pixels,
    /// As the script last had it.
    view: Value,
    /// They change only with a command, and are too much to gather on each tick.
    settings: Value,
}

impl Session {
    pub fn start(start: Start, ticker: Ticker) -> Result<Self> {
        let setup = Setup {
            settings_file: Some("settings/settings.json".into()),
            unsaved_folder: "unsaved".into(),
            overrides: settings::parse(start.settings)?,
            joystick: start.joystick.as_deref().map(joystick).transpose()?,
            file: start.file,
            program: start.program,
            ..Setup::default()
        };
        let mut player = Player::new(Box::new(Browser), setup)?;
        player.start()?;
        // The next file has a new player, which knows only the ROMs that are kept.
        if player.take_offer() == Some(Offer::KeepRom) {
            player.perform(Command::KeepRom);
        }
        if let Some(snapshot) = start.resume {
            player.perform(Command::Restore(snapshot));
        }
        player.stand_still();
        Ok(Self {
            settings: settings::of(&player),
            player,
            ticker,
            stop: None,
            keys: HeldKeys::default(),
            pixels: Pixels::default(),
            view: Value::Null,
        })
    }

    pub fn close(&mut self) {
        self.player.close();
    }

    pub fn answer(&mut self, request: Request) -> Result<Reply> {
        let zx81 = self.player.zx81();
        match request {
            Request::Tick(runs) => Reply::json(self.tick(runs)),
            Request::Frames(count) => {
                for _ in 0..count {
                    self.player.perform(Command::Frame);
                    self.pixels.show(self.player.zx81().machine().picture());
                }
                Ok(Reply::default())
            }
            Request::Input(input) => Reply::json(self.input(input)?),
            Request::Perform(action) => {
                if let Err(error) = self.perform(action) {
                    self.player.fail(&error);
                }
                self.settings = settings::of(&self.player);
                Ok(Reply::default())
            }
            Request::Screen => {
                let screen = zx81.screen();
                Reply::json(Vec::from_iter((0..ROWS).map(|row| screen.row(row))).join("\n"))
            }
            Request::Seconds => Reply::json(zx81.now().as_seconds()),
            Request::Caps => Reply::json(view::caps(&self.player)),
        }
    }

    /// Gives the view, if it has changed.
    fn tick(&mut self, runs: bool) -> Option<&Value> {
        match runs {
            true => self.stop = (self.ticker)(&mut self.player),
            false => self.player.stand_still(),
        }
        let (stop, picture) = (self.stop.as_ref(), self.player.zx81().machine().picture());
        self.pixels
            .follow(stop.map_or(picture, |stop| &stop.picture));
        let mut view = view::view(&self.player);
        view["settings"] = self.settings.clone();
        view["stop"] = stop.map_or(Value::Null, |stop| stop.account.clone());
        (std::mem::replace(&mut self.view, view) != self.view).then_some(&self.view)
    }

    fn input(&mut self, input: Input) -> Result<()> {
        let player = &mut self.player;
        match input {
            Input::Press(event) => player.press(self.keys.press(event)),
            Input::Release(code) => (self.keys.release(&code)).for_each(|key| player.release(key)),
            Input::Touch { key, pointer } => {
                let key = Key::from_name(&key).context("no such key")?;
                player.click(key, Finger::Pointer(pointer));
            }
            Input::Lift(pointer) => player.release(Finger::Pointer(pointer)),
            Input::Joystick { control, down } => {
                let key = *Joystick::CONTROLS.get(control).context("no such control")?;
                match down {
                    true => player.press(key.into()),
                    false => player.release(Finger::Host(key)),
                }
            }
            Input::ReleaseAll => {
                self.keys = HeldKeys::default();
                player.release_all();
            }
            Input::Cancel => drop(player.cancel()),
        }
        Ok(())
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let command = match action {
            Action::Restart => match (self.player.file(), self.player.place_on_tape()) {
                (Some(_), Some(place @ 1..)) => Command::Program(place),
                (Some(file), _) => Command::Open(file.into()),
                (None, _) => Command::Reset,
            },
            Action::Pause => Command::Pause,
            Action::Turbo => Command::Turbo,
            Action::SaveSnapshot => Command::SaveSnapshot,
            Action::RestoreSnapshot => Command::RestoreSnapshot,
            Action::Screenshot => Command::Screenshot,
            Action::SavePaper => Command::SavePaper,
            Action::RecordGif => Command::RecordGif,
            Action::FindKeys => {
                self.player.find_keys();
                return Ok(());
            }
            Action::Rewind(on) => Command::Rewind(on),
            Action::Program(place) => Command::Program(place),
            Action::Paste(text) => Command::Paste(text),
            Action::Map(keys) => Command::Map(joystick(&keys)?),
            Action::Set(named) => {
                Command::Set(settings::parse(named)?.pop().context("no setting")?)
            }
        };
        self.player.perform(command);
        Ok(())
    }
}

fn joystick(keys: &str) -> Result<Joystick> {
    keys.parse().map_err(|cause| anyhow!("joystick: {cause}"))
}
