//! Going back, and replaying.

use zx81_headless::{Joystick, Key, Reach};

use super::*;

/// What it shows depends on when each key came, on the joystick and on a poked byte.
fn sensitive() -> Zx81 {
    // IN A,($1F) / LD C,A / LD B,0 / RET
    start(&with_code(
        &[219, 31, 79, 6, 0, 201],
        "10 LET S=0
         20 LET S=S/2+CODE INKEY$*PEEK 16436+USR 16514+PEEK 16507
         30 PRINT AT 0,0;S
         40 IF INKEY$=\"I\" THEN INPUT S
         50 GOTO 20",
    ))
}

/// Gives every kind of input, and returns a snapshot from a little after each.
fn play(zx81: &mut Zx81, rounds: u8, edits: bool) -> Vec<(Time, Vec<u8>)> {
    let mut moments = Vec::new();
    for round in 0..rounds {
        let fire = round % 2 == 0;
        zx81.set_joystick(Joystick {
            fire,
            ..Joystick::default()
        });
        zx81.tap_later(Key::Z, Time(77_777), Time::millis(150));
        zx81.tap(Key::Q, Time(400_001 + u64::from(round)));
        zx81.wait(Until::Line(30), SECOND).unwrap();
        if edits {
            zx81.poke(16507, round);
        }
        zx81.run(Time::millis(300));
        zx81.press(Key::I);
        zx81.wait_for(Zx81::is_in_input, LONG);
        zx81.release(Key::I);
        zx81.type_text("7\n").unwrap();
        zx81.run(Time(123_457));
        moments.push((zx81.now(), zx81.snapshot()));
        zx81.run(Time::millis(30));
    }
    moments
}

#[test]
fn every_moment_comes_back_however_sparse_the_checkpoints() {
    for (spacing, most, edits) in [(Time::millis(70), 500, true), (SECOND, 4, false)] {
        let mut zx81 = sensitive();
        zx81.keep_history(Reach { spacing, most });
        let start = zx81.now();
        let moments = play(&mut zx81, 6, edits);
        assert_eq!(zx81.history_start(), start);
        for (at, snapshot) in moments.iter().rev() {
            zx81.go_back(*at);
            assert!(zx81.snapshot() == *snapshot, "back to {at}");
        }
        zx81.go_back(Time(0));
        assert_eq!(zx81.now(), start);
        for (at, snapshot) in &moments {
            zx81.run(*at - zx81.now());
            assert!(zx81.snapshot() == *snapshot, "on to {at}");
        }
    }
}

#[test]
fn many_edits_shorten_the_history_and_leave_it_true() {
    let mut zx81 = sensitive();
    let start = zx81.now();
    play(&mut zx81, 12, true);
    zx81.poke(16507, 99);
    let mut replay = zx81.recall(Time(0));
    assert!(start < replay.now() && replay.now() + SECOND < zx81.now());
    replay.run(zx81.now() - replay.now());
    assert!(replay.snapshot() == zx81.snapshot());
}

#[test]
fn a_new_input_ends_a_replay() {
    let mut zx81 = start("10 IF INKEY$=\"\" THEN GOTO 10\n20 PRINT INKEY$");
    let before = zx81.now();
    zx81.run(SECOND);
    zx81.tap(Key::A, SECOND);
    zx81.go_back(before);
    assert_eq!(top_row(&mut zx81.clone()), "A");
    zx81.release_all();
    assert!(zx81.wait(Until::Report, Time::seconds(3.0)).is_err());
}

#[test]
fn going_back_does_not_save_again() {
    let mut zx81 = start("10 SAVE \"A\"\n20 GOTO 20");
    zx81.run(SECOND);
    assert_eq!(zx81.take_notices().len(), 1);
    zx81.go_back(zx81.now() - Time::millis(100));
    assert!(zx81.take_notices().is_empty());
}
