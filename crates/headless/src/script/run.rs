//! Carries out a script's commands.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use zx81_machine::Registers;

use super::budget::Budget;
use super::command::{Check, Clock, Command, Duration, Goal, Line, Quantity, Setting, Tracing};
use super::evaluate::{evaluate, reaches, state};
use super::{Failure, LAST_STEPS, Outcome, Script, expected_files, print};
use crate::inspect::trace::Trace;
use crate::notice::limit::Notices;
use crate::{
    Border, Chord, Error, Fault, Notice, Opening, Options, Result, Returned, Symbols, Time, Until,
    Zx81,
};

/// The instructions that `trace` shows of one command.
const MOST_TRACED: usize = 10_000;

/// Why a command did not succeed.
pub enum Halt {
    Failed { expected: String, found: String },
    Broken(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        let (expected, found) = match &error {
            Error::KeyNotTaken(_) => ("every key to be typed", error.to_string()),
            Error::NoReturn { .. } => ("a return", error.to_string()),
            Error::NoDeadline(_) => ("a key that works for a time", error.to_string()),
            _ => return Self::Broken(error),
        };
        Self::Failed {
            expected: expected.to_owned(),
            found,
        }
    }
}

fn crashed(fault: &Fault, zx81: &Zx81, symbols: &Symbols) -> Halt {
    Halt::Failed {
        expected: "no crash, since the script does not say `allow crash`".to_owned(),
        found: zx81.explain_fault(fault, symbols),
    }
}

/// A machine, and when its loading ended.
#[derive(Clone)]
struct Moment {
    zx81: Zx81,
    loaded: Time,
    /// Those whose lines are being counted, if any are.
    covered: Option<Arc<Symbols>>,
}

pub struct Run<'a> {
    script: &'a Script,
    options: Options,
    update: bool,
    current: Option<Moment>,
    saved: HashMap<&'a str, Moment>,
    marks: HashMap<&'a str, Time>,
    measures: HashMap<&'a str, Time>,
    /// The last `call`, and when it returned.
    returned: Option<(Returned, Time)>,
    tracing: Tracing,
    budget: Budget<'a>,
    notices: Notices,
    outcome: Outcome,
}

impl<'a> Run<'a> {
    pub fn new(script: &'a Script, options: Options, update: bool) -> Self {
        Self {
            script,
            options,
            update,
            current: None,
            saved: HashMap::new(),
            marks: HashMap::new(),
            measures: HashMap::new(),
            returned: None,
            tracing: Tracing::Off,
            budget: Budget::default(),
            notices: Notices::default(),
            outcome: Outcome::default(),
        }
    }

    /// Runs the whole script, and also gives the machine as it was left.
    pub fn finish(mut self) -> Result<(Outcome, Option<Zx81>)> {
        if let Err((line, halt)) = self
            .block(&self.script.lines)
            .and_then(|()| self.look_ahead())
        {
            let (path, text) = (self.script.path.clone(), line.text.clone());
            let (expected, found) = match halt {
                Halt::Failed { expected, found } => (expected, found),
                Halt::Broken(error) => return Err(self.script.mistake(line, &error)),
            };
            let Moment { zx81, loaded, .. } = self.moment()?;
            let (time, screen) = (zx81.now() - *loaded, zx81.screen());
            let failure = Failure {
                path,
                line: line.number,
                expected,
                found,
                time,
                updatable: matches!(line.command, Command::ExpectFile(..)),
                state: state(zx81),
                text,
                screen,
                last_steps: Vec::new(),
            };
            self.outcome.failure = Some(failure);
        }
        self.count_lines();
        self.outcome.coverage = std::mem::take(&mut self.outcome.coverage).resolved();
        self.outcome.notices = self.notices.take();
        Ok((self.outcome, self.current.map(|moment| moment.zx81)))
    }

