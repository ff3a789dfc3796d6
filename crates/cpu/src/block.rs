//! LDI, CPI, INI and OUTI, with their descending and repeating forms.

use crate::alu::{C, H, N, PV, S, X, XY, Y, Z, flag, logic_flags, value_flags};
use crate::state::{high, low};
use crate::{Bus, Cpu};

/// Block loads and compares show bits 3 and 1 of a hidden sum in X and Y.
#[inline(always)]
fn leaked_flags(sum: u8) -> u8 {
    sum & X | sum << 4 & Y
}

impl Cpu {
    #[inline(always)]
    pub(crate) fn block(&mut self, bus: &mut impl Bus, operation: u8, down: bool, repeat: bool) {
        let step = if down { -1 } else { 1 };
        let address = self.hl;
        self.hl = address.wrapping_add_signed(step);
        let unfinished = match operation {
            0 => self.block_load(bus, address, step),
            1 => self.block_compare(bus, address, step),
            2 => self.block_input(bus, address, step),
            _ => self.block_output(bus, address, step),
        };
        if repeat && unfinished {
            bus.idle(5);
            self.pc = self.pc.wrapping_sub(2);
            self.wz = self.pc.wrapping_add(1);
            self.f = self.f & !XY | high(self.pc) & XY;
            if operation >= 2 {
                self.repeat_transfer_flags();
            }
        }
    }

    #[inline(always)]
    fn block_load(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        let value = bus.read(address);
        bus.write(self.de, value);
        bus.idle(2);
        self.de = self.de.wrapping_add_signed(step);
        self.bc = self.bc.wrapping_sub(1);
        let leaked = leaked_flags(value.wrapping_add(self.a));
        self.set_flags(self.f & (S | Z | C) | leaked | flag(PV, self.bc != 0));
        self.bc != 0
    }

    #[inline(always)]
    fn block_compare(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        let value = bus.read(address);
        bus.idle(5);
        self.wz = self.wz.wrapping_add_signed(step);
        self.bc = self.bc.wrapping_sub(1);
        let carry = self.f & C;
        let difference = self.subtract(self.a, value, 0);
        let leaked = leaked_flags(difference.wrapping_sub(u8::from(self.f & H != 0)));
        self.f = self.f & (S | Z | H | N) | leaked | flag(PV, self.bc != 0) | carry;
        self.bc != 0 && difference != 0
    }

    #[inline(always)]
    fn block_input(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        bus.idle(1);
        let value = bus.input(self.bc);
        bus.write(address, value);
        self.wz = self.bc.wrapping_add_signed(step);
        self.bc = self.bc.wrapping_sub(0x100);
        self.finish_transfer(value, low(self.wz))
    }

    #[inline(always)]
    fn block_output(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        bus.idle(1);
        let value = bus.read(address);
        self.bc = self.bc.wrapping_sub(0x100);
        bus.output(self.bc, value);
        self.wz = self.bc.wrapping_add_signed(step);
        self.finish_transfer(value, low(self.hl))
    }

    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8) -> bool {
        let b = high(self.bc);
        let (sum, carry) = value.overflowing_add(addend);
        let parity = logic_flags(sum & 7 ^ b) & PV;
        self.set_flags(value_flags(b) | parity | flag(H | C, carry) | flag(N, value >= 0x80));
        b != 0
    }

    /// While it winds PC back, a repeating transfer passes B through the ALU again. Only an interrupt sees that.
    #[inline(always)]
    fn repeat_transfer_flags(&mut self) {
        let b = high(self.bc);
        let counted = match (self.f & C != 0, self.f & N != 0) {
            (false, _) => b,
            (true, false) => b.wrapping_add(1),
            (true, true) => b.wrapping_sub(1),
        };
        self.f = (self.f & !H | (b ^ counted) & H) ^ !logic_flags(counted & 7) & PV;
    }
}
