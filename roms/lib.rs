//! A free ROM for the Sinclair ZX81, and the parts of it that machine code may rely on.

/// The image, assembled from the Z80 source in this crate.
pub static IMAGE: &[u8; 8192] = include_bytes!("zx81.rom");

/// Routines that are where Sinclair's ROM has them, and behave alike. README.md describes each.
const ENTRY_POINTS: &[u16] = &[
    0x0000, 0x0008, 0x0010, 0x0018, 0x0020, 0x0038, 0x0066, 0x0207, 0x0220, 0x0281, 0x028F, 0x0292,
    0x029B, 0x029E, 0x02A4, 0x02B5, 0x02BB, 0x02E7, 0x02FC, 0x0347, 0x03CB, 0x0676, 0x07BD, 0x08F5,
    0x0975, 0x09D8, 0x09F2, 0x0A2A, 0x0B6B, 0x0BB2, 0x0BF5, 0x0C0E, 0x0D92, 0x0EA7, 0x0F23, 0x0F2B,
    0x0F46, 0x0F55, 0x13F8, 0x151D, 0x1520, 0x158A, 0x15CD, 0x15DB, 0x1BD5,
];

/// Whether a program that calls `address` gets what Sinclair's ROM would give it.
pub fn is_entry_point(address: u16) -> bool {
    ENTRY_POINTS.contains(&address)
}

/// Whether `address` is in the key table, the keyword table or the font, which programs may read.
pub fn is_table(address: u16) -> bool {
    matches!(address, 0x007E..=0x00CB | 0x0111..=0x01FB | 0x1E00..=0x1FFF)
}

/// The instruction with which BASIC's PEEK reads the address in BC.
pub const PEEK_READ: u16 = 0x1DF5;

/// The instruction with which BASIC's USR jumps to the address in BC.
pub const USR_JUMP: u16 = 0x1DFB;
