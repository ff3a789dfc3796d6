//! Keeps the editor's line in step with text that is typed letter by letter.
//!
//! Each letter can change what the earlier ones mean, so the text is read afresh, and what the
//! editor has that no longer fits is rubbed out. Only keys are pressed, so any ROM will do.

use zx81_basic::{charset, keyword};
use zx81_headless::{Chord, Key, Zx81};

use super::edit_line::EditLine;
use super::layout::shifted;
use super::legends::{Cursor, character_of, keys_for};
use super::spelling::{Ending, Spelt, is_alphanumeric, spell};

/// What has been typed since the cursor was last moved by any other key.
pub struct Draft {
    /// The codes that come before the text.
    before: Vec<u8>,
    text: String,
    ending: Ending,
    /// What the editor has before its cursor, once the keys that are on their way arrive.
    typed: Vec<u8>,
    program: Vec<u8>,
}

impl Draft {
    /// The machine must be ready for a key. INPUT, and the F and G cursors, take keys as they are.
    pub fn begin(zx81: &Zx81) -> Option<Self> {
        let is_plain = matches!(Cursor::of(zx81), Cursor::Keyword | Cursor::Letter);
        let typed = EditLine::of(zx81)
            .filter(|_| is_plain && !zx81.is_in_input())?
            .before;
        // A word that is being mended may yet become a keyword.
        let last_other = typed.iter().rposition(|&code| !is_alphanumeric(code));
        let (before, word) = typed.split_at(last_other.map_or(0, |last| last + 1));
        Some(Self {
            before: before.into(),
            text: charset::decode(word),
            ending: Ending::Open,
            program: zx81
                .image()
                .map_or(Vec::new(), |image| image.program().into()),
            typed,
        })
    }

    /// Takes a character, or a RUBOUT of one, and says whether the key was either.
    pub fn take(&mut self, chord: Chord) -> bool {
        self.ending = Ending::Open;
        match character_of(chord) {
            Some(character) => self.text.push(character),
            None if chord == rubout() && !self.text.is_empty() => self.rub_out(),
            None => return false,
        }
        true
    }

    /// As on the ZX81, a keyword goes all at once.
    fn rub_out(&mut self) {
        let shown = self.spelt().codes;
        let is_keyword = shown
            .last()
            .is_some_and(|&code| keyword::word(code).is_some());
        while self.text.pop().is_some() && is_keyword && self.spelt().codes.len() >= shown.len() {}
    }

    /// A key comes next that is no part of the text.
    pub fn end_with(&mut self, chord: Chord) {
        self.ending = match chord == Key::Newline.into() {
            true => Ending::Enter,
            false => Ending::Key,
        };
    }

    /// Whether the editor has been sent all that it should show.
    pub fn is_sent(&self) -> bool {
        self.spelt().codes == self.typed
    }

    /// The keys that bring the editor one code nearer.
    pub fn next_keys(&mut self) -> Vec<Chord> {
        let wanted = self.spelt().codes;
        if !wanted.starts_with(&self.typed) {
            self.typed.pop();
            return vec![rubout()];
        }
        let next = wanted.get(self.typed.len()).copied();
        self.typed.extend(next);
        next.and_then(keys_for).unwrap_or_default()
    }

    /// Says what is on show, while letters such as `PA` could be either of two things.
    pub fn hint(&self) -> Option<String> {
        let Spelt {
            codes,
            guessed_from,
        } = self.spelt();
        let (letters, guess) = (guessed_from?, charset::spelling(*codes.last()?));
        let otherwise = spell(&[], &letters, Ending::Key, &[]).codes;
        let (verb, rest) = (charset::spelling(*otherwise.first()?), &letters[1..]);
        Some(format!(
            "{letters}: go on to spell {guess}, or it is {verb} {rest}"
        ))
    }

    /// The text, if it is the whole of the line.
    pub fn into_line(self) -> Option<String> {
        self.before.is_empty().then_some(self.text)
    }

    fn spelt(&self) -> Spelt {
        spell(&self.before, &self.text, self.ending, &self.program)
    }
}

fn rubout() -> Chord {
    shifted(Key::N0)
}
