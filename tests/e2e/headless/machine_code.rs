use zx81_headless::{Error, Symbols};

use super::*;

/// ADD HL,DE / LD (16507),HL / RET: 11 + 16 + 10 T-states.
pub const ADD: [u8; 5] = [0x19, 0x22, 0x7B, 0x40, 0xC9];

#[test]
fn a_call_gives_registers_and_time_and_lets_basic_go_on() {
    for mode in ["SLOW", "FAST"] {
        let mut zx81 = start(&with_code(
            &ADD,
            &format!("10 {mode}\n20 FOR I=1 TO 99\n30 NEXT I\n40 INPUT A\n50 PRINT I+A"),
        ));
        // The calls fall all through the frame, while BASIC runs and while INPUT waits.
        for round in 0..150 {
            zx81.run(Time(70_001));
            let returned = zx81
                .call(CODE, |r| (r.hl, r.de) = (round, 2), SECOND)
                .unwrap();
            assert_eq!(returned.registers.hl, round + 2);
            // In SLOW mode an instruction may wait for the sync pulse.
            assert!(
                (37..=37 + 16).contains(&returned.time.0),
                "{mode}: {}",
                returned.time
            );
        }
        zx81.type_text("1\n").unwrap();
        assert_eq!(top_row(&mut zx81), "101", "{mode}");
    }
}

#[test]
fn a_routine_that_never_returns_is_an_error() {
    let mut zx81 = start(&with_code(&[0x18, 0xFE], ""));
    assert!(matches!(
        zx81.call(CODE, |_| {}, SECOND),
        Err(Error::NoReturn { address: CODE, .. })
    ));
}

#[test]
fn waits_stop_before_an_instruction_and_after_a_write() {
    let mut zx81 = start(&with_code(&ADD, "10 FAST\n20 RAND USR 16514"));
    zx81.wait(Until::Pc(CODE), SECOND).unwrap();
    let entered = zx81.now();
    assert_eq!(zx81.machine().registers().bc, CODE);
    zx81.wait(Until::Write(16507), SECOND).unwrap();
    assert_eq!(
        (zx81.now() - entered, zx81.machine().registers().pc),
        (Time(27), CODE + 4)
    );
}

#[test]
fn a_trace_accounts_for_every_t_state_and_changes_nothing() {
    let mut traced = start(&with_code(
        &ADD,
        "10 RAND USR 16514\n20 IF INKEY$=\"\" THEN GOTO 10",
    ));
    let (mut plain, start) = (traced.clone(), traced.machine().now());
    let (mut total, mut display, mut own) = (0, 0, Vec::new());
    traced.trace(Time::millis(300), |step| {
        total += step.length.0;
        display += if step.display { step.length.0 } else { 0 };
        own.extend(
            (!step.display && step.address >= CODE).then(|| step.to_string()[18..].to_owned()),
        );
    });
    let display_before = plain.machine().display_time();
    plain.run(Time::millis(300));
    assert_eq!(traced.machine(), plain.machine());
    assert_eq!(
        (total, display),
        (
            plain.machine().now() - start,
            plain.machine().display_time() - display_before
        )
    );
    assert_eq!(
        own[..3],
        ["4082  ADD HL,DE", "4083  LD ($407B),HL", "4086  RET"]
    );
}

#[test]
fn symbol_files_of_three_assemblers_are_read() {
    let files = [
        "start\t\tEQU 04082H\n",
        "; sjasmplus\nstart: EQU 0x00004082\n",
        "start   = $4082 ; addr, local, , a, , a.asm:3\n",
    ];
    for text in files {
        assert_eq!(
            Symbols::parse(text).unwrap().address("start").unwrap(),
            CODE
        );
    }
    let error = Symbols::parse(files[0])
        .unwrap()
        .address("strat")
        .unwrap_err();
    assert!(error.to_string().ends_with("did you mean `start`?"));
    assert!(Symbols::parse("10 PRINT").is_err());
}
