//! The 40 keys, in 8 half-rows of 5.

use std::collections::VecDeque;
use std::fmt;

macro_rules! keys {
    ($($key:ident $name:literal)*) => {
        /// A key, in matrix order: from bit 0 of the half-row on A8 to bit 4 of that on A15.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Key {
            $(#[doc = $name] $key,)*
        }

        impl Key {
            /// Every key, in matrix order.
            pub const ALL: [Key; 40] = [$(Key::$key,)*];

            /// What is printed on it: `A`, `1`, `.`, `SPACE`, `NEWLINE` or `SHIFT`.
            pub const fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

keys! {
    Shift "SHIFT"      Z "Z"    X "X"   C "C"   V "V"
    A "A"              S "S"    D "D"   F "F"   G "G"
    Q "Q"              W "W"    E "E"   R "R"   T "T"
    N1 "1"             N2 "2"   N3 "3"  N4 "4"  N5 "5"
    N0 "0"             N9 "9"   N8 "8"  N7 "7"  N6 "6"
    P "P"              O "O"    I "I"   U "U"   Y "Y"
    Newline "NEWLINE"  L "L"    K "K"   J "J"   H "H"
    Space "SPACE"      Dot "."  M "M"   N "N"   B "B"
}

impl Key {
    /// The key with this [name](Key::name), in any case.
    pub fn from_name(name: &str) -> Option<Key> {
        Key::ALL
            .into_iter()
            .find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Keyboard {
    /// One bit a key.
    pub down: u64,
    /// In order of time.
    pub changes: VecDeque<(u64, Key, bool)>,
}

impl Keyboard {
    pub fn schedule(&mut self, time: u64, key: Key, down: bool) {
        let place = self.changes.partition_point(|change| change.0 <= time);
        self.changes.insert(place, (time, key, down));
    }

    pub fn advance(&mut self, time: u64) {
        while let Some((_, key, down)) = self.changes.pop_front_if(|change| change.0 <= time) {
            self.down = self.down & !(1 << key as u8) | u64::from(down) << key as u8;
        }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.down >> key as u8 & 1 != 0
    }

    /// Bits 0 to 4, each low if a key is down in its column of the half-rows whose bits are set.
    pub fn read(&mut self, time: u64, half_rows: u8) -> u8 {
        self.advance(time);
        let selected = (0..8).filter(|row| half_rows >> row & 1 != 0);
        selected.fold(0x1F, |columns, row| {
            columns & !(self.down >> (row * 5)) as u8
        })
    }
}
