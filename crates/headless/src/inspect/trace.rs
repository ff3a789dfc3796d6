//! Following the processor one instruction at a time.

use std::fmt;
use std::ops::Range;

use zx81_machine::{Machine, Stop, Watches};

use crate::{Symbols, Time, Zx81};

/// No instruction, with its wait states, is longer.
const LONGEST_STEP: u64 = 64;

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
    kind: zx81_machine::Step,
    bytes: [u8; 4],
}

impl Step {
    /// Its line of a trace, with the label that stands at its address.
    pub fn labelled(&self, symbols: &Symbols) -> String {
        match symbols.label(self.address) {
            Some(label) => format!("{:<44} ; {label}", self.to_string()),
            None => self.to_string(),
        }
    }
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
}

impl Trace {
    pub fn during(span: Range<u64>) -> Self {
        let steps = Vec::new();
        Self { span, steps }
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
        let (at, kind, address) = (machine.now(), machine.next_step(), machine.registers().pc);
        let display = machine.in_display() || kind != zx81_machine::Step::Instruction;
        let bytes = [0, 1, 2, 3].map(|offset| machine.peek(address.wrapping_add(offset)));
        let stop = machine.step(watches);
        if let length @ 1.. = machine.now() - at {
            let (at, length) = (Time(at), Time(length));
            self.steps.push(Step {
                at,
                length,
                address,
                display,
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
