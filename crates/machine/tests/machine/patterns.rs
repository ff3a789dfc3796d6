//! Where the pixels of a character come from, and their colours.

use zx81_machine::{AddOn, Config, Fit, Machine, Picture, Ram, Tv};

use crate::assembler::assemble;
use crate::bench::*;

/// The line on which the tests draw. The line counter is then 3.
const DRAWN_LINE: u64 = 98;
const R: u8 = 0x50;

/// The ROM has a byte at each address that a test's character could reach.
fn machine(config: Config) -> Machine {
    let mut rom = assemble("OUT (C),A / IN A,(C) / IN A,($FE) / OUT ($FF),A");
    (rom[0x1E28], rom[0x1E2B], rom[0x0C2B]) = (0xE0, 0xE3, 0xC3);
    Machine::new(config, &rom)
}

/// Draws one character, with the standard picture's left edge, and returns its pixels.
fn draw(machine: &mut Machine, code: u8, i: u8, interrupts: bool) -> [u8; 8] {
    pokes(machine, 0x4010, &[code, HALT]);
    start_at(machine, 0xC010, DRAWN_LINE * LINE + 67);
    set(machine, |cpu| (cpu.i, cpu.r, cpu.iff1) = (i, R, interrupts));
    machine.run_until(machine.now() + 8);
    set(machine, |cpu| cpu.iff1 = false);
    next_frame(machine);
    // The TV misses one line sync as it first locks.
    let y = DRAWN_LINE as usize + Picture::PAPER_TOP - 56;
    std::array::from_fn(|x| machine.picture().pixel(Picture::PAPER_LEFT + x, y))
}

fn pattern(machine: &mut Machine, code: u8, i: u8, interrupts: bool) -> u8 {
    let pixels = draw(machine, code, i, interrupts);
    pixels
        .iter()
        .fold(0, |bits, &colour| bits << 1 | u8::from(colour == BLACK))
}

fn with_ram_patterns(config: Config) -> Machine {
    let mut machine = machine(config);
    for (address, byte) in [
        (0x202B, 0x23),
        (0x222B, 0x77),
        (0x2050, 0x25),
        (0x2150, 0x26),
        (0x4150, 0x45),
    ] {
        machine.poke(address, byte);
    }
    machine
}

#[test]
fn the_rom_font_ignores_bit_0_of_i_and_bit_7_inverts() {
    for (code, i, expected) in [(0x05, 0x1E, 0xE3), (0x05, 0x1F, 0xE3), (0x85, 0x1E, !0xE3)] {
        let mut machine = machine(Config::default());
        assert_eq!(pattern(&mut machine, code, i, true), expected);
        assert!(!machine.drew_pseudo_hi_res() && machine.add_ons().count() == 0);
    }
}

#[test]
fn a_byte_with_bit_6_set_runs_and_draws_nothing() {
    let mut machine = machine(Config::default());
    set(&mut machine, |cpu| (cpu.bc, cpu.hl) = (0, 0x0012));
    assert_eq!(pattern(&mut machine, 0x45, 0x1E, true), 0); // LD B,L
    assert_eq!(machine.registers().bc, 0x1200);
}

#[test]
fn pseudo_hi_res_takes_rom_bytes() {
    let mut machine = machine(Config::default());
    assert_eq!(pattern(&mut machine, 0x05, 0x0C, true), 0xC3);
    assert!(machine.drew_pseudo_hi_res());
}

#[test]
fn vsync_clears_the_line_counter() {
    let mut machine = machine(Config::default());
    start_at(&mut machine, 4, (DRAWN_LINE - 8) * LINE + 40);
    machine.run_until(machine.now() + 22);
    assert_eq!(pattern(&mut machine, 0x05, 0x1E, true), 0xE0);
}

