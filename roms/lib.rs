//! A free ROM for the Sinclair ZX81, and the parts of it that machine code may rely on.

mod addresses;

/// The image, assembled from the Z80 source in this crate.
pub static IMAGE: &[u8; 8192] = include_bytes!("zx81.rom");

/// Whether a program that calls `address` gets what Sinclair's ROM would give it. README.md describes each such routine.
pub fn is_entry_point(address: u16) -> bool {
    addresses::ENTRY_POINTS.binary_search(&address).is_ok()
}

/// Whether programs may read `address`: the key table, the keyword table, the font, and a few bytes that tell ROMs apart.
pub fn is_table(address: u16) -> bool {
    addresses::TABLES
        .iter()
        .any(|table| table.contains(&address))
}

/// The instruction with which BASIC's PEEK reads the address in BC.
pub const PEEK_READ: u16 = addresses::READ_BYTE;

/// The instruction with which BASIC's USR jumps to the address in BC.
pub const USR_JUMP: u16 = addresses::JUMP_TO_CODE;
