//! What each command does.

use std::path::Path;

use anyhow::Result;
use zx81_headless::Border;

use super::App;
use crate::window::commands::Command;
use crate::window::input::Layout;
use crate::window::menu::Menu;
use crate::window::paste::listing;

impl App {
    /// A command that fails says so in the window.
    pub(super) fn perform(&mut self, command: Command) {
        let had_error = self.messages.dismiss();
        if command == Command::Menu && (had_error || self.input.cancel_paste()) {
            return;
        }
        if let Err(error) = self.try_to(command) {
            self.messages.fail(&error);
        }
    }

    fn try_to(&mut self, command: Command) -> Result<()> {
        let config = self.zx81.machine().config();
        match command {
            Command::Help | Command::Menu if self.menu.is_some() => self.menu = None,
            Command::Help => self.menu = Some(Menu::help()),
            Command::Menu => {
                self.menu = Some(Menu::main(
                    self.zx81.tape().len(),
                    config.ram,
                    self.unsaved.folder(),
                ))
            }
            Command::ChooseProgram => self.menu = Some(Menu::programs(self.zx81.tape())),
            Command::ChooseRam => self.menu = Some(Menu::ram()),
            Command::Browse(folder) => {
                let beside = self
                    .file
                    .as_deref()
                    .and_then(Path::parent)
                    .filter(|folder| folder.is_dir());
                self.menu = Some(Menu::files(
                    folder.as_deref().or(beside).unwrap_or(Path::new(".")),
                )?);
            }

            Command::Open(file) => self.open(Some(file))?,
            Command::Reset => self.open(None)?,
            Command::Program(index) => self.open_program(index)?,
            Command::Ram(ram) => self.set_ram(ram)?,
            Command::RestoreSnapshot => self.restore(&self.capture.last_snapshot()?)?,
            Command::Paste => self.paste()?,
            Command::Quit => self.quit = true,

            Command::Keyboard => self.show_keyboard = !self.show_keyboard,
            Command::Layout => self.switch_layout(),
            Command::Border if self.border == Border::Shown => self.border = Border::Hidden,
            Command::Border => self.border = Border::Shown,

            Command::Pause => self.playback.paused = !self.playback.paused,
            Command::Turbo => self.playback.turbo = !self.playback.turbo,
            Command::Rewind => self.playback.rewind(true),
            Command::Frame => {
                self.playback.paused = true;
                self.run(zx81_headless::Time(config.tv.frame_time()));
            }

            Command::SaveSnapshot => self.messages.tell(self.capture.snapshot(&self.zx81)?),
            Command::Screenshot => self
                .messages
                .tell(self.capture.screenshot(&self.zx81, self.border)?),
            Command::SavePaper => self.messages.tell(self.capture.paper(&self.zx81)?),
            Command::RecordGif => self.messages.tell(self.capture.toggle_gif(self.border)?),
            Command::RecordScript => self
                .messages
                .tell(self.capture.toggle_script(&mut self.zx81)?),
            Command::CopyScreen => self.copy("screen", self.zx81.screen().to_string())?,
            Command::CopyListing => self.copy("listing", listing(self.zx81.image()?.lines()))?,
        }
        Ok(())
    }

    fn switch_layout(&mut self) {
        self.input.release_all();
        let (layout, news) = match self.input.layout {
            Layout::Symbol => (
                Layout::Position,
                "typing by position: Shift is the ZX81's SHIFT",
            ),
            Layout::Position => (Layout::Symbol, "typing by symbol: Alt is the ZX81's SHIFT"),
        };
        self.input.layout = layout;
        self.messages.flash(news);
    }

    fn copy(&mut self, what: &str, text: String) -> Result<()> {
        self.clipboard.write(text)?;
        self.messages.flash(format!("copied the {what}"));
        Ok(())
    }
}
