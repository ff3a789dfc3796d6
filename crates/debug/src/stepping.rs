//! Where a step ends, in either direction.

use zx81_headless::opcode::{is_call, is_restart, is_return};
use zx81_headless::{Passing, SourceLine, Symbols, Zx81};
use zx81_machine::ROM_SIZE;

use crate::stack::gosubs;

/// How to go on from a stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Up to a breakpoint.
    Continue,
    /// To the next line, into GOSUB, USR and CALL.
    In,
    /// To the next line at this depth.
    Over,
    /// Until the subroutine has returned.
    Out,
}

/// What counts as a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    /// A line of BASIC or of source. Code with no source goes by instructions, and the ROM's is passed over.
    Line,
    /// An instruction, the ROM's too.
    Instruction,
}

/// The code that the user sees.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub symbols: &'a Symbols,
    pub with_display: bool,
}

impl View<'_> {
    pub fn shows(self, address: u16) -> bool {
        usize::from(address) >= ROM_SIZE || self.symbols.source_line(address).is_some()
    }

    pub fn hides_display(self, zx81: &Zx81) -> bool {
        !self.with_display && zx81.machine().in_display()
    }
}

/// A step that is under way.
#[derive(Clone)]
pub(crate) struct Stepping {
    motion: Motion,
    stride: Stride,
    gosubs: usize,
    /// For a step from machine code.
    code: Option<CodeStep>,
}

#[derive(Clone)]
struct CodeStep {
    line: Option<SourceLine>,
    start: u16,
    sp: u16,
    /// While a call is being stepped over, the SP that it will come back with.
    floor: Option<u16>,
    was_return: bool,
}

impl Stepping {
    pub fn new(zx81: &Zx81, motion: Motion, stride: Stride, in_code: bool, view: View) -> Self {
        let registers = zx81.machine().registers();
        let code = (in_code || stride == Stride::Instruction).then(|| {
            let line = view.symbols.source_line(registers.pc);
            let mut code = CodeStep {
                line: line.filter(|_| stride == Stride::Line),
                start: registers.pc,
                sp: registers.sp,
                floor: None,
                was_return: false,
            };
            code.pass(zx81, motion);
            code
        });
        Self {
            motion,
            stride,
            gosubs: gosubs(zx81).count(),
            code,
        }
    }

    /// Whether it may end at an instruction, so that all must be watched.
    pub fn follows_code(&self) -> bool {
        self.is_from_code() || self.motion == Motion::In
    }

    pub fn is_from_code(&self) -> bool {
        self.code.is_some()
    }

    pub fn ends_at(&mut self, zx81: &Zx81, passing: Passing, view: View) -> bool {
        let address = match passing {
            Passing::Line(_) => return self.ends_at_line(zx81),
            Passing::Instruction(address) if !view.hides_display(zx81) => address,
            _ => return false,
        };
        let is_shown = self.stride == Stride::Instruction || view.shows(address);
        let Some(code) = &mut self.code else {
            return self.motion == Motion::In && is_shown;
        };
        let sp = zx81.machine().registers().sp;
        if code.floor.is_some_and(|floor| sp < floor) {
            return false;
        }
        let has_moved_on = match self.motion {
            Motion::Out => code.was_return && sp > code.sp,
            _ => {
                code.line.is_none()
                    || address == code.start
                    || view.symbols.source_line(address) != code.line
            }
        };
        code.pass(zx81, self.motion);
        has_moved_on && is_shown
    }

    /// Whether a step back would end here, if no later place will do.
    pub fn could_have_begun_at(&self, zx81: &Zx81, passing: Passing, view: View) -> bool {
        match (passing, &self.code) {
            (Passing::Line(_), _) => self.ends_at_line(zx81),
            (Passing::Instruction(address), Some(_)) if !view.hides_display(zx81) => {
                let line = |address| view.symbols.source_line(address);
                let starts_line =
                    || line(address).is_none() || line(address) != line(address.wrapping_sub(1));
                self.stride == Stride::Instruction || view.shows(address) && starts_line()
            }
            _ => false,
        }
    }

    fn ends_at_line(&self, zx81: &Zx81) -> bool {
        match (self.motion, &self.code) {
            (_, Some(_)) => self.stride == Stride::Line,
            (Motion::Over, None) => gosubs(zx81).count() <= self.gosubs,
            // With nothing to return from, it is as a step over.
            (Motion::Out, None) => gosubs(zx81).count() < self.gosubs.max(1),
            (Motion::In | Motion::Continue, None) => true,
        }
    }
}

impl CodeStep {
    /// Notes the instruction that is about to run.
    fn pass(&mut self, zx81: &Zx81, motion: Motion) {
        let registers = zx81.machine().registers();
        let opcode = zx81.peek(registers.pc);
        let steps_over = motion != Motion::In && (is_call(opcode) || is_restart(opcode));
        self.floor = steps_over.then_some(registers.sp);
        self.was_return = is_return(opcode);
    }
}
