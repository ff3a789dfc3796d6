//! The opcodes that put a way back on the stack, or take one off.

use zx81_basic::sysvar::{ERR_SP, RAMTOP};
use zx81_machine::Machine;

/// `RST 38` is the display's, and FF is a common byte of data.
const RST_38: u8 = 0xFF;
/// How much is read of a stack that a program has moved above RAMTOP, so that its top is unknown.
const BYTES_OF_OWN_STACK: u16 = 128;

/// CALL, with a condition or without.
pub fn is_call(opcode: u8) -> bool {
    opcode == 0xCD || opcode & 0xC7 == 0xC4
}

/// RST.
pub fn is_restart(opcode: u8) -> bool {
    opcode & 0xC7 == 0xC7
}

/// RET, with a condition or without.
pub fn is_return(opcode: u8) -> bool {
    opcode == 0xC9 || opcode & 0xC7 == 0xC0
}

/// The CALLs and RSTs whose way back is on the stack from `sp` up, the latest first. A word is taken for a way
/// back if one stands just before where it points. So calls that a forgotten POP has buried are found too.
pub fn callers(machine: &Machine, sp: u16) -> impl Iterator<Item = u16> {
    let top = match sp < machine.peek_word(RAMTOP) {
        true => machine.peek_word(ERR_SP),
        false => sp.saturating_add(BYTES_OF_OWN_STACK),
    };
    (sp..top).step_by(2).filter_map(|word| {
        let [call, restart] = [3, 1].map(|length| machine.peek_word(word).wrapping_sub(length));
        let opcode = machine.peek(restart);
        let by_restart = (is_restart(opcode) && opcode != RST_38).then_some(restart);
        is_call(machine.peek(call)).then_some(call).or(by_restart)
    })
}
