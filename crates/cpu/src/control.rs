//! Steps, prefixes and interrupt responses.

use crate::alu::PV;
use crate::decode::{IS_WASM, for_opcode};
use crate::operands::Index;
use crate::state::{high, word};
use crate::{Bus, Cpu, Previous};

impl Cpu {
    /// Runs one instruction, or one fetch while halted.
    ///
    /// A DD or FD prefix that another overrides is a step of its own, so that an endless run of them cannot hang.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        let index = if self.starts_instruction() {
            let op = self.fetch(bus);
            let prefix = match IS_WASM {
                true => self.execute(bus, op, Index::Hl),
                false => for_opcode!(op, OP => self.execute(bus, OP, Index::Hl)),
            };
            match prefix {
                Some(index) => index,
                None => return,
            }
        } else {
            core::hint::cold_path();
            match self.previous {
                Previous::PrefixIx => Index::Ix,
                Previous::PrefixIy => Index::Iy,
                _ => return bus.fetch_halted(self.pc, self.refresh(1)),
            }
        };
        self.execute_indexed(bus, index);
    }

    /// Whether the last step ended an instruction without halting or enabling interrupts.
    #[inline(always)]
    pub fn is_routine(&self) -> bool {
        matches!(
            self.previous,
            Previous::Other | Previous::SetFlags | Previous::ReadIff2
        )
    }

    /// Whether the next step fetches the first byte of an instruction.
    #[inline(always)]
    pub(crate) fn starts_instruction(&self) -> bool {
        !matches!(
            self.previous,
            Previous::Halt | Previous::PrefixIx | Previous::PrefixIy
        )
    }

    /// Whether a latched NMI would be taken now.
    #[inline(always)]
    pub fn accepts_nmi(&self) -> bool {
        !matches!(self.previous, Previous::PrefixIx | Previous::PrefixIy)
    }

    /// Whether a low /INT would be taken now.
    #[inline(always)]
    pub fn accepts_int(&self) -> bool {
        self.iff1
            && self.accepts_nmi()
            && !matches!(self.previous, Previous::Ei | Previous::RestoredIff1)
    }

    /// Responds to an NMI, in 11 T. Ask [`Cpu::accepts_nmi`] first.
    #[inline(always)]
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        self.previous = Previous::Other;
        self.iff1 = false;
        bus.fetch(self.pc, self.refresh(1));
        self.call(bus, 0x0066);
    }

    /// Responds to an INT, in 13 T (19 in mode 2). Ask [`Cpu::accepts_int`] first.
    ///
    /// In mode 0 the device supplies the opcode. Any further bytes come from memory.
    #[inline(always)]
    pub fn int(&mut self, bus: &mut impl Bus) {
        if self.previous == Previous::ReadIff2 {
            self.f &= !PV;
        }
        self.previous = Previous::Other;
        (self.iff1, self.iff2) = (false, false);
        let byte = bus.acknowledge(self.refresh(1));
        match self.im {
            0 => self.execute_undecoded(bus, byte, Index::Hl),
            1 => self.call(bus, 0x0038),
            _ => {
                bus.idle(1);
                self.push(bus, self.pc);
                self.pc = self.read_word(bus, word(high(self.ir.address()), byte));
                self.wz = self.pc;
            }
        }
    }

    /// Runs what follows a DD or FD prefix.
    #[inline(always)]
    pub(crate) fn execute_indexed(&mut self, bus: &mut impl Bus, index: Index) {
        let op = self.fetch(bus);
        self.execute_undecoded(bus, op, index);
    }

    #[inline(always)]
    fn execute_undecoded(&mut self, bus: &mut impl Bus, op: u8, index: Index) {
        match self.execute(bus, op, index) {
            Some(Index::Ix) => self.previous = Previous::PrefixIx,
            Some(_) => self.previous = Previous::PrefixIy,
            None => {}
        }
    }
}
