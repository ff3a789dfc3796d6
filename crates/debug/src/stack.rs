//! One stack for both languages, read from the machine's own.

use zx81_basic::sysvar::{ERR_SP, PPC};
use zx81_headless::Zx81;
use zx81_headless::opcode::callers;

use crate::stepping::View;

/// The high byte of the word that ends the GOSUB stack. No line number has it.
const END_OF_GOSUBS: u8 = 0x3E;
/// The most frames that are shown of each language.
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

pub(crate) fn calls<'a>(zx81: &'a Zx81, view: View<'a>) -> impl Iterator<Item = Frame> + 'a {
    let callers = callers(zx81.machine(), zx81.machine().registers().sp).take(DEEPEST);
    callers.filter(move |&it| view.shows(it)).map(Frame::Code)
}
