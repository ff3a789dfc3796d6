//! The shortcut for ordinary code.
//!
//! Most instructions meet no interrupt, wait state, port, mirror or watch. So each is first tried on a copy of the
//! CPU, with a bus that knows only plain memory. If that was enough the result is kept, and if not the full bus runs it.
//!
//! The result is exact because of these rules:
//!
//! 1. No INT can come. A stretch starts only with IFF1 clear, and ends at the instruction that sets it.
//! 2. No NMI or wait state can come. An instruction is kept only if it ends by the deadline and the earliest WAIT, and
//!    only an OUT or an INT can move those.
//! 3. Every byte touched is plain. The marks of data and of the opcode's address are tested against [`Bounds`], each of
//!    which is the edge of a zone. The later bytes of an instruction need no test, since it starts before the last
//!    few bytes of plain memory.
//! 4. An instruction writes at most two bytes, and reads nothing after it has written. So its writes can wait.
//!
//! Rules 1 and 4 are asserted here and in `trial`, and rule 3 in `marks`. The random tests compare a run with single steps.

mod trial;

use zx81_cpu::{Cpu, Decoded, Runner};

use crate::Access;
use crate::add_ons::quicksilva;
use crate::bus::Bus;
use crate::hardware::Hardware;
use crate::marks::{Marks, RAM_START, ROM_END, edge, zones_below, zones_from};
use crate::memory::{Memory, is_in_rom};
use crate::watch::WatchTable;
use trial::Trial;

/// In T-states. It bounds the stack of an unoptimised build.
const LONGEST_STRETCH: u64 = 2048;

/// The marks that an address must not have, for each use of it.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Bounds {
    execute: Marks,
    read: Marks,
    write: Marks,
}

/// A stretch stays on one side of the ROM's end, so that the main loop sees every entry into the ROM.
pub(crate) struct Quiet {
    in_rom: Bounds,
    in_ram: Bounds,
}

impl Quiet {
    pub fn new(memory: &Memory) -> Quiet {
        let (end, edge) = (memory.plain_end(), edge(memory.plain_end()));
        let in_rom = Bounds {
            execute: Access::Execute.bit() | zones_from(ROM_END),
            read: Access::Read.bit() | zones_from(end),
            write: Access::Write.bit() | zones_below(RAM_START) | zones_from(edge),
        };
        let in_ram = Bounds {
            execute: Access::Execute.bit() | zones_below(ROM_END) | zones_from(edge),
            read: in_rom.read | Access::ReadFromRam.bit(),
            ..in_rom
        };
        Quiet { in_rom, in_ram }
    }
}

// The board must hear every write, so none of them may be quiet.
const _: () = assert!(edge(0x8000) <= quicksilva::DATA && quicksilva::DATA < quicksilva::SELECT);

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
        let mut stretch = Stretch {
            hardware: self.hardware,
            watches: self.watches,
            bounds,
            until: run
                .deadline
                .min(run.earliest_wait)
                .min(self.now + LONGEST_STRETCH),
            instruction: self.state.instruction,
            needs_main_loop: false,
        };
        self.now = cpu.run(&mut stretch, self.now);
        self.state.instruction = stretch.instruction;
        stretch.needs_main_loop || self.now >= self.state.run.deadline
    }
}

/// A run of quiet instructions.
struct Stretch<'a> {
    hardware: &'a mut Hardware,
    watches: &'a WatchTable,
    bounds: Bounds,
    until: u64,
    /// Where the last one started.
    instruction: u16,
    /// Whether something other than an instruction may come next.
    needs_main_loop: bool,
}

impl Runner for Stretch<'_> {
    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.hardware.memory.read_plain(address)
    }

    // Not `always`: an unoptimised build would keep this frame for every instruction in a chain.
    #[inline]
    fn step<I: Decoded>(&mut self, cpu: &mut Cpu, clock: &mut u64) -> bool {
        debug_assert!(!cpu.iff1, "an INT could have come");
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
        // A build for the web would not unroll a loop here, even over no writes.
        if let Some((address, value)) = writes[0] {
            self.hardware.memory.write_plain(address, value);
        }
        if let Some((address, value)) = writes[1] {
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
