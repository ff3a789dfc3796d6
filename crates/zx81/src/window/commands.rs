//! What the user can ask of the window, and the keys that ask it.

use std::path::PathBuf;

use zx81_headless::Ram;

use super::host::{HostKey, Press};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Help,
    Menu,
    Keyboard,
    Layout,
    /// Show the file chooser, in this folder or beside the open file.
    Browse(Option<PathBuf>),
    Open(PathBuf),
    ChooseProgram,
    Program(usize),
    ChooseRam,
    Ram(Ram),
    Reset,
    Pause,
    Frame,
    Rewind,
    Turbo,
    SaveSnapshot,
    RestoreSnapshot,
    Screenshot,
    SavePaper,
    RecordGif,
    RecordScript,
    Border,
    Paste,
    CopyScreen,
    CopyListing,
    Quit,
}

pub struct Shortcut {
    ctrl: bool,
    key: HostKey,
    pub command: Command,
    pub label: &'static str,
}

const fn plain(key: HostKey, command: Command, label: &'static str) -> Shortcut {
    Shortcut {
        ctrl: false,
        key,
        command,
        label,
    }
}

const fn ctrl(key: HostKey, command: Command, label: &'static str) -> Shortcut {
    Shortcut {
        ctrl: true,
        key,
        command,
        label,
    }
}

pub const REWIND_KEY: HostKey = HostKey::F7;

pub static SHORTCUTS: &[Shortcut] = &[
    plain(HostKey::F1, Command::Help, "Help"),
    plain(HostKey::Escape, Command::Menu, "Menu: games, files, RAM"),
    plain(
        HostKey::F2,
        Command::Keyboard,
        "Show or hide the ZX81's keyboard",
    ),
    plain(
        HostKey::F3,
        Command::Layout,
        "Type by symbol or by position",
    ),
    plain(HostKey::F4, Command::Border, "Show or hide the border"),
    plain(HostKey::F5, Command::Pause, "Pause or go on"),
    plain(HostKey::F6, Command::Frame, "Run one frame"),
    plain(REWIND_KEY, Command::Rewind, "Rewind, while held"),
    plain(HostKey::F8, Command::Turbo, "Turbo on or off"),
    plain(HostKey::F9, Command::SaveSnapshot, "Save a snapshot"),
    plain(
        HostKey::F10,
        Command::RestoreSnapshot,
        "Go back to the last snapshot",
    ),
    plain(HostKey::F12, Command::Screenshot, "Save a PNG screenshot"),
    ctrl(
        HostKey::P,
        Command::SavePaper,
        "Save the printer's paper as a PNG",
    ),
    ctrl(
        HostKey::G,
        Command::RecordGif,
        "Start or finish recording a GIF",
    ),
    ctrl(
        HostKey::R,
        Command::RecordScript,
        "Start or finish recording a test script",
    ),
    ctrl(HostKey::V, Command::Paste, "Paste BASIC or plain input"),
    ctrl(HostKey::C, Command::CopyScreen, "Copy the screen as text"),
    ctrl(HostKey::L, Command::CopyListing, "Copy the listing"),
    ctrl(HostKey::O, Command::Browse(None), "Open a file"),
    ctrl(HostKey::N, Command::Reset, "Reset"),
    ctrl(HostKey::Q, Command::Quit, "Quit"),
];

impl Shortcut {
    pub fn of(press: Press) -> Option<&'static Self> {
        (SHORTCUTS.iter())
            .find(|shortcut| press.key == Some(shortcut.key) && press.ctrl == shortcut.ctrl)
    }

    pub fn keys(&self) -> String {
        format!("{}{:?}", if self.ctrl { "Ctrl+" } else { "" }, self.key)
    }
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
