//! A list to choose from, by keys or with the mouse.

mod pages;

use std::path::Path;

use super::shortcuts::{Action, SHORTCUTS};
use super::view::{Panel, Row};
use crate::preview::Preview;
use crate::{Command, HostKey, Press};
pub use pages::Page;

/// A longer list scrolls.
const MOST_ROWS: usize = 20;
/// A list with a preview is as tall as that.
const ROWS_BY_PREVIEW: usize = 16;

struct Item {
    label: String,
    note: String,
    action: Option<Action>,
}

impl Item {
    /// Notes the action's shortcut, if it has one.
    fn new(label: impl Into<String>, action: impl Into<Action>) -> Self {
        let action = action.into();
        let shortcut = SHORTCUTS.iter().find(|shortcut| shortcut.action == action);
        Self {
            label: label.into(),
            note: shortcut.map(|shortcut| shortcut.keys()).unwrap_or_default(),
            action: Some(action),
        }
    }

    /// With no label, it is a rule between groups.
    fn remark(label: &str) -> Self {
        Self {
            label: label.to_owned(),
            note: String::new(),
            action: None,
        }
    }

    fn noting(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note, ..self }
    }

    fn file(&self) -> Option<&Path> {
        match &self.action {
            Some(Action::Do(Command::Open(file))) => Some(file),
            _ => None,
        }
    }
}

pub struct Menu {
    pub page: Page,
    title: String,
    footer: &'static str,
    items: Vec<Item>,
    /// What has been typed, in a list that typing narrows.
    filter: Option<String>,
    /// The items that the filter leaves. `selected` and `top` count these.
    shown: Vec<usize>,
    selected: usize,
    top: usize,
}

impl Menu {
    fn new(page: Page, title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        Self {
            page,
            title: title.into(),
            footer: "Enter chooses    Escape closes",
            filter: None,
            shown: (0..items.len()).collect(),
            items,
            selected: 0,
            top: 0,
        }
    }

    fn with_footer(self, footer: &'static str) -> Self {
        Self { footer, ..self }
    }

    fn with_filter(self) -> Self {
        let filter = Some(String::new());
        Self { filter, ..self }
            .with_footer("Type to filter    Enter chooses    Backspace goes back    Escape closes")
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn selecting(mut self, row: usize) -> Self {
        self.select(row);
        self
    }

    /// Moves the selection or narrows the list, or returns what was chosen.
    pub fn press(&mut self, press: Press) -> Option<Action> {
        let page = self.room() as isize;
        match (press.key, press.text) {
            (Some(HostKey::Enter), _) if !press.repeat => return self.selection()?.action.clone(),
            (Some(HostKey::Backspace), _) => match self.filter.as_mut().and_then(String::pop) {
                Some(_) => self.narrow(),
                None if !press.repeat => return self.page.above().map(Action::Show),
                None => {}
            },
            (Some(HostKey::Up), _) => self.step(-1),
            (Some(HostKey::Down), _) => self.step(1),
            (Some(HostKey::PageUp), _) => self.step(-page),
            (Some(HostKey::PageDown), _) => self.step(page),
            (Some(HostKey::Home), _) => self.step(isize::MIN),
            (Some(HostKey::End), _) => self.step(isize::MAX),
            (_, Some(letter)) if !press.ctrl => match &mut self.filter {
                Some(filter) => {
                    filter.extend(letter.to_lowercase());
                    self.narrow();
                }
                None if matches!(self.page, Page::Control(..)) => return self.page.typed(letter),
                None => self.seek(letter),
            },
            _ => {}
        }
        None
    }

    /// Remarks are passed over.
    pub fn step(&mut self, rows: isize) {
        let last = self.shown.len().saturating_sub(1);
        let aim = self.selected.saturating_add_signed(rows).min(last);
        let (mut above, mut below) = ((0..=aim).rev(), aim..=last);
        let can_choose = |&row: &usize| self.item(row).is_some_and(|item| item.action.is_some());
        let (above, below) = (above.find(can_choose), below.find(can_choose));
        let found = if rows < 0 {
            above.or(below)
        } else {
            below.or(above)
        };
        self.select(found.unwrap_or(0));
    }

    /// `row` counts from the first in view. Returns what a click there would choose.
    pub fn hover(&mut self, row: usize) -> Option<Action> {
        let action = self.item(self.top + row)?.action.clone()?;
        self.selected = self.top + row;
        Some(action)
    }

    /// The file that is highlighted.
    pub fn file(&self) -> Option<&Path> {
        self.selection()?.file()
    }

    pub fn panel(&self, preview: &Preview) -> Panel {
        let rows = (self.top..self.top + self.room()).map_while(|row| self.item(row));
        let footer = match self.filter.as_deref() {
            None | Some("") => self.footer.into(),
            Some(filter) if self.shown.is_empty() => {
                format!("Filter: {filter}_    Nothing has that in its name")
            }
            Some(filter) => format!(
                "Filter: {filter}_    {} of {}",
                self.shown.len(),
                self.items.len()
            ),
        };
        let row = |item: &Item| Row {
            label: item.label.clone(),
            note: item.note.clone(),
            is_remark: item.action.is_none(),
        };
        Panel {
            title: self.title.clone(),
            footer,
            rows: rows.map(row).collect(),
            room: self.room(),
            top: self.top,
            total: self.shown.len(),
            selected: (self.selection().and_then(|item| item.action.as_ref()))
                .map(|_| self.selected - self.top),
            preview: self.page.has_preview().then(|| preview.clone()),
        }
    }

    /// It does not change with the filter, so that the list stays still under the mouse.
    fn room(&self) -> usize {
        match self.page {
            Page::Help => self.items.len(),
            _ if self.page.has_preview() => self.items.len().clamp(ROWS_BY_PREVIEW, MOST_ROWS),
            _ => self.items.len().clamp(1, MOST_ROWS),
        }
    }

    fn item(&self, row: usize) -> Option<&Item> {
        Some(&self.items[*self.shown.get(row)?])
    }

    fn selection(&self) -> Option<&Item> {
        self.item(self.selected)
    }

    /// Scrolls as little as will show it.
    fn select(&mut self, row: usize) {
        self.selected = row;
        self.top = self.top.clamp((row + 1).saturating_sub(self.room()), row);
    }

    /// Labels that start with the filter come before those that only hold it.
    fn narrow(&mut self) {
        let filter = self.filter.as_deref().unwrap_or_default();
        let is_named = |item: &Item| filter.is_empty() || !item.label.ends_with("...");
        let mut found: Vec<_> = (self.items.iter().enumerate())
            .filter(|(_, item)| is_named(item))
            .filter_map(|(index, item)| Some((item.label.to_lowercase().find(filter)? > 0, index)))
            .collect();
        found.sort_unstable();
        self.shown = found.into_iter().map(|(_, index)| index).collect();
        self.select(0);
    }

    /// Goes to the next item that starts with the letter.
    fn seek(&mut self, letter: char) {
        let (letter, count) = (letter.to_lowercase().to_string(), self.items.len());
        let starts =
            |item: &Item| item.action.is_some() && item.label.to_lowercase().starts_with(&letter);
        let mut after = (1..=count).map(|offset| (self.selected + offset) % count);
        if let Some(row) = after.find(|&row| starts(&self.items[row])) {
            self.select(row);
        }
    }
}
