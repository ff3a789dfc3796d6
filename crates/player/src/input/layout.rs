//! Which ZX81 keys a host key stands for.

use zx81_headless::{Chord, Key};

use super::Intent;
use crate::{HostKey, Press};

/// How the host's keys become the ZX81's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    /// A key gives the character that is on it, and keywords can be spelt; Alt is the ZX81's SHIFT.
    #[default]
    Symbol,
    /// The host's keys are the ZX81's, Shift included.
    Position,
}

impl Layout {
    /// Whether this host key is the ZX81's SHIFT.
    pub(super) fn is_shift(self, key: HostKey) -> bool {
        match self {
            Self::Symbol => key == HostKey::LeftAlt,
            Self::Position => matches!(key, HostKey::LeftShift | HostKey::RightShift),
        }
    }

    pub(super) fn intent(self) -> Intent {
        match self {
            Self::Symbol => Intent::Character,
            Self::Position => Intent::Key,
        }
    }

    pub(super) fn chord(self, press: Press) -> Option<Chord> {
        let host_key = press.place.filter(|_| self == Self::Position).or(press.key);
        let placed = |shift| {
            let key = host_key.and_then(in_place)?;
            Some(if shift { shifted(key) } else { key.into() })
        };
        let symbol = || press.text.and_then(Chord::for_char);
        press.key.and_then(editing).or_else(|| match self {
            Self::Position => placed(press.shift).or_else(symbol),
            Self::Symbol if press.alt => placed(true),
            // A letter of another script falls back to its key; a sign that the ZX81 lacks does not.
            Self::Symbol if press.text.is_none_or(char::is_alphabetic) => {
                symbol().or_else(|| placed(press.shift && press.key == Some(HostKey::Enter)))
            }
            Self::Symbol => symbol(),
        })
    }
}

pub fn shifted(key: Key) -> Chord {
    Chord::from(Key::Shift).with(key)
}

/// The host's editing keys, which the ZX81 has as shifted digits.
pub fn editing(key: HostKey) -> Option<Chord> {
    Some(shifted(match key {
        HostKey::Left => Key::N5,
        HostKey::Down => Key::N6,
        HostKey::Up => Key::N7,
        HostKey::Right => Key::N8,
        HostKey::Backspace | HostKey::Delete => Key::N0,
        _ => return None,
    }))
}

fn in_place(key: HostKey) -> Option<Key> {
    match key {
        HostKey::Enter => Some(Key::Newline),
        HostKey::Space => Some(Key::Space),
        HostKey::Char('.') => Some(Key::Dot),
        _ => Key::from_name(&key.character()?.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chord(layout: Layout, key: HostKey, text: Option<char>, modifier: &str) -> String {
        let press = Press {
            key: Some(key),
            text,
            shift: modifier == "shift",
            alt: modifier == "alt",
            ..Press::default()
        };
        layout
            .chord(press)
            .map_or(String::new(), |chord| chord.to_string())
    }

    #[test]
    fn by_symbol_the_character_decides() {
        let chord = |key, text, modifier| chord(Layout::Symbol, key, text, modifier);
        assert_eq!(chord(HostKey::Char('2'), Some('"'), "shift"), "SHIFT+P");
        assert_eq!(chord(HostKey::Char('2'), Some('@'), "shift"), "");
        assert_eq!(chord(HostKey::Char('a'), Some('A'), "shift"), "A");
        assert_eq!(chord(HostKey::Char('a'), Some('ф'), ""), "A");
        assert_eq!(chord(HostKey::Char('3'), Some('3'), "alt"), "SHIFT+3");
        assert_eq!(chord(HostKey::Enter, None, "shift"), "SHIFT+NEWLINE");
        assert_eq!(chord(HostKey::Backspace, None, ""), "SHIFT+0");
    }

    #[test]
    fn by_position_the_key_decides() {
        let chord = |key, text, modifier| chord(Layout::Position, key, text, modifier);
        assert_eq!(chord(HostKey::Char('2'), Some('"'), "shift"), "SHIFT+2");
        assert_eq!(chord(HostKey::Char('z'), Some('z'), ""), "Z");
        assert_eq!(chord(HostKey::Char('.'), Some('>'), "shift"), "SHIFT+.");
        assert_eq!(chord(HostKey::Left, None, ""), "SHIFT+5");
    }
}
