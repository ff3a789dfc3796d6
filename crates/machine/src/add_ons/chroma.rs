//! Chroma 81: an ink and a paper colour for every character.

use crate::memory::Memory;
use crate::patterns::glyph_row;
use crate::picture::WHITE;

pub(crate) const PORT: u16 = 0x7FEF;
/// What the port reads: bit 5 low says that the interface is there.
pub(crate) const PRESENT: u8 = !0x20;
const COLOUR_RAM: u16 = 0xC000;

/// The last byte written to the port.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Chroma(pub u8);

impl Chroma {
    pub fn is_on(self) -> bool {
        self.0 & 0x20 != 0
    }

    pub fn border(self) -> u8 {
        if self.is_on() { self.0 & 0x0F } else { WHITE }
    }

    /// Paper and ink, in the high and low nibbles, for the character `code` fetched from `address`.
    pub fn colours(self, memory: &Memory, address: u16, code: u8, line: u8) -> u8 {
        let by_position = self.0 & 0x10 != 0;
        let offset = if by_position {
            address
        } else {
            glyph_row(code, line)
        };
        memory.read(COLOUR_RAM | offset)
    }
}
