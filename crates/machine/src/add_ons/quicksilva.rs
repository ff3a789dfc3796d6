//! The Quicksilva sound board, which listens to the last two bytes of a 16K RAM.

use super::ay::Ay;

pub(crate) const DATA: u16 = 0x7FFE;
pub(crate) const SELECT: u16 = 0x7FFF;

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Quicksilva {
    pub chip: Ay,
    pub selected_at: u64,
}

impl Quicksilva {
    pub fn write(&mut self, time: u64, address: u16, value: u8) {
        if address == SELECT {
            (self.chip.selected, self.selected_at) = (value, time);
        } else {
            self.chip.write(value);
        }
    }
}
