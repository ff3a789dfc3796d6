//! Calls, jumps and returns to where no routine is.

use std::ops::RangeInclusive;

use zx81_machine::{Access, Machine, ROM_SIZE, Watches};
use zx81_rom::USR_JUMP;

use super::{Borrowing, Scope};
use crate::Notice;
use crate::drive::zxpand::JOYSTICK_CALL;
use crate::inspect::monitor::is_rom;
use crate::inspect::opcode;
use crate::rom::Build;

const ROM_END: u16 = ROM_SIZE as u16;
/// A ZXpand's routines lie over the end of the font. The last, for the joystick, is served if the board may be fitted.
const ZXPAND: RangeInclusive<u16> = 0x1FF2..=JOYSTICK_CALL;
/// Where add-ons have their ROMs, and a bare ZX81 has a mirror of its own.
const ADD_ON_ROMS: RangeInclusive<u16> = 0x2000..=0x3FFF;
/// The ROM is mirrored only where this address line is low.
const A14: u16 = 0x4000;
/// So many bytes are enough to tell a program's code from a mirror, or from empty RAM.
const SAMPLE: usize = 8;
const CALL_LENGTH: u16 = 3;

pub(super) fn watch(scope: Scope, table: &mut Watches) {
    if let Some(build) = scope.calls {
        table.add(Access::Execute, USR_JUMP..=USR_JUMP);
        for address in (0..ROM_END).filter(|&address| build.lacks(address)) {
            table.add(Access::Enter, address..=address);
        }
    }
    if scope.zxpand {
        table.add(Access::Execute, ZXPAND);
    }
    if scope.add_on_rom {
        table.add(Access::Execute, ADD_ON_ROMS);
    }
}

/// What is missing at `address`, which is about to run, and the instruction that led there.
pub(super) fn unanswered(
    scope: &mut Scope,
    address: u16,
    from: u16,
    machine: &Machine,
) -> Option<(Notice, u16)> {
    let notice = if scope.add_on_rom && ADD_ON_ROMS.contains(&address) {
        // Whether a program lives here or one has run wild, later stops could tell no more.
        scope.add_on_rom = false;
        let is_empty = is_mirror(address, machine) || sample(address, machine) == [0; SAMPLE];
        (is_empty && is_meant(address, from, machine)).then_some(Notice::NeedsAddOnRom(address))
    } else if scope.zxpand && ZXPAND.contains(&address) {
        is_meant(address, from, machine).then_some(Notice::NeedsZxpand(address))
    } else {
        return in_the_original(scope.calls?, address, from, machine);
    };
    Some((notice?, from))
}

fn in_the_original(
    build: Build,
    address: u16,
    from: u16,
    machine: &Machine,
) -> Option<(Notice, u16)> {
    let (target, from) = match (is_rom(from), address) {
        // USR's jump is from the ROM to the ROM, which no watch would see.
        (true, USR_JUMP) => (machine.registers().bc, USR_JUMP),
        (true, _) => return None,
        (false, _) if is_mirror(from, machine) => return None,
        (false, _) if is_return(from, machine) && follows_call(address, machine) => return None,
        (false, _) => (address, from),
    };
    let notice = Notice::NeedsOriginalRom(Borrowing::Calls(target));
    build.lacks(target).then_some((notice, from))
}

/// Whether the program chose to go to `address`, by USR or a jump, and did not just end up there.
fn is_meant(address: u16, from: u16, machine: &Machine) -> bool {
    match is_rom(from) {
        // USR leaves its address in BC.
        true => machine.registers().bc == address,
        false => !is_mirror(from, machine) && !is_return(from, machine),
    }
}

/// RET, RET cc, RETI or RETN.
pub(super) fn is_return(address: u16, machine: &Machine) -> bool {
    match machine.peek_word(address).to_le_bytes() {
        [0xED, second] => second & 0xC7 == 0x45,
        [first, _] => opcode::is_return(first),
    }
}

/// Whether a CALL or CALL cc comes just before, so that the ROM itself may have pushed the address.
fn follows_call(address: u16, machine: &Machine) -> bool {
    opcode::is_call(machine.peek(address.wrapping_sub(CALL_LENGTH)))
}

pub(super) fn is_mirror(address: u16, machine: &Machine) -> bool {
    address & A14 == 0 && sample(address, machine) == sample(address % ROM_END, machine)
}

fn sample(address: u16, machine: &Machine) -> [u8; SAMPLE] {
    std::array::from_fn(|offset| machine.peek(address.wrapping_add(offset as u16)))
}
