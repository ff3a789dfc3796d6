//! Lists to choose from: the main menu, the help and the file chooser.

use std::path::PathBuf;

use zx81_headless::{Program, Ram};

use super::shortcuts::{Action, SHORTCUTS};
use super::view::Panel;
use crate::{Command, Entry, HostKey, Press};

struct Item {
    label: String,
    note: String,
    action: Option<Action>,
}

impl Item {
    /// Notes the action's shortcut, if it has one.
    fn new(label: impl Into<String>, action: Action) -> Self {
        let shortcut = SHORTCUTS.iter().find(|shortcut| shortcut.action == action);
        Self {
            label: label.into(),
            note: shortcut.map(|shortcut| shortcut.keys()).unwrap_or_default(),
            action: Some(action),
        }
    }

    fn remark(label: &str, note: &str) -> Self {
        Self {
            label: label.to_owned(),
            note: note.to_owned(),
            action: None,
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
                Action::Do(Command::Open(game.name.into())),
            )
        });
        let others = [
            Some(Item::new("Open a file...", Action::Browse(None))),
            (programs > 0).then(|| {
                Item::new(
                    format!("Programs on the tape ({programs})..."),
                    Action::ChooseProgram,
                )
            }),
            unsaved.map(|folder| Item::new("Unsaved programs...", Action::Browse(Some(folder)))),
            Some(Item::new(
                format!("Memory ({}K)...", ram.kilobytes()),
                Action::ChooseRam,
            )),
            Some(Item::new("Reset", Action::Do(Command::Reset))),
            Some(Item::new("Keyboard", Action::Keyboard)),
            Some(Item::new("Help", Action::Help)),
            Some(Item::new("Quit", Action::Quit)),
        ];
        Self::new("ZX81", games.chain(others.into_iter().flatten()))
    }

    pub fn help() -> Self {
        let shortcuts = SHORTCUTS.iter().map(|shortcut| match &shortcut.action {
            // It ends when its key comes up, so only the key can start it.
            Action::Do(Command::Rewind(true)) => Item::remark(shortcut.label, &shortcut.keys()),
            action => Item::new(shortcut.label, action.clone()),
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
                Action::Do(Command::Program(index)),
            )
        });
        Self::new("Programs on the tape", items)
    }

    pub fn ram() -> Self {
        let items = Ram::ALL.map(|ram| {
            Item::new(
                format!("{}K", ram.kilobytes()),
                Action::Do(Command::Ram(ram)),
            )
        });
        Self::new("Start again with this much memory", items)
    }

    /// Lists every file, since tapes are told by their content and not by their names.
    pub fn files((folder, entries): (PathBuf, Vec<Entry>)) -> Self {
        let name = |entry: &Entry| Some(entry.path.file_name()?.to_string_lossy().into_owned());
        let mut entries: Vec<_> = (entries.into_iter())
            .filter_map(|entry| Some((name(&entry)?, entry)))
            .filter(|(name, _)| !name.starts_with('.'))
            .collect();
        entries.sort_by_cached_key(|(name, entry)| (!entry.is_folder, name.to_lowercase()));
        let parent = (folder.parent()).map(|up| Item::new("../", Action::Browse(Some(up.into()))));
        let items = entries
            .into_iter()
            .map(|(name, entry)| match entry.is_folder {
                true => Item::new(name + "/", Action::Browse(Some(entry.path))),
                false => Item::new(name, Action::Do(Command::Open(entry.path))),
            });
        Self::new(
            folder.display().to_string(),
            parent.into_iter().chain(items),
        )
    }

    /// Moves the selection, or returns what Enter chose. A letter goes to the next item that it starts.
    pub fn press(&mut self, press: Press) -> Option<Action> {
        let page = Panel::MOST_ROWS as isize;
        match (press.key, press.text) {
            (Some(HostKey::Enter), _) if !press.repeat => {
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

    pub fn hover(&mut self, row: usize) {
        self.selected = self.top() + row;
    }

    pub fn click(&mut self, row: usize) -> Option<Action> {
        self.hover(row);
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

    fn chosen(&self) -> Option<Action> {
        self.items.get(self.selected)?.action.clone()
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
    use crate::Host;
    use crate::testing::FakeHost;

    #[test]
    fn the_chooser_pages_through_folders_and_then_files() {
        let (host, root) = (FakeHost::default(), PathBuf::from("/tapes"));
        host.put("/tapes/zoo/a.p", "");
        for name in (0..40)
            .map(|n| format!("a{n:02}.p"))
            .chain(["Maze.P".into(), ".hidden".into()])
        {
            host.put(&format!("/tapes/{name}"), "");
        }
        let mut menu = Menu::files(host.list(&root).unwrap());
        assert_eq!(menu.click(1), Some(Action::Browse(Some(root.join("zoo")))));

        menu.press(Press {
            text: Some('m'),
            ..Press::default()
        });
        let panel = menu.panel();
        assert!(panel.title.ends_with("(page 2 of 2)"));
        assert_eq!(
            menu.click(panel.selected),
            Some(Action::Do(Command::Open(root.join("Maze.P"))))
        );
        assert_eq!(panel.rows.len(), 43 - Panel::MOST_ROWS);
    }

    #[test]
    fn the_help_is_one_page() {
        assert!(Menu::help().items.len() <= Panel::MOST_ROWS);
    }
}
