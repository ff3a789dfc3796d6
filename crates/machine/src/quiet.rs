//! The shortcut for ordinary code.
//!
//! Most instructions meet no interrupt, wait state, port, mirror or watch. So each is first tried on a copy of the
//! CPU, with a bus that knows only plain memory. If that was enough the result is kept, and if not the full bus runs it.

mod trial;

use zx81_cpu::{Cpu, Decoded, Runner};

use crate::bus::Bus;
use crate::hardware::Hardware;
use crate::memory::{Memory, is_in_rom};
use crate::watch::{Marks, WatchTable, zones};
use crate::{Access, ROM_SIZE};
use trial::Trial;

const LONGEST_INSTRUCTION: u16 = 4;
/// In T-states. It bounds the stack of an unoptimised build.
const LONGEST_SPELL: u64 = 2048;

/// The marks that an address must not have, for each use of it.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Bounds {
    execute: Marks,
    read: Marks,
    write: Marks,
}

/// Where all is quiet. A spell stays on one side of the ROM's end, so that the main loop sees every entry into the ROM.
pub(crate) struct Quiet {
    in_rom: Bounds,
    in_ram: Bounds,
}

impl Quiet {
    pub fn new(memory: &Memory) -> Quiet {
        let (rom_end, end) = (ROM_SIZE as u16, memory.plain_end());
        let in_rom = Bounds {
            execute: Access::Execute.bit() | zones(rom_end),
            read: Access::Read.bit() | zones(end),
            write: Access::Write.bit()
                | zones(0) ^ zones(0x4000)
                | zones(end - LONGEST_INSTRUCTION),
        };
        let in_ram = Bounds {
            execute: Access::Execute.bit()
                | zones(0) ^ zones(rom_end)
                | zones(end - LONGEST_INSTRUCTION),
            read: in_rom.read | Access::ReadFromRam.bit(),
            ..in_rom
        };
        Quiet { in_rom, in_ram }
    }
}

impl Bus<'_> {
    /// Runs instructions for as long as all is quiet. Returns false if the next one is for the full bus.
    #[inline(always)]
    pub fn run_quietly(&mut self, cpu: &mut Cpu, quiet: &Quiet) -> bool {
        let bounds = if is_in_rom(cpu.pc) {
            quiet.in_rom
        } else {
            quiet.in_ram
        };
        if cpu.iff1 || !cpu.is_routine() || self.watches.marks(cpu.pc) & bounds.execute != 0 {
            return false;
        }
        let run = &self.state.run;
        let mut spell = Spell {
            hardware: self.hardware,
            watches: self.watches,
            bounds,
            until: run
                .deadline
                .min(run.earliest_wait)
                .min(self.now + LONGEST_SPELL),
            instruction: self.state.instruction,
            needs_main_loop: false,
        };
        self.now = cpu.run(&mut spell, self.now);
        self.state.instruction = spell.instruction;
        spell.needs_main_loop || self.now >= self.state.run.deadline
    }
}

/// A run of quiet instructions.
struct Spell<'a> {
    hardware: &'a mut Hardware,
    watches: &'a WatchTable,
    bounds: Bounds,
    until: u64,
    /// Where the last one started.
    instruction: u16,
    /// Whether something other than an instruction may come next.
    needs_main_loop: bool,
}

impl Runner for Spell<'_> {
    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.hardware.memory.read_plain(address)
    }

    // Not `always`: an unoptimised build would keep this frame for every instruction in a chain.
    #[inline]
    fn step<I: Decoded>(&mut self, cpu: &mut Cpu, clock: &mut u64) -> bool {
        let mut trial = Trial::new(&self.hardware.memory, self.watches, *clock);
        let mut after = *cpu;
        I::step(&mut after, &mut trial);
        if trial.used_port
            || trial.now > self.until
            || trial.read & self.bounds.read != 0
            || trial.written & self.bounds.write != 0
        {
            return false;
        }

        let Trial {
            now,
            writes,
            returned,
            ..
        } = trial;
        (*clock, self.instruction) = (now, cpu.pc);
        *cpu = after;
        for (address, value) in writes.into_iter().flatten() {
            self.hardware.memory.write_plain(address, value);
        }
        let nmi = returned.and_then(|sp| self.hardware.display_work.unwind(now, sp));
        if let Some(nmi) = nmi {
            self.instruction = nmi.instruction;
        }
        // An NMI may have come just as the program entered the ROM.
        if after.is_halted()
            || self.watches.marks(after.pc) & self.bounds.execute != 0
            || nmi.is_some_and(|nmi| !is_in_rom(nmi.instruction))
        {
            self.needs_main_loop = true;
            return false;
        }
        // After EI or a second prefix, no INT comes before the next instruction.
        after.is_routine()
    }
}
