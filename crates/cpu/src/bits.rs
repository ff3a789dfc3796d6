//! Instructions with the CB prefix: shifts, BIT, RES and SET.

use crate::alu::{C, H, XY, logic_flags};
use crate::decode::fields;
use crate::operands::{Index, MEMORY};
use crate::state::high;
use crate::{Bus, Cpu};

impl Cpu {
    #[inline(always)]
    pub(crate) fn execute_bits(&mut self, bus: &mut impl Bus, op: u8) {
        let register = op & 7;
        if register == MEMORY {
            return self.execute_bits_at(bus, op, self.hl);
        }
        let value = self.register(register, Index::Hl);
        if let Some(result) = self.bit_operation(op, value, value) {
            self.set_register(register, Index::Hl, result);
        }
    }

    /// The opcode follows the displacement, and is read without M1.
    #[inline(always)]
    pub(crate) fn execute_indexed_bits(&mut self, bus: &mut impl Bus, index: Index) {
        let address = self.displace(bus, index);
        let op = self.immediate(bus);
        bus.idle(2);
        self.execute_bits_at(bus, op, address);
    }

    #[inline(always)]
    fn execute_bits_at(&mut self, bus: &mut impl Bus, op: u8, address: u16) {
        let value = bus.read(address);
        bus.idle(1);
        if let Some(result) = self.bit_operation(op, value, high(self.wz)) {
            bus.write(address, result);
            self.set_register(op & 7, Index::Hl, result);
        }
    }

    /// BIT has no result, and takes flags X and Y from `leaked`.
    #[inline(always)]
    fn bit_operation(&mut self, op: u8, value: u8, leaked: u8) -> Option<u8> {
        match fields(op) {
            (0, operation, _) => {
                let (result, carry) = self.shift(operation, value);
                self.set_flags(logic_flags(result) | carry);
                Some(result)
            }
            (1, bit, _) => {
                self.set_flags(logic_flags(value & 1 << bit) & !XY | leaked & XY | H | self.f & C);
                None
            }
            (2, bit, _) => Some(value & !(1 << bit)),
            (_, bit, _) => Some(value | 1 << bit),
        }
    }
}
