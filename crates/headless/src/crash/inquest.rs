//! Following a replay one step at a time, up to the first thing that goes wrong.
//!
//! Much that breaks a rule does no harm, such as borrowing IX between two pictures. So a change is
//! only noted, and is blamed when the display comes to rely on what was changed.

use std::collections::{HashMap, HashSet};

use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, STKEND};
use zx81_machine::{Machine, Registers, Step, Stop};

use super::fault::{Cause, Register};
use super::layout::{self, PICTURE, Place};
use super::sentry::Symptom;
use super::site::{self, Instruction, Site};
use crate::inspect::monitor::{Event, is_rom};
use crate::inspect::opcode::is_return;
use crate::{Time, Zx81};

const IY_PREFIX: u8 = 0xFD;
const JP_IX: [u8; 2] = [0xDD, 0xE9];
const EI: u8 = 0xFB;
/// A doubtful RET is blamed for wildness that follows within this time.
const SOON_AFTER: Time = Time::millis(25);

pub type Finding = (Cause, Site);

#[derive(Default)]
pub struct Inquest {
    /// The program's last instruction, and whether the one before it stacked an address.
    last: Option<(Instruction, bool)>,
    /// The instruction that last changed each register, and the value that it left.
    changes: HashMap<Register, (Site, u16)>,
    /// The instruction that last wrote to D_FILE, and to each byte of the display file.
    writers: HashMap<u16, Site>,
    enabled_interrupts: Option<Site>,
    stopped_nmis: Option<Site>,
    /// Where the program was as the search ended.
    end: Option<Site>,
    /// The last RET to code that follows no CALL and was not seen to run before. Programs do that
    /// on purpose too, so alone it proves nothing.
    pub doubtful_return: Option<Finding>,
    has_run: HashSet<u16>,
}

impl Inquest {
    /// Runs `zx81`, which must have all writes watched, up to `end` or a finding.
    pub fn follow(&mut self, zx81: &mut Zx81, end: Time) -> Option<Finding> {
        self.last = None;
        let mut written = Vec::new();
        loop {
            let machine = zx81.machine();
            let (next, step) = (Instruction::next(machine), machine.next_step());
            let (had_nmis, in_display) = (machine.nmi_enabled(), machine.in_display());
            let is_programs = !in_display && matches!(step, Step::Instruction | Step::Character);
            let found = match step {
                Step::Nmi => self.changed(Register::AfAlt, &next.registers),
                Step::Int if had_nmis && !in_display => {
                    (self.enabled_interrupts.clone()).map(|site| (Cause::Interrupts, site))
                }
                Step::Instruction => self.use_by_rom(&next, machine),
                _ => None,
            };
            let found = found.or_else(|| is_programs.then(|| self.arrival(&next, machine))?);
            let found = found.or_else(|| is_programs.then(|| runaway_copy(&next, machine))?);
            if found.is_some() || next.at >= end {
                self.end = Some(Site::new(self.last.map_or(next, |(last, _)| last), machine));
                return found;
            }

            take_step(zx81, &mut written);
            let machine = zx81.machine();
            if is_programs {
                self.note(next, had_nmis, &written, machine);
            }
            let (before, after) = (next.registers.sp, machine.registers().sp);
            let limit = machine.peek_word(STKEND);
            if after == before.wrapping_sub(2) && after < limit && limit <= before {
                return Some((
                    Cause::StackOverflow(limit),
                    Site::new(self.last?.0, machine),
                ));
            }
        }
    }

    /// The best that can be said when no rule was seen to be broken.
    pub fn likeliest(self, symptom: Symptom) -> Option<Finding> {
        let at_end = |cause| Some((cause, self.end?));
        match (symptom, self.stopped_nmis) {
            _ if self.doubtful_return.is_some() => self.doubtful_return,
            (Symptom::Halted, _) => at_end(Cause::Halt),
            (Symptom::NoPicture, Some(site)) => Some((Cause::NoNmis, site)),
            _ => at_end(Cause::Unknown),
        }
    }

    /// Whether the ROM is about to rely on something that the program has spoiled.
    fn use_by_rom(&self, next: &Instruction, machine: &Machine) -> Option<Finding> {
        let registers = &next.registers;
        if next.address() == PICTURE {
            let font = || {
                self.changed(Register::I, registers)
                    .filter(|_| !layout::has_font(machine, registers))
            };
            let mode = || {
                self.changed(Register::Im, registers)
                    .filter(|_| registers.im == 2)
            };
            self.damage(machine).or_else(font).or_else(mode)
        } else if !is_rom(next.address()) {
            None
        } else if next.bytes.starts_with(&JP_IX) && !layout::has_roms_display(registers) {
            self.changed(Register::Ix, registers)
        } else if next.bytes[0] == IY_PREFIX && !layout::has_roms_iy(registers) {
            self.changed(Register::Iy, registers)
        } else {
            None
        }
    }

