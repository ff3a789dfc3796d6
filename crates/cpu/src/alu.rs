//! Arithmetic, logic and their flags.

use crate::state::high;
use crate::{Cpu, Previous};

pub(crate) const C: u8 = 0x01;
pub(crate) const N: u8 = 0x02;
pub(crate) const PV: u8 = 0x04;
pub(crate) const X: u8 = 0x08;
pub(crate) const H: u8 = 0x10;
pub(crate) const Y: u8 = 0x20;
pub(crate) const Z: u8 = 0x40;
pub(crate) const S: u8 = 0x80;
/// The undocumented bits 3 and 5.
pub(crate) const XY: u8 = X | Y;

static LOGIC_FLAGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut value = 0;
    while value < 256 {
        let byte = value as u8;
        table[value] =
            byte & (S | XY) | flag(Z, byte == 0) | flag(PV, byte.count_ones().is_multiple_of(2));
        value += 1;
    }
    table
};

#[inline(always)]
pub(crate) const fn flag(bits: u8, set: bool) -> u8 {
    bits * set as u8
}

/// S, Z, X, Y and parity.
#[inline(always)]
pub(crate) fn logic_flags(value: u8) -> u8 {
    LOGIC_FLAGS[usize::from(value)]
}

/// S, Z, X and Y.
#[inline(always)]
pub(crate) fn value_flags(value: u8) -> u8 {
    logic_flags(value) & !PV
}

/// H, overflow and C, from the carries into bits 0 to 8 of a sum or difference.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    let overflow = (carries >> 5 ^ carries >> 6) as u8 & PV;
    carries as u8 & H | overflow | (carries >> 8) as u8 & C
}

impl Cpu {
    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.previous = Previous::SetFlags;
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
    #[inline(always)]
    pub(crate) fn accumulate(&mut self, operation: u8, value: u8) {
        match operation {
            0 => self.a = self.add(value, 0),
            1 => self.a = self.add(value, self.f & C),
            2 => self.a = self.subtract(self.a, value, 0),
            3 => self.a = self.subtract(self.a, value, self.f & C),
            4 => self.logic(self.a & value, H),
            5 => self.logic(self.a ^ value, 0),
            6 => self.logic(self.a | value, 0),
            _ => {
                self.subtract(self.a, value, 0);
                self.f = self.f & !XY | value & XY;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, value: u8, carry: u8) -> u8 {
        let (left, right) = (u32::from(self.a), u32::from(value));
        let sum = left + right + u32::from(carry);
        self.set_flags(value_flags(sum as u8) | carry_flags(left ^ right ^ sum));
        sum as u8
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, from: u8, value: u8, borrow: u8) -> u8 {
        let (left, right) = (u32::from(from), u32::from(value));
        let difference = left.wrapping_sub(right + u32::from(borrow));
        self.set_flags(value_flags(difference as u8) | carry_flags(left ^ right ^ difference) | N);
        difference as u8
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, half_carry: u8) {
        self.a = result;
        self.set_flags(logic_flags(result) | half_carry);
    }

    /// INC or DEC.
    #[inline(always)]
    pub(crate) fn count(&mut self, value: u8, down: bool) -> u8 {
        let (result, overflow) = if down {
            (value.wrapping_sub(1), value == 0x80)
        } else {
            (value.wrapping_add(1), value == 0x7F)
        };
        let changed = value_flags(result) | (value ^ result) & H | flag(PV, overflow);
        self.set_flags(self.f & C | changed | flag(N, down));
        result
    }

    /// ADD HL,rr.
    #[inline(always)]
    pub(crate) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carry) = left.overflowing_add(right);
        self.wz = left.wrapping_add(1);
        let changed = high(sum) & XY | high(left ^ right ^ sum) & H | flag(C, carry);
        self.set_flags(self.f & (S | Z | PV) | changed);
        sum
    }

    /// ADC HL,rr or SBC HL,rr.
    #[inline(always)]
    pub(crate) fn accumulate_word(&mut self, value: u16, subtract: bool) {
        let (left, right) = (u32::from(self.hl), u32::from(value));
        let change = right + u32::from(self.f & C);
        let result = if subtract {
            left.wrapping_sub(change)
        } else {
            left + change
        };
        self.wz = self.hl.wrapping_add(1);
        self.hl = result as u16;
        let value_flags = high(self.hl) & (S | XY) | flag(Z, self.hl == 0);
        self.set_flags(value_flags | carry_flags((left ^ right ^ result) >> 8) | flag(N, subtract));
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL. Returns the result and the carry.
    #[inline(always)]
    pub(crate) fn shift(&self, operation: u8, value: u8) -> (u8, u8) {
        let result = match operation {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | self.f & C,
            3 => value >> 1 | self.f << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        let leftwards = operation & 1 == 0;
        (result, if leftwards { value >> 7 } else { value & 1 })
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF.
    #[inline(always)]
    pub(crate) fn adjust(&mut self, operation: u8, previous: Previous) {
        let kept = self.f & (S | Z | PV);
        match operation {
            0..=3 => {
                let (result, carry) = self.shift(operation, self.a);
                self.a = result;
                self.set_flags(kept | result & XY | carry);
            }
            4 => self.decimal_adjust(),
            5 => {
                self.a = !self.a;
                self.set_flags(kept | self.f & C | self.a & XY | H | N);
            }
            _ => {
                let q_is_f = matches!(previous, Previous::SetFlags | Previous::ReadIff2);
                let leaked = if q_is_f { self.a } else { self.a | self.f };
                let clears_carry = operation == 7 && self.f & C != 0;
                self.set_flags(kept | leaked & XY | if clears_carry { H } else { C });
            }
        }
    }

    #[inline(always)]
    fn decimal_adjust(&mut self) {
        let carry = self.f & C != 0 || self.a > 0x99;
        let half_carry = self.f & H != 0 || self.a & 0x0F > 9;
        let correction = flag(0x60, carry) | flag(0x06, half_carry);
        let result = if self.f & N == 0 {
            self.a.wrapping_add(correction)
        } else {
            self.a.wrapping_sub(correction)
        };
        self.set_flags(logic_flags(result) | (self.a ^ result) & H | self.f & N | flag(C, carry));
        self.a = result;
    }
}
