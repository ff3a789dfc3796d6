//! What the user can ask of the session.

use std::path::PathBuf;

use anyhow::{Result, bail};
use zx81_headless::{Border, Time};

use super::Player;
use crate::input::listing;
use crate::{HAS_TOOLS, Joystick, Setting, Speed};

/// What the user can ask of the session.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Open a shipped game, or a tape, listing, snapshot or ROM.
    Open(PathBuf),
    /// Start the program at this place on the tape.
    Program(usize),
    /// Change a setting, and remember it. New hardware starts the machine again.
    Set(Setting),
    /// Copy the ROM in use beside the settings, and use it from now on.
    KeepRom,
    /// Make the arrows and Tab press these keys, and remember it for this game.
    Map(Joystick),
    /// Find the keys that change what the running program does.
    FindKeys,
    /// Start again with an empty machine.
    Reset,
    /// Pause, or go on.
    Pause,
    /// Pause, and run one frame.
    Frame,
    /// Start or stop going back in time.
    Rewind(bool),
    /// Run flat out, or stop doing so.
    Turbo,
    /// Go from double speed to real, or from real to half.
    Slower,
    /// Go from half speed to real, or from real to double.
    Faster,
    /// Store a snapshot.
    SaveSnapshot,
    /// Go back to the last snapshot.
    RestoreSnapshot,
    /// Go on from this snapshot of the game that is open.
    Restore(PathBuf),
    /// Store the picture as a PNG.
    Screenshot,
    /// Store the printer's paper as a PNG.
    SavePaper,
    /// Start a GIF, or finish and store it.
    RecordGif,
    /// Start a test script, or finish and store it.
    RecordScript,
    /// Show or hide the border.
    Border,
    /// Switch between typing by symbol and by position.
    Layout,
    /// Enter this text: BASIC lines, a command, or plain input.
    Paste(String),
    /// Put the screen's text on the clipboard.
    CopyScreen,
    /// Put the program's listing on the clipboard.
    CopyListing,
}

impl Player {
    /// A command that fails says so in the [messages](Self::messages).
    pub fn perform(&mut self, command: Command) {
        // Rewind needs to know whether a crash's message was still up.
        if !matches!(command, Command::Rewind(_)) {
            self.messages.dismiss();
        }
        if let Err(error) = self.try_to(command) {
            self.messages.fail(&error);
        }
    }

    fn try_to(&mut self, command: Command) -> Result<()> {
        let playback = &mut self.playback;
        match command {
            Command::Open(file) => self.open(file)?,
            Command::Reset => self.start_again(None, self.choices.clone())?,
            Command::Program(index) => self.open_program(index)?,
            Command::RestoreSnapshot => self.restore_snapshot()?,
            Command::Restore(file) => self.restore(&file)?,

            Command::Set(setting) => self.set(setting)?,
            Command::Map(joystick) => self.map(joystick),
            Command::FindKeys => self.ask_for_keys()?,
            Command::KeepRom => self.keep_rom()?,
            Command::Layout => self.switch_layout(),
            Command::Border => self.set(Setting::Border(match self.settings().border {
                Border::Shown => Border::Hidden,
                Border::Hidden => Border::Shown,
            }))?,

            Command::Pause => playback.paused = !playback.paused,
            Command::Turbo => playback.turbo = !playback.turbo,
            Command::Slower if playback.speed == Speed::Double => playback.speed = Speed::Real,
            Command::Slower => playback.speed = Speed::Half,
            Command::Faster if playback.speed == Speed::Half => playback.speed = Speed::Real,
            Command::Faster => playback.speed = Speed::Double,
            Command::Rewind(false) => playback.rewind(None),
            Command::Rewind(true) => {
                playback.rewind(Some(self.host.now()));
                self.undo_crash();
            }
            Command::Frame => {
                self.playback.paused = true;
                let frame = Time(self.zx81.machine().config().tv.frame_time());
                self.run(frame, &mut zx81_headless::Zx81::run);
            }

            _ if !HAS_TOOLS => bail!("this player is too small a build to do that"),
            Command::Paste(text) => self.paste(&text)?,
            Command::SaveSnapshot => self.save_snapshot()?,
            Command::Screenshot => self.save_screenshot()?,
            Command::SavePaper => self.save_paper()?,
            Command::RecordGif => self.toggle_gif()?,
            Command::RecordScript => self.toggle_script()?,
            Command::CopyScreen => self.copy("screen", self.zx81.screen().to_string())?,
            Command::CopyListing => self.copy("listing", listing(self.zx81.image()?.lines()))?,
        }
        Ok(())
    }

    fn copy(&mut self, what: &str, text: String) -> Result<()> {
        self.host.copy(text)?;
        self.messages.flash(format!("copied the {what}"));
        Ok(())
    }
}
