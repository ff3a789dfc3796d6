//! The shortcut for ordinary code.
//!
//! Most instructions meet no interrupt, wait state, port, mirror or watch. So each is first tried on a copy of the
//! CPU, with a bus that knows only plain memory. If that was enough the result is kept, and if not the full bus runs it.
//!
//! Every opcode has its own function, which ends by jumping to the next one's. The host predicts those jumps far
//! better than it does the one jump of a loop.

mod trial;

use zx81_cpu::Cpu;

use crate::bus::{Bus, BusState};
use crate::hardware::Hardware;
use crate::memory::{Memory, is_in_rom};
use crate::run::step;
use crate::watch::{Marks, WatchTable, zones};
use crate::{Access, ROM_SIZE};
use trial::Trial;

const LONGEST_INSTRUCTION: u16 = 4;
/// An unoptimised build makes calls of the jumps, so this many T-states bound its stack.
const LONGEST_SPELL: u64 = 2048;

/// The marks that an address must not have, for each use of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(8))]
struct Bounds {
    execute: Marks,
    read: Marks,
    write: Marks,
}

/// Where, and until when, all is quiet.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Quiet {
    until: u64,
    bounds: Bounds,
    /// A spell stays on one side of the ROM's end, so that the main loop sees every entry into the ROM.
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
        Quiet {
            in_rom,
            in_ram,
            ..Quiet::default()
        }
    }
}

impl Bus<'_> {
    /// Runs at least one instruction, and goes on for as long as all is quiet. Returns false if it could not start.
    #[inline(always)]
    pub fn run_quietly(&mut self, cpu: &mut Cpu) -> bool {
        let run = &mut self.state.run;
        let quiet = &mut run.quiet;
        quiet.bounds = if is_in_rom(cpu.pc) {
            quiet.in_rom
        } else {
            quiet.in_ram
        };
        if cpu.iff1 || !cpu.is_routine() || self.watches.marks(cpu.pc) & quiet.bounds.execute != 0 {
            return false;
        }
        quiet.until = (self.now + LONGEST_SPELL).min(run.deadline.min(run.earliest_wait));
        self.now = dispatch::<NONE>(
            cpu,
            self.state,
            self.hardware,
            self.watches,
            self.now,
            cpu.pc,
        );
        true
    }
}

/// Takes the time and PC, and returns the time. Six arguments all stay in the host's registers.
type Handler = fn(&mut Cpu, &mut BusState, &mut Hardware, &WatchTable, u64, u16) -> u64;

/// The prefixes whose instructions have handlers of their own.
const NONE: u8 = 0;
const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;

macro_rules! handlers {
    ($prefix:ident) => { handlers!($prefix: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($prefix:ident: $($high:literal)*) => { [$(handlers!($prefix, $high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*] };
    ($prefix:ident, $high:literal: $($low:literal)*) => { [$(handle::<$prefix, { $high * 16 + $low }>),*] };
}

static HANDLERS: [[[Handler; 16]; 16]; 3] = [handlers!(NONE), handlers!(BITS), handlers!(EXTENDED)];

#[inline(always)]
fn dispatch<const PREFIX: u8>(
    cpu: &mut Cpu,
    state: &mut BusState,
    hardware: &mut Hardware,
    watches: &WatchTable,
    now: u64,
    pc: u16,
) -> u64 {
    let (table, address) = match PREFIX {
        NONE => (0, pc),
        BITS => (1, pc + 1),
        _ => (2, pc + 1),
    };
    let opcode = hardware.memory.read_plain(address);
    HANDLERS[table].as_flattened()[usize::from(opcode)](cpu, state, hardware, watches, now, pc)
}

/// What follows an attempt at an instruction.
enum Next {
    Quiet,
    FullBus,
    MainLoop,
}

fn handle<const PREFIX: u8, const OPCODE: u8>(
    cpu: &mut Cpu,
    state: &mut BusState,
    hardware: &mut Hardware,
    watches: &WatchTable,
    mut now: u64,
    pc: u16,
) -> u64 {
    let next = match (PREFIX, OPCODE) {
        (NONE, BITS) => return dispatch::<BITS>(cpu, state, hardware, watches, now, pc),
        (NONE, EXTENDED) => return dispatch::<EXTENDED>(cpu, state, hardware, watches, now, pc),
        (NONE, 0xDD | 0xFD) => Next::FullBus,
        _ => attempt::<PREFIX, OPCODE>(cpu, state, hardware, watches, &mut now, pc),
    };
    match next {
        Next::Quiet => dispatch::<NONE>(cpu, state, hardware, watches, now, cpu.pc),
        Next::FullBus if now < state.run.deadline => step(cpu, state, hardware, watches, now),
        _ => now,
    }
}

/// Runs one instruction if it is quiet.
#[inline]
fn attempt<const PREFIX: u8, const OPCODE: u8>(
    cpu: &mut Cpu,
    state: &mut BusState,
    hardware: &mut Hardware,
    watches: &WatchTable,
    now: &mut u64,
    pc: u16,
) -> Next {
    let Quiet { until, bounds, .. } = state.run.quiet;
    let mut trial = Trial::new(&hardware.memory, watches, *now, OPCODE);
    let mut after = Cpu { pc, ..*cpu };
    after.step_opcode(&mut trial, if PREFIX == NONE { OPCODE } else { PREFIX });
    if trial.used_port
        || trial.now > until
        || trial.read & bounds.read != 0
        || trial.written & bounds.write != 0
    {
        return Next::FullBus;
    }

    let Trial {
        writes, returned, ..
    } = trial;
    (*cpu, *now, state.instruction) = (after, trial.now, pc);
    for (address, value) in writes.into_iter().flatten() {
        hardware.memory.write_plain(address, value);
    }
    if let Some(nmi) = returned.and_then(|sp| hardware.display_work.unwind(*now, sp)) {
        state.instruction = nmi.instruction;
        // The NMI may have come just as the program entered the ROM.
        if !is_in_rom(nmi.instruction) {
            return Next::MainLoop;
        }
    }
    if after.is_halted() || watches.marks(after.pc) & bounds.execute != 0 {
        Next::MainLoop
    } else if after.is_routine() {
        Next::Quiet
    } else {
        // Interrupts have just been enabled, and none is taken before the next instruction.
        Next::FullBus
    }
}
