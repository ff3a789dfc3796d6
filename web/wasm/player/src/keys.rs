//! A browser's key events, in the player's terms.

use serde::Deserialize;
use zx81_player::{Finger, HostKey, Press};

/// The fields of a `KeyboardEvent`.
#[derive(Deserialize)]
pub struct KeyEvent {
    /// The key's place.
    code: String,
    /// What the user's layout makes of it.
    key: String,
    shift: bool,
    repeat: bool,
}

/// The keys that are down, by place: `key` may have changed by the time that one comes up.
#[derive(Default)]
pub struct HeldKeys(Vec<(String, HostKey)>);

impl HeldKeys {
    pub fn press(&mut self, event: KeyEvent) -> Press {
        let place = in_place(&event.code);
        let text = event.key.parse::<char>().ok();
        let marked = text.filter(char::is_ascii_alphabetic);
        let marked = marked.map(|letter| HostKey::Char(letter.to_ascii_lowercase()));
        let other = || HostKey::Other(event.code.bytes().fold(0, hash));
        let key = (named(&event.key).or(marked).or(place)).unwrap_or_else(other);
        if !event.repeat {
            self.0.push((event.code, key));
        }
        Press {
            key: Some(key),
            place,
            text,
            repeat: event.repeat,
            shift: event.shift,
            alt: self.0.iter().any(|&(_, key)| key == HostKey::LeftAlt),
            ..Press::default()
        }
    }

    pub fn release(&mut self, code: &str) -> impl Iterator<Item = Finger> {
        let released = self.0.extract_if(.., move |(held, _)| held == code);
        released.map(|(_, key)| Finger::Host(key))
    }
}

fn hash(so_far: u32, byte: u8) -> u32 {
    so_far.wrapping_mul(31).wrapping_add(byte.into())
}

fn named(key: &str) -> Option<HostKey> {
    Some(match key {
        "ArrowLeft" => HostKey::Left,
        "ArrowDown" => HostKey::Down,
        "ArrowUp" => HostKey::Up,
        "ArrowRight" => HostKey::Right,
        " " => HostKey::Space,
        "Enter" => HostKey::Enter,
        "Backspace" => HostKey::Backspace,
        "Delete" => HostKey::Delete,
        // Tab must move the focus, so this key fires in its stead.
        "`" => HostKey::Tab,
        _ => return None,
    })
}

fn in_place(code: &str) -> Option<HostKey> {
    Some(match code {
        "ShiftLeft" => HostKey::LeftShift,
        "ShiftRight" => HostKey::RightShift,
        "AltLeft" => HostKey::LeftAlt,
        "Period" => HostKey::Char('.'),
        _ => {
            let name = (code.strip_prefix("Key")).or_else(|| code.strip_prefix("Digit"))?;
            HostKey::Char(name.to_ascii_lowercase().parse().ok()?)
        }
    })
}
