//! What the user can ask of the window, and the keys that ask it.

use super::menu::Page;
use crate::{Command, HostKey, Press, Setting};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    Help,
    Menu,
    Keyboard,
    FullScreen,
    Show(Page),
    Close,
    Paste,
    Quit,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Do(command)
    }
}

impl From<Setting> for Action {
    fn from(setting: Setting) -> Self {
        Self::Do(Command::Set(setting))
    }
}

impl From<Page> for Action {
    fn from(page: Page) -> Self {
        Self::Show(page)
    }
}

pub struct Shortcut {
    ctrl: bool,
    key: HostKey,
    pub action: Action,
    pub label: &'static str,
}

const fn plain(key: HostKey, action: Action, label: &'static str) -> Shortcut {
    Shortcut {
        ctrl: false,
        key,
        action,
        label,
    }
}

const fn ctrl(key: HostKey, action: Action, label: &'static str) -> Shortcut {
    Shortcut {
        ctrl: true,
        key,
        action,
        label,
    }
}

pub const REWIND_KEY: HostKey = HostKey::F(7);

#[rustfmt::skip]
pub static SHORTCUTS: &[Shortcut] = &[
    plain(HostKey::F(1), Action::Help, "Help"),
    plain(HostKey::Escape, Action::Menu, "Menu: games, files, settings"),
    plain(HostKey::F(2), Action::Keyboard, "Show or hide the ZX81's keyboard"),
    plain(HostKey::F(3), Action::Do(Command::Layout), "Type by symbol or by position"),
    plain(HostKey::F(4), Action::Do(Command::Border), "Show or hide the border"),
    plain(HostKey::F(5), Action::Do(Command::Pause), "Pause or go on"),
    plain(HostKey::F(6), Action::Do(Command::Frame), "Run one frame"),
    plain(REWIND_KEY, Action::Do(Command::Rewind(true)), "Rewind, while held"),
    plain(HostKey::F(8), Action::Do(Command::Turbo), "Turbo on or off"),
    plain(HostKey::F(9), Action::Do(Command::SaveSnapshot), "Save a snapshot"),
    plain(HostKey::F(10), Action::Do(Command::RestoreSnapshot), "Go back to the last snapshot"),
    plain(HostKey::F(11), Action::FullScreen, "Full screen on or off"),
    plain(HostKey::F(12), Action::Do(Command::Screenshot), "Save a PNG screenshot"),
    ctrl(HostKey::Down, Action::Do(Command::Slower), "Slower, down to half speed"),
    ctrl(HostKey::Up, Action::Do(Command::Faster), "Faster, up to double speed"),
    ctrl(HostKey::Char('k'), Action::Do(Command::FindKeys), "Which keys does this game use?"),
    ctrl(HostKey::Char('j'), Action::Show(Page::Joystick), "Map the arrows and Tab"),
    ctrl(HostKey::Char('p'), Action::Do(Command::SavePaper), "Save the printer's paper as a PNG"),
    ctrl(HostKey::Char('g'), Action::Do(Command::RecordGif), "Start or finish recording a GIF"),
    ctrl(HostKey::Char('r'), Action::Do(Command::RecordScript), "Start or finish recording a test script"),
    ctrl(HostKey::Char('v'), Action::Paste, "Paste BASIC or plain input"),
    ctrl(HostKey::Char('c'), Action::Do(Command::CopyScreen), "Copy the screen as text"),
    ctrl(HostKey::Char('l'), Action::Do(Command::CopyListing), "Copy the listing"),
    ctrl(HostKey::Char('o'), Action::Show(Page::Files(None)), "Open a file"),
    ctrl(HostKey::Char('n'), Action::Do(Command::Reset), "Reset"),
    ctrl(HostKey::Char('q'), Action::Quit, "Quit"),
];

impl Shortcut {
    pub fn of(press: Press) -> Option<&'static Self> {
        (SHORTCUTS.iter())
            .find(|shortcut| press.key == Some(shortcut.key) && press.ctrl == shortcut.ctrl)
    }

    pub fn keys(&self) -> String {
        format!("{}{}", if self.ctrl { "Ctrl+" } else { "" }, self.key)
    }
}

/// The keys of a command's shortcut.
pub fn keys_for(command: Command) -> String {
    let action = Action::Do(command);
    let shortcut = SHORTCUTS.iter().find(|shortcut| shortcut.action == action);
    shortcut.map_or_else(|| "the menu".into(), Shortcut::keys)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_shortcut() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/window.md");
        let manual = std::fs::read_to_string(path).unwrap();
        for shortcut in super::SHORTCUTS {
            let row = format!("| {} | {}", shortcut.keys(), shortcut.label);
            assert!(manual.contains(&row), "{row}");
        }
    }
}
