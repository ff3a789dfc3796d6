//! The loop that runs the CPU, takes its interrupts and stops at watches.

use std::ops::Range;
use std::sync::LazyLock;

use zx81_cpu::{Bus as _, Cpu};

use crate::bus::{Bus, BusState, Run};
use crate::display_work::Interruption;
use crate::hardware::Hardware;
use crate::quiet::Quiet;
use crate::watch::WatchTable;
use crate::{Machine, Stop, Watches};

/// No instruction takes this long to reach its port read, wait states included.
const LONGEST_INPUT: u64 = 48;

static NO_WATCHES: LazyLock<Watches> = LazyLock::new(Watches::default);

/// What the CPU does in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// It runs the instruction at PC.
    Instruction,
    /// It gets a NOP, while the ULA draws the byte at PC.
    Character,
    /// It makes one fetch in HALT.
    Halted,
    /// It responds to an INT.
    Int,
    /// It responds to an NMI.
    Nmi,
}

impl Machine {
    /// Runs to the first instruction boundary at or after `until`.
    pub fn run_until(&mut self, until: u64) {
        self.bus.stops.clear();
        self.run_cpu(until, &NO_WATCHES);
    }

    /// As [`Machine::run_until`], but stops at a watch.
    ///
    /// Call again to go on. If one instruction hit several watches, the next calls return the rest first.
    pub fn run(&mut self, until: u64, watches: &Watches) -> Stop {
        let margin = if watches.0.exact_keys {
            LONGEST_INPUT
        } else {
            0
        };
        self.run_cpu(until.saturating_sub(margin), watches);
        while self.bus.stops.is_empty() && self.now() < until && !self.next_reads_keys_from(until) {
            self.run_cpu(self.now() + 1, watches);
        }
        self.bus.stops.pop_front().unwrap_or(Stop::Time)
    }

    /// Takes the [next step](Machine::next_step), unless there is a stop to return before it.
    pub fn step(&mut self, watches: &Watches) -> Stop {
        self.run_cpu(self.now() + 1, watches);
        self.bus.stops.pop_front().unwrap_or(Stop::Time)
    }

    /// What the CPU will do next.
    pub fn next_step(&self) -> Step {
        if self.hardware.ula.nmi_pending && self.cpu.accepts_nmi() {
            Step::Nmi
        } else if self.cpu.accepts_int() && self.bus.int_is_low() {
            Step::Int
        } else if self.cpu.is_halted() {
            Step::Halted
        } else if self.hardware.takes_as_character(self.cpu.pc) {
            Step::Character
        } else {
            Step::Instruction
        }
    }

    fn next_reads_keys_from(&self, time: u64) -> bool {
        static KEYBOARD: LazyLock<Watches> = LazyLock::new(|| {
            let mut watches = Watches::default();
            watches.keyboard(true);
            watches
        });
        // A trial on a clone is sure but slow, so most instructions are ruled out by their opcodes.
        let may_read = match self.instruction_bytes(self.cpu.pc) {
            [0xDB, ..] | [0xDD | 0xFD, 0xDB, ..] => true,
            [0xED, op, ..] | [0xDD | 0xFD, 0xED, op, _] => op & 0xC7 == 0x40 || op & 0xE7 == 0xA2,
            _ => false,
        };
        may_read && matches!(self.clone().step(&KEYBOARD), Stop::Keyboard { at, .. } if at >= time)
    }

    /// Runs until the time is reached or there is a stop to report.
    fn run_cpu(&mut self, until: u64, watches: &Watches) {
        let frames = self.frames();
        self.now = run(
            &mut self.cpu,
            &mut self.bus,
            &mut self.hardware,
            &watches.0,
            self.now..until,
        );
        self.bus.run = Run::default();
        if !self.cpu.accepts_int() {
            self.bus.address = u16::MAX;
        }
        self.hardware.advance(self.now);
        if watches.0.frames && self.frames() != frames {
            self.bus.stops.push_back(Stop::Frame);
        }
    }
}

/// Returns the time at which it stopped. The parts come separately so that the compiler knows they do not overlap.
#[inline(never)]
fn run(
    cpu: &mut Cpu,
    state: &mut BusState,
    hardware: &mut Hardware,
    watches: &WatchTable,
    time: Range<u64>,
) -> u64 {
    let frames = hardware.ula.tv.frames;
    let quiet = Quiet::new(&hardware.memory);
    let mut bus = Bus {
        now: time.start,
        state,
        hardware,
        watches,
    };
    loop {
        let ula = &mut bus.hardware.ula;
        ula.advance(bus.now);
        let has_stop = !bus.state.stops.is_empty() || watches.frames && ula.tv.frames != frames;
        if bus.now >= time.end || has_stop {
            return bus.now;
        }
        bus.state.run.earliest_wait = ula.earliest_wait();
        if ula.nmi_pending && cpu.accepts_nmi() {
            bus.take_nmi(cpu);
            continue;
        }
        bus.state.run.deadline = if ula.nmi_pending {
            bus.now + 1
        } else if ula.nmi_enabled {
            time.end.min(ula.next_hsync() + 1)
        } else if watches.frames {
            time.end.min(ula.next_frame_check())
        } else {
            time.end
        };
        while bus.now < bus.state.run.deadline {
            bus.take_steps(cpu, &quiet);
        }
    }
}

impl Bus<'_> {
    #[inline(always)]
    fn take_nmi(&mut self, cpu: &mut Cpu) {
        self.hardware.ula.nmi_pending = false;
        self.hardware.display_work.enter(Interruption {
            time: self.now,
            sp: cpu.sp,
            instruction: self.state.instruction,
        });
        (self.state.instruction, self.state.run.interrupts) = (0x0066, false);
        cpu.nmi(self);
    }

    #[inline(always)]
    fn strays(&self, address: u16, from: u16) -> bool {
        self.hardware.ula.nmi_enabled
            && address >= 0xC000
            && from < 0xC000
            && self.watches.strays
            && !self.hardware.display_work.is_active()
    }

    /// Takes at least one step, or reports a stop.
    #[inline(always)]
    fn take_steps(&mut self, cpu: &mut Cpu, quiet: &Quiet) {
        let (address, from) = (cpu.pc, self.state.instruction);
        if cpu.accepts_int() && self.state.int_is_low() {
            self.state.instruction = 0x0038;
            cpu.int(self);
        } else if cpu.is_halted() {
            if !self.skip_halt(cpu) {
                self.fetch_halted(address, cpu.refresh(1));
            }
        } else if (self.watches.has_instruction(address, from) || self.strays(address, from))
            && self.state.reported != Some((self.now, address))
        {
            self.state.reported = Some((self.now, address));
            self.state.stop(Stop::Execute { address, from });
        } else if !self.draw_row(cpu) && !self.run_quietly(cpu, quiet) {
            self.now = step(cpu, self.state, self.hardware, self.watches, self.now);
        }
    }
}

/// Runs one instruction, and returns the time. It is apart from the main loop to leave that small.
#[inline(never)]
fn step(
    cpu: &mut Cpu,
    state: &mut BusState,
    hardware: &mut Hardware,
    watches: &WatchTable,
    now: u64,
) -> u64 {
    (state.instruction, state.run.interrupts) = (cpu.pc, cpu.iff1);
    let mut bus = Bus {
        now,
        state,
        hardware,
        watches,
    };
    cpu.step(&mut bus);
    bus.now
}
