//! The Quicksilva sound board, which listens to the last two bytes of a 16K RAM.

use super::ay::{Ay, MIXER, VOLUMES};

pub(crate) const DATA: u16 = 0x7FFE;
pub(crate) const SELECT: u16 = 0x7FFF;

#[derive(Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Quicksilva {
    pub chip: Ay,
    selected_at: u64,
    /// One bit for each register that was written on purpose.
    written: u16,
}

impl Quicksilva {
    pub fn write(&mut self, time: u64, address: u16, value: u8) {
        if address == SELECT {
            (self.chip.selected, self.selected_at) = (value, time);
            return;
        }
        self.chip.write(value);
        // A push writes the same two bytes in the same order, but with no fetch between them.
        let pushed = time - self.selected_at == 3;
        if !pushed && self.chip.selected < 16 {
            self.written |= 1 << self.chip.selected;
        }
    }

    /// Whether the writes look like a tune's, and not like those of a stack or a RAM test.
    pub fn is_played(&self) -> bool {
        self.written >> MIXER & 1 != 0 && self.written >> VOLUMES & 7 != 0
    }
}
