//! Seeded random programs, run here and on the `z80` crate.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use z80::Z80;
use zx81_cpu::Cpu;

use crate::flat::Flat;
use crate::uncovered::is_defined_extended;

/// The peer keeps its main registers private, so they go in and out through the stack.
const POP_ALL: [u8; 12] = [
    0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9, 0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9,
];
const PUSH_ALL: [u8; 12] = [
    0xF5, 0xC5, 0xD5, 0xE5, 0x08, 0xD9, 0xF5, 0xC5, 0xD5, 0xE5, 0x08, 0xD9,
];

const CP_B: u8 = 0xB8;

struct Pair {
    cpu: Cpu,
    bus: Flat,
    peer: Z80,
    peer_bus: Flat,
}

impl Pair {
    fn new(random: &mut Xoshiro256PlusPlus) -> Pair {
        let bus = Flat {
            memory: random.random(),
            clock: 0,
            until: 0,
        };
        let cpu = Cpu {
            ix: random.random(),
            iy: random.random(),
            sp: random.random(),
            ..Cpu::default()
        };
        let mut peer = Z80::new();
        (peer.ix, peer.iy, peer.sp) = (cpu.ix, cpu.iy, cpu.sp);
        Pair {
            cpu,
            peer,
            peer_bus: bus.clone(),
            bus,
        }
    }

    fn run(&mut self, instruction: &[u8]) {
        for (offset, &byte) in (0..).zip(instruction) {
            let address = usize::from(self.cpu.pc.wrapping_add(offset));
            (self.bus.memory[address], self.peer_bus.memory[address]) = (byte, byte);
        }
        self.cpu.step(&mut self.bus);
        self.peer_bus.clock += u64::from(self.peer.step(&mut self.peer_bus));

        macro_rules! visible {
            ($cpu:expr, $ir:expr, $im:ident, $bus:expr) => {{
                let top = $bus.memory[usize::from($cpu.sp)..].first_chunk::<2>();
                (
                    $cpu.pc, $cpu.sp, $cpu.ix, $cpu.iy, $ir, $cpu.$im, $cpu.iff1, $cpu.iff2,
                    $bus.clock, top,
                )
            }};
        }
        let peer = visible!(
            self.peer,
            [self.peer.i, self.peer.r],
            interrupt_mode,
            self.peer_bus
        );
        assert_eq!(
            visible!(self.cpu, self.cpu.ir.address().to_be_bytes(), im, self.bus),
            peer,
            "after {instruction:02X?}"
        );
    }
}

fn without_index_prefix(instruction: &[u8]) -> &[u8] {
    match instruction {
        [0xDD | 0xFD, rest @ ..] => rest,
        _ => instruction,
    }
}

/// It lacks undocumented flags after IN r,(C), LD A,I, LD A,R, block transfers and repeats, and BIT n,(HL).
fn peer_lacks_flags(instruction: &[u8]) -> bool {
    match without_index_prefix(instruction) {
        [0xED, op, ..] => op & 0xC7 == 0x40 || matches!(op, 0x57 | 0x5F | 0xA2 | 0xA3 | 0xAA..),
        [0xCB, op, ..] => op & 0xC7 == 0x46,
        _ => false,
    }
}

fn random_instruction(random: &mut Xoshiro256PlusPlus) -> [u8; 4] {
    loop {
        let mut bytes: [u8; 4] = random.random();
        if let Some(&prefix) = [0xCB, 0xDD, 0xED, 0xFD].get(random.random_range(0..8)) {
            bytes[0] = prefix;
        }
        // The other tests cover these.
        match without_index_prefix(&bytes) {
            [0xED, ..] if bytes[0] != 0xED => {} // It miscounts R after DD ED.
            [0x76, ..] => {}                     // HALT ends the program.
            [0x37 | 0x3F, ..] => {}              // The peer has no Q for SCF and CCF.
            [0xDD | 0xFD, ..] => {}              // It takes a run of prefixes in one step.
            [0xED, op, ..] if !is_defined_extended(*op) || op & 0xDF == 0x4E => {} // It gives these no time.
            _ => return bytes,
        }
    }
}

#[test]
fn random_programs_agree_with_the_z80_crate() {
    for seed in 0..40 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut pair = Pair::new(&mut random);
        POP_ALL.iter().for_each(|&op| pair.run(&[op]));
        for _ in 0..5_000 {
            let instruction = random_instruction(&mut random);
            pair.run(&instruction);
            if peer_lacks_flags(&instruction) {
                pair.run(&[CP_B]);
            }
            PUSH_ALL.iter().for_each(|&op| pair.run(&[op]));
        }
        assert!(
            pair.bus.memory == pair.peer_bus.memory,
            "memory differs for seed {seed}"
        );
    }
}
