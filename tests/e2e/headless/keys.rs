use zx81_headless::{Activity, Chord, Error, Key};

use super::*;

#[test]
fn typing_loses_and_doubles_no_key_in_either_mode() {
    for fast in [false, true] {
        let mut zx81 = Zx81::boot(&options()).unwrap();
        if fast {
            zx81.queue("SHIFT+F".parse::<Chord>().unwrap());
            zx81.queue(Key::Newline);
        }
        zx81.type_text("10P\"AA:11,$(£)\";2*3\nR\n").unwrap();
        assert_eq!(finish(&mut zx81), ("0/10".into(), "AA:11,$(£)6".into()));
    }
}

#[test]
fn storing_a_line_does_not_start_it() {
    let mut zx81 = Zx81::boot(&options()).unwrap();
    for (text, starts) in [("20P\n", false), ("20P1\n", false), ("R\n", true)] {
        text.chars()
            .for_each(|character| zx81.queue(Chord::for_char(character).unwrap()));
        assert_eq!(
            zx81.wait(Until::Line(20), Time::seconds(3.0)).is_ok(),
            starts,
            "{text}"
        );
    }
}

#[test]
fn a_press_straight_after_typing_is_taken() {
    let mut zx81 = start("10 INPUT A\n20 FOR I=1 TO 20\n30 NEXT I\n40 INPUT B\n50 PRINT A;B");
    zx81.type_text("4\n").unwrap();
    zx81.tap(Key::N2, Time::millis(100));
    zx81.type_text("\n").unwrap();
    assert_eq!(top_row(&mut zx81), "42");
}

#[test]
fn typing_serves_inkey_and_pause() {
    let twice = "10 IF INKEY$<>\"\" THEN GOTO 10\n20 IF INKEY$=\"\" THEN GOTO 20\n30 PRINT INKEY$;\n40 GOTO 10";
    for listing in [twice, "10 PAUSE 40000\n20 PRINT INKEY$;\n30 GOTO 10"] {
        let mut zx81 = start(listing);
        zx81.run(SECOND);
        zx81.type_text("AAB7").unwrap();
        zx81.run(SECOND);
        assert_eq!(zx81.screen().row(0), "AAB7", "{listing}");
    }
}

#[test]
fn a_key_that_a_poll_left_unread_goes_to_the_input_after_it() {
    let mut zx81 = start("10 LET K$=INKEY$\n20 FOR I=1 TO 20\n30 NEXT I\n40 INPUT A\n50 PRINT A");
    zx81.type_text("12\n").unwrap();
    assert_eq!(top_row(&mut zx81), "12");
}

#[test]
fn typing_gives_up_on_a_machine_that_takes_no_keys() {
    let mut zx81 = start("10 GOTO 10");
    assert!(matches!(zx81.type_text("A"), Err(Error::KeyNotTaken(_))));
    assert!(matches!(zx81.type_text("!"), Err(Error::NoKeyFor('!'))));
    assert!(!zx81.is_typing());
}

#[test]
fn input_is_told_from_pause_a_report_and_a_score_that_looks_like_one() {
    for mode in ["SLOW", "FAST"] {
        let mut zx81 = start(&format!(
            "5 {mode}\n10 PRINT AT 21,0;\"9/10\"\n20 PAUSE 50\n30 INPUT A$\n40 STOP"
        ));
        zx81.wait(Until::Line(20), LONG).unwrap();
        zx81.run(Time::millis(500));
        assert_eq!((zx81.activity(), zx81.report()), (Activity::Running, None));
        zx81.wait(Until::Input, LONG).unwrap();
        assert_eq!(zx81.machine().peek_word(16391), 30);
        zx81.type_text("\n").unwrap();
        assert_eq!(finish(&mut zx81).0, "9/40");
        assert!(zx81.wait(Until::Input, SECOND).is_err());
    }
}

#[test]
fn the_key_log_replays_a_run_exactly() {
    let origin = start("10 INPUT A\n20 PRINT A;PEEK 16436;INKEY$\n30 GOTO 10");
    let (mut played, mut replayed) = (origin.clone(), origin);
    played.log_keys(true);
    played.type_text("12\n3\n").unwrap();
    played.tap(Key::N5, Time(123_457));
    played.run(SECOND);
    for (at, key, down) in played.take_key_log() {
        replayed.run(at - replayed.now());
        if down {
            replayed.press(key)
        } else {
            replayed.release(key)
        }
    }
    replayed.run(played.now() - replayed.now());
    assert!(played.screen().row(1).starts_with('3'));
    assert_eq!(replayed.machine(), played.machine());
}

