//! Many 4 T fetches at once. The display is little else, so these two make it nearly free.
//!
//! Each leaves exactly the state that single steps would. Neither starts a fetch that would end after the deadline,
//! so [`Machine::step`](crate::Machine::step) never takes one, and tests compare the two ways.

use zx81_cpu::{Cpu, Previous};

use crate::bus::Bus;
use crate::patterns::leading_characters;

const HALT: u8 = 0x76;
const FETCH_TIME: u64 = 4;

impl Bus<'_> {
    /// Passes time in HALT. Returns false if there was too little.
    #[inline(always)]
    pub fn skip_halt(&mut self, cpu: &mut Cpu) -> bool {
        let fetches = self.free_fetches(cpu, self.state.run.deadline);
        self.count_fetches(cpu, fetches)
    }

    /// Draws the characters at PC, and passes the time in any HALT that ends them. Returns false if it could do
    /// nothing, and the next step needs the plain path.
    #[inline(always)]
    pub fn draw_row(&mut self, cpu: &mut Cpu) -> bool {
        if cpu.pc < 0xC000 || self.watches.in_display_file || !cpu.accepts_nmi() {
            return false;
        }
        let ula = &mut self.hardware.ula;
        ula.advance_beam(self.now);
        let end = self.state.run.deadline.min(self.state.run.earliest_wait);
        let line_end = ula.next_change().min(end);
        let most = self.free_fetches(cpu, line_end).min(u64::from(!cpu.pc)) as usize;
        let codes = self.hardware.memory.opcodes(cpu.pc);
        let characters = leading_characters(codes.get(..most).unwrap_or(codes)).len();
        let halts = characters < most && codes.get(characters) == Some(&HALT);
        let fetches = characters as u16 + u16::from(halts);
        if characters > 0 {
            let time = self.now + FETCH_TIME;
            self.hardware
                .draw(time, cpu.pc, cpu.ir.address(), cpu.iff1, characters);
            cpu.previous = Previous::Other;
        } else if !halts {
            return false;
        }
        cpu.pc += fetches;
        self.state.instruction = cpu.pc - 1;
        if halts {
            cpu.previous = Previous::Halt;
            self.count_fetches(cpu, self.free_fetches(cpu, end))
        } else {
            self.count_fetches(cpu, fetches.into())
        }
    }

    /// How many fetches end by `end` with no INT between them.
    #[inline(always)]
    fn free_fetches(&self, cpu: &Cpu, end: u64) -> u64 {
        let in_time = end.saturating_sub(self.now) / FETCH_TIME;
        match cpu.ir.address() & 0x7F {
            _ if !cpu.iff1 => in_time,
            ..0x40 => in_time.min(1),
            r => in_time.min(0x81 - u64::from(r)),
        }
    }

    #[inline(always)]
    fn count_fetches(&mut self, cpu: &mut Cpu, fetches: u64) -> bool {
        if fetches > 0 {
            cpu.refresh((fetches - 1) as u8);
            self.state.address = cpu.refresh(1);
            self.now += fetches * FETCH_TIME;
        }
        fetches > 0
    }
}
