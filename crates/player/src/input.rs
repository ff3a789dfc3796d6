//! The user's hands on the ZX81's keys: host keyboard, joystick keys and the on-screen keyboard.

mod draft;
mod edit_line;
mod host_keys;
mod joystick;
mod layout;
pub mod legends;
mod paste;
mod refusal;
mod spelling;
mod typist;

use zx81_headless::{Activity, AddOn, Chord, Key, Zx81};

pub use host_keys::{HostKey, Press};
pub use joystick::Joystick;
use joystick::Kempston;
pub use layout::Layout;
use layout::shifted;
use legends::Cursor;
pub use paste::{Paste, listing};
use typist::Typist;
pub use typist::{Finger, Intent};

/// What a drawn keyboard shows.
#[derive(PartialEq)]
pub struct Keyboard {
    /// It decides what the keys give.
    pub cursor: Cursor,
    /// Whether SHIFT is held or latched.
    pub shift: bool,
    /// The keys that are down.
    pub down: Vec<Key>,
}

#[derive(Default)]
pub struct Input {
    pub layout: Layout,
    pub joystick: Joystick,
    pub kempston: Kempston,
    typist: Typist,
    /// What the user is holding, which the editor may have finished with.
    held: Vec<(Finger, Chord)>,
    /// A click on SHIFT applies to the next key clicked.
    shift_latched: bool,
    /// The finger that is on the drawn SHIFT, which shifts every key that the others press.
    on_shift: Option<Finger>,
}

impl Input {
    pub fn press(&mut self, press: Press, zx81: &Zx81) {
        let editing = zx81.activity() == Activity::Editing;
        let is_control = press.key.is_some_and(|key| self.kempston.set(key, true));
        let mut add_ons = zx81.machine().add_ons();
        let on_kempston = is_control
            && !editing
            && add_ons.any(|add_on| matches!(add_on, AddOn::Kempston | AddOn::Zxpand));
        let special = press.key.and_then(|key| self.special(key, editing));
        let Some(chord) = special.or(self.layout.chord(press).filter(|_| !on_kempston)) else {
            return;
        };
        if !press.repeat {
            let intent = if is_control && !editing {
                Intent::Move
            } else {
                self.layout.intent()
            };
            self.hold(chord, intent, press.key.map(Finger::Host));
        } else if editing
            && self.typist.is_idle()
            && !zx81.is_typing()
            && press.key.and_then(layout::editing).is_some()
        {
            // The ZX81 has no auto-repeat, but Backspace and the arrows are tiresome without it.
            self.typist.press(chord, self.layout.intent(), None);
        }
    }

    pub fn click(&mut self, key: Key, finger: Finger) {
        if key == Key::Shift {
            self.on_shift = Some(finger);
            self.shift_latched = !self.shift_latched;
        } else {
            self.hold(
                if self.is_shifted() {
                    shifted(key)
                } else {
                    key.into()
                },
                Intent::Key,
                Some(finger),
            );
            self.shift_latched = false;
        }
    }

    pub fn release(&mut self, finger: Finger) {
        if let Finger::Host(key) = finger {
            self.kempston.set(key, false);
        }
        self.on_shift.take_if(|held| *held == finger);
        self.held.retain(|&(held, _)| held != finger);
        self.typist.release(|held| held == finger);
    }

    pub fn release_all(&mut self) {
        self.kempston = Kempston::default();
        self.on_shift = None;
        self.held.clear();
        self.typist.release(|_| true);
    }

    pub fn paste(&mut self, chords: Vec<Chord>, intent: Intent) {
        self.typist.paste(chords, intent);
    }

    /// Why the editor has refused its line, or what a half-spelt keyword may be.
    pub fn remark(&self, zx81: &Zx81) -> Option<String> {
        self.typist.remark(zx81)
    }

    pub fn is_idle(&self) -> bool {
        self.typist.is_idle()
    }

    pub fn cancel_paste(&mut self) -> bool {
        self.typist.cancel_paste()
    }

    /// Starts afresh on a machine that has been loaded or rewound.
    pub fn attach(&mut self, zx81: &mut Zx81) {
        self.typist = Typist::default();
        self.held.clear();
        zx81.release_all();
    }

    pub fn work(&mut self, zx81: &mut Zx81) {
        zx81.set_joystick(self.kempston.switches());
        self.typist.work(zx81);
    }

    pub fn keyboard(&self, zx81: &Zx81) -> Keyboard {
        let held = |key| {
            self.held
                .iter()
                .any(|(_, chord)| chord.keys().any(|held| held == key))
        };
        Keyboard {
            cursor: Cursor::of(zx81),
            shift: self.is_shifted(),
            down: Key::ALL
                .into_iter()
                .filter(|&key| held(key) || zx81.machine().is_key_down(key))
                .collect(),
        }
    }

    /// SHIFT and the joystick. In the editor the arrows move the cursor, and Tab types no 0.
    fn special(&self, key: HostKey, editing: bool) -> Option<Chord> {
        if self.layout.is_shift(key) {
            Some(Key::Shift.into())
        } else if editing && (key != HostKey::Tab || self.joystick == Joystick::default()) {
            None
        } else {
            self.joystick.chord(key)
        }
    }

    fn hold(&mut self, chord: Chord, intent: Intent, finger: Option<Finger>) {
        self.held.extend(finger.map(|finger| (finger, chord)));
        self.typist.press(chord, intent, finger);
    }

    fn is_shifted(&self) -> bool {
        self.shift_latched
            || self.on_shift.is_some()
            || self
                .held
                .iter()
                .any(|&(_, chord)| chord == Key::Shift.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::running;
    use zx81_headless::Time;

    /// The top row once Left and Tab have been held for a while.
    fn left_and_fire(listing: &str, joystick: Joystick) -> String {
        let mut zx81 = running(listing);
        let mut input = Input {
            joystick,
            ..Input::default()
        };
        zx81.run(Time::seconds(1.0));
        for key in [HostKey::Left, HostKey::Tab] {
            input.press(key.into(), &zx81);
        }
        input.work(&mut zx81);
        zx81.run(Time::seconds(2.0));
        zx81.screen().row(0)
    }

    #[test]
    fn a_drawn_shift_lasts_for_one_key_or_for_as_long_as_it_is_held() {
        let [thumb, index] = [0, 1].map(Finger::Pointer);
        for (is_held, shifts_a_second_key) in [(false, false), (true, true)] {
            let mut input = Input::default();
            input.click(Key::Shift, thumb);
            if !is_held {
                input.release(thumb);
            }
            assert!(input.is_shifted());
            input.click(Key::P, index);
            input.release(index);
            assert_eq!(input.is_shifted(), shifts_a_second_key);
            input.release(thumb);
            assert!(!input.is_shifted());
        }
    }

    #[test]
    fn the_arrows_press_the_keys_that_they_are_mapped_to() {
        let listing = "10 PRINT AT 0,0;INKEY$\n20 GOTO 10";
        assert_eq!(left_and_fire(listing, "O,,,,".parse().unwrap()), "O");
    }

    #[test]
    fn a_program_that_reads_the_kempston_port_gets_the_arrows_there() {
        // IN A,($1F) / LD C,A / LD B,0 / RET
        let listing = "1 REM \\{219}\\{31}\\{79}\\{6}\\{0}\\{201}\n10 PRINT AT 0,0;USR 16514;INKEY$\n20 GOTO 10";
        assert_eq!(left_and_fire(listing, Joystick([None; 5])), "18");
    }
}
