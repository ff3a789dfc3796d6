//! The line that is in the ZX81's editor.

use zx81_basic::charset::{self, NEWLINE, NUMBER_MARK};
use zx81_basic::sysvar::{DF_SZ, E_LINE, X_PTR};
use zx81_headless::{Activity, Zx81};

/// Sinclair's ROM keeps this code in the line, at the cursor. Ours keeps the offset in X_PTR.
const CURSOR: u8 = 0x7F;
/// More than the screen can show.
const LONGEST: usize = 1024;

pub struct EditLine {
    /// The codes on each side of the cursor.
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// The lower screen.
    shown: Vec<u8>,
}

impl EditLine {
    /// `None` unless the editor or INPUT has the keyboard.
    pub fn of(zx81: &Zx81) -> Option<Self> {
        if zx81.activity() != Activity::Editing {
            return None;
        }
        let word = |address| zx81.machine().peek_word(address);
        let memory = (word(E_LINE)..u16::MAX).map(|address| zx81.peek(address));
        let mut before: Vec<u8> = memory
            .take(LONGEST)
            .take_while(|&code| code != NEWLINE)
            .collect();
        let mark = before.iter().position(|&code| code == CURSOR);
        let mut after = before.split_off(mark.unwrap_or(word(X_PTR).into()).min(before.len()));
        after.retain(|&code| code != CURSOR);
        let screen = zx81.screen();
        let rows = screen.codes().iter().rev().take(zx81.peek(DF_SZ).into());
        Some(Self {
            before,
            after,
            shown: rows.flatten().copied().collect(),
        })
    }

    pub fn codes(&self) -> Vec<u8> {
        [&self.before[..], &self.after].concat()
    }

    /// Whether this letter is on show in inverse, and not because it was typed so. The screen is all that ROMs agree on.
    pub fn shows_marker(&self, letter: char) -> bool {
        let inverse = charset::code(letter).map(|code| code | charset::INVERSE);
        let count = |codes: &[u8]| codes.iter().filter(|&&code| Some(code) == inverse).count();
        count(&self.shown) > count(&self.codes())
    }
}

/// A stored line as it would be typed.
pub fn without_hidden_numbers(stored: &[u8]) -> Vec<u8> {
    let mut codes = stored.iter().copied();
    let mut typed = Vec::new();
    while let Some(code) = codes.next() {
        match code {
            NUMBER_MARK => drop(codes.nth(4)),
            _ => typed.push(code),
        }
    }
    typed
}