    fn block(&mut self, lines: &'a [Line]) -> Result<(), (&'a Line, Halt)> {
        for (index, line) in lines.iter().enumerate() {
            if let Command::Repeat(count, body) = &line.command {
                (0..*count).try_for_each(|_| self.block(body))?;
                continue;
            }
            self.start_trace();
            let result = self.command(&line.command, &lines[index + 1..]);
            let mut result = result.and(self.print_trace().map_err(Halt::from));
            if let Some(Moment { zx81, .. }) = &mut self.current {
                zx81.trace_mut().keep_last(LAST_STEPS);
                for notice in zx81.take_notices() {
                    match notice {
                        // Whatever else went wrong, this explains it.
                        Notice::Crashed(fault) if !self.script.allows_crash => {
                            result = Err(crashed(&fault, zx81, &self.script.symbols))
                        }
                        notice => self.notices.push(notice),
                    }
                }
            }
            result.map_err(|halt| (line, halt))?;
        }
        Ok(())
    }

    /// A script must not pass because it ended between a crash's cause and its symptom.
    fn look_ahead(&self) -> Result<(), (&'a Line, Halt)> {
        let script = self.script;
        if let (Some(Moment { zx81, .. }), Some(last)) = (&self.current, script.lines.last())
            && !script.allows_crash
            && let Some(fault) = zx81.coming_fault()
        {
            return Err((last, crashed(&fault, zx81, &script.symbols)));
        }
        Ok(())
    }

    fn start_trace(&mut self) {
        if let Some(moment) = self
            .current
            .as_mut()
            .filter(|_| self.tracing != Tracing::Off)
        {
            *moment.zx81.trace_mut() = Trace::of_program(MOST_TRACED + 1);
        }
    }

    fn print_trace(&mut self) -> Result<()> {
        let Some(moment) = self
            .current
            .as_mut()
            .filter(|_| self.tracing != Tracing::Off)
        else {
            return Ok(());
        };
        let mut trace = std::mem::take(moment.zx81.trace_mut());
        for (index, step) in trace.take_steps().enumerate() {
            self.print(match self.tracing {
                _ if index == MOST_TRACED => {
                    format!("(a command's trace ends at {MOST_TRACED} instructions)")
                }
                Tracing::WithRegisters => step.with_registers(&self.script.symbols),
                _ => step.labelled(&self.script.symbols),
            })?;
        }
        Ok(())
    }

    fn print(&mut self, text: String) -> Result<()> {
        self.budget.print(&text)?;
        self.outcome.printed.push(text);
        Ok(())
    }

    /// Must come before the machine is copied or replaced, so that no line is counted twice or lost.
    fn count_lines(&mut self) {
        if let Some(Moment {
            zx81,
            covered: Some(symbols),
            ..
        }) = &mut self.current
        {
            self.outcome.coverage.merge(&zx81.take_coverage(symbols));
        }
    }

