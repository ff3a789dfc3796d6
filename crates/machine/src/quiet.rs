//! The shortcut for ordinary code. While no INT, wait state or character can occur, most of the bus's work is left out.

use zx81_cpu::Cpu;

use crate::bus::{Bus, BusState};
use crate::hardware::Hardware;
use crate::memory::is_in_rom;
use crate::watch::WatchTable;
use crate::{Access, ROM_SIZE};

/// No instruction takes longer without wait states, or has more bytes.
const LONGEST_TIME: u64 = 23;
const LONGEST_BYTES: u16 = 4;

/// Whole instructions that start below this lie in plain memory.
#[inline(always)]
fn end_of_code(hardware: &Hardware) -> u16 {
    hardware.memory.plain_end() - LONGEST_BYTES
}

impl Bus<'_> {
    /// Runs instructions for as long as all is quiet. Returns false if it was not.
    #[inline(always)]
    pub fn run_quietly(&mut self, cpu: &mut Cpu) -> bool {
        if cpu.iff1 || !cpu.is_routine() || cpu.pc >= end_of_code(self.hardware) {
            return false;
        }
        let limits = &mut self.state.run;
        limits.quiet_deadline = limits
            .deadline
            .min(limits.earliest_wait)
            .saturating_sub(LONGEST_TIME);
        let has_time = self.now < limits.quiet_deadline;
        if has_time {
            self.now = run(cpu, self.state, self.hardware, self.watches, self.now);
        }
        has_time
    }
}

/// Returns the time. It stays on one side of the ROM's end, so that the main loop sees every entry into the ROM.
#[inline(never)]
fn run(
    cpu: &mut Cpu,
    state: &mut BusState,
    hardware: &mut Hardware,
    watches: &WatchTable,
    now: u64,
) -> u64 {
    const ROM_END: u16 = ROM_SIZE as u16;
    let (start, end) = if is_in_rom(cpu.pc) {
        (0, ROM_END)
    } else {
        (ROM_END, end_of_code(hardware))
    };
    let mut bus = Bus::<true> {
        now,
        state,
        hardware,
        watches,
    };
    loop {
        bus.state.instruction = cpu.pc;
        cpu.step(&mut bus);
        if bus.now >= bus.state.run.quiet_deadline
            || !cpu.is_routine()
            || cpu.pc.wrapping_sub(start) >= end - start
            || watches.has(Access::Execute, cpu.pc)
        {
            return bus.now;
        }
    }
}
