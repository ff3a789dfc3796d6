//! What each of the ZX81's keys gives, and which keys give a code.

use zx81_basic::charset::{self, INVERSE, QUOTE_IMAGE};
use zx81_basic::keyword;
use zx81_headless::{Chord, Key, Zx81};
pub use zx81_language::{LEGENDS, Legend};

use super::edit_line::EditLine;
use super::layout::shifted;

/// The editor's cursor, which decides what a key gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cursor {
    /// K.
    Keyword,
    /// L.
    Letter,
    /// F.
    Function,
    /// G.
    Graphics,
}

impl Cursor {
    /// The one that is on the screen.
    pub fn of(zx81: &Zx81) -> Self {
        let Some(line) = EditLine::of(zx81) else {
            return Self::Letter;
        };
        [
            ('L', Self::Letter),
            ('F', Self::Function),
            ('G', Self::Graphics),
        ]
        .into_iter()
        .find_map(|(letter, cursor)| line.shows_marker(letter).then_some(cursor))
        .unwrap_or(Self::Keyword)
    }
}

/// What a key gives.
#[derive(Debug, PartialEq)]
pub enum Meaning {
    /// A word or a character.
    Plain(&'static str),
    /// A character, white on black.
    Inverse(&'static str),
    /// A block graphic, by its code.
    Graphic(u8),
}

impl Meaning {
    /// What a key gives at a cursor.
    pub fn of(legend: &Legend, cursor: Cursor, shift: bool) -> Self {
        let name = legend.key.name();
        match (cursor, shift, legend.graphic) {
            _ if legend.key == Key::Shift => Self::Plain(name),
            (Cursor::Graphics, true, Some(code)) => Self::Graphic(code),
            (Cursor::Graphics, true, _) if legend.shifted.chars().count() == 1 => {
                Self::Inverse(legend.shifted)
            }
            (Cursor::Function, ..) if !legend.function.is_empty() => Self::Plain(legend.function),
            (_, true, _) => Self::Plain(legend.shifted),
            (Cursor::Graphics, ..) if legend.key != Key::Newline => Self::Inverse(name),
            (Cursor::Keyword, ..) if !legend.keyword.is_empty() => Self::Plain(legend.keyword),
            _ => Self::Plain(name),
        }
    }
}

/// The statement that a letter's key gives at the K cursor.
pub fn keyword_on(letter: char) -> Option<u8> {
    let legend = LEGENDS
        .iter()
        .find(|legend| legend.key.name().chars().eq([letter]))?;
    keyword::code(legend.keyword)
}

/// The character that some keys give at the L cursor.
pub fn character_of(chord: Chord) -> Option<char> {
    (0..64)
        .map(charset::glyph)
        .find(|&glyph| Chord::for_char(glyph) == Some(chord))
}

/// The keys that give a code. A statement needs the K cursor, and a letter the L.
pub fn keys_for(code: u8) -> Option<Vec<Chord>> {
    let in_graphics = |chord| vec![shifted(Key::N9), chord, shifted(Key::N9)];
    let word = (code == QUOTE_IMAGE)
        .then_some("\"\"")
        .or(keyword::word(code));
    let on_legend = LEGENDS.iter().find_map(|legend| match legend.key {
        key if word == Some(legend.keyword) => Some(vec![key.into()]),
        key if word == Some(legend.shifted) => Some(vec![shifted(key)]),
        key if word == Some(legend.function) => Some(vec![shifted(Key::Newline), key.into()]),
        key if legend.graphic == Some(code) => Some(in_graphics(shifted(key))),
        _ => None,
    });
    let plain = || Chord::for_char(charset::glyph(code & !INVERSE));
    on_legend.or_else(|| match code {
        0..64 => plain().map(|chord| vec![chord]),
        128..192 => plain().map(in_graphics),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::boot;
    use zx81_basic::sysvar;
    use zx81_headless::Time;

    fn tap(zx81: &mut Zx81, chord: Chord) {
        zx81.queue(chord);
        zx81.run(Time::millis(600));
    }

    /// Every legend is checked against what the ROM's editor makes of its key.
    #[test]
    fn keys_give_what_their_legends_say() {
        let ready = boot();
        for (cursor, keys) in [
            (Cursor::Keyword, &[][..]),
            (Cursor::Letter, &["P"]),
            (Cursor::Function, &["P", "SHIFT+NEWLINE"]),
            (Cursor::Graphics, &["P", "SHIFT+9", "L"]),
        ] {
            let mut start = ready.clone();
            keys.iter()
                .for_each(|key| tap(&mut start, key.parse().unwrap()));
            assert_eq!(Cursor::of(&start), cursor);
            let place = start.machine().peek_word(sysvar::E_LINE) + [0, 1, 1, 2][cursor as usize];
            for (legend, shift) in LEGENDS
                .iter()
                .flat_map(|legend| [(legend, false), (legend, true)])
            {
                let code = |word| (0..=255).find(|&code| charset::spelling(code) == word);
                let expected = match Meaning::of(legend, cursor, shift) {
                    Meaning::Plain(word) => code(word),
                    Meaning::Inverse(word) => code(word).map(|code| code | 0x80),
                    Meaning::Graphic(code) => Some(code),
                };
                let unmarked = cursor == Cursor::Function && (shift || legend.function.is_empty());
                let Some(expected) = expected.filter(|_| !unmarked) else {
                    continue;
                };
                let mut zx81 = start.clone();
                let chord = Chord::from(legend.key);
                tap(
                    &mut zx81,
                    if shift { chord.with(Key::Shift) } else { chord },
                );
                assert_eq!(
                    zx81.peek(place),
                    expected,
                    "{chord}, {cursor:?}, shift {shift}"
                );
            }
        }
    }
}
