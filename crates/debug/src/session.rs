//! Running to the next stop, and back to the last.

mod backwards;

use std::ops::RangeInclusive;

use anyhow::Result;
use zx81_headless::{Passing, Picture, Reach, Symbols, Time, Zx81};
use zx81_machine::Access;

use crate::breakpoints::coming_report;
use crate::evaluate::{Names, evaluate};
use crate::stepping::{Stepping, View};
use crate::values::{self, Entry, Group};
use crate::{Breakpoint, Frame, Motion, Stride, Trigger, stack};

/// A step back replays one spacing with every instruction watched.
const HISTORY: Reach = Reach {
    spacing: Time::millis(250),
    most: 200,
};
/// Above this, what the processor runs is the display file.
const CODE: RangeInclusive<u16> = 0..=0xBFFF;
/// Two bytes among the system variables that the ROM does not use.
const SPARE: u16 = 0x407B;
/// JR $.
const JUMP_TO_ITSELF: u16 = 0xFE18;

/// Why the machine stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// It is at the program's first line, or as far back as its history goes.
    Entry,
    /// A step has ended.
    Step,
    /// It was asked to.
    Pause,
    /// The program has crashed, and is now back just before the cause.
    Crash,
    /// This breakpoint, by its id and trigger.
    Breakpoint(u64, Trigger),
}

/// A stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Stopped {
    /// Why.
    pub reason: Reason,
    /// What else the user should know, such as who wrote to an address.
    pub detail: Option<String>,
    passing: Passing,
}

/// Debugs the machine that it is given in each call.
pub struct Session {
    symbols: Symbols,
    /// Whether steps and watches see the display's interrupts.
    pub with_display: bool,
    breakpoints: Vec<Breakpoint>,
    state: State,
    /// When the machine last went on. Nothing at that T-state stops it again.
    resumed_at: Time,
    /// When the cause of the last crash was. The user may go on past it.
    crashed_at: Option<Time>,
    log: Vec<String>,
}

enum State {
    Stopped(Passing),
    /// With a step, and the reason to give when it ends.
    Running(Option<(Stepping, Reason)>),
}

impl Session {
    /// For a machine that has just been loaded. It stands still until [`start`](Self::start).
    pub fn new(zx81: &mut Zx81, symbols: Symbols) -> Self {
        zx81.keep_history(HISTORY);
        Self::join(zx81, symbols)
    }

    /// As [`new`](Self::new), but it goes back through the history that the machine has been keeping.
    pub fn join(zx81: &Zx81, symbols: Symbols) -> Self {
        Self {
            symbols,
            with_display: false,
            breakpoints: Vec::new(),
            state: State::Stopped(Passing::Line(0)),
            resumed_at: zx81.now(),
            crashed_at: None,
            log: Vec::new(),
        }
    }

    /// The labels and source lines of machine code.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Replaces every breakpoint.
    pub fn set_breakpoints(&mut self, zx81: &Zx81, mut breakpoints: Vec<Breakpoint>) {
        for breakpoint in &mut breakpoints {
            breakpoint.keep_count_of(&self.breakpoints);
            breakpoint.look(zx81);
        }
        self.breakpoints = breakpoints;
    }

    /// Lets the program begin. Loading may have reached its first line, which can be a stop already.
    pub fn start(&mut self, zx81: &Zx81, stop_on_entry: bool) -> Option<Stopped> {
        let entry = Stepping::new(zx81, Motion::In, Stride::Line, false, self.view());
        self.state = State::Running(stop_on_entry.then_some((entry, Reason::Entry)));
        self.pass(zx81, Passing::Line(zx81.first_line()?))
    }

