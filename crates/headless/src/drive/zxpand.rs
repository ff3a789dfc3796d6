//! ZXpand's ROM lies over the end of the font. Of its routines, the one that reads the joystick is served from outside.

use std::ops::Range;

use zx81_machine::Stop;

use crate::Machine;

pub(crate) const JOYSTICK_CALL: u16 = 0x1FFE;
/// What comes from here has crashed, and run on through the font.
const FONT: Range<u16> = 0x1E00..0x2000;

/// Whether this stop was that call, which has now returned with the joystick in BC.
pub(super) fn serve(stop: Stop, machine: &mut Machine) -> bool {
    let is_call =
        matches!(stop, Stop::Execute { address: JOYSTICK_CALL, from } if !FONT.contains(&from));
    let Some(switches) = is_call.then(|| machine.ask_zxpand()).flatten() else {
        return false;
    };
    let mut registers = machine.registers();
    (registers.bc, registers.pc) = (switches.into(), machine.peek_word(registers.sp));
    registers.sp = registers.sp.wrapping_add(2);
    machine.set_registers(registers);
    true
}
