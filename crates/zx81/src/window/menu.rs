//! Lists to choose from: the main menu, the help and the file chooser.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Program, Ram};

use super::commands::{Command, SHORTCUTS};
use super::host::{HostKey, Press};
use super::view::Panel;

struct Item {
    label: String,
    note: String,
    command: Option<Command>,
}

impl Item {
    /// Notes the command's shortcut, if it has one.
    fn new(label: impl Into<String>, command: Command) -> Self {
        let shortcut = SHORTCUTS
            .iter()
            .find(|shortcut| shortcut.command == command);
        Self {
            label: label.into(),
            note: shortcut.map(|shortcut| shortcut.keys()).unwrap_or_default(),
            command: Some(command),
        }
    }

    fn remark(label: &str, note: &str) -> Self {
        Self {
            label: label.to_owned(),
            note: note.to_owned(),
            command: None,
        }
    }
}

pub struct Menu {
    title: String,
    items: Vec<Item>,
    selected: usize,
}

impl Menu {
    fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        Self {
            title: title.into(),
            items: items.into_iter().collect(),
            selected: 0,
        }
    }

    /// `unsaved` is the folder of programs that were never saved, if it has any.
    pub fn main(programs: usize, ram: Ram, unsaved: Option<PathBuf>) -> Self {
        let games = (zx81_tapes::GAMES.iter()).map(|game| {
            Item::new(
                format!("Play {}", game.title),
                Command::Open(game.name.into()),
            )
        });
        let others = [
            Some(Item::new("Open a file...", Command::Browse(None))),
            (programs > 0).then(|| {
                Item::new(
                    format!("Programs on the tape ({programs})..."),
                    Command::ChooseProgram,
                )
            }),
            unsaved.map(|folder| Item::new("Unsaved programs...", Command::Browse(Some(folder)))),
            Some(Item::new(
                format!("Memory ({}K)...", ram.kilobytes()),
                Command::ChooseRam,
            )),
            Some(Item::new("Reset", Command::Reset)),
            Some(Item::new("Keyboard", Command::Keyboard)),
            Some(Item::new("Help", Command::Help)),
            Some(Item::new("Quit", Command::Quit)),
        ];
        Self::new("ZX81", games.chain(others.into_iter().flatten()))
    }

    pub fn help() -> Self {
        let shortcuts = SHORTCUTS.iter().map(|shortcut| match &shortcut.command {
            // It ends when its key comes up, so only the key can start it.
            Command::Rewind => Item::remark(shortcut.label, &shortcut.keys()),
            command => Item::new(shortcut.label, command.clone()),
        });
        let remarks = [
            ("", ""),
            (
                "At the K cursor one key gives a keyword: PRINT, RUN",
                "P, R",
            ),
            ("SHIFT, for THEN, TO, EDIT... (by position: Shift)", "Alt"),
            ("FUNCTION, before RND, INT, INKEY$...", "Shift+Enter"),
            ("NEWLINE, RUBOUT", "Enter, Backspace"),
            ("BREAK, which stops a program", "Space"),
            ("Cursor keys, or a game's joystick and fire", "Arrows, Tab"),
        ];
        Self::new(
            "Help (Escape closes)",
            shortcuts.chain(remarks.map(|(label, note)| Item::remark(label, note))),
        )
    }

    pub fn programs(tape: &[Program]) -> Self {
        let items = tape.iter().enumerate().map(|(index, program)| {
            Item::new(
                format!("{} {}", index + 1, program.name),
                Command::Program(index),
            )
        });
        Self::new("Programs on the tape", items)
    }

    pub fn ram() -> Self {
        let items =
            Ram::ALL.map(|ram| Item::new(format!("{}K", ram.kilobytes()), Command::Ram(ram)));
        Self::new("Start again with this much memory", items)
    }

    /// Lists every file, since tapes are told by their content and not by their names.
    pub fn files(folder: &Path) -> Result<Self> {
        let context = || folder.display().to_string();
        let folder = folder.canonicalize().with_context(context)?;
        let mut entries: Vec<_> = (folder.read_dir().with_context(context)?.flatten())
            .map(|entry| {
                (
                    entry.file_name().to_string_lossy().into_owned(),
                    entry.path(),
                )
            })
            .filter(|(name, _)| !name.starts_with('.'))
            .collect();
        entries.sort_by_cached_key(|(name, path)| (!path.is_dir(), name.to_lowercase()));
        let parent = folder
            .parent()
            .map(|parent| ("..".to_owned(), parent.to_owned()));
        let items = parent
            .into_iter()
            .chain(entries)
            .map(|(name, path)| match path.is_dir() {
                true => Item::new(name + "/", Command::Browse(Some(path))),
                false => Item::new(name, Command::Open(path)),
            });
        Ok(Self::new(folder.display().to_string(), items))
    }

    /// Moves the selection, or returns what Enter chose. A letter goes to the next item that it starts.
    pub fn press(&mut self, press: Press) -> Option<Command> {
        let page = Panel::MOST_ROWS as isize;
        match (press.key, press.text) {
            (Some(HostKey::Enter | HostKey::NumPadEnter), _) if !press.repeat => {
                return self.chosen();
            }
            (Some(HostKey::Up), _) => self.step(-1),
            (Some(HostKey::Down), _) => self.step(1),
            (Some(HostKey::PageUp), _) => self.step(-page),
            (Some(HostKey::PageDown), _) => self.step(page),
            (Some(HostKey::Home), _) => self.step(isize::MIN),
            (Some(HostKey::End), _) => self.step(isize::MAX),
            (_, Some(letter)) => self.seek(letter),
            _ => {}
        }
        None
    }

    pub fn step(&mut self, rows: isize) {
        let last = self.items.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }

    pub fn click(&mut self, row: usize) -> Option<Command> {
        self.selected = self.top() + row;
        self.chosen()
    }

    pub fn panel(&self) -> Panel {
        let pages = self.items.len().div_ceil(Panel::MOST_ROWS);
        let page = self.selected / Panel::MOST_ROWS + 1;
        let rows = self.items[self.top()..].iter().take(Panel::MOST_ROWS);
        Panel {
            title: match pages {
                0 | 1 => self.title.clone(),
                _ => format!("{} (page {page} of {pages})", self.title),
            },
            rows: rows
                .map(|item| (item.label.clone(), item.note.clone()))
                .collect(),
            selected: self.selected - self.top(),
        }
    }

    fn top(&self) -> usize {
        self.selected / Panel::MOST_ROWS * Panel::MOST_ROWS
    }

    fn chosen(&self) -> Option<Command> {
        self.items.get(self.selected)?.command.clone()
    }

    fn seek(&mut self, letter: char) {
        let letter = letter.to_lowercase().to_string();
        let count = self.items.len();
        let mut after = (1..=count).map(|offset| (self.selected + offset) % count);
        let found =
            after.find(|&index| self.items[index].label.to_lowercase().starts_with(&letter));
        self.selected = found.unwrap_or(self.selected);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chooser_pages_through_folders_and_then_files() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        std::fs::create_dir(root.join("zoo")).unwrap();
        for name in (0..40)
            .map(|n| format!("a{n:02}.p"))
            .chain(["Maze.P".into(), ".hidden".into()])
        {
            std::fs::write(root.join(name), "").unwrap();
        }
        let mut menu = Menu::files(&root).unwrap();
        assert_eq!(menu.click(1), Some(Command::Browse(Some(root.join("zoo")))));

        menu.press(Press {
            text: Some('m'),
            ..Press::default()
        });
        let panel = menu.panel();
        assert!(panel.title.ends_with("(page 2 of 2)"));
        assert_eq!(
            menu.click(panel.selected),
            Some(Command::Open(root.join("Maze.P")))
        );
        assert_eq!(panel.rows.len(), 43 - Panel::MOST_ROWS);
    }

    #[test]
    fn the_help_is_one_page() {
        assert!(Menu::help().items.len() <= Panel::MOST_ROWS);
    }
}
