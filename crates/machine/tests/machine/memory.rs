//! RAM sizes, mirrors, and RAM that is fitted on demand.

use zx81_machine::{AddOn, Config, Fit, Machine, Ram, Step};

use crate::assembler::assemble;
use crate::bench::*;

/// Has the CPU write to `address`, and returns every address that then reads differently.
fn write(machine: &mut Machine, address: u16) -> Vec<u16> {
    let before = machine.clone();
    set(machine, |cpu| (cpu.pc, cpu.hl) = (0, address));
    step(machine);
    let is_new = |&address: &u16| machine.peek(address) == 0x5A && before.peek(address) != 0x5A;
    (0..=0xFFFF).filter(is_new).collect()
}

fn writer(config: Config) -> Machine {
    Machine::new(config, &assemble("LD (HL),$5A"))
}

fn fitted(machine: &Machine) -> Vec<AddOn> {
    machine.add_ons().collect()
}

#[test]
fn small_ram_repeats_through_both_quarters() {
    for (ram, size) in [(Ram::K1, 1024), (Ram::K2, 2048), (Ram::K16, 16_384)] {
        let copies: Vec<u16> = (0x4123..0x8000)
            .step_by(size)
            .chain((0xC123..=0xFFFF).step_by(size))
            .collect();
        assert_eq!(write(&mut writer(bare(ram)), 0xC123), copies, "{ram:?}");
    }
}

#[test]
fn bigger_ram_replaces_mirrors() {
    let cases: [(Ram, [&[u16]; 4]); 4] = [
        (Ram::K16, [&[], &[0x4123, 0xC123], &[], &[0x4123, 0xC123]]),
        (
            Ram::K32,
            [&[], &[0x4123, 0xC123], &[0x8123], &[0x4123, 0xC123]],
        ),
        (Ram::K48, [&[], &[0x4123], &[0x8123], &[0xC123]]),
        (Ram::K56, [&[0x2123], &[0x4123], &[0x8123], &[0xC123]]),
    ];
    for (ram, changes) in cases {
        let found =
            [0x2123, 0x4123, 0x8123, 0xC123].map(|address| write(&mut writer(bare(ram)), address));
        assert_eq!(found, changes, "{ram:?}");
        assert_eq!(write(&mut writer(bare(ram)), 0x0123), [], "{ram:?}");
    }
}

#[test]
fn the_rom_shows_wherever_there_is_no_ram() {
    let copies: [&[u16]; 6] = [
        &[0, 2, 8, 10],
        &[0, 2, 8, 10],
        &[0, 2, 8, 10],
        &[0, 2],
        &[0, 2],
        &[0],
    ];
    for (ram, copies) in Ram::ALL.into_iter().zip(copies) {
        let machine = writer(bare(ram));
        let found: Vec<u16> = (0..16)
            .filter(|block| machine.peek_word(block << 12) == 0x5A36)
            .collect();
        assert_eq!(found, copies, "{ram:?}");
    }
}

#[test]
fn opcode_fetches_above_c000_read_the_mirror_even_with_48k() {
    let mut machine = writer(bare(Ram::K48));
    pokes(&mut machine, 0x4000, &[0xC6, 1]); // ADD A,1
    pokes(&mut machine, 0xC000, &[0xD6, 2]); // SUB 2
    set(&mut machine, |cpu| (cpu.pc, cpu.af) = (0xC000, 0));
    step(&mut machine);
    assert_eq!(machine.registers().af >> 8, 2);
}

#[test]
fn low_ram_appears_at_the_first_write() {
    let mut machine = writer(Config::default());
    assert_eq!(machine.peek(0x2000), machine.peek(0));
    assert_eq!(write(&mut machine, 0x3000), [0x3000]);
    assert_eq!(
        (machine.peek(0x2000), fitted(&machine)),
        (0, vec![AddOn::LowRam])
    );
}

