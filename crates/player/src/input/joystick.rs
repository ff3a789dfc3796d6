//! The arrow keys and Tab as a joystick.

use std::str::FromStr;

use zx81_headless::Chord;

use crate::HostKey;

const CONTROLS: [HostKey; 5] = [
    HostKey::Left,
    HostKey::Down,
    HostKey::Up,
    HostKey::Right,
    HostKey::Tab,
];

/// The ZX81 keys for left, down, up, right and fire.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joystick([Option<Chord>; 5]);

impl Joystick {
    pub(super) fn chord(&self, key: HostKey) -> Option<Chord> {
        self.0[control(key)?]
    }
}

fn control(key: HostKey) -> Option<usize> {
    CONTROLS.iter().position(|&control| control == key)
}

/// The same controls on the Kempston interface.
#[derive(Default)]
pub struct Kempston([bool; 5]);

impl Kempston {
    /// Returns whether the key is one of the controls.
    pub fn set(&mut self, key: HostKey, down: bool) -> bool {
        control(key).map(|control| self.0[control] = down).is_some()
    }

    pub fn switches(&self) -> zx81_headless::Joystick {
        let [left, down, up, right, fire] = self.0;
        zx81_headless::Joystick {
            right,
            left,
            down,
            up,
            fire,
        }
    }
}

impl FromStr for Joystick {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = if text == "cursor" { "5,6,7,8,0" } else { text };
        let chords = (text.split(',').map(str::trim))
            .map(|name| (!name.is_empty()).then(|| name.parse()).transpose())
            .collect::<Result<Vec<Option<Chord>>, _>>()
            .map_err(|error| error.to_string())?;
        chords.try_into().map(Self).map_err(|_| {
            "give five keys, for left, down, up, right and fire, as in O,A,Q,P,M".to_owned()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_may_be_left_out() {
        let joystick: Joystick = "q,,, P,SHIFT+0".parse().unwrap();
        let chords = CONTROLS.map(|key| joystick.chord(key).map(|chord| chord.to_string()));
        assert_eq!(
            chords.map(Option::unwrap_or_default),
            ["Q", "", "", "P", "SHIFT+0"]
        );
    }

    #[test]
    fn a_wrong_count_or_name_is_refused() {
        assert!("Q,P".parse::<Joystick>().unwrap_err().contains("five keys"));
        assert!(
            "Q,A,B,C,FIRE"
                .parse::<Joystick>()
                .unwrap_err()
                .contains("FIRE")
        );
    }

    #[test]
    fn every_shipped_game_is_mapped() {
        for game in zx81_tapes::GAMES {
            assert_ne!(
                game.joystick.parse::<Joystick>().unwrap(),
                Joystick::default()
            );
        }
    }
}
