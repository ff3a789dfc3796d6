//! The fast way to run many instructions.
//!
//! Every opcode has its own function, which ends by jumping to the next one's. The host predicts those jumps far
//! better than it does the one jump of a loop around [`Cpu::step`]. In WebAssembly each jump would be a nested
//! call, so there the functions are the arms of one loop.

use core::marker::PhantomData;

use crate::decode::{IS_WASM, for_opcode};
use crate::operands::Index;
use crate::{Bus, Cpu, Previous};

/// The prefixes whose instructions have functions of their own.
const NONE: u8 = 0;
const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;

/// The owner of a bus, as [`Cpu::run`] sees it.
pub trait Runner {
    /// What a fetch from `address` will give.
    fn peek(&self, address: u16) -> u8;

    /// Is offered the instruction at PC, and returns whether the run goes on. The clock is the runner's to move.
    fn step<I: Decoded>(&mut self, cpu: &mut Cpu, clock: &mut u64) -> bool;
}

/// An instruction whose opcode is known to the compiler.
pub trait Decoded {
    /// Does what [`Cpu::step`] would.
    fn step(cpu: &mut Cpu, bus: &mut impl Bus);
}

impl Cpu {
    /// Offers instructions to `runner` until it declines, the CPU halts or one prefix follows another.
    /// `clock` goes along in one of the host's registers, and is returned.
    ///
    /// An unoptimised build nests a call for each instruction, so end a run within a few thousand.
    #[inline(always)]
    pub fn run<R: Runner>(&mut self, runner: &mut R, clock: u64) -> u64 {
        match self.starts_instruction() {
            true if IS_WASM => run_in_loop(self, runner, clock),
            true => dispatch::<R, NONE>(self, runner, clock, self.pc),
            false => clock,
        }
    }
}

struct Opcode<const PREFIX: u8, const OPCODE: u8>;

impl<const PREFIX: u8, const OPCODE: u8> Decoded for Opcode<PREFIX, OPCODE> {
    #[inline(always)]
    fn step(cpu: &mut Cpu, bus: &mut impl Bus) {
        cpu.fetch(bus);
        if PREFIX != NONE {
            cpu.fetch(bus);
            cpu.previous = Previous::Other;
        }
        if PREFIX == BITS {
            cpu.execute_bits(bus, OPCODE);
        } else if PREFIX == EXTENDED {
            cpu.execute_extended(bus, OPCODE);
        } else if const { OPCODE == 0xDD || OPCODE == 0xFD } {
            cpu.execute_indexed(bus, if OPCODE == 0xDD { Index::Ix } else { Index::Iy });
        } else {
            cpu.execute(bus, OPCODE, Index::Hl);
        }
    }
}

#[inline(always)]
fn run_in_loop<R: Runner>(cpu: &mut Cpu, runner: &mut R, mut clock: u64) -> u64 {
    let mut pc = cpu.pc;
    loop {
        for_opcode!(runner.peek(pc), OP => {
            // As in `handle`.
            cpu.pc = pc;
            if !(runner.step::<Opcode<NONE, OP>>(cpu, &mut clock) && cpu.starts_instruction()) {
                return clock;
            }
            pc = cpu.pc;
        });
    }
}

/// Takes the clock and PC, and returns the clock.
type Handler<R> = fn(&mut Cpu, &mut R, u64, u16) -> u64;

macro_rules! handlers {
    () => { handlers!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($($high:literal)*) => { [$(handlers!($high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*] };
    ($high:literal: $($low:literal)*) => { [$(handle::<R, PREFIX, { $high * 16 + $low }>),*] };
}

struct Table<R, const PREFIX: u8>(PhantomData<R>);

impl<R: Runner, const PREFIX: u8> Table<R, PREFIX> {
    const HANDLERS: [[Handler<R>; 16]; 16] = handlers!();
}

#[inline(always)]
fn dispatch<R: Runner, const PREFIX: u8>(
    cpu: &mut Cpu,
    runner: &mut R,
    clock: u64,
    pc: u16,
) -> u64 {
    let opcode = runner.peek(pc.wrapping_add((PREFIX != NONE).into()));
    Table::<R, PREFIX>::HANDLERS.as_flattened()[usize::from(opcode)](cpu, runner, clock, pc)
}

fn handle<R: Runner, const PREFIX: u8, const OPCODE: u8>(
    cpu: &mut Cpu,
    runner: &mut R,
    mut clock: u64,
    pc: u16,
) -> u64 {
    if const { PREFIX == NONE && OPCODE == BITS } {
        dispatch::<R, BITS>(cpu, runner, clock, pc)
    } else if const { PREFIX == NONE && OPCODE == EXTENDED } {
        dispatch::<R, EXTENDED>(cpu, runner, clock, pc)
    } else {
        // PC is no different, but need not be read back from memory.
        cpu.pc = pc;
        if runner.step::<Opcode<PREFIX, OPCODE>>(cpu, &mut clock) && cpu.starts_instruction() {
            return dispatch::<R, NONE>(cpu, runner, clock, cpu.pc);
        }
        clock
    }
}