    /// The change that gave the register its present value, if the program made it.
    fn changed(&self, register: Register, registers: &Registers) -> Option<Finding> {
        let (site, value) = self.changes.get(&register)?;
        (*value == register.get(registers))
            .then(|| (Cause::Register(register, *value), site.clone()))
    }

    fn damage(&self, machine: &Machine) -> Option<Finding> {
        let address = layout::display_file_damage(machine)?;
        let value = machine.peek(address);
        let written = |at, cause| self.writers.get(&at).map(|site| (cause, site.clone()));
        let moved = |at| written(at, Cause::MovedDisplayFile(machine.peek_word(D_FILE)));
        written(address, Cause::BadByte { address, value })
            .or_else(|| moved(D_FILE + 1))
            .or_else(|| moved(D_FILE))
    }

    /// Whether the program's last instruction has brought it to where it should not be.
    fn arrival(&mut self, next: &Instruction, machine: &Machine) -> Option<Finding> {
        let (to, (last, was_stacked)) = (next.address(), self.last?);
        let from = last.address();
        let has_moved = last.registers.sp != next.registers.sp;
        let returned = is_return(last.bytes[0]) && has_moved && !last.is_usr(to);
        let is_stray = returned && !is_rom(from) && !site::is_return_address(machine, to);
        let place = match to {
            0 if site::asks_for_reset(last.bytes) || last.is_usr(0) => None,
            0 => Some(Place::Reset),
            _ if !is_rom(to)
                && next.bytes[0] == NEWLINE
                && let Some(line) = layout::line_ending_at(machine, to) =>
            {
                Some(Place::LineEnd(line))
            }
            _ => {
                layout::place(machine, to).or((is_stray && is_rom(to)).then_some(Place::RomRoutine))
            }
        };
        let Some(place) = place else {
            if is_stray && !was_stacked && !self.has_run.contains(&to) {
                self.doubtful_return = Some((Cause::Return(to, None), Site::new(last, machine)));
            }
            return None;
        };
        let cause = if returned {
            Cause::Return(to, Some(place))
        } else if to == from.wrapping_add(last.decoded().length()) {
            Cause::RunsOn(to, place)
        } else {
            Cause::Jump(to, place)
        };
        let is_recent = |(_, site): &Finding| next.at - site.instruction.at < SOON_AFTER;
        let earlier = self.doubtful_return.take().filter(is_recent);
        earlier.or_else(|| Some((cause, Site::new(last, machine))))
    }

    /// Takes in what an instruction of the program has done.
    fn note(&mut self, done: Instruction, had_nmis: bool, written: &[u16], machine: &Machine) {
        let was_stacked = self
            .last
            .is_some_and(|(last, _)| site::stacks_an_address(last.bytes));
        self.last = Some((done, was_stacked));
        let site = || Site::new(done, machine);
        for &address in written {
            if done.is_housekeeping(address, machine) {
                self.writers.remove(&address);
            } else if layout::bears_on_display_file(machine, address) {
                self.writers.insert(address, site());
            }
        }
        if machine.is_rom(done.address()) {
            return;
        }
        self.has_run.insert(done.address());
        let after = machine.registers();
        for register in Register::ALL {
            let value = register.get(&after);
            // AF' is the display's only while there are NMIs to count.
            if value != register.get(&done.registers) && (had_nmis || register != Register::AfAlt) {
                self.changes.insert(register, (site(), value));
            }
        }
        if done.bytes[0] == EI {
            self.enabled_interrupts = Some(site());
        }
        if had_nmis && !machine.nmi_enabled() {
            self.stopped_nmis = Some(site());
        }
    }
}

fn runaway_copy(next: &Instruction, machine: &Machine) -> Option<Finding> {
    let Registers { bc, de, hl, .. } = next.registers;
    // A copy of memory onto itself is a way to pass the time.
    (site::is_runaway_copy(next.bytes, bc) && de != hl && !is_rom(next.address()))
        .then(|| (Cause::Count(bc), Site::new(*next, machine)))
}

/// Takes one step, and gives the addresses that it wrote to.
fn take_step(zx81: &mut Zx81, written: &mut Vec<u16>) {
    written.clear();
    let start = zx81.machine().now();
    // An instruction that reads the keys waits until the caller's clock has come to that read.
    while zx81.machine().now() == start {
        zx81.advance(Time(start) - zx81.now() + Time(1), |_, event| {
            if let Event::Stop(Stop::Write { address, .. }) = event {
                written.push(address);
            }
            false
        });
    }
}
