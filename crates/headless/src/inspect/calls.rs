//! Who called the code that is running. The Z80's stack cannot say, since data lies among its addresses.

use crate::Step;
use crate::inspect::monitor::is_rom;
use crate::inspect::opcode::{is_call, is_restart, is_return};

/// Calls beyond this depth are not followed.
const DEEPEST: usize = 256;

/// A call that has not returned, or a jump between the ROM and RAM, such as USR's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The instruction that made it.
    pub from: u16,
    /// Where it went.
    pub to: u16,
    /// SP on arrival, which points at the way back.
    pub sp: u16,
}

/// The calls under way, worked out from the program's steps.
#[derive(Clone, Debug, Default)]
pub struct CallStack {
    calls: Vec<Call>,
    previous: Option<Step>,
}

impl CallStack {
    /// The outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Takes the next step, and says whether the calls under way at its start differ from the last's.
    pub fn follow(&mut self, step: &Step) -> bool {
        if step.display {
            return false;
        }
        let Some(previous) = self.previous.replace(*step) else {
            return false;
        };
        let (from, to, sp) = (previous.address, step.address, step.registers.sp);
        // However its address leaves the stack, by RET, POP or an error, a call is over.
        let open = self.calls.partition_point(|call| call.sp >= sp);
        let ended = open < self.calls.len();
        self.calls.truncate(open);
        let opcode = previous.opcode();
        let called = opcode.is_some_and(|it| is_call(it) || is_restart(it))
            && sp == previous.registers.sp.wrapping_sub(2);
        // A ROM may enter a routine by pushing its address and returning.
        let goes_back = opcode.is_some_and(is_return) && (ended || is_rom(to));
        let began = (called || is_rom(from) != is_rom(to) && !goes_back) && open < DEEPEST;
        if began {
            self.calls.push(Call { from, to, sp });
        }
        began || ended
    }
}
