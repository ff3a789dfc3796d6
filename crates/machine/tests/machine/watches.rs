//! Stopping a run, and telling the display's work from the program's.

use zx81_machine::{Access, Key, Stop, Watches};

use crate::bench::*;

#[test]
fn every_hit_in_an_instruction_is_reported_once_and_in_order() {
    let mut machine = boot("LD HL,($0001) / LD ($4000),HL / HALT");
    let mut watches = watching(Access::Execute, 6);
    watches.add(Access::Read, 0..=1);
    watches.add(Access::Write, 0x4000..=0x4002);
    let expected = [
        Stop::Read {
            address: 1,
            pc: 0,
            at: 10,
        },
        Stop::Write {
            address: 0x4000,
            value: 1,
            pc: 3,
            at: 26,
        },
        Stop::Write {
            address: 0x4001,
            value: 0,
            pc: 3,
            at: 29,
        },
        Stop::Execute {
            address: 6,
            from: 3,
        },
    ];
    assert_eq!(all_stops(&mut machine, 1_000, &watches), expected);
}

#[test]
fn some_watches_ignore_the_rom_itself() {
    let mut machine =
        boot("LD HL,$0200 / LD SP,$4400 / CALL $0100 / JP $4000 / ORG $0100 / LD A,(HL) / RET");
    pokes(&mut machine, 0x4000, &[0x7E, 0xCD, 0x00, 0x01, HALT]); // LD A,(HL) / CALL 0100
    let mut watches = watching(Access::ReadFromRam, 0x0200);
    watches.add(Access::Enter, 0..=0x1FFF);
    let expected = [
        Stop::Read {
            address: 0x0200,
            pc: 0x4000,
            at: 68,
        },
        Stop::Execute {
            address: 0x0100,
            from: 0x4001,
        },
    ];
    assert_eq!(all_stops(&mut machine, 1_000, &watches), expected);
    watches.remove(Access::Enter, 0..=0x1FFF);
    jump(&mut machine, 0x4001);
    assert_eq!(all_stops(&mut machine, 2_000, &watches), []);
}

#[test]
fn an_nmi_neither_repeats_nor_hides_an_instruction() {
    let mut machine =
        boot("LD SP,$4400 / LD BC,$0000 / OUT ($FE),A / loop: INC BC / JP loop / ORG $0066 / RET");
    let found = all_stops(&mut machine, 20_000, &watching(Access::Execute, 9));
    assert!(found.iter().all(|&stop| stop
        == Stop::Execute {
            address: 9,
            from: 8
        }));
    let registers = machine.registers();
    assert_eq!(
        found.len(),
        usize::from(registers.bc) - usize::from(registers.pc == 9)
    );
}

#[test]
fn display_time_runs_from_an_nmi_to_its_return() {
    let mut machine = boot(
        "LD SP,$4400 / OUT ($FE),A / IN A,($FE) / HALT
        ORG $0066 / CALL $0100 / IN A,($FE) / RET / ORG $0100 / RET",
    );
    start_at(&mut machine, 0, LINE + 40);
    let mut watches = Watches::default();
    watches.keyboard(true);
    let expected = [
        Stop::Keyboard {
            half_rows: 0,
            pc: 5,
            at: LINE + 71,
            display: false,
        },
        Stop::Keyboard {
            half_rows: 0x80,
            pc: 0x69,
            at: 2 * LINE + 42 + 27 + 10,
            display: true,
        },
    ];
    assert_eq!(all_stops(&mut machine, 2 * LINE + 100, &watches), expected);
    // The halted fetch that sees the NMI ends at count 17.
    assert_eq!(
        (machine.in_display(), machine.display_time()),
        (false, 42 - 17 + 27 + 11 + 10)
    );
}

#[test]
fn exact_keys_leaves_a_read_at_the_end_time_undone() {
    let mut watches = Watches::default();
    watches.exact_keys(true);
    // The keys are taken at T-state 17.
    for (until, now, a) in [(8, 7, 0x7E), (17, 7, 0x7E), (18, 18, 0x7F)] {
        let mut machine = boot("LD A,$FE / IN A,($FE) / HALT");
        assert_eq!(
            (machine.run(until, &watches), machine.now()),
            (Stop::Time, now)
        );
        machine.set_key_at(until, Key::Shift, true);
        machine.run(100, &watches);
        assert_eq!(machine.registers().af >> 8, a);
    }
}

#[test]
fn an_nmi_does_not_hide_an_entry_into_the_rom() {
    let mut machine = boot(
        "LD SP,$4400 / LD BC,$0000 / OUT ($FE),A / JP $4000 / ORG $0066 / RET / ORG $0100 / INC BC / RET",
    );
    pokes(&mut machine, 0x4000, &[0xCD, 0x00, 0x01, 0x18, 0xFB]); // CALL 0100 / JR 4000
    let entries = all_stops(&mut machine, 20_000, &watching(Access::Enter, 0x0100)).len();
    assert_eq!(entries, machine.registers().bc.into());
}
