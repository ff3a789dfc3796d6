//! Corners of the instruction set that the vectors do not reach.

use zx81_cpu::Cpu;

use crate::recorder::Recorder;

pub fn is_defined_extended(op: u8) -> bool {
    (0x40..0x7F).contains(&op) && op != 0x77 || op & 0xE4 == 0xA0
}

#[test]
fn a_prefix_clears_q() {
    // CP 28 leaves flags 3 and 5 set. SCF keeps them only if Q has been cleared since.
    let kept = [&[0xFE, 0x28, 0x37][..], &[0xFE, 0x28, 0xDD, 0x37]].map(|code| {
        let (mut cpu, mut bus) = Recorder::with_code(code);
        cpu.a = 0;
        bus.step(&mut cpu);
        bus.step(&mut cpu);
        cpu.f & 0x28
    });
    assert_eq!(kept, [0, 0x28]);
}

#[test]
fn r_counts_in_seven_bits() {
    for (before, after) in [(0x7F, 0x00), (0xFF, 0x80), (0x80, 0x81)] {
        let (mut cpu, mut bus) = Recorder::with_code(&[0x00]);
        cpu.ir = before.into();
        bus.step(&mut cpu);
        assert_eq!((bus.addresses()[3], cpu.ir.address()), (before, after));
    }
}

#[test]
fn the_last_pass_of_a_repeat_is_the_single_form() {
    for op in [0xA0, 0xA1, 0xA2, 0xA3, 0xA8, 0xA9, 0xAA, 0xAB] {
        let [single, repeat] = [op, op | 0x10].map(|op| {
            let (mut cpu, mut bus) = Recorder::with_code(&[0xED, op]);
            (cpu.hl, cpu.de, cpu.bc) = (0x1000, 0x2000, if op & 2 == 0 { 1 } else { 0x0180 });
            (bus.step(&mut cpu), cpu, bus.byte(0x2000))
        });
        assert_eq!(repeat, single, "ED {op:02X}");
        assert_eq!((repeat.0, repeat.1.pc), (16, 0x1002));
    }
}

#[test]
fn ldir_copies_and_ends_with_parity_clear() {
    let (mut cpu, mut bus) = Recorder::with_code(&[0xED, 0xB0, 0x34, 0x12]);
    (cpu.hl, cpu.de, cpu.bc) = (0x1002, 0x2000, 2);
    let passes = [(); 2].map(|()| (bus.step(&mut cpu), cpu.f & 0x04));
    assert_eq!(passes, [(21, 0x04), (16, 0)]);
    assert_eq!((bus.word(0x2000), cpu.bc), (0x1234, 0));
}

#[test]
fn undefined_ed_opcodes_do_nothing_in_8_t() {
    for op in (0..=255).filter(|&op| !is_defined_extended(op)) {
        let (mut cpu, mut bus) = Recorder::with_code(&[0xED, op]);
        let expected = Cpu {
            pc: 0x1002,
            ir: 2.into(),
            ..cpu
        };
        assert_eq!((bus.step(&mut cpu), cpu), (8, expected), "ED {op:02X}");
    }
}

#[test]
fn the_last_of_several_prefixes_counts() {
    let (mut cpu, mut bus) = Recorder::with_code(&[0xDD, 0xDD, 0xFD, 0x21, 0x34, 0x12]);
    let time: usize = [(); 3].map(|()| bus.step(&mut cpu)).iter().sum();
    assert_eq!((time, cpu.pc, cpu.ir.address()), (22, 0x1006, 4));
    assert_eq!((cpu.hl, cpu.ix, cpu.iy), (0xFFFF, 0xFFFF, 0x1234));
}

#[test]
fn ed_cancels_an_index_prefix() {
    let (mut cpu, mut bus) = Recorder::with_code(&[0xDD, 0xED, 0x62]); // SBC HL,HL
    assert_eq!((bus.step(&mut cpu), cpu.hl, cpu.ix), (19, 0, 0xFFFF));
}
