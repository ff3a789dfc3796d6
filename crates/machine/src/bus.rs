//! The machine as the CPU sees it. Time moves here, one machine cycle at a time.

use std::collections::VecDeque;

use crate::hardware::Hardware;
use crate::ports::{IDLE_BUS, half_rows, is_keyboard};
use crate::watch::WatchTable;
use crate::{Access, Stop};

/// What the bus keeps track of, besides the time.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct BusState {
    /// What the last cycle left on the address lines. It is kept only while an INT could be taken.
    pub address: u16,
    /// Where the present instruction starts, or between instructions the last one.
    pub instruction: u16,
    /// The time and address of the last [`Stop::Execute`], so that the next run gets past it.
    pub reported: Option<(u64, u16)>,
    /// Stops not yet returned.
    pub stops: VecDeque<Stop>,
    pub run: Run,
}

impl BusState {
    /// /INT is wired to A6.
    #[inline(always)]
    pub fn int_is_low(&self) -> bool {
        self.address & 0x40 == 0
    }

    #[cold]
    #[inline(never)]
    pub fn stop(&mut self, stop: Stop) {
        self.stops.push_back(stop);
        self.run.look_up();
    }
}

/// What has meaning only during a run.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Run {
    /// Until this time, nothing outside the CPU needs attention between instructions.
    pub deadline: u64,
    pub earliest_wait: u64,
    /// The CPU's IFF1. It is no pin, but tells UDG from WRX.
    pub interrupts: bool,
}

impl Run {
    /// Has the main loop look at everything again after this instruction.
    #[inline(always)]
    fn look_up(&mut self) {
        self.deadline = 0;
    }
}

/// Only inlined functions get this, so its four fields stay in the host's registers.
pub(crate) struct Bus<'a> {
    /// The T-state that is about to start.
    pub now: u64,
    pub state: &'a mut BusState,
    pub hardware: &'a mut Hardware,
    pub watches: &'a WatchTable,
}

impl Bus<'_> {
    /// The T-state in which the CPU samples /WAIT, and any wait states.
    #[inline(always)]
    fn sample_wait(&mut self) {
        if self.now >= self.state.run.earliest_wait {
            std::hint::cold_path();
            self.now = self.hardware.ula.end_of_wait(self.now);
            self.state.run.earliest_wait = self.hardware.ula.earliest_wait();
        }
        self.now += 1;
    }

    /// T1, T2 and any wait states.
    #[inline(always)]
    fn start_memory_cycle(&mut self, address: u16) {
        self.now += 1;
        self.sample_wait();
        self.state.address = address;
    }

    /// The CPU may have changed when the next NMI comes.
    #[inline(always)]
    fn reschedule(&mut self) {
        self.state.run.earliest_wait = self.hardware.ula.earliest_wait();
        self.state.run.look_up();
    }
}

impl zx81_cpu::Bus for Bus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.now += 1;
        self.sample_wait();
        let byte = if self.hardware.memory.is_plain(address) {
            self.hardware.memory.read(address)
        } else {
            std::hint::cold_path();
            self.hardware
                .fetch(self.now, address, refresh, self.state.run.interrupts)
        };
        self.state.address = refresh;
        self.now += 2;
        byte
    }

    #[inline(always)]
    fn fetch_halted(&mut self, _address: u16, refresh: u16) {
        self.state.address = refresh;
        self.now += 4;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if self.watches.has_read(address, self.state.instruction) {
            let (pc, at) = (self.state.instruction, self.now);
            self.state.stop(Stop::Read { address, pc, at });
        }
        self.start_memory_cycle(address);
        self.now += 1;
        self.hardware.memory.read(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.start_memory_cycle(address);
        self.now += 1;
        self.hardware.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if self.watches.has(Access::Write, address) {
            let (pc, at) = (self.state.instruction, self.now);
            self.state.stop(Stop::Write {
                address,
                value,
                pc,
                at,
            });
        }
        self.start_memory_cycle(address);
        self.hardware.write(self.now, address, value);
        self.now += 1;
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.state.address = port;
        self.hardware.start_input(self.now + 1, port);
        self.now += 2;
        self.sample_wait();
        let at = self.now;
        if self.watches.keyboard && is_keyboard(port) {
            self.state.stop(Stop::Keyboard {
                half_rows: half_rows(port),
                pc: self.state.instruction,
                at,
                display: self.hardware.display_work.is_active(),
            });
        }
        self.now += 1;
        self.hardware.input(at, port)
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.state.address = port;
        self.hardware.output(self.now + 1, port, value);
        self.reschedule();
        self.now += 2;
        self.sample_wait();
        self.now += 1;
    }

    #[inline(always)]
    fn acknowledge(&mut self, refresh: u16) -> u8 {
        self.hardware.ula.reset_line_timer(self.now + 4);
        if self.hardware.ula.nmi_enabled {
            self.reschedule();
        }
        self.state.address = refresh;
        self.now += 6;
        IDLE_BUS
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.now += u64::from(t_states);
    }

    #[inline(always)]
    fn returned(&mut self, sp: u16) {
        if let Some(nmi) = self.hardware.display_work.unwind(self.now, sp) {
            self.state.instruction = nmi.instruction;
        }
    }
}
