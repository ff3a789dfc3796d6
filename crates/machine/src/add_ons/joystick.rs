//! The joystick, as the Kempston interface and ZXpand report it.

pub(crate) const PORT: u8 = 0x1F;

/// Which of a joystick's switches are closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "each is its switch")]
pub struct Joystick {
    pub right: bool,
    pub left: bool,
    pub down: bool,
    pub up: bool,
    pub fire: bool,
}

impl Joystick {
    /// A closed switch clears its bit.
    pub(crate) fn as_zxpand(self) -> u8 {
        let from_bit_7 = [self.up, self.down, self.left, self.right, self.fire];
        !(from_bit_7
            .iter()
            .fold(0, |bits, &closed| bits << 1 | u8::from(closed))
            << 3)
    }

    pub(crate) fn read(self) -> u8 {
        let from_bit_4 = [self.fire, self.up, self.down, self.left, self.right];
        from_bit_4
            .iter()
            .fold(0, |bits, &closed| bits << 1 | u8::from(closed))
    }
}
