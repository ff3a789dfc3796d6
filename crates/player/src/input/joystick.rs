//! The arrow keys and Tab as a joystick.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use zx81_headless::{Chord, Key};

use crate::HostKey;

const CONTROLS: [HostKey; 5] = [
    HostKey::Left,
    HostKey::Down,
    HostKey::Up,
    HostKey::Right,
    HostKey::Tab,
];

/// The ZX81 keys for left, down, up, right and fire. As text it is `O,A,Q,P,M`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Joystick(pub [Option<Chord>; 5]);

/// The keys with arrows on them, and the usual one to fire.
impl Default for Joystick {
    fn default() -> Self {
        Self([Key::N5, Key::N6, Key::N7, Key::N8, Key::N0].map(|key| Some(key.into())))
    }
}

impl Joystick {
    /// The host's keys, in the same order.
    pub const CONTROLS: [HostKey; 5] = CONTROLS;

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
        if text == "cursor" {
            return Ok(Self::default());
        }
        let chords = (text.split(',').map(str::trim))
            .map(|name| (!name.is_empty()).then(|| name.parse()).transpose())
            .collect::<Result<Vec<Option<Chord>>, _>>()
            .map_err(|error| error.to_string())?;
        chords.try_into().map(Self).map_err(|_| {
            "give five keys, for left, down, up, right and fire, as in O,A,Q,P,M".to_owned()
        })
    }
}

impl fmt::Display for Joystick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.0.map(|chord| chord.map(|chord| chord.to_string()));
        f.write_str(&names.map(Option::unwrap_or_default).join(","))
    }
}

impl From<Joystick> for String {
    fn from(joystick: Joystick) -> Self {
        joystick.to_string()
    }
}

impl TryFrom<String> for Joystick {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_may_be_left_out() {
        let joystick: Joystick = "q,,, P,SHIFT+0".parse().unwrap();
        assert_eq!(joystick.to_string(), "Q,,,P,SHIFT+0");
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
            assert_ne!(game.joystick.parse::<Joystick>().unwrap().0, [None; 5]);
        }
    }
}
