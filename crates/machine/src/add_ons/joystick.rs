//! The Kempston joystick interface.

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
    pub(crate) fn read(self) -> u8 {
        let from_bit_4 = [self.fire, self.up, self.down, self.left, self.right];
        from_bit_4
            .iter()
            .fold(0, |bits, &closed| bits << 1 | u8::from(closed))
    }
}
