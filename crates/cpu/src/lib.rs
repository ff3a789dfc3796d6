//! An NMOS Z80 that shows its bus every machine cycle.
//!
//! The CPU keeps no clock. It makes one [`Bus`] call per machine cycle, and the bus counts the T-states, adding wait
//! states where it likes. Between instructions the machine looks at its interrupt lines and calls [`Cpu::nmi`],
//! [`Cpu::int`] or [`Cpu::step`]. Where no interrupt can come, [`Cpu::run`] is faster.
//!
//! ```
//! use zx81_cpu::{Bus, Cpu};
//!
//! struct Rom { bytes: [u8; 4], clock: u64 }
//!
//! impl Bus for Rom {
//!     fn fetch(&mut self, address: u16, _refresh: u16) -> u8 { self.clock += 1; self.read(address) }
//!     fn read(&mut self, address: u16) -> u8 { self.clock += 3; self.bytes[usize::from(address % 4)] }
//!     fn write(&mut self, _address: u16, _value: u8) { self.clock += 3 }
//!     fn input(&mut self, _port: u16) -> u8 { self.clock += 4; 0xFF }
//!     fn output(&mut self, _port: u16, _value: u8) { self.clock += 4 }
//!     fn acknowledge(&mut self, _refresh: u16) -> u8 { self.clock += 6; 0xFF }
//!     fn idle(&mut self, t_states: u8) { self.clock += u64::from(t_states) }
//! }
//!
//! let mut rom = Rom { bytes: [0x3E, 41, 0x3C, 0x76], clock: 0 }; // LD A,41 / INC A / HALT
//! let mut cpu = Cpu::default();
//! while !cpu.is_halted() {
//!     cpu.step(&mut rom);
//! }
//! assert_eq!((cpu.a, rom.clock), (42, 15));
//! ```

#![no_std]

// Nearly every function is `inline(always)`, so that the compiler decodes each opcode and keeps only its own code.

mod alu;
mod bits;
mod block;
mod bus;
mod control;
mod decode;
mod disassemble;
mod extended;
mod instructions;
mod operands;
mod state;
mod threaded;

pub use bus::Bus;
pub use disassemble::Instruction;
pub use state::{Cpu, Ir, Previous};
pub use threaded::{Decoded, Runner};