#[test]
fn a_run_does_not_depend_on_how_it_is_sliced() {
    let mut whole =
        start("10 INPUT A\n20 PRINT A;PEEK 16436\n30 IF INKEY$=\"\" THEN GOTO 30\n40 GOTO 10");
    "1\nQ2\n"
        .chars()
        .for_each(|character| whole.queue(Chord::for_char(character).unwrap()));
    let mut sliced = whole.clone();
    whole.run(Time(7919 * 1500));
    (0..1500).for_each(|_| sliced.run(Time(7919)));
    assert!(whole.screen().row(1).starts_with('2'));
    assert_eq!(sliced.machine(), whole.machine());
}

#[test]
fn a_report_is_read_over_what_was_on_its_row_but_not_from_typing() {
    let mut zx81 =
        start("10 POKE 16418,0\n20 PRINT AT 23,0;\"SCORE 12345\"\n25 POKE 16418,2\n3000 STOP");
    assert_eq!(finish(&mut zx81).0, "9/3000");
    let mut zx81 = start("10 INPUT A");
    zx81.type_text("9/10").unwrap();
    assert_eq!(zx81.report(), None);
}

#[test]
fn readiness_for_a_key_can_be_waited_for() {
    let mut zx81 = Zx81::from_basic("10 INPUT A", &options()).unwrap();
    assert!(zx81.wait_for(Zx81::is_ready, Time::seconds(2.0)));
}

/// LD BC,(LAST_K) / INC C / JR Z,start / DEC C / CALL 07BD / LD A,(HL) / RST 10, then wait for no key.
const ECHO_LAST_K: [u8; 21] = [
    0xED, 0x4B, 0x25, 0x40, 0x0C, 0x28, 0xF9, 0x0D, 0xCD, 0xBD, 0x07, 0x7E, 0xD7, 0x3A, 0x25, 0x40,
    0x3C, 0x20, 0xFA, 0x18, 0xEB,
];

#[test]
fn reading_last_k_is_one_poll_a_frame_and_takes_typed_keys() {
    let mut zx81 = start(&with_code(&ECHO_LAST_K, "10 RAND USR 16514"));
    zx81.run(SECOND);
    let profile = zx81.profile(SECOND, None);
    assert!((50..=51).contains(&profile.polls), "{}", profile.polls);
    zx81.type_text("ABBA").unwrap();
    assert_eq!(zx81.screen().row(0), "ABBA");
}

#[test]
fn a_key_pressed_at_a_poll_of_last_k_is_seen_however_rare_those_are() {
    let mut zx81 =
        start("10 LET K=PEEK 16421\n20 LET X=SIN 1\n30 IF K=255 THEN GOTO 10\n40 PRINT K");
    zx81.run(SECOND);
    zx81.wait(Until::Poll, SECOND).unwrap();
    zx81.tap(Key::A, Time::millis(1));
    assert_eq!(top_row(&mut zx81), "253");
}

#[test]
fn a_key_that_a_program_took_is_whole_and_does_not_reach_the_editor() {
    // CALL 02BB / LD B,H / LD C,L / INC L / JR Z,start / CALL 07BD / LD A,(HL) / RST 10 / RET
    let code = [
        0xCD, 0xBB, 0x02, 0x44, 0x4D, 0x2C, 0x28, 0xF8, 0xCD, 0xBD, 0x07, 0x7E, 0xD7, 0xC9,
    ];
    // The same half-rows, one by one: LD BC,FEFE / IN A,(C) / CPL / AND 1F / RET NZ / RLC B / JR
    let own = [
        0x01, 0xFE, 0xFE, 0xED, 0x78, 0x2F, 0xE6, 0x1F, 0xC0, 0xCB, 0x00, 0x18, 0xF6,
    ];
    for (code, key, shown) in [(&code[..], "+", "+"), (&code, "B", "B"), (&own, "P", "")] {
        // Sinclair's ROM forgets a held key only as it starts a line.
        let mut waiting = start(&with_code(code, "10 RAND USR 16514\n20 REM"));
        waiting.run(SECOND);
        // Each press comes at another point of the sweep.
        for _ in 0..12 {
            waiting.run(Time(3_337));
            let mut zx81 = waiting.clone();
            zx81.type_text(key).unwrap();
            assert_eq!(finish(&mut zx81), ("0/20".into(), shown.into()));
        }
    }
}