    /// Whether [`run`](Self::run) would run the machine.
    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_))
    }

    /// Sets where the next stop is to be, if no breakpoint comes first.
    pub fn resume(&mut self, zx81: &Zx81, motion: Motion, stride: Stride) {
        let step = Stepping::new(zx81, motion, stride, self.is_in_code(zx81), self.view());
        self.state = State::Running((motion != Motion::Continue).then_some((step, Reason::Step)));
        self.resumed_at = zx81.now();
        self.breakpoints.iter_mut().for_each(|it| it.look(zx81));
    }

    /// Runs for `time`, or less if it comes to a stop. A stopped machine stays as it is.
    pub fn run(&mut self, zx81: &mut Zx81, time: Time) -> Option<Stopped> {
        let State::Running(step) = &self.state else {
            return None;
        };
        let watches = watches(&self.breakpoints, step.as_ref().map(|it| &it.0));
        let mut stopped = None;
        zx81.run_watching(time, &watches, |zx81, passing| {
            stopped = (zx81.now() != self.resumed_at)
                .then(|| self.pass(zx81, passing))
                .flatten();
            stopped.is_some()
        });
        stopped.or_else(|| self.go_to_crash(zx81))
    }

    /// Stops at the next line or instruction that the user sees, or else within a few frames.
    pub fn pause(&mut self, zx81: &mut Zx81) -> Stopped {
        let step = Stepping::new(zx81, Motion::In, Stride::Line, false, self.view());
        self.state = State::Running(Some((step, Reason::Pause)));
        let stopped = self.run(zx81, Time::millis(100));
        stopped.unwrap_or_else(|| self.stop_anywhere(zx81, Reason::Pause, None))
    }

    /// The innermost first.
    pub fn frames(&self, zx81: &Zx81) -> Vec<Frame> {
        let pc = self
            .is_in_code(zx81)
            .then(|| Frame::Code(zx81.machine().registers().pc));
        let is_at_line = matches!(self.state, State::Stopped(Passing::Line(_)));
        let calls = stack::calls(zx81, self.view()).filter(|_| !is_at_line);
        pc.into_iter()
            .chain(calls)
            .chain(stack::lines(zx81))
            .collect()
    }

    /// The picture with all that has been printed. The machine's own is of the last whole frame, so this is
    /// that of a fork which waits for the next.
    pub fn picture(&self, zx81: &Zx81) -> Picture {
        let mut fork = zx81.fork();
        fork.leave_display();
        let machine = fork.machine_mut();
        let (mut registers, frame) = (machine.registers(), machine.config().tv.frame_time());
        machine.poke_word(SPARE, JUMP_TO_ITSELF);
        registers.pc = SPARE;
        machine.set_registers(registers);
        // In FAST mode no picture would come.
        if machine.nmi_enabled() {
            fork.run(Time(2 * frame));
        }
        fork.machine().picture().clone()
    }

    /// The value of a BASIC expression, worked out on a fork.
    pub fn evaluate(&self, zx81: &Zx81, expression: &str, names: Names) -> Result<String> {
        Ok(evaluate(zx81, expression, names, &self.symbols)?.to_string())
    }

    /// The variables, registers or other values of a group.
    pub fn entries(&self, zx81: &Zx81, group: Group) -> Result<Vec<Entry>> {
        values::entries(zx81, group, self.resumed_at)
    }

    /// Gives an entry the value of an expression.
    pub fn assign(&self, zx81: &mut Zx81, entry: &Entry, expression: &str) -> Result<()> {
        let answer = evaluate(zx81, expression, entry.names(), &self.symbols)?;
        entry.set(zx81, &answer)
    }

    /// The messages that breakpoints have logged since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    fn go_to_crash(&mut self, zx81: &mut Zx81) -> Option<Stopped> {
        let fault = zx81.told_fault()?.clone();
        if self.crashed_at.replace(fault.at) == Some(fault.at) {
            return None;
        }
        zx81.go_back(fault.at);
        let detail = fault.describe(&self.symbols);
        Some(self.stop_anywhere(zx81, Reason::Crash, Some(detail)))
    }

    /// Away from the start of a line, the program counter tells whether the stop is in the user's code.
    fn stop_anywhere(&mut self, zx81: &Zx81, reason: Reason, detail: Option<String>) -> Stopped {
        let pc = zx81.machine().registers().pc;
        let (access, address, by) = (Access::Execute, pc, pc);
        self.stop(
            reason,
            detail,
            Passing::Access {
                access,
                address,
                by,
            },
        )
    }

    fn view(&self) -> View<'_> {
        View {
            symbols: &self.symbols,
            with_display: self.with_display,
        }
    }

    fn is_in_code(&self, zx81: &Zx81) -> bool {
        match self.state {
            State::Stopped(Passing::Line(_)) => false,
            State::Stopped(Passing::Instruction(_)) => true,
            _ => {
                let pc = zx81.machine().registers().pc;
                self.view().shows(pc) && CODE.contains(&pc) && !self.view().hides_display(zx81)
            }
        }
    }

    fn stop(&mut self, reason: Reason, detail: Option<String>, passing: Passing) -> Stopped {
        self.state = State::Stopped(passing);
        Stopped {
            reason,
            detail,
            passing,
        }
    }

    fn pass(&mut self, zx81: &Zx81, passing: Passing) -> Option<Stopped> {
        let view = View {
            symbols: &self.symbols,
            with_display: self.with_display,
        };
        if matches!(passing, Passing::Access { .. }) && view.hides_display(zx81) {
            return None;
        }
        let mut found = None;
        for breakpoint in &mut self.breakpoints {
            if !breakpoint.is_met(zx81, passing) {
                continue;
            }
            let reason = Reason::Breakpoint(breakpoint.id, breakpoint.trigger.clone());
            match breakpoint.holds(zx81, view.symbols) {
                Err(error) => {
                    found = Some((
                        reason,
                        Some(format!("the breakpoint's condition fails: {error}")),
                    ))
                }
                Ok(true) if breakpoint.count() => match breakpoint.message(zx81, view.symbols) {
                    Some(message) => self.log.push(message),
                    None => {
                        found = Some((reason, detail(zx81, &breakpoint.trigger, passing, view)))
                    }
                },
                Ok(_) => {}
            }
        }
        if let State::Running(Some((step, reason))) = &mut self.state
            && step.ends_at(zx81, passing, view)
        {
            found.get_or_insert((reason.clone(), None));
        }
        found.map(|(reason, detail)| self.stop(reason, detail, passing))
    }
}

fn watches(
    breakpoints: &[Breakpoint],
    step: Option<&Stepping>,
) -> Vec<(Access, RangeInclusive<u16>)> {
    let code = step
        .filter(|step| step.follows_code())
        .map(|_| (Access::Execute, CODE));
    breakpoints
        .iter()
        .filter_map(Breakpoint::watch)
        .chain(code)
        .collect()
}

fn detail(zx81: &Zx81, trigger: &Trigger, passing: Passing, view: View) -> Option<String> {
    match (trigger, passing) {
        (Trigger::Error, _) => coming_report(zx81).map(|report| zx81.explain(report)),
        (Trigger::Variable(name), _) => Some(format!("{name} changes")),
        (
            Trigger::Memory(..),
            Passing::Access {
                access,
                address,
                by,
            },
        ) => {
            let verb = if access == Access::Write {
                "writes"
            } else {
                "reads"
            };
            let who = match view.shows(by) {
                true => view.symbols.describe(by),
                false => format!("the ROM, at {by:04X},"),
            };
            Some(format!(
                "{who} {verb} {} at {address:04X}",
                zx81.peek(address)
            ))
        }
        _ => None,
    }
}