    fn command(&mut self, command: &'a Command, following: &[Line]) -> Result<(), Halt> {
        match command {
            Command::Set(setting) => self.set(setting),
            Command::Load {
                path,
                program,
                start,
            } => {
                let options = self
                    .options
                    .clone()
                    .start(start.unwrap_or(self.options.start));
                self.begin(
                    Opening::new(path)
                        .program(program.as_deref())
                        .start(&options)?,
                )?;
            }
            Command::Boot => self.begin(Zx81::boot(&self.options)?)?,
            Command::Seed(seed) => self.zx81()?.seed(*seed),
            Command::Poke(start, bytes) => {
                let zx81 = self.zx81()?;
                (*start..=u16::MAX)
                    .zip(bytes)
                    .for_each(|(address, &byte)| zx81.poke(address, byte));
            }
            Command::Press(keys) => self.keyed()?.press(*keys),
            Command::Release(keys) => self.keyed()?.release(*keys),
            Command::Tap(keys, hold) => {
                let hold = self.time(hold)?;
                self.keyed()?.tap(*keys, hold);
            }
            Command::Type(chords) => self.type_keys(chords, following)?,
            Command::Joystick(joystick) => self.zx81()?.set_joystick(*joystick),
            Command::Run(time) => {
                let time = self.time(time)?;
                self.zx81()?.run(time);
            }
            Command::Wait(goal, within) => self.wait(goal, within)?,
            Command::Call {
                address,
                registers,
                within,
            } => {
                let set_up = |all: &mut Registers| {
                    registers
                        .iter()
                        .for_each(|(one, value)| one.set(all, *value))
                };
                let within = self.time(within)?;
                let zx81 = self.zx81()?;
                self.returned = Some((zx81.call(*address, set_up, within)?, zx81.now()));
            }
            Command::Mark(name) => {
                let now = self.zx81()?.now();
                self.marks.insert(name, now);
            }
            Command::Save(name) => {
                self.count_lines();
                let mut moment = self.moment()?.clone();
                moment.zx81 = moment.zx81.fork();
                self.budget.save(name, &moment.zx81)?;
                self.saved.insert(name, moment);
            }
            Command::Restore(name) => {
                self.count_lines();
                self.budget.change_machine();
                self.current = self.saved.get(name.as_str()).cloned();
            }
            Command::Measure {
                name,
                quantity,
                keys,
                effect,
                within,
            } => {
                let within = self.time(within)?;
                let effect = |fork: &mut Zx81| reaches(fork, effect, within);
                let time = match quantity {
                    Quantity::Deadline => self.zx81()?.deadline(*keys, within, effect)?,
                    Quantity::Tap => self.zx81()?.shortest_tap(*keys, within, effect)?,
                };
                self.budget.measure()?;
                self.measures.insert(name, time);
                self.outcome.measures.push((name.clone(), time));
            }
            Command::Expect(check) => self.expect(check)?,
            Command::ExpectFile(kind, path) => match self.update {
                true => expected_files::update(*kind, path, self.zx81()?)?,
                false => expected_files::compare(*kind, path, self.zx81()?)?,
            },
            Command::Print(shown) => {
                let registers = self.registers()?;
                let text = print::text(shown, self.zx81()?, registers);
                // A variable that is not there yet is worth knowing of, and no reason to stop.
                self.print(text.unwrap_or_else(|error| error.to_string()))?;
            }
            // The run that finds a failure's last instructions needs the trace for itself.
            Command::Trace(_) if !self.options.trace_span.is_empty() => {}
            Command::Trace(tracing) => {
                self.tracing = *tracing;
                *self.zx81()?.trace_mut() = Trace::default();
            }
            Command::ExpectTime(clock, least, most) => self.expect_time(clock, least, most)?,
            Command::Png(path) => write(
                path,
                &crate::png(self.zx81()?.machine().picture(), Border::Shown),
            )?,
            Command::Snapshot(path) => write(path, &self.zx81()?.snapshot())?,
            Command::Repeat(..) => unreachable!("`block` runs repeats"),
        }
        Ok(())
    }

    fn set(&mut self, setting: &Setting) {
        match *setting {
            Setting::Ram(ram) => self.options.ram = Some(ram),
            Setting::Tv(tv) => self.options.tv = tv,
            Setting::Rom(ref rom) => self.options.rom = rom.clone(),
            Setting::AddOn(add_on, fit) => {
                self.options.add_ons.retain(|&(other, _)| other != add_on);
                self.options.add_ons.push((add_on, fit));
            }
            Setting::Noise(seed) => self.options.noise = Some(seed),
            Setting::TapeSpeed(speed) => self.options.tape_speed = speed,
        }
    }

    fn begin(&mut self, mut zx81: Zx81) -> Result<()> {
        self.count_lines();
        self.budget.change_machine();
        self.outcome.files.extend(zx81.files());
        if self.script.covers {
            zx81.adopt_listing_beside();
        }
        let covered = match (
            self.script.covers,
            self.script.symbols.source_lines().next(),
        ) {
            (false, _) => None,
            (true, Some(_)) => Some(Arc::new(self.script.symbols.clone())),
            (true, None) => Some(Arc::new(Symbols::beside(&zx81)?)),
        };
        covered
            .iter()
            .for_each(|symbols| zx81.start_coverage(symbols));
        self.current = Some(Moment {
            loaded: zx81.now(),
            zx81,
            covered,
        });
        Ok(())
    }

