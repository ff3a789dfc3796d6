//! What is written on the ZX81's keys, and what each gives.

use zx81_basic::{charset, sysvar};
use zx81_headless::{Activity, Key, Zx81};

pub struct Legend {
    pub key: Key,
    pub shifted: &'static str,
    pub keyword: &'static str,
    pub function: &'static str,
    /// The character code that the key gives with SHIFT in graphics mode.
    pub graphic: Option<u8>,
}

const fn legend(key: Key, words: [&'static str; 3], graphic: Option<u8>) -> Legend {
    let [shifted, keyword, function] = words;
    Legend {
        key,
        shifted,
        keyword,
        function,
        graphic,
    }
}

/// The keyboard, row by row from the top left.
pub static LEGENDS: [Legend; 40] = [
    legend(Key::N1, ["EDIT", "", ""], Some(1)),
    legend(Key::N2, ["AND", "", ""], Some(2)),
    legend(Key::N3, ["THEN", "", ""], Some(135)),
    legend(Key::N4, ["TO", "", ""], Some(4)),
    legend(Key::N5, ["LEFT", "", ""], Some(5)),
    legend(Key::N6, ["DOWN", "", ""], Some(131)),
    legend(Key::N7, ["UP", "", ""], Some(3)),
    legend(Key::N8, ["RIGHT", "", ""], Some(133)),
    legend(Key::N9, ["GRAPHICS", "", ""], None),
    legend(Key::N0, ["RUBOUT", "", ""], None),
    legend(Key::Q, ["\"\"", "PLOT", "SIN"], Some(129)),
    legend(Key::W, ["OR", "UNPLOT", "COS"], Some(130)),
    legend(Key::E, ["STEP", "REM", "TAN"], Some(7)),
    legend(Key::R, ["<=", "RUN", "INT"], Some(132)),
    legend(Key::T, ["<>", "RAND", "RND"], Some(6)),
    legend(Key::Y, [">=", "RETURN", "STR$"], Some(134)),
    legend(Key::U, ["$", "IF", "CHR$"], None),
    legend(Key::I, ["(", "INPUT", "CODE"], None),
    legend(Key::O, [")", "POKE", "PEEK"], None),
    legend(Key::P, ["\"", "PRINT", "TAB"], None),
    legend(Key::A, ["STOP", "NEW", "ASN"], Some(8)),
    legend(Key::S, ["LPRINT", "SAVE", "ACS"], Some(10)),
    legend(Key::D, ["SLOW", "DIM", "ATN"], Some(9)),
    legend(Key::F, ["FAST", "FOR", "SGN"], Some(138)),
    legend(Key::G, ["LLIST", "GOTO", "ABS"], Some(137)),
    legend(Key::H, ["**", "GOSUB", "SQR"], Some(136)),
    legend(Key::J, ["-", "LOAD", "VAL"], None),
    legend(Key::K, ["+", "LIST", "LEN"], None),
    legend(Key::L, ["=", "LET", "USR"], None),
    legend(Key::Newline, ["FUNCTION", "", ""], None),
    legend(Key::Shift, ["", "", ""], None),
    legend(Key::Z, [":", "COPY", "LN"], None),
    legend(Key::X, [";", "CLEAR", "EXP"], None),
    legend(Key::C, ["?", "CONT", "AT"], None),
    legend(Key::V, ["/", "CLS", ""], None),
    legend(Key::B, ["*", "SCROLL", "INKEY$"], None),
    legend(Key::N, ["<", "NEXT", "NOT"], None),
    legend(Key::M, [">", "PAUSE", "PI"], None),
    legend(Key::Dot, [",", "", ""], None),
    legend(Key::Space, ["£", "", ""], None),
];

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
    /// Reads the cursor from the screen, since ROMs need not agree on where they keep it.
    pub fn of(zx81: &Zx81) -> Self {
        if zx81.activity() != Activity::Editing {
            return Self::Letter;
        }
        let screen = zx81.screen();
        let rows = screen.codes().iter().rev();
        let shown: Vec<u8> = (rows
            .take(zx81.peek(sysvar::DF_SZ).into())
            .flatten()
            .copied())
        .collect();
        let typed: Vec<u8> = (zx81.machine().peek_word(sysvar::E_LINE)..u16::MAX)
            .map(|address| zx81.peek(address))
            .take(shown.len())
            .take_while(|&code| code != charset::NEWLINE)
            .collect();
        // The cursor is the one inverse letter on show that was not typed.
        let is_cursor = |letter| {
            let inverse = charset::code(letter).map(|code| code | 0x80);
            let count = |codes: &[u8]| codes.iter().filter(|&&code| Some(code) == inverse).count();
            count(&shown) > count(&typed)
        };
        [
            ('L', Self::Letter),
            ('F', Self::Function),
            ('G', Self::Graphics),
        ]
        .into_iter()
        .find_map(|(letter, cursor)| is_cursor(letter).then_some(cursor))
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

impl Legend {
    pub fn meaning(&self, cursor: Cursor, shift: bool) -> Meaning {
        let name = self.key.name();
        match (cursor, shift, self.graphic) {
            _ if self.key == Key::Shift => Meaning::Plain(name),
            (Cursor::Graphics, true, Some(code)) => Meaning::Graphic(code),
            (Cursor::Graphics, true, _) if self.shifted.chars().count() == 1 => {
                Meaning::Inverse(self.shifted)
            }
            (Cursor::Function, ..) if !self.function.is_empty() => Meaning::Plain(self.function),
            (_, true, _) => Meaning::Plain(self.shifted),
            (Cursor::Graphics, ..) if self.key != Key::Newline => Meaning::Inverse(name),
            (Cursor::Keyword, ..) if !self.keyword.is_empty() => Meaning::Plain(self.keyword),
            _ => Meaning::Plain(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::boot;
    use zx81_headless::{Chord, Time};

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
                let expected = match legend.meaning(cursor, shift) {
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
