//! Joins minifb's two streams, of keys and of characters, into presses that have both.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key, Window};
use zx81_player::ui::Event;
use zx81_player::{HostKey, Press};

#[derive(Clone, Copy)]
enum Raw {
    Down(Key),
    Up(Key),
    Text(char),
}

struct Listener(Sender<Raw>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(text) = char::from_u32(code).filter(|text| !text.is_control()) {
            self.0.send(Raw::Text(text)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let raw = if down { Raw::Down(key) } else { Raw::Up(key) };
        self.0.send(raw).ok();
    }
}

pub struct Keys {
    raw: Receiver<Raw>,
    /// Wayland sends a character before its key; the other hosts send it after.
    text_first: bool,
    down: HashSet<Key>,
}

impl Keys {
    pub fn attach(window: &mut Window, text_first: bool) -> Self {
        let (sender, raw) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self {
            raw,
            text_first,
            down: HashSet::new(),
        }
    }

    pub fn forget(&mut self) {
        self.down.clear();
    }

    pub fn events(&mut self) -> Vec<Event> {
        let raw: Vec<Raw> = self.raw.try_iter().collect();
        let mut rest = raw.as_slice();
        let mut events = Vec::new();
        loop {
            let (event, used) = match (self.text_first, rest) {
                (false, &[Raw::Down(key), Raw::Text(text), ..])
                | (true, &[Raw::Text(text), Raw::Down(key), ..])
                    if makes_text(key) =>
                {
                    (self.press(Some(key), Some(text)), 2)
                }
                (_, &[Raw::Down(key), ..]) => (self.press(Some(key), None), 1),
                (_, &[Raw::Text(text), ..]) => (self.press(None, Some(text)), 1),
                (_, &[Raw::Up(key), ..]) => {
                    self.down.remove(&key);
                    (Event::Release(name(key)), 1)
                }
                (_, []) => return events,
            };
            events.push(event);
            rest = &rest[used..];
        }
    }

    fn press(&mut self, key: Option<Key>, text: Option<char>) -> Event {
        let repeat = key.is_some_and(|key| !self.down.insert(key));
        let held = |key| self.down.contains(&key);
        // Windows reports AltGr, which types symbols, as Ctrl with the right Alt.
        let alt_gr = held(Key::RightAlt);
        Event::Press(Press {
            key: key.map(name),
            place: None,
            text,
            repeat,
            shift: held(Key::LeftShift) || held(Key::RightShift),
            ctrl: (held(Key::LeftCtrl) || held(Key::RightCtrl)) && !alt_gr,
            alt: held(Key::LeftAlt),
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use Key::*;

    fn presses(text_first: bool, raw: &[Raw]) -> Vec<(Option<HostKey>, Option<char>, bool)> {
        let (sender, receiver) = channel();
        raw.iter().for_each(|&raw| sender.send(raw).unwrap());
        let mut keys = Keys {
            raw: receiver,
            text_first,
            down: HashSet::new(),
        };
        (keys.events().into_iter())
            .filter_map(|event| match event {
                Event::Press(press) => Some((press.key, press.text, press.repeat)),
                _ => None,
            })
            .collect()
    }

    #[test]
    fn a_character_joins_its_key_in_either_order() {
        let expected = [
            (Some(HostKey::Char('a')), Some('a'), false),
            (Some(HostKey::Char('b')), Some('b'), false),
        ];
        let (a, b) = (Raw::Text('a'), Raw::Text('b'));
        assert_eq!(
            presses(false, &[Raw::Down(A), a, Raw::Down(B), b]),
            expected
        );
        assert_eq!(presses(true, &[a, Raw::Down(A), b, Raw::Down(B)]), expected);
    }

    #[test]
    fn a_character_from_an_unnamed_key_does_not_join_shift() {
        assert_eq!(
            presses(false, &[Raw::Down(LeftShift), Raw::Text('£')]),
            [
                (Some(HostKey::LeftShift), None, false),
                (None, Some('£'), false)
            ]
        );
    }

    #[test]
    fn a_key_that_is_already_down_is_a_repeat() {
        let down = Raw::Down(Left);
        let repeats: Vec<_> = (presses(false, &[down, down, Raw::Up(Left), down]).iter())
            .map(|press| press.2)
            .collect();
        assert_eq!(repeats, [false, true, false]);
    }
}
