//! Finds where on the keyboard each press was.
//!
//! minifb names a key by what the layout puts on it. A key with a sign that a US keyboard lacks, such
//! as the digits on a French one or any Cyrillic letter, gets no name and no release.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, Keycode};
use xkeysym::Keysym;
use zx81_player::ui::Event;
use zx81_player::{HostKey, Press};

/// A key that is seen down this many times is being held, and a further press of it is auto-repeat.
const LOOKS_BEFORE_REPEAT: u32 = 15;

/// The first keycode of each row, and the keys of a US keyboard from there.
const ROWS: [(Keycode, &str); 4] = [
    (10, "1234567890"),
    (24, "qwertyuiop"),
    (38, "asdfghjkl;"),
    (52, "zxcvbnm,./"),
];

#[derive(Default)]
pub struct Keyboard {
    /// The keys whose release minifb will not report.
    unnamed: Vec<Held>,
}

struct Held {
    code: Keycode,
    key: HostKey,
    looks: u32,
}

impl Keyboard {
    pub fn complete(&mut self, x11: &impl Connection, keys: Vec<Event>) -> Vec<Event> {
        let mut events = Vec::new();
        for mut event in keys {
            if let Event::Press(press) = &mut event
                && let Some((code, place)) = locate(x11, press)
            {
                press.place = Some(place);
                if press.key.is_none() {
                    events.extend(self.hold(press, code, place));
                }
            }
            events.push(event);
        }
        events.extend(self.releases(x11));
        events
    }

    /// Names a key after the Latin letter that it typed, or else its place.
    /// Gives the release of an earlier press, if that was too brief to be seen.
    fn hold(&mut self, press: &mut Press, code: Keycode, place: HostKey) -> Option<Event> {
        let letter = press.text.filter(char::is_ascii_alphabetic);
        let key = letter.map_or(place, |letter| HostKey::Char(letter.to_ascii_lowercase()));
        press.key = Some(key);
        let Some(held) = self.unnamed.iter_mut().find(|held| held.code == code) else {
            self.unnamed.push(Held {
                code,
                key,
                looks: 0,
            });
            return None;
        };
        press.repeat = held.looks >= LOOKS_BEFORE_REPEAT;
        (!press.repeat).then(|| {
            held.looks = 0;
            Event::Release(std::mem::replace(&mut held.key, key))
        })
    }

    fn releases(&mut self, x11: &impl Connection) -> Vec<Event> {
        if self.unnamed.is_empty() {
            return Vec::new();
        }
        let reply = x11.query_keymap().ok().and_then(|asked| asked.reply().ok());
        let down = reply.map(|reply| reply.keys).unwrap_or_default();
        let is_up = |held: &mut Held| {
            held.looks += 1;
            down[usize::from(held.code / 8)] >> (held.code % 8) & 1 == 0
        };
        let released = self.unnamed.extract_if(.., is_up);
        released.map(|held| Event::Release(held.key)).collect()
    }
}

/// The keycode, and what a US keyboard has there. The layout is read each time, since it may change.
fn locate(x11: &impl Connection, press: &Press) -> Option<(Keycode, HostKey)> {
    if matches!(press.key, Some(HostKey::Other(_))) {
        return None;
    }
    let name = press.key.and_then(HostKey::character);
    let symbol = name.or(press.text)?;
    let (first, last) = (x11.setup().min_keycode, x11.setup().max_keycode);
    let layout = x11.get_keyboard_mapping(first, last - first + 1).ok()?;
    let layout = layout.reply().ok()?;
    let levels = usize::from(layout.keysyms_per_keycode);
    let gives_symbol = |&index: &usize| {
        let keysym = Keysym::new(layout.keysyms[index]);
        keysym.key_char() == Some(symbol) && !keysym.is_keypad_key()
    };
    let matches = (0..layout.keysyms.len()).filter(gives_symbol);
    let code = first + (matches.min_by_key(|index| index % levels)? / levels) as u8;
    let place = ROWS
        .iter()
        .find_map(|(start, keys)| keys.chars().nth(usize::from(code.checked_sub(*start)?)))?;
    Some((code, HostKey::Char(place)))
}
