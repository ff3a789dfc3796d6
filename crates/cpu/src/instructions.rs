//! Instructions with no prefix, or with DD or FD. Opcodes are in octal, whose three digits are the Z80's own fields.

use core::mem::{replace, swap};

use crate::decode::fields;
use crate::operands::{Index, MEMORY};
use crate::state::{high, low, word};
use crate::{Bus, Cpu, Previous};

impl Cpu {
    /// Runs an opcode that has been fetched. If it is a DD or FD prefix, returns the register that it selects.
    #[inline(always)]
    #[allow(
        clippy::match_overlapping_arm,
        reason = "each range takes what the arms above it leave"
    )]
    pub(crate) fn execute(&mut self, bus: &mut impl Bus, op: u8, index: Index) -> Option<Index> {
        let previous = replace(&mut self.previous, Previous::Other);
        let (_, y, z) = fields(op);
        let pair = y / 2;
        match op {
            0o000 => {} // NOP
            0o010 => {
                // EX AF,AF'
                let af = self.af();
                self.set_af(self.af_alt);
                self.af_alt = af;
            }
            0o020 => {
                // DJNZ
                bus.idle(1);
                self.bc = self.bc.wrapping_sub(0x100);
                self.jump_relative(bus, high(self.bc) != 0);
            }
            0o030 => self.jump_relative(bus, true),
            0o040 | 0o050 | 0o060 | 0o070 => self.jump_relative(bus, self.condition(y - 4)),
            0o001 | 0o021 | 0o041 | 0o061 => {
                // LD rr,nn
                let value = self.immediate_word(bus);
                self.set_pair(pair, index, value);
            }
            0o011 | 0o031 | 0o051 | 0o071 => {
                bus.idle(7);
                let sum = self.add_words(self.index(index), self.pair(pair, index));
                self.set_index(index, sum);
            }
            0o002 | 0o022 => self.store_a(bus, self.pair(pair, index)),
            0o012 | 0o032 => self.load_a(bus, self.pair(pair, index)),
            0o042 => self.store_word(bus, self.index(index)),
            0o052 => {
                let value = self.load_word(bus);
                self.set_index(index, value);
            }
            0o062 => {
                let address = self.immediate_word(bus);
                self.store_a(bus, address);
            }
            0o072 => {
                let address = self.immediate_word(bus);
                self.load_a(bus, address);
            }
            0o003 | 0o013 | 0o023 | 0o033 | 0o043 | 0o053 | 0o063 | 0o073 => {
                // INC rr, DEC rr
                bus.idle(2);
                let step = if y & 1 == 0 { 1 } else { -1 };
                self.set_pair(
                    pair,
                    index,
                    self.pair(pair, index).wrapping_add_signed(step),
                );
            }
            0o064 | 0o065 => {
                // INC (HL), DEC (HL)
                let address = self.address(bus, index);
                let value = bus.read(address);
                bus.idle(1);
                bus.write(address, self.count(value, z == 5));
            }
            0o066 if index == Index::Hl => {
                // LD (HL),n
                let value = self.immediate(bus);
                bus.write(self.hl, value);
            }
            0o066 => {
                // LD (IX+d),n adds the displacement while it reads n.
                let address = self.displace(bus, index);
                let value = self.immediate(bus);
                bus.idle(2);
                bus.write(address, value);
            }
            ..0o100 => match z {
                4 | 5 => {
                    let result = self.count(self.register(y, index), z == 5);
                    self.set_register(y, index, result);
                }
                6 => {
                    let value = self.immediate(bus);
                    self.set_register(y, index, value);
                }
                _ => self.adjust(y, previous),
            },

            0o166 => self.previous = Previous::Halt,
            0o160..0o170 => {
                // LD (HL),r. Beside (IX+d), H and L mean themselves.
                let address = self.address(bus, index);
                bus.write(address, self.register(z, Index::Hl));
            }
            0o100..0o200 => {
                // LD r,r and LD r,(HL)
                let value = self.operand(bus, z, index);
                self.set_register(y, if z == MEMORY { Index::Hl } else { index }, value);
            }
            0o200..0o300 => {
                let value = self.operand(bus, z, index);
                self.accumulate(y, value);
            }

            0o301 | 0o321 | 0o341 => {
                let value = self.pop(bus);
                self.set_pair(pair, index, value);
            }
            0o361 => {
                let value = self.pop(bus);
                self.set_af(value);
            }
            0o305 | 0o325 | 0o345 => {
                bus.idle(1);
                self.push(bus, self.pair(pair, index));
            }
            0o365 => {
                bus.idle(1);
                self.push(bus, self.af());
            }
            0o311 => self.ret(bus),
            0o331 => {
                // EXX
                swap(&mut self.bc, &mut self.bc_alt);
                swap(&mut self.de, &mut self.de_alt);
                swap(&mut self.hl, &mut self.hl_alt);
            }
            0o351 => self.pc = self.index(index), // JP (HL)
            0o371 => {
                // LD SP,HL
                bus.idle(2);
                self.sp = self.index(index);
            }
            0o303 => self.jump(bus, true),
            0o313 if index == Index::Hl => {
                let op = self.fetch(bus);
                self.execute_bits(bus, op);
            }
            0o313 => self.execute_indexed_bits(bus, index),
            0o323 => {
                // OUT (n),A
                let port = self.immediate(bus);
                bus.output(word(self.a, port), self.a);
                self.wz = word(self.a, port.wrapping_add(1));
            }
            0o333 => {
                // IN A,(n)
                let port = word(self.a, self.immediate(bus));
                self.a = bus.input(port);
                self.wz = port.wrapping_add(1);
            }
            0o343 => self.exchange_with_stack(bus, index),
            0o353 => swap(&mut self.de, &mut self.hl),
            0o363 => (self.iff1, self.iff2) = (false, false),
            0o373 => (self.iff1, self.iff2, self.previous) = (true, true, Previous::Ei),
            0o315 => self.call_immediate(bus, true),
            0o335 => return Some(Index::Ix),
            0o355 => {
                let op = self.fetch(bus);
                self.execute_extended(bus, op);
            }
            0o375 => return Some(Index::Iy),
            0o300.. => match z {
                0 => {
                    bus.idle(1);
                    if self.condition(y) {
                        self.ret(bus);
                    }
                }
                2 => self.jump(bus, self.condition(y)),
                4 => self.call_immediate(bus, self.condition(y)),
                6 => {
                    let value = self.immediate(bus);
                    self.accumulate(y, value);
                }
                _ => self.call(bus, u16::from(y) * 8), // RST
            },
        }
        None
    }

    #[inline(always)]
    fn load_a(&mut self, bus: &mut impl Bus, address: u16) {
        self.a = bus.read(address);
        self.wz = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_a(&mut self, bus: &mut impl Bus, address: u16) {
        bus.write(address, self.a);
        self.wz = word(self.a, low(address).wrapping_add(1));
    }

    #[inline(always)]
    fn exchange_with_stack(&mut self, bus: &mut impl Bus, index: Index) {
        let value = self.index(index);
        self.wz = self.read_word(bus, self.sp);
        bus.idle(1);
        bus.write(self.sp.wrapping_add(1), high(value));
        bus.write(self.sp, low(value));
        bus.idle(2);
        self.set_index(index, self.wz);
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let distance = self.immediate(bus) as i8;
        if taken {
            bus.idle(5);
            self.pc = self.pc.wrapping_add_signed(distance.into());
            self.wz = self.pc;
        }
    }

    #[inline(always)]
    fn jump(&mut self, bus: &mut impl Bus, taken: bool) {
        self.wz = self.immediate_word(bus);
        if taken {
            self.pc = self.wz;
        }
    }

    #[inline(always)]
    fn call_immediate(&mut self, bus: &mut impl Bus, taken: bool) {
        self.wz = self.immediate_word(bus);
        if taken {
            self.call(bus, self.wz);
        }
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, bus: &mut impl Bus, target: u16) {
        bus.idle(1);
        self.push(bus, self.pc);
        (self.pc, self.wz) = (target, target);
    }

    #[inline(always)]
    pub(crate) fn ret(&mut self, bus: &mut impl Bus) {
        self.pc = self.pop(bus);
        self.wz = self.pc;
        bus.returned(self.sp);
    }
}
