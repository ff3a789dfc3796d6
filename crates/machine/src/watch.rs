//! Reasons to stop a run early.

use std::fmt;
use std::ops::RangeInclusive;

use crate::marks::{Marks, zone_marks};
use crate::memory::is_in_rom;

/// A way in which the CPU can touch an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// An instruction is about to start there.
    Execute,
    /// The same, but only where control passes into the ROM (0000-1FFF) from outside it.
    Enter,
    /// A read of data: not of an instruction's own bytes, nor by the ULA.
    Read,
    /// The same, but only by an instruction that is not in the ROM.
    ReadFromRam,
    /// A write, even to ROM.
    Write,
}

/// What a run stops for. Addresses are the CPU's own, so a mirror is another address.
///
/// A run takes no longer with many watches than with none, until one is hit.
#[derive(Clone)]
pub struct Watches(pub(crate) Box<WatchTable>);

#[derive(Clone)]
pub(crate) struct WatchTable {
    marks: [Marks; 0x10000],
    /// False while no instruction can be watched where the ULA takes characters.
    pub in_display_file: bool,
    pub keyboard: bool,
    pub frames: bool,
    pub exact_keys: bool,
    pub strays: bool,
}

impl Default for Watches {
    fn default() -> Self {
        let mut table = Box::new(WatchTable {
            marks: [0; _],
            in_display_file: false,
            keyboard: false,
            frames: false,
            exact_keys: false,
            strays: false,
        });
        for (start, mark) in zone_marks() {
            table.marks[start.into()..].fill(mark);
        }
        Watches(table)
    }
}

impl Watches {
    /// Stops at this kind of access to any of these addresses.
    pub fn add(&mut self, access: Access, addresses: RangeInclusive<u16>) {
        self.0.in_display_file |= access == Access::Execute && *addresses.end() >= 0x8000;
        addresses.for_each(|address| self.0.marks[usize::from(address)] |= access.bit());
    }

    /// Undoes [`Watches::add`].
    pub fn remove(&mut self, access: Access, addresses: RangeInclusive<u16>) {
        addresses.for_each(|address| self.0.marks[usize::from(address)] &= !access.bit());
    }

    /// Whether to stop after each read of the keyboard port.
    pub fn keyboard(&mut self, on: bool) {
        self.0.keyboard = on;
    }

    /// Whether to stop when the TV has finished a picture. The stop comes within two lines' time.
    pub fn frames(&mut self, on: bool) {
        self.0.frames = on;
    }

    /// Whether to give [`Stop::Execute`] when the program comes to C000-FFFF while the NMI generator is on. Only the
    /// display has business there then. A watch on those addresses would slow down every picture.
    #[doc(hidden)]
    pub fn strays(&mut self, on: bool) {
        self.0.strays = on;
    }

    /// Whether a run leaves out a last instruction that would read the keyboard at or after its end time.
    ///
    /// The run then ends a little early, and a key change can still be scheduled for exactly that time.
    pub fn exact_keys(&mut self, on: bool) {
        self.0.exact_keys = on;
    }
}

impl WatchTable {
    #[inline(always)]
    pub fn marks(&self, address: u16) -> Marks {
        self.marks[usize::from(address)]
    }

    #[inline(always)]
    pub fn has(&self, access: Access, address: u16) -> bool {
        self.marks[usize::from(address)] & access.bit() != 0
    }

    #[inline(always)]
    pub fn has_instruction(&self, address: u16, from: u16) -> bool {
        let enters_rom = is_in_rom(address) && !is_in_rom(from);
        self.has(Access::Execute, address) || enters_rom && self.has(Access::Enter, address)
    }

    #[inline(always)]
    pub fn has_read(&self, address: u16, by: u16) -> bool {
        if self.marks[usize::from(address)] & (Access::Read.bit() | Access::ReadFromRam.bit()) == 0
        {
            return false;
        }
        std::hint::cold_path();
        self.has(Access::Read, address) || !is_in_rom(by)
    }
}

impl fmt::Debug for Watches {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watches").finish_non_exhaustive()
    }
}

/// Why a run stopped. In each, `pc` is the start of the instruction that has just made the access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Stop {
    /// The run reached its end time.
    Time,
    /// The instruction at `address` is next, with no interrupt before it. The last one was at `from`, not counting
    /// those of an NMI that has returned.
    Execute { address: u16, from: u16 },
    /// A read cycle began `at` that T-state.
    Read { address: u16, pc: u16, at: u64 },
    /// A write cycle began `at` that T-state.
    Write {
        address: u16,
        value: u8,
        pc: u16,
        at: u64,
    },
    /// The CPU took the keys `at` that T-state. Bit 0 of `half_rows` is set if A8 selected its half-row, and so on.
    /// `display` is what [`Machine::in_display`](crate::Machine::in_display) then said.
    Keyboard {
        half_rows: u8,
        pc: u16,
        at: u64,
        display: bool,
    },
    /// There is a new picture.
    Frame,
}