    /// A script that loads nothing gets an empty machine.
    fn moment(&mut self) -> Result<&mut Moment> {
        if self.current.is_none() {
            self.begin(Zx81::boot(&self.options)?)?;
        }
        Ok(self.current.as_mut().expect("a machine has just been made"))
    }

    fn zx81(&mut self) -> Result<&mut Zx81> {
        self.moment().map(|moment| &mut moment.zx81)
    }

    /// The machine, to change its keys.
    fn keyed(&mut self) -> Result<&mut Zx81> {
        let now = self.zx81()?.now();
        self.budget.change_keys(now)?;
        self.zx81()
    }

    fn time(&mut self, duration: &Duration) -> Result<Time> {
        Ok(match *duration {
            Duration::Fixed(time) => time,
            Duration::Frames(frames) => Time(
                (frames * self.zx81()?.machine().config().tv.frame_time() as f64).round() as u64,
            ),
            Duration::Measured(ref name, offset) => {
                Time(self.measures[name.as_str()].0.saturating_add_signed(offset))
            }
        })
    }

    fn type_keys(&mut self, chords: &[Chord], following: &[Line]) -> Result<()> {
        let zx81 = self.zx81()?;
        zx81.type_keys(chords)?;
        // Running on to the next prompt would pass the very event that such a wait is for.
        let next = following
            .iter()
            .map(|line| &line.command)
            .find(|command| !matches!(command, Command::Mark(_)));
        if !matches!(
            next,
            Some(Command::Wait(
                Goal::Until(Until::Line(_) | Until::Pc(_) | Until::Write(_)),
                _
            ))
        ) {
            zx81.settle();
        }
        Ok(())
    }

    fn wait(&mut self, goal: &Goal, within: &Duration) -> Result<(), Halt> {
        let within = self.time(within)?;
        let zx81 = self.zx81()?;
        if reaches(zx81, goal, within) {
            return Ok(());
        }
        let (wanted, found) = match goal {
            Goal::Until(until) => (until.to_string(), None),
            Goal::Check(check) => (
                check.to_string(),
                evaluate(check, zx81, zx81.machine().registers()).err(),
            ),
        };
        Err(Halt::Failed {
            expected: format!("{wanted} within {within}"),
            found: found.unwrap_or_else(|| format!("the time ran out; {}", state(zx81))),
        })
    }

    /// What the last `call` returned, until time passes.
    fn registers(&mut self) -> Result<Registers> {
        let returned = self.returned;
        let zx81 = self.zx81()?;
        Ok(match returned {
            Some((returned, at)) if at == zx81.now() => returned.registers,
            _ => zx81.machine().registers(),
        })
    }

    fn expect(&mut self, check: &Check) -> Result<(), Halt> {
        let (registers, zx81) = (self.registers()?, self.zx81()?);
        evaluate(check, zx81, registers).map_err(|found| Halt::Failed {
            expected: check.to_string(),
            found,
        })
    }

    fn expect_time(
        &mut self,
        clock: &Clock,
        least: &Duration,
        most: &Duration,
    ) -> Result<(), Halt> {
        let (least, most) = (self.time(least)?, self.time(most)?);
        let time = match clock {
            Clock::Since(mark) => self.zx81()?.now() - self.marks[mark.as_str()],
            Clock::Measure(name) => self.measures[name.as_str()],
            Clock::Call => self
                .returned
                .map(|(returned, _)| returned.time)
                .unwrap_or_default(),
        };
        match (least..=most).contains(&time) {
            true => Ok(()),
            false => Err(Halt::Failed {
                expected: format!("between {least} and {most}"),
                found: time.to_string(),
            }),
        }
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(zx81_tape::write_file(path, bytes, true)?)
}
