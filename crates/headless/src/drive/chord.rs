//! Keys held together.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use zx81_machine::Key;

use crate::Error;

/// Each symbol that takes SHIFT, with the name of its key.
const SHIFTED: [(char, &str); 16] = [
    ('"', "P"),
    ('£', "SPACE"),
    ('$', "U"),
    (':', "Z"),
    ('?', "C"),
    ('(', "I"),
    (')', "O"),
    ('>', "M"),
    ('<', "N"),
    ('=', "L"),
    ('+', "K"),
    ('-', "J"),
    ('*', "B"),
    ('/', "V"),
    (';', "X"),
    (',', "."),
];

/// One key, or several held together. It parses from names such as `Q`, `NEWLINE` and `SHIFT+P`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chord(u64);

impl Chord {
    /// The keys that type `character` at the L cursor. `'\n'` is NEWLINE.
    pub fn for_char(character: char) -> Option<Self> {
        match SHIFTED.iter().find(|(symbol, _)| *symbol == character) {
            Some((_, name)) => Key::from_name(name).map(|key| Self::from(key).with(Key::Shift)),
            None if character == '\n' => Some(Key::Newline.into()),
            None if character == ' ' => Some(Key::Space.into()),
            None => Key::from_name(character.encode_utf8(&mut [0; 4])).map(Self::from),
        }
    }

    /// This chord and one more key.
    #[must_use]
    pub fn with(self, key: Key) -> Self {
        Self(self.0 | Self::from(key).0)
    }

    /// The keys, in matrix order.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        let keys = Key::ALL.into_iter();
        keys.filter(move |&key| self.0 & Self::from(key).0 != 0)
    }

    /// A bit for each key, in matrix order.
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[doc(hidden)]
    pub fn for_text(text: &str) -> Result<Vec<Self>, Error> {
        let chord = |character| Self::for_char(character).ok_or(Error::NoKeyFor(character));
        text.chars().map(chord).collect()
    }
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self(1 << key as u8)
    }
}

impl FromStr for Chord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split('+').try_fold(Self::default(), |chord, name| {
            let key = Key::from_name(name).ok_or_else(|| Error::UnknownKey(text.to_owned()))?;
            Ok(chord.with(key))
        })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.keys().map(|key| key.to_string()).collect();
        f.write_str(&names.join("+"))
    }
}
