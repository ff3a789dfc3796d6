use zx81_headless::{Error, Key};

use super::*;

/// Twenty looks at the keyboard.
const LOOP: &str =
    "20 FOR I=1 TO 20\n30 IF INKEY$=\"A\" THEN GOTO 60\n40 NEXT I\n50 STOP\n60 PRINT I";

fn at_the_loop(mode: &str) -> Zx81 {
    let mut zx81 = start(&format!("10 {mode}\n{LOOP}"));
    zx81.wait(Until::Line(20), SECOND).unwrap();
    zx81
}

fn hits(zx81: &mut Zx81) -> bool {
    finish(zx81).0 == "0/60"
}

#[test]
fn each_inkey_is_one_poll_and_nothing_else_is() {
    for mode in ["SLOW", "FAST"] {
        let mut zx81 = at_the_loop(mode);
        for pass in 1..=20 {
            zx81.wait(Until::Poll, SECOND).unwrap();
            assert_eq!(zx81.number("I").unwrap(), f64::from(pass), "{mode}");
        }
        assert!(
            matches!(zx81.wait(Until::Poll, SECOND), Err(Error::Timeout { .. })),
            "{mode}"
        );
        assert_eq!(zx81.polls(), 20, "{mode}");
    }
}

#[test]
fn a_key_pressed_at_a_poll_is_seen_by_it_and_one_pressed_after_by_the_next() {
    for mode in ["SLOW", "FAST"] {
        for (delay, pass) in [(0, "1"), (1500, "2")] {
            let mut zx81 = at_the_loop(mode);
            zx81.wait(Until::Poll, SECOND).unwrap();
            zx81.run(Time(delay));
            zx81.press(Key::A);
            assert_eq!(top_row(&mut zx81), pass, "{mode}");
        }
    }
}

#[test]
fn machine_code_sees_a_key_from_the_very_t_state_of_its_read() {
    // LD A,FB / IN A,(FE) / AND 1 / LD C,A / LD B,0 / RET: 0 if Q is down.
    let code = [0x3E, 0xFB, 0xDB, 0xFE, 0xE6, 1, 0x4F, 0x06, 0, 0xC9];
    for mode in ["SLOW", "FAST"] {
        let mut zx81 = start(&with_code(&code, &format!("10 {mode}\n20 PRINT USR 16514")));
        zx81.wait(Until::Poll, SECOND).unwrap();
        assert_eq!(zx81.machine().registers().pc, CODE + 2);
        let mut late = zx81.clone();
        zx81.tap(Key::Q, Time(1));
        late.run(Time(1));
        late.press(Key::Q);
        assert_eq!(
            [top_row(&mut zx81), top_row(&mut late)],
            ["0", "1"],
            "{mode}"
        );
    }
}

#[test]
fn the_deadline_holds_to_one_t_state() {
    for mode in ["SLOW", "FAST"] {
        let zx81 = at_the_loop(mode);
        let deadline = zx81.deadline(Key::A, LONG, hits).unwrap();
        for (delay, outcome) in [
            (deadline, ("0/60", "20")),
            (deadline + Time(1), ("9/50", "")),
        ] {
            let mut trial = zx81.clone();
            trial.run(delay);
            trial.press(Key::A);
            assert_eq!(
                finish(&mut trial),
                (outcome.0.into(), outcome.1.into()),
                "{mode}"
            );
        }
    }
}

#[test]
fn a_deadline_needs_a_key_that_works_and_then_does_not() {
    let zx81 = at_the_loop("FAST");
    let message = |result: Result<Time, Error>| result.unwrap_err().to_string();
    assert!(message(zx81.deadline(Key::B, LONG, hits)).contains("no such effect"));
    assert!(message(zx81.deadline(Key::A, Time::millis(50), hits)).contains("still works"));
    assert!(message(zx81.deadline(Key::A, LONG, |zx81| !hits(zx81))).contains("not needed"));
}

#[test]
fn the_shortest_tap_is_never_missed_and_a_shorter_one_can_be() {
    let mut zx81 = at_the_loop("SLOW");
    zx81.wait(Until::Line(30), SECOND).unwrap();
    let shortest = zx81.shortest_tap(Key::A, LONG, hits).unwrap();
    let (mut walker, mut misses) = (zx81.clone(), [0, 0]);
    for pass in 1..20 {
        // The worst start is one T-state after the read of A's half-row.
        walker.wait(Until::Poll, SECOND).unwrap();
        let reads = |trial: &mut Zx81| {
            trial.wait(Until::Line(60), Time::millis(50)).is_ok()
                && trial.number("I").unwrap() == f64::from(pass)
        };
        let worst = walker.deadline(Key::A, SECOND, reads).unwrap() + Time(1);
        for (hold, misses) in [shortest, shortest - Time(1)].into_iter().zip(&mut misses) {
            let mut trial = walker.clone();
            trial.run(worst);
            trial.tap(Key::A, hold);
            *misses += u32::from(!hits(&mut trial));
        }
    }
    assert!(
        misses[0] == 0 && misses[1] > 0,
        "{misses:?} with {shortest}"
    );
}

#[test]
fn a_program_that_looks_twice_needs_a_longer_tap() {
    let tap = |listing: &str| {
        let works = |zx81: &mut Zx81| zx81.wait(Until::Line(90), Time::millis(400)).is_ok();
        start(listing)
            .shortest_tap(Key::A, Time::millis(400), works)
            .unwrap()
    };
    let once = tap("10 IF INKEY$=\"\" THEN GOTO 10\n90 STOP");
    let twice = tap("10 IF INKEY$=\"\" THEN GOTO 10\n20 IF INKEY$=\"\" THEN GOTO 10\n90 STOP");
    assert!(twice > once + Time::millis(2), "{once} and {twice}");
}

#[test]
fn a_wait_that_fails_takes_exactly_its_limit() {
    let mut zx81 = start("10 GOTO 10");
    let waits = [
        Until::Input,
        Until::Report,
        Until::Poll,
        Until::Line(20),
        Until::text("X"),
        Until::Pc(CODE),
        Until::Write(CODE),
    ];
    for until in waits {
        let before = zx81.now();
        assert!(zx81.wait(until.clone(), Time(100_001)).is_err());
        assert_eq!(zx81.now() - before, Time(100_001), "{until}");
    }
}
