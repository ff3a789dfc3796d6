//! Instructions with the ED prefix. Those not listed do nothing, in 8 T.

use crate::alu::{C, PV, flag, logic_flags, value_flags};
use crate::decode::fields;
use crate::operands::{Index, MEMORY};
use crate::state::word;
use crate::{Bus, Cpu, Previous};

/// The mode that each IM opcode selects.
pub(crate) const INTERRUPT_MODES: [u8; 8] = [0, 0, 1, 2, 0, 0, 1, 2];

impl Cpu {
    #[inline(always)]
    pub(crate) fn execute_extended(&mut self, bus: &mut impl Bus, op: u8) {
        match fields(op) {
            (1, register, 0) => {
                // IN r,(C)
                let value = bus.input(self.bc);
                self.wz = self.bc.wrapping_add(1);
                self.set_flags(logic_flags(value) | self.f & C);
                self.set_register(register, Index::Hl, value);
            }
            (1, register, 1) => {
                // OUT (C),r
                let value = match register {
                    MEMORY => 0,
                    _ => self.register(register, Index::Hl),
                };
                bus.output(self.bc, value);
                self.wz = self.bc.wrapping_add(1);
            }
            (1, y, 2) => {
                bus.idle(7);
                self.accumulate_word(self.pair(y / 2, Index::Hl), y & 1 == 0);
            }
            (1, y, 3) if y & 1 == 0 => self.store_word(bus, self.pair(y / 2, Index::Hl)),
            (1, y, 3) => {
                let value = self.load_word(bus);
                self.set_pair(y / 2, Index::Hl, value);
            }
            (1, _, 4) => self.a = self.subtract(0, self.a, 0), // NEG
            (1, _, 5) => {
                // RETN and RETI
                if self.iff1 != self.iff2 {
                    (self.iff1, self.previous) = (self.iff2, Previous::RestoredIff1);
                }
                self.ret(bus);
            }
            (1, y, 6) => self.im = INTERRUPT_MODES[usize::from(y)],
            (1, y @ 0..4, 7) => {
                bus.idle(1);
                let [i, r] = self.ir.address().to_be_bytes();
                match y {
                    0 => self.ir = word(self.a, r).into(),
                    1 => self.ir = word(i, self.a).into(),
                    2 => self.load_a_with_iff2(i),
                    _ => self.load_a_with_iff2(r),
                }
            }
            (1, y @ (4 | 5), 7) => self.rotate_digits(bus, y == 5),
            (2, y @ 4.., operation @ 0..4) => self.block(bus, operation, y & 1 != 0, y & 2 != 0),
            _ => {}
        }
    }

    #[inline(always)]
    fn load_a_with_iff2(&mut self, value: u8) {
        self.a = value;
        self.f = value_flags(value) | flag(PV, self.iff2) | self.f & C;
        self.previous = Previous::ReadIff2;
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, left: bool) {
        let value = bus.read(self.hl);
        bus.idle(4);
        let (stored, digit) = if left {
            (value << 4 | self.a & 0x0F, value >> 4)
        } else {
            (self.a << 4 | value >> 4, value & 0x0F)
        };
        bus.write(self.hl, stored);
        self.a = self.a & 0xF0 | digit;
        self.wz = self.hl.wrapping_add(1);
        self.set_flags(logic_flags(self.a) | self.f & C);
    }
}
