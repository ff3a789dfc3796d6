//! The ROM's font as finished pixels, since nearly every character comes from it.

use std::sync::Arc;

use crate::ROM_SIZE;
use crate::picture::{Cell, cell};

pub(crate) const ROM_FONT: u16 = 0x1E00;

/// A pattern as the ULA shifts it out: bit 7 of the character's code inverts it.
#[inline(always)]
pub(crate) fn shifted_out(pattern: u8, code: u8) -> Cell {
    cell(pattern ^ (code as i8 >> 7) as u8)
}

/// Each line of each code. Clones of a machine share it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct RomFont(Arc<[[Cell; 256]; 8]>);

impl RomFont {
    pub fn new(rom: &[u8; ROM_SIZE]) -> RomFont {
        let patterns = &rom[ROM_FONT.into()..];
        RomFont(Arc::new(std::array::from_fn(|line| {
            std::array::from_fn(|code| shifted_out(patterns[code % 64 * 8 + line], code as u8))
        })))
    }

    #[inline(always)]
    pub fn line(&self, line: u8) -> &[Cell; 256] {
        &self.0[usize::from(line % 8)]
    }
}
