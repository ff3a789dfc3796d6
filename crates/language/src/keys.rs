//! What is written on the ZX81's keys.

use serde::Serialize;
use zx81_basic::charset;
use zx81_machine::Key;

/// The words on and around a key. A word that it lacks is empty.
pub struct Legend {
    /// The key.
    pub key: Key,
    /// What it gives with SHIFT.
    pub shifted: &'static str,
    /// What it gives at the K cursor.
    pub keyword: &'static str,
    /// What it gives at the F cursor.
    pub function: &'static str,
    /// The character code that it gives with SHIFT at the G cursor.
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

/// The keys that give a keyword on a ZX81, in words.
pub fn keys_of(word: &str) -> Option<String> {
    LEGENDS.iter().find_map(|legend| {
        let key = legend.key;
        match word {
            _ if word == legend.keyword => Some(format!("{key}, at the K cursor")),
            _ if word == legend.shifted => Some(format!("SHIFT+{key}")),
            _ if word == legend.function => Some(format!("SHIFT+NEWLINE, then {key}")),
            _ => None,
        }
    })
}

/// One of the ZX81's block graphics.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Graphic {
    /// Its character code.
    pub code: u8,
    /// How a listing writes it.
    pub text: char,
    /// The keys that give it at the G cursor.
    pub keys: String,
}

/// The 21 graphics, in the order of their codes.
pub fn palette() -> Vec<Graphic> {
    let graphic = |code| {
        let legend = LEGENDS.iter().find(|legend| legend.graphic == Some(code));
        Graphic {
            code,
            text: charset::glyph(code),
            keys: legend.map_or("SPACE".into(), |legend| format!("SHIFT+{}", legend.key)),
        }
    };
    (1..=10).chain(128..=138).map(graphic).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Document;

    #[test]
    fn the_palettes_text_gives_its_code() {
        for Graphic { code, text, keys } in palette() {
            let document = Document::new(&format!("1 REM {text}"));
            assert_eq!(document.image().unwrap().program()[5], code);
            assert_eq!(keys == "SPACE", text == '█');
        }
    }
}
