//! Port FE: the keyboard, the 50/60 Hz link and the cassette.

use zx81_machine::{Config, Key, Machine, Ram, Tv};

use crate::assembler::assemble;
use crate::bench::*;

/// `IN A,(C)` takes its byte in the last of its 12 T.
const SAMPLED: u64 = 11;

fn reader() -> Machine {
    boot("IN A,(C)")
}

fn read(machine: &mut Machine, port: u16) -> u8 {
    set(machine, |cpu| (cpu.pc, cpu.bc) = (0, port));
    step(machine);
    (machine.registers().af >> 8) as u8
}

#[test]
fn each_key_has_its_place_in_the_matrix() {
    let half_rows = [
        "SHIFT Z X C V",
        "A S D F G",
        "Q W E R T",
        "1 2 3 4 5",
        "0 9 8 7 6",
        "P O I U Y",
        "newline L K J H",
        "SPACE . M N B",
    ];
    let mut machine = reader();
    for (row, names) in half_rows.iter().enumerate() {
        for (bit, name) in names.split(' ').enumerate() {
            machine.release_keys();
            machine.set_key(Key::from_name(name).unwrap(), true);
            assert_eq!(
                read(&mut machine, 0xFFFE ^ 0x100 << row),
                0x7F ^ 1 << bit,
                "{name}"
            );
            assert_eq!(read(&mut machine, 0x00FE | 0x100 << row), 0x7F, "{name}");
        }
    }
}

#[test]
fn half_rows_combine_on_any_even_port() {
    let mut machine = reader();
    machine.set_key(Key::A, true);
    machine.set_key(Key::B, true);
    assert_eq!(
        [0x7DFE, 0x0000, 0x00FF].map(|port| read(&mut machine, port)),
        [0x6E, 0x6E, 0xFF]
    );
}

#[test]
fn bit_6_is_low_at_60_hz() {
    let mut machine = Machine::new(Config::new(Ram::K1, Tv::Ntsc), &assemble("IN A,(C)"));
    assert_eq!(read(&mut machine, 0xFFFE), 0x3F);
}

#[test]
fn a_key_changes_inside_an_instruction() {
    let seen = |down, up| {
        let mut machine = reader();
        machine.set_key_at(up, Key::Shift, false);
        machine.set_key_at(down, Key::Shift, true);
        read(&mut machine, 0xFEFE) & 1 == 0
    };
    assert!(seen(SAMPLED, SAMPLED + 1));
    assert!(!seen(SAMPLED + 1, SAMPLED + 2));
    assert!(!seen(1, SAMPLED));
}

#[test]
fn ear_follows_the_tape_and_then_falls_silent() {
    let ear = |time: u64| {
        let mut machine = reader();
        machine.play_tape([0, 100, 50, 20, 30].into());
        start_at(&mut machine, 0, time - SAMPLED);
        (
            read(&mut machine, 0xFFFE) >> 7,
            machine.tape_position().is_some(),
        )
    };
    let found = [99, 100, 149, 150, 170, 200].map(ear);
    assert_eq!(
        found,
        [
            (0, true),
            (1, true),
            (1, true),
            (0, true),
            (1, true),
            (0, false)
        ]
    );
}

#[test]
fn mic_follows_vsync_which_needs_the_nmi_generator_off() {
    let mut machine = boot(
        "IN A,($FE) / IN A,($FE) / OUT ($FF),A / IN A,($FF) / OUT ($FE),A / IN A,($FE) / OUT ($FD),A / IN A,($FE)",
    );
    start_at(&mut machine, 0, 40);
    machine.record_mic(true);
    machine.run_until(1_000);
    assert_eq!(machine.take_mic(), [(48, false), (70, true), (125, false)]);
    assert_eq!(machine.take_mic(), []);
}

#[test]
fn zxpand_is_fitted_for_its_joystick_but_not_for_a_program_that_only_looks() {
    for (command, answer) in [(0xA0, 0b0111_0111), (0xAA, 0xFF)] {
        let mut machine = boot("HALT");
        // LD BC,$E007 / LD A,command / OUT (C),A / IN A,(C) / HALT
        pokes(
            &mut machine,
            0x4000,
            &[
                0x01, 0x07, 0xE0, 0x3E, command, 0xED, 0x79, 0xED, 0x78, HALT,
            ],
        );
        jump(&mut machine, 0x4000);
        machine.set_joystick(zx81_machine::Joystick {
            up: true,
            fire: true,
            ..Default::default()
        });
        machine.run_until(100);
        assert_eq!(machine.registers().af >> 8, answer);
        assert_eq!(machine.add_ons().count(), usize::from(command == 0xA0));
    }
}
