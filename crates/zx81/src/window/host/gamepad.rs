//! Gamepads, which stand in for the arrow keys and Tab.

use gilrs::{Axis, Button, Gilrs};
use zx81_player::HostKey;
use zx81_player::ui::Event;

/// How far a stick must lean to count.
const LEAN: f32 = 0.5;

/// Each key with its button, and with the way to lean the stick.
const DIRECTIONS: [(HostKey, Button, Axis, f32); 4] = [
    (HostKey::Left, Button::DPadLeft, Axis::LeftStickX, -1.0),
    (HostKey::Right, Button::DPadRight, Axis::LeftStickX, 1.0),
    (HostKey::Down, Button::DPadDown, Axis::LeftStickY, -1.0),
    (HostKey::Up, Button::DPadUp, Axis::LeftStickY, 1.0),
];

pub struct Gamepads {
    gilrs: Gilrs,
    down: Vec<HostKey>,
}

impl Gamepads {
    pub fn open() -> Option<Self> {
        Some(Self {
            gilrs: Gilrs::new().ok()?,
            down: Vec::new(),
        })
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(change) = self.gilrs.next_event() {
            let pad = self.gilrs.gamepad(change.id);
            let down: Vec<HostKey> = (DIRECTIONS.into_iter())
                .filter(|&(_, button, axis, sign)| {
                    pad.is_pressed(button) || pad.value(axis) * sign > LEAN
                })
                .map(|(key, ..)| key)
                .chain(pad.is_pressed(Button::South).then_some(HostKey::Tab))
                .collect();
            let released = self.down.iter().filter(|key| !down.contains(key));
            events.extend(released.map(|&key| Event::Release(key)));
            let pressed = down.iter().filter(|key| !self.down.contains(key));
            events.extend(pressed.map(|&key| Event::Press(key.into())));
            self.down = down;
        }
        events
    }
}
