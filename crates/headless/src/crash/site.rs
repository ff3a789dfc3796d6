//! One instruction, and how the program came to it.

use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{PPC, PROGRAM};
use zx81_machine::{Machine, Registers};

use super::layout::{LONGEST_COPY, OPCODE_BIT};
use crate::Time;
use crate::drive::call::RETURN_TO;
use crate::inspect::monitor::{LAST_LINE, is_rom};
use crate::inspect::opcode::{callers, is_call, is_restart};

const MOST_CALLERS: usize = 8;

/// An instruction that is about to run.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub at: Time,
    pub registers: Registers,
    pub bytes: [u8; 4],
}

impl Instruction {
    pub fn next(machine: &Machine) -> Self {
        let (at, registers) = (Time(machine.now()), machine.registers());
        let bytes = bytes_at(machine, registers.pc);
        Self {
            at,
            registers,
            bytes,
        }
    }

    pub fn address(&self) -> u16 {
        self.registers.pc
    }

    pub fn decoded(&self) -> zx81_cpu::Instruction {
        zx81_cpu::Instruction::decode(self.address(), self.bytes)
    }

    /// Whether this is how USR gets to `address`. Sinclair's ROM does that by a RET.
    pub fn is_usr(&self, address: u16) -> bool {
        is_rom(self.address()) && self.registers.bc == address
    }

    /// Whether it goes to `address` by USR, or has it for an operand.
    pub fn names(&self, address: u16) -> bool {
        self.is_usr(address) || self.bytes[1..3] == address.to_le_bytes()
    }

    /// Whether its write to `address` was the ROM's own work, which may leave the display file out of
    /// shape for a moment. A POKE is not, and nor is a byte that the ROM was given to print.
    pub fn is_housekeeping(&self, address: u16, machine: &Machine) -> bool {
        let (byte, is_copy) = (machine.peek(address), self.bytes[0] == 0xED);
        let is_unprintable =
            !is_copy && address >= PROGRAM && byte & OPCODE_BIT != 0 && byte != NEWLINE;
        is_rom(self.address()) && self.registers.bc != address && !is_unprintable
    }
}

/// An instruction with its surroundings, which do not last.
#[derive(Clone, Debug)]
pub struct Site {
    pub instruction: Instruction,
    pub line: Option<u16>,
    pub callers: Vec<u16>,
}

impl Site {
    /// `machine` is at the instruction, or just after it.
    pub fn new(instruction: Instruction, machine: &Machine) -> Self {
        Self {
            instruction,
            line: Some(machine.peek_word(PPC)).filter(|line| (1..=LAST_LINE).contains(line)),
            // The stack has the calls that were made before a replay began, too.
            callers: callers(machine, instruction.registers.sp)
                .filter(|&call| !machine.is_rom(call))
                .take(MOST_CALLERS)
                .collect(),
        }
    }
}

pub fn bytes_at(machine: &Machine, address: u16) -> [u8; 4] {
    [0, 1, 2, 3].map(|offset| machine.peek(address.wrapping_add(offset)))
}

/// PUSH or `EX (SP),HL`, after which a RET is a jump.
pub fn stacks_an_address([opcode, ..]: [u8; 4]) -> bool {
    opcode & 0xCF == 0xC5 || opcode == 0xE3
}

/// Whether this is an LDIR or LDDR with a count of 0, which stands for 65,536, or one that has gone negative.
pub fn is_runaway_copy(bytes: [u8; 4], count: u16) -> bool {
    matches!(bytes, [0xED, 0xB0 | 0xB8, ..]) && count.wrapping_sub(1) >= LONGEST_COPY
}

/// `RST 0`, or a JP or CALL with 0 written in it.
pub fn asks_for_reset(bytes: [u8; 4]) -> bool {
    match bytes {
        [0xC7, ..] => true,
        [opcode, 0, 0, _] => is_call(opcode) || opcode == 0xC3 || opcode & 0xC7 == 0xC2,
        _ => false,
    }
}

/// Whether a RET may come here: it is after a call, or it is an address that gets pushed.
pub fn is_return_address(machine: &Machine, address: u16) -> bool {
    let [opcode, _, high, _] = bytes_at(machine, address.wrapping_sub(3));
    if !is_rom(address) {
        return is_call(opcode) || is_restart(high);
    }
    // Many bytes of a ROM look like calls, so this asks more. Small constants are no addresses.
    let [low_byte, high_byte] = address.to_le_bytes();
    let loads_it = |code: &[u8]| code[0] & 0xCF == 0x01 && code[1..] == [low_byte, high_byte];
    address == RETURN_TO
        || address != 0 && zx81_rom::is_entry_point(address)
        || is_call(opcode) && is_rom(u16::from(high) << 8)
        || high_byte != 0 && machine.rom().windows(3).any(loads_it)
}
