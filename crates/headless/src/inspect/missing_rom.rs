//! Notices when a program depends on bytes of Sinclair's ROM that the free ROM does not have.

use std::fmt;

use zx81_machine::{Machine, Stop};
use zx81_rom::{PEEK_READ, USR_JUMP};

use crate::inspect::monitor::is_rom;
use crate::rom::Build;

/// What a program wants from the original ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Borrowing {
    /// It calls or jumps to this address.
    Calls(u16),
    /// It reads this address.
    Reads(u16),
    /// It draws pseudo hi-res, whose pixels are the ROM's code.
    PseudoHiRes,
}

impl fmt::Display for Borrowing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Calls(address) => write!(f, "calls the ROM at {address:04X}"),
            Self::Reads(address) => write!(f, "reads the ROM at {address:04X}"),
            Self::PseudoHiRes => write!(f, "draws pseudo hi-res from the ROM's bytes"),
        }
    }
}

/// What this stop shows that the program wants, if anything.
pub(crate) fn borrowing(build: Build, stop: Stop, machine: &Machine) -> Option<Borrowing> {
    match stop {
        Stop::Execute { address, from }
            if is_missing_code(build, address) && !is_rom(from) && !is_return(from, machine) =>
        {
            Some(Borrowing::Calls(address))
        }
        Stop::Read { address, pc, .. } if is_missing_data(build, address) && !is_rom(pc) => {
            Some(Borrowing::Reads(address))
        }
        Stop::Execute {
            address: address @ (USR_JUMP | PEEK_READ),
            ..
        } => {
            let target = machine.registers().bc;
            match address {
                USR_JUMP => is_missing_code(build, target).then_some(Borrowing::Calls(target)),
                _ => is_missing_data(build, target).then_some(Borrowing::Reads(target)),
            }
        }
        Stop::Frame if machine.drew_pseudo_hi_res() => Some(Borrowing::PseudoHiRes),
        _ => None,
    }
}

pub(crate) fn is_missing_code(build: Build, address: u16) -> bool {
    is_rom(address) && !build.is_entry_point(address) && address != crate::drive::call::RETURN_TO
}

/// Entry points are left out because the ROM leaves them in HL, where stray reads find them.
pub(crate) fn is_missing_data(build: Build, address: u16) -> bool {
    is_missing_code(build, address) && !build.is_table(address)
}

/// RET, RET cc, RETI or RETN: the ROM gave that address itself.
fn is_return(address: u16, machine: &Machine) -> bool {
    match machine.peek_word(address).to_le_bytes() {
        [0xED, second] => second & 0xC7 == 0x45,
        [first, _] => first == 0xC9 || first & 0xC7 == 0xC0,
    }
}
