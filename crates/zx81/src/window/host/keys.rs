//! Joins minifb's two streams, of keys and of characters, into presses that have both.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key, Window};
use zx81_player::ui::Event;
use zx81_player::{HostKey, Press};

/// macOS gives these characters to the arrows and the F-keys.
const FUNCTION_KEY_TEXT: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

/// How minifb's keyboard differs from one system to the next.
#[derive(Clone, Copy)]
pub struct Quirks {
    /// Whether it names a key after what a US keyboard has in that place, whatever the layout.
    pub names_by_place: bool,
    /// Whether the key that it calls Super makes shortcuts, as Cmd does.
    pub super_is_ctrl: bool,
    /// What it would not tell. This is asked just before each key, and after each update.
    pub unreported: fn() -> Vec<Raw>,
}

#[derive(Clone, Copy)]
pub enum Raw {
    Down(Key),
    Up(Key),
    /// What the key just before has typed.
    Text(char),
    /// What the key just after is marked with.
    #[cfg_attr(not(any(test, target_os = "macos")), expect(dead_code))]
    Mark(char),
}

struct Listener(Sender<Raw>, Quirks);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(text) = char::from_u32(code) {
            self.0.send(Raw::Text(text)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let raw = if down { Raw::Down(key) } else { Raw::Up(key) };
        for raw in (self.1.unreported)().into_iter().chain([raw]) {
            self.0.send(raw).ok();
        }
    }
}

pub struct Keys {
    raw: Receiver<Raw>,
    quirks: Quirks,
    /// The keys that are down, with the names that their presses had.
    down: HashMap<Key, HostKey>,
}

impl Keys {
    pub fn attach(window: &mut Window, quirks: Quirks) -> Self {
        let (sender, raw) = channel();
        window.set_input_callback(Box::new(Listener(sender, quirks)));
        let down = HashMap::new();
        Self { raw, quirks, down }
    }

    pub fn forget(&mut self) {
        self.down.clear();
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut raw: Vec<Raw> = self.raw.try_iter().collect();
        raw.extend((self.quirks.unreported)());
        let mut rest = raw.as_slice();
        let (mut events, mut mark) = (Vec::new(), None);
        loop {
            let (event, used) = match *rest {
                [Raw::Mark(next), ..] => {
                    mark = Some(next);
                    (None, 1)
                }
                // Windows and macOS tell again and again of a modifier that stays down.
                [Raw::Down(key), ..] if is_modifier(key) && self.is_down(&[key]) => (None, 1),
                [Raw::Down(key), Raw::Text(text), ..] if makes_text(key) => {
                    (Some(self.press(key, Some(text), mark.take())), 2)
                }
                // Their control codes would pass for Ctrl with a letter.
                [Raw::Down(key), Raw::Text(..' '), ..] if makes_control_code(key) => {
                    (Some(self.press(key, None, mark.take())), 2)
                }
                [Raw::Down(key), ..] => (Some(self.press(key, None, mark.take())), 1),
                [Raw::Text(text), ..] => {
                    let press = self.typing(Some(text));
                    (press.text.map(|_| Event::Press(press)), 1)
                }
                [Raw::Up(key), ..] => (self.down.remove(&key).map(Event::Release), 1),
                [] => return events,
            };
            events.extend(event);
            rest = &rest[used..];
        }
    }

    fn press(&mut self, key: Key, text: Option<char>, mark: Option<char>) -> Event {
        let by_place = self.quirks.names_by_place && makes_text(key);
        let held_as = self.down.get(&key).copied();
        // A modifier counts in its own press.
        self.down.insert(key, name(key));
        let press = self.typing(text);
        let marked = held_as.unwrap_or_else(|| match by_place {
            true => marked(key, mark, press),
            false => name(key),
        });
        self.down.insert(key, marked);
        Event::Press(Press {
            key: Some(marked),
            place: by_place.then(|| name(key)),
            repeat: held_as.is_some(),
            ..press
        })
    }

