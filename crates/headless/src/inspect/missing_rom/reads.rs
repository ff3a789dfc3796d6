//! Reads of the ROM's code. Most programs that make one want only random numbers or a hiss, and wander through the
//! ROM with a pointer. One that names the address wants that very byte.

use zx81_basic::Number;
use zx81_basic::sysvar::CH_ADD;
use zx81_machine::{Access, Machine, ROM_SIZE, Watches};
use zx81_rom::PEEK_READ;

use super::calls::is_mirror;
use super::{Borrowing, Scope};
use crate::Notice;
use crate::inspect::monitor::is_rom;

/// In a BASIC line, a number's digits are followed by a mark and these many bytes of its value.
const VALUE_LENGTH: u16 = 5;

pub(super) fn watch(scope: Scope, table: &mut Watches) {
    if scope.calls.is_some() {
        table.add(Access::Execute, PEEK_READ..=PEEK_READ);
    }
    if let Some(build) = scope.reads {
        for address in (0..ROM_SIZE as u16).filter(|&address| build.lacks(address)) {
            table.add(Access::ReadFromRam, address..=address);
        }
    }
}

/// The notice for a PEEK of a plain number, if that is what is about to run.
pub(super) fn by_peek(scope: &Scope, running: u16, machine: &Machine) -> Option<(Notice, u16)> {
    let build = scope.calls.filter(|_| running == PEEK_READ)?;
    let address = machine.registers().bc;
    let value_at = machine.peek_word(CH_ADD).wrapping_sub(VALUE_LENGTH);
    let just_read = Number(std::array::from_fn(|offset| {
        machine.peek(value_at.wrapping_add(offset as u16))
    }));
    (build.lacks(address) && just_read.to_f64() == f64::from(address)).then_some((
        Notice::NeedsOriginalRom(Borrowing::Reads(address)),
        PEEK_READ,
    ))
}

/// The notice for the read that the instruction at `pc` has made.
pub(super) fn by_code(
    scope: &mut Scope,
    address: u16,
    pc: u16,
    machine: &Machine,
) -> Option<(Notice, u16)> {
    let build = scope
        .reads
        .filter(|build| !is_rom(pc) && build.lacks(address))?;
    // A display driver's reads only fill time.
    let is_noise = machine.in_display() || is_mirror(pc, machine);
    match named_address(pc, machine) {
        Some(named) if !is_noise && build.lacks(named) => {
            Some((Notice::NeedsOriginalRom(Borrowing::Reads(named)), pc))
        }
        _ => {
            scope.reads = None;
            None
        }
    }
}

/// The nn of `LD A,(nn)`, or of the same load into a pair.
fn named_address(pc: u16, machine: &Machine) -> Option<u16> {
    let opcode_length = match machine.peek_word(pc).to_le_bytes() {
        [0x3A | 0x2A, _] => 1,
        [0xDD | 0xFD, 0x2A] | [0xED, 0x4B | 0x5B | 0x6B | 0x7B] => 2,
        _ => return None,
    };
    Some(machine.peek_word(pc.wrapping_add(opcode_length)))
}
