//! Where an instruction's values come from and go to. Registers and conditions go by their numbers in the opcode.

use crate::alu::{C, PV, S, Z};
use crate::state::{high, low, word};
use crate::{Bus, Cpu};

/// The register that stands for HL in this instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Index {
    Hl,
    Ix,
    Iy,
}

/// Among B, C, D, E, H, L and A, the number that means (HL).
pub(crate) const MEMORY: u8 = 6;

impl Cpu {
    #[inline(always)]
    fn next_address(&mut self) -> u16 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        address
    }

    #[inline(always)]
    pub(crate) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        bus.fetch(self.next_address(), self.refresh(1))
    }

    #[inline(always)]
    pub(crate) fn immediate(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read_operand(self.next_address())
    }

    #[inline(always)]
    pub(crate) fn immediate_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.immediate(bus), self.immediate(bus)])
    }

    #[inline(always)]
    pub(crate) fn read_word(&mut self, bus: &mut impl Bus, address: u16) -> u16 {
        u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
    }

    /// The word at (nn).
    #[inline(always)]
    pub(crate) fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.immediate_word(bus);
        self.wz = address.wrapping_add(1);
        self.read_word(bus, address)
    }

    /// Writes a word to (nn).
    #[inline(always)]
    pub(crate) fn store_word(&mut self, bus: &mut impl Bus, value: u16) {
        let address = self.immediate_word(bus);
        self.wz = address.wrapping_add(1);
        bus.write(address, low(value));
        bus.write(self.wz, high(value));
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, bus: &mut impl Bus, value: u16) {
        bus.write(self.sp.wrapping_sub(1), high(value));
        self.sp = self.sp.wrapping_sub(2);
        bus.write(self.sp, low(value));
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let value = self.read_word(bus, self.sp);
        self.sp = self.sp.wrapping_add(2);
        value
    }

    #[inline(always)]
    pub(crate) fn index(&self, index: Index) -> u16 {
        match index {
            Index::Hl => self.hl,
            Index::Ix => self.ix,
            Index::Iy => self.iy,
        }
    }

    #[inline(always)]
    pub(crate) fn set_index(&mut self, index: Index, value: u16) {
        match index {
            Index::Hl => self.hl = value,
            Index::Ix => self.ix = value,
            Index::Iy => self.iy = value,
        }
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(crate) fn pair(&self, number: u8, index: Index) -> u16 {
        match number {
            0 => self.bc,
            1 => self.de,
            2 => self.index(index),
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, number: u8, index: Index, value: u16) {
        match number {
            0 => self.bc = value,
            1 => self.de = value,
            2 => self.set_index(index, value),
            _ => self.sp = value,
        }
    }

    #[inline(always)]
    pub(crate) fn register(&self, number: u8, index: Index) -> u8 {
        match number {
            0 | 2 | 4 => high(self.pair(number / 2, index)),
            1 | 3 | 5 => low(self.pair(number / 2, index)),
            _ => self.a,
        }
    }

    /// Drops a value meant for [`MEMORY`].
    #[inline(always)]
    pub(crate) fn set_register(&mut self, number: u8, index: Index, value: u8) {
        let pair = self.pair(number / 2, index);
        match number {
            0 | 2 | 4 => self.set_pair(number / 2, index, word(value, low(pair))),
            1 | 3 | 5 => self.set_pair(number / 2, index, word(high(pair), value)),
            MEMORY => {}
            _ => self.a = value,
        }
    }

    /// Reads the displacement of (IX+d) or (IY+d), and returns the sum.
    #[inline(always)]
    pub(crate) fn displace(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        let displacement = self.immediate(bus) as i8;
        self.wz = self.index(index).wrapping_add_signed(displacement.into());
        self.wz
    }

    /// The address of (HL), (IX+d) or (IY+d).
    #[inline(always)]
    pub(crate) fn address(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        if index == Index::Hl {
            return self.hl;
        }
        let address = self.displace(bus, index);
        bus.idle(5);
        address
    }

    /// A register, or the byte in memory.
    #[inline(always)]
    pub(crate) fn operand(&mut self, bus: &mut impl Bus, number: u8, index: Index) -> u8 {
        if number == MEMORY {
            let address = self.address(bus, index);
            bus.read(address)
        } else {
            self.register(number, index)
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(crate) fn condition(&self, number: u8) -> bool {
        let flag = [Z, C, PV, S][usize::from(number / 2)];
        (self.f & flag != 0) == (number & 1 != 0)
    }
}
