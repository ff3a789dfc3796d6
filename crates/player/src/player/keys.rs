//! Keys and pasted text, on their way from the host to the machine.

use anyhow::Result;
use zx81_headless::{Activity, Chord, Key, Program, Start, TapeSpeed, Zx81};
use zx81_tape::Name;

use super::Player;
use crate::input::{Finger, Intent, Keyboard, Layout, Paste, Press};

impl Player {
    /// A key of the host's has gone down.
    pub fn press(&mut self, press: Press) {
        if press.text.is_some() {
            self.messages.dismiss();
        }
        if let Some(sign) = press.text.filter(char::is_ascii_punctuation)
            && self.input.layout == Layout::Symbol
            && self.zx81.activity() == Activity::Editing
            && Chord::for_char(sign).is_none()
        {
            self.messages.flash(format!("the ZX81 has no {sign}"));
        }
        self.input.press(press, &self.zx81);
    }

    /// A key of a drawn keyboard has gone down.
    pub fn click(&mut self, key: Key, finger: Finger) {
        self.input.click(key, finger);
    }

    /// Whatever this finger held has come up.
    pub fn release(&mut self, finger: Finger) {
        self.input.release(finger);
    }

    /// For a loss of focus, after which no release is reported.
    pub fn release_all(&mut self) {
        self.input.release_all();
        self.playback.rewind(None);
    }

    /// Puts an error away, or else stops a paste. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.messages.dismiss() || self.input.cancel_paste()
    }

    /// What a drawn keyboard shows.
    pub fn keyboard(&self) -> Keyboard {
        self.input.keyboard(&self.zx81)
    }

    pub(super) fn switch_layout(&mut self) {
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

    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        match Paste::new(text, &self.zx81)? {
            Paste::Command(keys) => self.input.paste(keys, Intent::Key),
            Paste::Text(keys) => self.input.paste(keys, Intent::Character),
            Paste::Program {
                image,
                joined,
                warnings,
            } => {
                let options = (self.choices.options())
                    .start(Start::Stopped)
                    .tape_speed(TapeSpeed::Instant);
                let program = Program::new(Name::from_text("PASTED"), image.clone());
                self.jump_to(Zx81::load(&[program], 0, &options)?);
                if !joined {
                    self.leave_program();
                }
                warnings
                    .into_iter()
                    .for_each(|warning| self.messages.tell(warning));
                self.messages
                    .flash("the program is in memory: type RUN or LIST");
                self.unsaved.keep(&image, &mut *self.host)?;
            }
        }
        Ok(())
    }
}
