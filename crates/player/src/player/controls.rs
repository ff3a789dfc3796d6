//! Which keys a game uses, and which of them the arrows and Tab press.

use anyhow::{Result, ensure};
use zx81_headless::{Activity, Key};

use super::Player;
use crate::Joystick;
use crate::key_finder::KeyFinder;
use crate::playback::SPARE_TIME;

impl Player {
    /// What the arrows and Tab press while a program runs.
    pub fn joystick(&self) -> Joystick {
        self.input.joystick
    }

    /// The keys that [`Command::FindKeys`](crate::Command) last found in this game.
    pub fn game_keys(&self) -> &[Key] {
        &self.game_keys
    }

    /// Whether that command is still at work, which it is for a part of each tick.
    pub fn is_finding_keys(&self) -> bool {
        self.key_finder.is_some()
    }

    pub(super) fn map(&mut self, joystick: Joystick) {
        self.input.release_all();
        (self.joystick, self.input.joystick) = (None, joystick);
        self.remember_game(|game| game.joystick = Some(joystick));
    }

    /// Starts the search of [`Command::FindKeys`](crate::Command), with no message at its end.
    pub fn find_keys(&mut self) {
        self.key_finder = Some((KeyFinder::new(&self.zx81), false));
    }

    pub(super) fn ask_for_keys(&mut self) -> Result<()> {
        ensure!(
            !self.zx81.is_in_input(),
            "the program is asking for input: type it, then Enter"
        );
        ensure!(
            self.zx81.activity() == Activity::Running,
            "no program is running, so there are no keys to find"
        );
        self.key_finder = Some((KeyFinder::new(&self.zx81), true));
        Ok(())
    }

    pub(super) fn work_on_keys(&mut self) {
        let deadline = self.host.now() + SPARE_TIME;
        while let Some((finder, was_asked)) = &mut self.key_finder
            && self.host.now() < deadline
        {
            if let Some(finding) = finder.step() {
                if *was_asked {
                    self.messages.tell(finding.to_string());
                }
                self.key_finder = None;
                self.game_keys = finding.keys;
            } else if let Some(keys) = finder.keys_so_far().filter(|_| *was_asked) {
                self.game_keys = keys.to_vec();
            }
        }
    }
}