    /// A character with the modifiers that are down.
    fn typing(&self, text: Option<char>) -> Press {
        use Key::*;
        let ctrl = self.is_down(&[LeftCtrl, RightCtrl])
            || self.quirks.super_is_ctrl && self.is_down(&[LeftSuper, RightSuper]);
        let printed = text.filter(|text| !text.is_control() && !FUNCTION_KEY_TEXT.contains(text));
        // Ctrl turns A to Z into the codes 1 to 26.
        let letter = (text.filter(|text| ctrl && ('\x01'..='\x1a').contains(text)))
            .map(|code| char::from(b'a' + code as u8 - 1));
        // Windows reports AltGr, which types symbols, as Ctrl with Alt.
        let alt_gr = ctrl && self.is_down(&[LeftAlt, RightAlt]) && printed.is_some();
        Press {
            text: printed.or(letter),
            shift: self.is_down(&[LeftShift, RightShift]),
            ctrl: ctrl && !alt_gr,
            alt: self.is_down(&[LeftAlt]) && !alt_gr,
            ..Press::default()
        }
    }

    fn is_down(&self, any_of: &[Key]) -> bool {
        any_of.iter().any(|key| self.down.contains_key(key))
    }
}

/// What the user's layout has on a key that minifb named by its place.
fn marked(place: Key, mark: Option<char>, press: Press) -> HostKey {
    let is_letters_place = (Key::A..=Key::Z).contains(&place);
    // Digits keep their places, since a French keyboard has signs there too.
    let is_name = |c: &char| c.is_ascii_alphabetic() || is_letters_place && c.is_ascii_graphic();
    match mark.filter(is_name).or(press.text.filter(is_name)) {
        Some(name) => HostKey::Char(name.to_ascii_lowercase()),
        // Ctrl with a sign types nothing, and must not pass for the letter that a US keyboard has there.
        None if is_letters_place && press.ctrl && mark.or(press.text).is_none() => {
            HostKey::Other(place as u32)
        }
        None => name(place),
    }
}

fn name(key: Key) -> HostKey {
    let after = |first: Key| key as u32 - first as u32;
    // minifb numbers the digits and then the letters from 0.
    if let Some(name) = char::from_digit(key as u32, 36) {
        return HostKey::Char(name);
    }
    match key {
        _ if (Key::F1..=Key::F15).contains(&key) => HostKey::F(1 + after(Key::F1) as u8),
        _ if (Key::Apostrophe..=Key::Slash).contains(&key) => {
            HostKey::Char(br"'`\,=[-.];/"[after(Key::Apostrophe) as usize].into())
        }
        Key::Enter | Key::NumPadEnter => HostKey::Enter,
        Key::Left => HostKey::Left,
        Key::Down => HostKey::Down,
        Key::Up => HostKey::Up,
        Key::Right => HostKey::Right,
        Key::Tab => HostKey::Tab,
        Key::Space => HostKey::Space,
        Key::Escape => HostKey::Escape,
        Key::Backspace => HostKey::Backspace,
        Key::Delete => HostKey::Delete,
        Key::Home => HostKey::Home,
        Key::End => HostKey::End,
        Key::PageUp => HostKey::PageUp,
        Key::PageDown => HostKey::PageDown,
        Key::LeftShift => HostKey::LeftShift,
        Key::RightShift => HostKey::RightShift,
        Key::LeftAlt => HostKey::LeftAlt,
        _ => HostKey::Other(key as u32),
    }
}

fn makes_text(key: Key) -> bool {
    use Key::*;
    key == Space
        || [Key0..=Z, Apostrophe..=Slash, NumPad0..=NumPadPlus]
            .iter()
            .any(|keys| keys.contains(&key))
}

fn makes_control_code(key: Key) -> bool {
    use Key::*;
    matches!(key, Enter | NumPadEnter | Tab | Backspace)
}

fn is_modifier(key: Key) -> bool {
    use Key::*;
    matches!(
        key,
        LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt | LeftSuper | RightSuper
    )
}
