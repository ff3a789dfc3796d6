//! Names for lines. As in zmakebas, a name may hold any character but a space or a colon.

use std::collections::HashMap;

use super::cursor::{Cursor, is_word};

/// How far past its first word a name may run.
const LONGEST_TAIL: usize = 32;

#[derive(Clone, Copy)]
pub struct Label {
    pub number: u16,
    /// Whether the lines from here are spaced as we chose, and not as the listing asked.
    pub has_default_step: bool,
}

/// Case matters only between names that differ in nothing else.
#[derive(Default)]
pub struct Labels {
    exact: HashMap<String, Label>,
    /// The first name that has each lower-case form.
    folded: HashMap<String, String>,
    has_tails: bool,
}

impl Labels {
    /// Returns whether the name is new.
    pub fn define(&mut self, name: &str, label: Label) -> bool {
        self.has_tails |= !name.chars().all(is_word);
        self.folded
            .entry(name.to_lowercase())
            .or_insert(name.into());
        self.exact.insert(name.into(), label).is_none()
    }

    pub fn get(&self, name: &str) -> Option<Label> {
        let any_case = || self.exact.get(self.folded.get(&name.to_lowercase())?);
        self.exact.get(name).or_else(any_case).copied()
    }

    /// Takes `@` and the longest name that is defined, so `@a-1` is a sum unless it is a label.
    pub fn take(&self, cursor: &mut Cursor) -> Option<Label> {
        let mut ahead = *cursor;
        ahead.take_if(|c| c == '@')?;
        let mut name = ahead.word();
        let mut found = None;
        for _ in 0..=LONGEST_TAIL {
            if !ahead.peek().is_some_and(is_word)
                && let Some(label) = self.get(&name)
            {
                (found, *cursor) = (Some(label), ahead);
            }
            match ahead.take_if(|c| self.has_tails && is_part(c)) {
                Some(next) => name.push(next),
                None => break,
            }
        }
        found
    }

    /// Each name with its line's number, in the order of the lines.
    pub fn numbers(&self) -> Vec<(String, u16)> {
        let numbered = |(name, label): (&String, &Label)| (name.clone(), label.number);
        let mut all: Vec<_> = self.exact.iter().map(numbered).collect();
        all.sort_by(|a, b| (a.1, &a.0).cmp(&(b.1, &b.0)));
        all
    }
}

fn is_part(character: char) -> bool {
    character != ':' && !character.is_whitespace()
}

/// Takes `@name:`, and gives the name.
pub fn definition(cursor: &mut Cursor) -> Option<String> {
    cursor.attempt(|cursor| {
        cursor.skip_spaces();
        cursor.take_if(|c| c == '@')?;
        let name = cursor.take_while(is_part);
        cursor.eat_text(":").then_some(name)
    })
}