#[test]
fn what_ram_answers_depends_on_i_and_on_interrupts() {
    let cases = [
        (0x85, 0x41, true, !0x45, AddOn::Wrx),
        (0x05, 0x20, false, 0x25, AddOn::Wrx),
        (0x05, 0x21, false, 0x26, AddOn::Wrx),
        (0x05, 0x20, true, 0x23, AddOn::Udg),
        (0x85, 0x20, true, !0x23, AddOn::Udg),
        (0x05, 0x21, true, 0x23, AddOn::Chr128),
        (0x85, 0x21, true, !0x77, AddOn::Chr128),
    ];
    for (code, i, interrupts, expected, add_on) in cases {
        let mut machine = with_ram_patterns(Config::default());
        assert_eq!(
            pattern(&mut machine, code, i, interrupts),
            expected,
            "{add_on:?}"
        );
        let fitted: Vec<_> = machine
            .add_ons()
            .filter(|&fitted| fitted != AddOn::LowRam)
            .collect();
        assert_eq!(fitted, [add_on]);
    }
}

#[test]
fn the_configuration_overrides_those_rules() {
    let cases = [
        (Ram::K16, AddOn::Wrx, Fit::Off, 0x41, false, !0xFF),
        (Ram::K1, AddOn::Wrx, Fit::Off, 0x41, false, !0x45),
        (Ram::K16, AddOn::Udg, Fit::On, 0x20, false, !0x23),
        (Ram::K16, AddOn::Udg, Fit::Off, 0x20, true, !0x25),
        (Ram::K16, AddOn::Chr128, Fit::Off, 0x21, true, !0x23),
        (Ram::K16, AddOn::LowRam, Fit::Off, 0x3E, true, !0xE3),
    ];
    for (ram, add_on, fit, i, interrupts, expected) in cases {
        let mut machine = with_ram_patterns(Config::new(ram, Tv::Pal).with(add_on, fit));
        assert_eq!(
            pattern(&mut machine, 0x85, i, interrupts),
            expected,
            "{add_on:?} {fit:?}"
        );
    }
}

#[test]
fn the_qs_board_has_128_characters_that_start_as_the_roms() {
    for (code, expected) in [(0x05, 0xE3), (0x85, !0x99)] {
        let mut machine = machine(Config::default());
        machine.poke(0x862B, 0x99);
        assert_eq!(pattern(&mut machine, code, 0x1E, true), expected);
    }
}

#[test]
fn chroma_colours_by_character_or_by_position() {
    for (control, ink, paper, border) in [
        (0x21, 2, 6, 1),
        (0x3C, 9, 4, 12),
        (0x11, BLACK, WHITE, WHITE),
    ] {
        let mut machine = machine(Config::default());
        set(&mut machine, |cpu| {
            (cpu.bc, cpu.af) = (0x7FEF, control << 8)
        });
        machine.run_until(24);
        assert_eq!(
            machine.registers().af & 0x2000,
            0,
            "the port says that it is fitted"
        );
        machine.poke(0xC22B, 0x62);
        machine.poke(0xC010, 0x49);
        assert_eq!(
            draw(&mut machine, 0x85, 0x1E, true),
            [paper, paper, paper, ink, ink, ink, paper, paper]
        );
        assert_eq!(
            [
                machine.picture().pixel(0, 0),
                machine.picture().pixel(351, 271)
            ],
            [border; 2]
        );
    }
}

#[test]
fn with_interrupts_off_a_row_of_characters_is_arx_and_a_blank_row_is_wrx() {
    for (row, add_on) in [
        (Vec::from_iter(0..32), AddOn::Udg),
        (vec![0; 32], AddOn::Wrx),
    ] {
        let mut machine = machine(Config::default());
        machine.poke(0x2000, 1);
        pokes(&mut machine, 0x5000, &[&[7, 7][..], &row, &[HALT]].concat());
        set(&mut machine, |registers| {
            (registers.i, registers.iff1) = (0x20, false)
        });
        jump(&mut machine, 0xD002);
        machine.run_until(machine.now() + LINE);
        let fitted = machine.add_ons().filter(|&it| it != AddOn::LowRam);
        assert_eq!(Vec::from_iter(fitted), [add_on]);
    }
}
