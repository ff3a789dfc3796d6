//! The line timer, NMI, WAIT and INT.

use zx81_machine::{Config, Machine, Ram, Step, Tv};

use crate::bench::*;

const CODE: u16 = 0x0100;

/// A machine with the NMI generator just switched on, about to run `code` at `count` in a line.
fn in_slow_mode(code: &str, count: u64) -> Machine {
    let mut machine = boot(&format!("ORG $00FE / OUT ($FE),A / {code}"));
    set(&mut machine, |registers| {
        (registers.sp, registers.hl) = (0x4300, 0x4000)
    });
    start_at(&mut machine, CODE - 2, LINE + count - 11);
    step(&mut machine);
    machine
}

#[test]
fn the_standard_frame_has_its_length() {
    for (tv, length) in [(Tv::Pal, 64_170), (Tv::Ntsc, 54_234)] {
        let mut machine = Machine::new(Config::new(Ram::K1, tv), &display_rom(tv));
        machine.poke(0x4020, HALT);
        let lengths = [(); 5].map(|()| next_frame(&mut machine));
        assert_eq!(lengths[2..], [length; 3]);
        assert_eq!(tv.frame_time(), length);
    }
}

#[test]
fn an_nmi_that_ends_a_halt_always_reaches_0066_at_count_42() {
    for count in 0..12 {
        let mut machine = in_slow_mode("HALT", count);
        assert_eq!(
            run_to(&mut machine, 0x66),
            LINE + 42,
            "HALT at count {count}"
        );
    }
}

#[test]
fn a_cycle_that_samples_wait_in_hsync_has_its_t3_at_count_33() {
    // The code, its length, and how far into it the last sample of /WAIT falls.
    let cases = [
        ("NOP", 4, 1),
        ("LD A,(HL)", 7, 5),
        ("LD (HL),A", 7, 5),
        ("IN A,($FF)", 11, 9),
        ("OUT ($FF),A", 11, 9),
    ];
    for (code, length, sample) in cases {
        assert_eq!(step(&mut in_slow_mode(code, 15 - sample)), length, "{code}");
        assert_eq!(
            step(&mut in_slow_mode(code, 16 - sample)),
            length + 16,
            "{code}"
        );
        assert_eq!(
            step(&mut in_slow_mode(code, 17 - sample)),
            length + 15,
            "{code}"
        );
    }
}

#[test]
fn internal_t_states_are_not_stretched() {
    let mut machine = in_slow_mode("ADD HL,HL", 14);
    assert_eq!((step(&mut machine), machine.next_step()), (11, Step::Nmi));
}

#[test]
fn the_nmi_generator_starts_off_and_follows_a0_and_a1() {
    let mut machine =
        boot("OUT ($FF),A / OUT ($FD),A / OUT ($FC),A / OUT ($FF),A / OUT ($FD),A / OUT ($7E),A");
    start_at(&mut machine, 0, LINE + 40);
    let states = [(); 6].map(|()| (step(&mut machine), machine.nmi_enabled()));
    assert_eq!(
        states,
        [false, false, true, true, false, true].map(|on| (11, on))
    );
}

#[test]
fn switching_the_generator_on_inside_hsync_makes_an_nmi() {
    for (acts_at, next) in [
        (14, Step::Nmi),
        (25, Step::Nmi),
        (31, Step::Nmi),
        (32, Step::Instruction),
    ] {
        assert_eq!(
            in_slow_mode("NOP", acts_at + 3).next_step(),
            next,
            "count {acts_at}"
        );
    }
    assert_eq!(in_slow_mode("NOP", 16).next_step(), Step::Instruction);
}

fn interruptible(code: &str, r: u8) -> Machine {
    let mut machine = boot(&format!(
        "ORG $0038 / OUT ($FE),A / HALT / ORG $0100 / {code}"
    ));
    start_at(&mut machine, CODE, LINE + 50);
    set(&mut machine, |cpu| {
        (cpu.sp, cpu.im, cpu.iff1, cpu.r) = (0x4300, 1, true, r)
    });
    machine
}

#[test]
fn int_follows_a_fetch_made_with_bit_6_of_r_clear() {
    for code in ["NOP", "HALT"] {
        // Fetches with R at 7C, 7D, 7E, 7F and 00, then the response.
        assert_eq!(
            run_to(&mut interruptible(code, 0x7C), 0x38),
            LINE + 50 + 5 * 4 + 13,
            "{code}"
        );
    }
}

#[test]
fn int_follows_a6_after_a_memory_cycle_too() {
    for (hl, r, next) in [(0x4000, 0x40, Step::Int), (0x4040, 0x00, Step::Instruction)] {
        let mut machine = interruptible("LD A,(HL)", r);
        set(&mut machine, |registers| registers.hl = hl);
        step(&mut machine);
        assert_eq!(machine.next_step(), next);
    }
}

#[test]
fn int_acknowledge_puts_0038_at_count_9() {
    let mut machine = interruptible("HALT", 0x70);
    let count_9 = run_to(&mut machine, 0x38);
    set(&mut machine, |registers| registers.pc = 0x3A);
    start_at(&mut machine, 0x38, count_9 + 100);
    assert_eq!(run_to(&mut machine, 0x66), count_9 - 9 + LINE + 42);
}
