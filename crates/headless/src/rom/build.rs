//! Which parts of Sinclair's ROM each build of the free one stands in for.
//!
//! A snapshot holds its ROM, so every build that was released can still be met.

use zx81_machine::ROM_SIZE;

const MARK_AT: usize = 0x1DFC;

const FIRST_ENTRY_POINTS: &[u16] = &[
    0x0000, 0x0008, 0x0010, 0x0018, 0x0020, 0x0038, 0x0066, 0x0207, 0x0220, 0x0281, 0x028F, 0x0292,
    0x029B, 0x029E, 0x02A4, 0x02B5, 0x02BB, 0x02E7, 0x02FC, 0x0347, 0x03CB, 0x0676, 0x07BD, 0x08F5,
    0x0975, 0x09D8, 0x09F2, 0x0A2A, 0x0B6B, 0x0BB2, 0x0BF5, 0x0C0E, 0x0D92, 0x0EA7, 0x0F23, 0x0F2B,
    0x0F46, 0x0F55, 0x13F8, 0x151D, 0x1520, 0x158A, 0x15CD, 0x15DB, 0x1BD5,
];

/// A build of the free ROM. All have PEEK's read and USR's jump at the same addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    /// That of the first release.
    First,
    Current,
}

impl Build {
    /// The build whose mark the image bears.
    pub fn of(image: &[u8; ROM_SIZE]) -> Option<Self> {
        match &image[MARK_AT..][..4] {
            b"free" => Some(Self::First),
            b"fre\xFF" => Some(Self::Current),
            _ => None,
        }
    }

    /// Whether Sinclair's ROM has code at `address` that this build does not stand in for.
    pub fn lacks(self, address: u16) -> bool {
        usize::from(address) < ROM_SIZE && !self.is_entry_point(address) && !self.is_table(address)
    }

    fn is_entry_point(self, address: u16) -> bool {
        match self {
            Self::First => FIRST_ENTRY_POINTS.contains(&address),
            Self::Current => zx81_rom::is_entry_point(address),
        }
    }

    fn is_table(self, address: u16) -> bool {
        match self {
            Self::First => matches!(address, 0x007E..=0x00CB | 0x0111..=0x01FB | 0x1E00..=0x1FFF),
            Self::Current => zx81_rom::is_table(address),
        }
    }
}
