//! What the user can ask of the session.

use std::path::PathBuf;

use anyhow::Result;
use zx81_headless::{Border, Ram, Time};

use super::Player;
use crate::input::listing;

/// What the user can ask of the session.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Open a file or a shipped game.
    Open(PathBuf),
    /// Start the program at this place on the tape.
    Program(usize),
    /// Start again with this much memory.
    Ram(Ram),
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
    /// Store a snapshot.
    SaveSnapshot,
    /// Go back to the last snapshot.
    RestoreSnapshot,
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
        if command != Command::Rewind(false) {
            self.messages.dismiss();
        }
        if let Err(error) = self.try_to(command) {
            self.messages.fail(&error);
        }
    }

    fn try_to(&mut self, command: Command) -> Result<()> {
        let Self {
            zx81,
            capture,
            messages,
            border,
            ..
        } = self;
        let host = &mut *self.host;
        match command {
            Command::Open(file) => self.open(Some(file))?,
            Command::Reset => self.open(None)?,
            Command::Program(index) => self.open_program(index)?,
            Command::Ram(ram) => self.set_ram(ram)?,
            Command::RestoreSnapshot => self.restore(&self.capture.last_snapshot()?)?,
            Command::Paste(text) => self.paste(&text)?,

            Command::Layout => self.switch_layout(),
            Command::Border if *border == Border::Shown => *border = Border::Hidden,
            Command::Border => *border = Border::Shown,

            Command::Pause => self.playback.paused = !self.playback.paused,
            Command::Turbo => self.playback.turbo = !self.playback.turbo,
            Command::Rewind(on) => self.playback.rewind(on.then(|| host.now())),
            Command::Frame => {
                self.playback.paused = true;
                self.run(Time(self.zx81.machine().config().tv.frame_time()));
            }

            Command::SaveSnapshot => messages.tell(capture.snapshot(zx81, host)?),
            Command::Screenshot => messages.tell(capture.screenshot(zx81, *border, host)?),
            Command::SavePaper => messages.tell(capture.paper(zx81, host)?),
            Command::RecordGif => messages.tell(capture.toggle_gif(*border, host)?),
            Command::RecordScript => messages.tell(capture.toggle_script(zx81, host)?),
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
