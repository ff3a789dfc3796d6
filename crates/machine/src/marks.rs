//! What the watch table holds for an address: a bit for each kind of [`Access`] that is watched, and one for the zone
//! of memory that the address lies in. So the quiet path tests for watches and for plain memory at once.

use crate::{Access, ROM_SIZE, Ram};

pub(crate) type Marks = u16;

pub(crate) const ROM_END: u16 = ROM_SIZE as u16;
pub(crate) const RAM_START: u16 = 0x4000;
const LONGEST_INSTRUCTION: u16 = 4;

/// Where each zone starts.
const ZONES: [u16; 9] = [
    0,
    ROM_END,
    RAM_START,
    edge(plain_end(Ram::K1)),
    plain_end(Ram::K1),
    edge(plain_end(Ram::K2)),
    plain_end(Ram::K2),
    edge(plain_end(Ram::K16)),
    plain_end(Ram::K16),
];

/// The zones have the top bits, and leave the rest to the kinds of access.
const FIRST_ZONE: Marks = 1 << (Marks::BITS as usize - ZONES.len());

impl Access {
    pub(crate) const fn bit(self) -> Marks {
        match self {
            Access::Execute => access_bit::<0>(),
            Access::Enter => access_bit::<1>(),
            Access::Read => access_bit::<2>(),
            Access::ReadFromRam => access_bit::<3>(),
            Access::Write => access_bit::<4>(),
        }
    }
}

const fn access_bit<const PLACE: u32>() -> Marks {
    const { assert!(1 << PLACE < FIRST_ZONE, "that bit is a zone's") };
    1 << PLACE
}

/// Where the RAM at 4000 ends, or 8000 if that is sooner.
pub(crate) const fn plain_end(ram: Ram) -> u16 {
    match ram {
        Ram::K1 => 0x4400,
        Ram::K2 => 0x4800,
        Ram::K16 | Ram::K32 | Ram::K48 | Ram::K56 => 0x8000,
    }
}

/// An instruction that starts before this cannot run over `end`.
pub(crate) const fn edge(end: u16) -> u16 {
    end - LONGEST_INSTRUCTION
}

/// Each zone's start and mark, in order.
pub(crate) fn zone_marks() -> impl Iterator<Item = (u16, Marks)> {
    (ZONES.into_iter().enumerate()).map(|(zone, start)| (start, FIRST_ZONE << zone))
}

/// The marks of all addresses from `start` up.
pub(crate) fn zones_from(start: u16) -> Marks {
    let zone = ZONES.binary_search(&start);
    !((FIRST_ZONE << zone.expect("a bound is the start of a zone")) - 1)
}

/// The marks of all addresses below `end`.
pub(crate) fn zones_below(end: u16) -> Marks {
    zones_from(0) ^ zones_from(end)
}