#[test]
fn a_write_beyond_the_qs_board_means_32k() {
    let mut machine = writer(Config::default().with(AddOn::HighRam, Fit::Auto));
    assert_eq!(write(&mut machine, 0x8500), [0x8500]);
    assert_eq!(fitted(&machine), [AddOn::Qs]);
    assert_eq!(write(&mut machine, 0x8800), [0x8800]);
    assert_eq!(write(&mut machine, 0x8501), [0x8501]);
    assert_eq!(
        (machine.peek(0x8500), fitted(&machine)),
        (0x5A, vec![AddOn::HighRam])
    );
}

#[test]
fn only_a_machine_that_has_grown_to_32k_grows_to_48k() {
    let mut machine = writer(Config::default().with(AddOn::HighRam, Fit::Auto));
    assert_eq!(write(&mut machine, 0xC000), [0x4000, 0xC000]);
    write(&mut machine, 0x8000);
    assert_eq!(write(&mut machine, 0xC001), [0xC001]);
    assert_eq!(fitted(&machine), [AddOn::HighRam, AddOn::TopRam]);
}

#[test]
fn stray_writes_by_a_display_driver_fit_no_ram() {
    let rom = assemble(
        "       LD SP,$4400 / OUT ($FE),A / HALT
                ORG $0066
                OUT ($FD),A / LD ($B222),A / LD A,$5A / LD ($C123),A / HALT",
    );
    let mut machine = Machine::new(Config::default().with(AddOn::HighRam, Fit::Auto), &rom);
    machine.run_until(1000);
    assert_eq!((fitted(&machine), machine.peek(0x4123)), (vec![], 0x5A));
}

#[test]
fn a_longer_rom_lies_over_the_mirror_and_over_low_ram() {
    let mut machine = writer(Config::default());
    let bare = machine.clone();
    machine.set_rom_extension(Some(&[0x3C; _])); // INC A
    let mut without = machine.clone();
    without.set_rom_extension(None);
    assert!(without == bare);

    assert!(write(&mut machine, 0x27FF).is_empty() && fitted(&machine).is_empty());
    assert_eq!(write(&mut machine, 0x2800), [0x2800]);
    assert!(write(&mut machine, 0x2000).is_empty());
    set(&mut machine, |cpu| (cpu.pc, cpu.af) = (0x27FF, 0));
    step(&mut machine);
    assert_eq!(
        (machine.peek(0x2000), machine.registers().af >> 8),
        (0x3C, 1)
    );
}

#[test]
fn colour_ram_appears_early_for_a_program_with_code_for_the_port() {
    let mut machine = writer(Config::default());
    pokes(
        &mut machine,
        0x5000,
        &[0x01, 0xEF, 0x7F, 0x3E, 0x30, 0xED, 0x79],
    );
    assert_eq!(write(&mut machine, 0xC000), [0xC000]);
    assert_eq!(fitted(&machine), [AddOn::Chroma]);
}

#[test]
fn by_default_16k_does_not_grow() {
    assert_eq!(write(&mut writer(Config::default()), 0x9000), []);
}

#[test]
fn m1not_lets_code_run_in_high_ram() {
    for (fit, next, a) in [
        (Fit::Off, Step::Character, 0),
        (Fit::Auto, Step::Instruction, 1),
    ] {
        let mut machine = writer(bare(Ram::K32).with(AddOn::M1not, fit));
        machine.poke(0x8000, 0x3C); // INC A
        set(&mut machine, |cpu| (cpu.pc, cpu.af) = (0x8000, 0));
        assert_eq!(machine.next_step(), next);
        step(&mut machine);
        assert_eq!(
            (machine.registers().af >> 8, fitted(&machine).len()),
            (a, a.into())
        );
    }
}

#[test]
fn a_display_file_in_high_ram_is_not_taken_for_code() {
    let rom = assemble("LD SP,$4400 / OUT ($FE),A / HALT / ORG $0066 / JP $8000");
    let mut machine = Machine::new(bare(Ram::K32).with(AddOn::M1not, Fit::Auto), &rom);
    run_to(&mut machine, 0x8001);
    assert_eq!(
        (machine.next_step(), fitted(&machine)),
        (Step::Character, vec![])
    );
}
