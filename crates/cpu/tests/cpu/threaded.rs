//! `Cpu::run` beside `Cpu::step`, which the other tests check.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_cpu::{Cpu, Previous};

use crate::flat::Flat;

#[test]
fn a_run_does_what_steps_do() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(81);
    let mut bus = Flat {
        memory: random.random(),
        clock: 0,
        until: 0,
    };
    let (mut cpu, mut stepped_bus) = (Cpu::default(), bus.clone());
    for prefix in [
        &[][..],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xFD, 0xCB, 5],
    ] {
        for opcode in (0..=255).cycle().take(256 * 20) {
            (cpu.pc, cpu.previous) = (random.random_range(0..0xFFF0), Previous::Other);
            let code = [prefix, &[opcode]].concat();
            for memory in [&mut bus.memory, &mut stepped_bus.memory] {
                memory[cpu.pc.into()..][..code.len()].copy_from_slice(&code);
            }
            let (mut stepped, start) = (cpu, bus.clock);
            bus.until = start + 40;
            let end = cpu.run(&mut bus, start);
            assert!(end > start);
            while stepped_bus.clock < end {
                stepped.step(&mut stepped_bus);
            }
            assert_eq!((cpu, end), (stepped, stepped_bus.clock), "{code:02X?}");
        }
    }
    assert!(bus.memory == stepped_bus.memory);
}
