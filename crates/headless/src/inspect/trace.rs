//! Following the processor one instruction at a time.

use std::fmt;
use std::ops::Range;

use zx81_machine::{Machine, Stop, Watches};

use crate::{Registers, Symbols, Time, Zx81};

/// No instruction, with its wait states, is longer.
const LONGEST_STEP: u64 = 64;
/// The display file is run at its address plus 8000.
const DISPLAY_ECHO: u16 = 0xC000;

/// One instruction, or one response to an interrupt. It displays as a line of a trace.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    /// When it started.
    pub at: Time,
    /// How long it took, with wait states.
    pub length: Time,
    /// The program counter at its start.
    pub address: u16,
    /// Whether it was the display's work.
    pub display: bool,
    /// The registers at its start.
    pub registers: Registers,
    kind: zx81_machine::Step,
    bytes: [u8; 4],
}

impl Step {
    /// Its line of a trace, with labels for its operand and its own address.
    pub fn labelled(&self, symbols: &Symbols) -> String {
        self.line(symbols, "")
    }

    /// The same, with the registers as they were at its start.
    pub fn with_registers(&self, symbols: &Symbols) -> String {
        self.line(symbols, &format!(" {}", main_registers(self.registers)))
    }

    fn line(&self, symbols: &Symbols, registers: &str) -> String {
        let text = symbols.name_operand(self.to_string());
        match symbols.label(self.address) {
            Some(label) => format!("{text:<44}{registers} ; {label}"),
            None if registers.is_empty() => text,
            None => format!("{text:<44}{registers}"),
        }
    }

    /// `None` if it ran no instruction.
    pub(crate) fn opcode(&self) -> Option<u8> {
        (self.kind == zx81_machine::Step::Instruction).then_some(self.bytes[0])
    }
}

/// The registers that most code works with, as one line.
pub(crate) fn main_registers(registers: Registers) -> String {
    let Registers { af, bc, de, hl, .. } = registers;
    let Registers { ix, iy, sp, .. } = registers;
    format!("AF={af:04X} BC={bc:04X} DE={de:04X} HL={hl:04X} IX={ix:04X} IY={iy:04X} SP={sp:04X}")
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use zx81_machine::Step::{Character, Halted, Int, Nmi};
        write!(
            f,
            "{:>11} {:>3}T  {:04X}  ",
            self.at.0, self.length.0, self.address
        )?;
        match self.kind {
            Character => write!(f, "(character {})", self.bytes[0]),
            Halted => write!(f, "(halted)"),
            Int => write!(f, "(INT)"),
            Nmi => write!(f, "(NMI)"),
            _ => zx81_cpu::Instruction::decode(self.address, self.bytes).fmt(f),
        }
    }
}

/// The steps taken during a span of time. The machine runs at full speed outside it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    span: Range<u64>,
    steps: Vec<Step>,
    /// If set, only the program's steps are kept, and the span ends after this many more.
    room: Option<usize>,
}

impl Trace {
    pub fn during(span: Range<u64>) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }

    /// The program's next steps, up to a number.
    #[cfg(feature = "scripts")]
    pub fn of_program(most: usize) -> Self {
        Self {
            room: Some(most),
            ..Self::during(0..u64::MAX)
        }
    }

    /// Gives the span that it had.
    pub fn set_span(&mut self, span: Range<u64>) -> Range<u64> {
        std::mem::replace(&mut self.span, span)
    }

    pub fn take_steps(&mut self) -> impl Iterator<Item = Step> {
        self.steps.drain(..)
    }

    /// Forgets all but the program's last few steps.
    #[cfg(feature = "scripts")]
    pub fn keep_last(&mut self, count: usize) {
        self.steps.retain(|step| !step.display);
        self.steps.drain(..self.steps.len().saturating_sub(count));
    }

    /// [`Machine::run`], with a record of the steps that fall in the span.
    #[inline]
    pub fn run(&mut self, machine: &mut Machine, until: u64, watches: &Watches) -> Stop {
        if machine.now() >= self.span.end || until <= self.span.start {
            return machine.run(until, watches);
        }
        let mut stop = machine.run(self.span.start, watches);
        while stop == Stop::Time && machine.now() < until.min(self.span.end) {
            if machine.now() + LONGEST_STEP >= until && reads_keys_late(machine, until, watches) {
                break;
            }
            stop = self.step(machine, watches);
        }
        match stop {
            Stop::Time => machine.run(until, watches),
            stop => stop,
        }
    }

    fn step(&mut self, machine: &mut Machine, watches: &Watches) -> Stop {
        let (at, kind, registers) = (machine.now(), machine.next_step(), machine.registers());
        let address = registers.pc;
        let bytes = [0, 1, 2, 3].map(|offset| machine.peek(address.wrapping_add(offset)));
        // In FAST mode no NMI marks the display, and the NEWLINE that ends a row is a real HALT.
        let ends_row = address >= DISPLAY_ECHO && bytes[0] == zx81_basic::charset::NEWLINE;
        let display = machine.in_display() || kind != zx81_machine::Step::Instruction || ends_row;
        let stop = machine.step(watches);
        if let length @ 1.. = machine.now() - at {
            match &mut self.room {
                Some(_) if display => return stop,
                Some(..=1) => self.span = 0..0,
                Some(room) => *room -= 1,
                None => {}
            }
            let (at, length) = (Time(at), Time(length));
            self.steps.push(Step {
                at,
                length,
                address,
                display,
                registers,
                kind,
                bytes,
            });
        }
        stop
    }
}

/// Whether the next instruction reads the keys at or after `until`, when they may yet change.
fn reads_keys_late(machine: &Machine, until: u64, watches: &Watches) -> bool {
    matches!(machine.clone().step(watches), Stop::Keyboard { at, .. } if at >= until)
}

impl Zx81 {
    /// Runs for `time`, and shows `each` every step, the display's included.
    pub fn trace(&mut self, time: Time, mut each: impl FnMut(&Step)) {
        let end = self.now() + time;
        let earlier = self.trace_mut().set_span(0..u64::MAX);
        while self.now() < end {
            self.run(Time::millis(20).min(end - self.now()));
            self.trace_mut().take_steps().for_each(|step| each(&step));
        }
        self.trace_mut().set_span(earlier);
    }
}
