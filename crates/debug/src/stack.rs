//! One stack for both languages, read from the machine's own.

use zx81_basic::sysvar::{ERR_SP, PPC};
use zx81_headless::Zx81;

use crate::stepping::View;

/// The high byte of the word that ends the GOSUB stack. No line number has it.
const END_OF_GOSUBS: u8 = 0x3E;
/// The most words of the machine stack that are looked at.
const DEEPEST: usize = 1000;

/// A place that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    /// A BASIC line: the one being run, or a GOSUB.
    Line(u16),
    /// An instruction: the next to run, or a CALL.
    Code(u16),
}

/// The line of each GOSUB, the latest first. The stack holds the number after it.
pub(crate) fn gosubs(zx81: &Zx81) -> impl Iterator<Item = u16> {
    let machine = zx81.machine();
    let above = (machine.peek_word(ERR_SP)..u16::MAX).step_by(2).skip(1);
    let words = above.map(|address| machine.peek_word(address));
    (words.take_while(|word| word.to_be_bytes()[0] != END_OF_GOSUBS))
        .map(|line| line.wrapping_sub(1))
}

pub(crate) fn lines(zx81: &Zx81) -> impl Iterator<Item = Frame> {
    let current = zx81.machine().peek_word(PPC);
    let lines = [current].into_iter().chain(gosubs(zx81));
    lines.take(DEEPEST).map(Frame::Line)
}

/// A word on the stack is taken for a way back if a call stands just before where it points.
pub(crate) fn calls<'a>(zx81: &'a Zx81, view: View<'a>) -> impl Iterator<Item = Frame> + 'a {
    let machine = zx81.machine();
    let pushed = (machine.registers().sp..machine.peek_word(ERR_SP)).step_by(2);
    let caller = |address: u16| {
        let back = machine.peek_word(address);
        let is_call =
            |length: &u16| call_length(zx81.peek(back.wrapping_sub(*length))) == Some(*length);
        // Any FF would pass for RST 38, which is the display's.
        let lengths = [3, 1]
            .into_iter()
            .filter(|&length| length == 3 || zx81.peek(back.wrapping_sub(1)) != 0xFF);
        lengths
            .into_iter()
            .find(is_call)
            .map(|length| back.wrapping_sub(length))
    };
    let callers = pushed.take(DEEPEST).filter_map(caller);
    callers.filter(move |&it| view.shows(it)).map(Frame::Code)
}

/// The length of a CALL or RST.
pub(crate) fn call_length(opcode: u8) -> Option<u16> {
    match (opcode, opcode & 0xC7) {
        (0xCD, _) | (_, 0xC4) => Some(3),
        (_, 0xC7) => Some(1),
        _ => None,
    }
}
