//! INT, NMI and HALT, which the vectors leave out.

use zx81_cpu::Cpu;

use crate::recorder::Recorder;

const EI: u8 = 0xFB;
const PV: u8 = 0x04;

fn interruptible(code: &[u8]) -> (Cpu, Recorder) {
    let (cpu, bus) = Recorder::with_code(code);
    (
        Cpu {
            iff1: true,
            iff2: true,
            im: 1,
            ir: 0x4005.into(),
            ..cpu
        },
        bus,
    )
}

#[test]
fn nmi_fetches_pushes_and_keeps_iff2() {
    let (mut cpu, mut bus) = interruptible(&[0x3C]);
    cpu.nmi(&mut bus);
    let cycles = [&[0x1000; 2][..], &[0x4005; 3], &[0x7FFF; 3], &[0x7FFE; 3]];
    assert_eq!(bus.addresses(), cycles.concat());
    assert_eq!(
        (cpu.pc, cpu.wz, cpu.ir.address(), cpu.a),
        (0x66, 0x66, 0x4006, 0xFF)
    );
    assert_eq!(
        (cpu.iff1, cpu.iff2, bus.word(cpu.sp)),
        (false, true, 0x1000)
    );
}

#[test]
fn mode_1_calls_0038_in_13_t() {
    let (mut cpu, mut bus) = interruptible(&[]);
    cpu.int(&mut bus);
    assert_eq!(
        bus.addresses()[4..],
        [[0x4005; 3], [0x7FFF; 3], [0x7FFE; 3]].concat()
    );
    assert_eq!(
        (cpu.pc, cpu.wz, cpu.ir.address(), bus.word(cpu.sp)),
        (0x38, 0x38, 0x4006, 0x1000)
    );
    assert!(!cpu.iff1 && !cpu.iff2);
}

#[test]
fn mode_2_pushes_then_reads_a_vector_even_at_an_odd_address() {
    let (mut cpu, mut bus) = interruptible(&[]);
    (cpu.im, bus.device) = (2, 0xFF);
    bus.memory.extend([(0x40FF, 0x34), (0x4100, 0x12)]);
    cpu.int(&mut bus);
    let cycles = [
        [0x4005; 3],
        [0x7FFF; 3],
        [0x7FFE; 3],
        [0x40FF; 3],
        [0x4100; 3],
    ];
    assert_eq!(bus.addresses()[4..], cycles.concat());
    assert_eq!((cpu.pc, cpu.wz, bus.word(cpu.sp)), (0x1234, 0x1234, 0x1000));
}

#[test]
fn mode_0_runs_the_devices_opcode() {
    let (mut cpu, mut bus) = interruptible(&[]);
    (cpu.im, bus.device) = (0, 0xD7); // RST 10
    cpu.int(&mut bus);
    assert_eq!(
        (bus.pins.len(), cpu.pc, bus.word(cpu.sp)),
        (13, 0x10, 0x1000)
    );

    let (mut cpu, mut bus) = interruptible(&[]);
    (cpu.im, bus.device) = (0, 0x3C); // INC A
    cpu.int(&mut bus);
    assert_eq!((bus.pins.len(), cpu.pc, cpu.a), (6, 0x1000, 0));
}

#[test]
fn ei_holds_off_int_but_not_nmi_for_one_instruction() {
    let (mut cpu, mut bus) = Recorder::with_code(&[EI, EI, 0x00, 0xF3]);
    let accepted = [(); 4].map(|()| {
        bus.step(&mut cpu);
        assert!(cpu.accepts_nmi());
        cpu.accepts_int()
    });
    assert_eq!(accepted, [false, false, true, false]);
}

#[test]
fn retn_restores_iff1_in_time_for_the_instruction_after_next() {
    let (mut cpu, mut bus) = interruptible(&[0x00]);
    bus.memory.extend([(0x66, 0xED), (0x67, 0x45)]);
    cpu.nmi(&mut bus);
    bus.step(&mut cpu);
    assert_eq!((cpu.pc, cpu.iff1, cpu.accepts_int()), (0x1000, true, false));
    bus.step(&mut cpu);
    assert!(cpu.accepts_int());
}

#[test]
fn int_after_ld_a_i_clears_the_parity_flag() {
    let (mut cpu, mut bus) = interruptible(&[0xED, 0x57]);
    bus.step(&mut cpu);
    let (mut by_int, mut by_nmi) = (cpu, cpu);
    by_int.int(&mut bus);
    by_nmi.nmi(&mut bus);
    assert_eq!([cpu.f & PV, by_int.f & PV, by_nmi.f & PV], [PV, 0, PV]);
}

#[test]
fn halt_fetches_the_next_address_and_refreshes_until_an_interrupt() {
    for respond in [Cpu::int, Cpu::nmi] {
        let (mut cpu, mut bus) = interruptible(&[0x76, 0x3C]);
        bus.step(&mut cpu);
        for refresh in 0x4006..0x4009 {
            bus.step(&mut cpu);
            assert_eq!(bus.addresses(), [0x1001, 0x1001, refresh, refresh]);
        }
        assert!(cpu.is_halted() && cpu.accepts_int() && cpu.accepts_nmi());
        respond(&mut cpu, &mut bus);
        assert_eq!((cpu.is_halted(), bus.halted_fetches), (false, 3));
        assert_eq!((cpu.a, bus.word(cpu.sp)), (0xFF, 0x1001));
    }
}

#[test]
fn no_interrupt_is_taken_inside_a_run_of_prefixes() {
    let (mut cpu, mut bus) = interruptible(&[0xDD, 0xFD, 0xDD, 0x00]);
    let accepted = [(); 3].map(|()| {
        bus.step(&mut cpu);
        (cpu.accepts_int(), cpu.accepts_nmi())
    });
    assert_eq!(accepted, [(false, false), (false, false), (true, true)]);
}
