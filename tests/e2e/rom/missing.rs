//! The notice that a program needs a ROM which is not there.

use zx81_basic::sysvar::{D_FILE, PROGRAM};
use zx81_headless::{AddOn, Borrowing, Fit, Notice};

use super::*;

/// Not an entry point, a table, or an address that the ROM could have pushed.
fn missing_address() -> u16 {
    let is_call = |opcode: u8| opcode == 0xCD || opcode & 0xC7 == 0xC4;
    let is_missing = |&address: &u16| {
        !zx81_rom::is_entry_point(address) && !is_call(zx81_rom::IMAGE[usize::from(address) - 3])
    };
    (0x1234..).find(is_missing).unwrap()
}

fn told(mut zx81: Zx81) -> String {
    zx81.run(Time::seconds(1.0));
    let notices: Vec<_> = zx81.take_notices().iter().map(Notice::to_string).collect();
    notices.join("|")
}

/// What is said of code at 6D60, which line 30 calls.
fn told_of(code: &[u8]) -> String {
    told(enter("SLOW", code, &Options::default()))
}

fn told_of_basic(statements: &str) -> String {
    told(start(statements, &Options::default()))
}

#[test]
fn a_missing_routine_is_named_with_its_caller_however_it_is_reached() {
    let address = missing_address();
    let [low, high] = address.to_le_bytes();
    let needs = format!(
        "this program calls the ROM at {address:04X}, so it needs the original ROM to be right|that came from"
    );
    let cases: [(&[u8], &str); 3] = [
        (&[0xCD, low, high], "the code at 6D60, under line 30"), // CALL
        (&[0x21, low, high, 0xE9], "the code at 6D63, under line 30"), // JP (HL)
        (
            &[0x21, low, high, 0xE5, 0xC9], // PUSH HL / RET
            "the RET at 6D64, under line 30; if no jump was meant, a PUSH lacks its POP",
        ),
    ];
    for (code, caller) in cases {
        let said = told_of(code);
        assert!(said.starts_with(&format!("{needs} {caller}")), "{said}");
        assert_eq!(said.matches("original").count(), 1);
    }
    let said = told_of_basic(&format!("REM | RAND USR {address}"));
    assert!(said.starts_with(&format!("{needs} line 20")), "{said}");
}

#[test]
fn what_the_original_would_not_mend_is_not_blamed_on_its_absence() {
    let cases: [&[u8]; 4] = [
        &[0x3A, 0x08, 0x1E, 0xCD, 0xBB, 0x02, 0xC9], // the font, and the key scan
        &[0xE1, 0xC3, 0x20, 0x15],                   // USR's return, by a jump
        &[0xE1, 0xCD, 0x20, 0x15, 0xC9],             // the return beyond that
        &[0xC3, 0x80, 0x00],                         // into the key table
    ];
    for code in cases {
        assert!(!told_of(code).contains("original"), "{code:02X?}");
    }
}

#[test]
fn a_read_counts_only_if_the_program_names_the_address() {
    let reads = "this program reads the ROM at 1234, so it needs the original ROM to be right|that came from";
    assert_eq!(
        told_of(&[0x3A, 0x34, 0x12, 0xC9]), // LD A,(1234)
        format!("{reads} the code at 6D60, under line 30")
    );
    assert_eq!(told_of_basic("PRINT PEEK 4660"), format!("{reads} line 10"));

    assert_eq!(told_of(&[0x21, 0x34, 0x12, 0x7E, 0xC9]), ""); // LD A,(HL)
    assert_eq!(told_of_basic("PRINT PEEK (RND*7000) | RUN"), "");
    assert_eq!(told_of_basic("PRINT PEEK 7680;PEEK 3823;USR 699"), "");
}

#[test]
fn a_read_excuses_no_crash_but_a_call_after_it_does() {
    let read = [0x3A, 0x34, 0x12]; // LD A,(1234)
    let spoil_ix = [0xDD, 0x21, 0x00, 0x50, 0x18, 0xFE];
    let said = told_of(&[&read[..], &spoil_ix].concat());
    assert!(
        said.starts_with("this program reads the ROM at 1234") && said.contains("IX was changed"),
        "{said}"
    );

    let [low, high] = missing_address().to_le_bytes();
    let said = told_of(&[&read[..], &[0xCD, low, high], &spoil_ix].concat());
    assert_eq!(said, told_of(&[&read[..], &[0xC9]].concat()));
}

#[test]
fn pseudo_hi_res_is_told_of_and_stands_until_it_ends_but_a_flash_is_not() {
    let set_i = [0x3E, 0x0C, 0xED, 0x47, 0xC9]; // LD A,0C / LD I,A / RET
    let draw_for = |frames| {
        let statements = format!(
            "PRINT 1 | RAND USR {CODE} | PAUSE {frames} | POKE {CODE}+1,30 | RAND USR {CODE}"
        );
        let mut zx81 = start(&statements, &Options::default());
        poke(&mut zx81, CODE, &set_i);
        zx81
    };
    assert_eq!(told(draw_for(5)), "");

    let mut zx81 = draw_for(75);
    zx81.run(Time::seconds(1.0));
    let notices = zx81.take_notices();
    assert!(matches!(
        notices[..],
        [Notice::NeedsOriginalRom(Borrowing::PseudoHiRes)]
    ));
    assert!(zx81.standing_notice().is_some());
    zx81.run(Time::seconds(1.0));
    assert!(zx81.standing_notice().is_none() && zx81.take_notices().is_empty());
}

#[test]
fn an_add_on_is_named_on_either_rom() {
    for options in roms() {
        let zxpand = told(enter("SLOW", &[0xCD, 0xFA, 0x1F], &options));
        assert!(
            zxpand.starts_with("this program calls 1FFA in the ROM of a ZXpand"),
            "{zxpand}"
        );
        assert!(!zxpand.contains("crash"), "{zxpand}");
        assert_eq!(told(start("RAND USR 8190", &options)), "");
        let mut bare = options.clone();
        bare.add_ons.push((AddOn::Zxpand, Fit::Off));
        assert!(told(start("RAND USR 8190", &bare)).contains("joystick of a ZXpand"));
        for statements in ["RAND USR 10240", "POKE 8192,1 | RAND USR 10240"] {
            let said = told(start(statements, &options));
            assert!(
                said.starts_with("this program calls 2800, so it needs an add-on's ROM"),
                "{said}"
            );
            assert!(
                !said.contains("original") && !said.contains("crash"),
                "{said}"
            );
        }
        assert_eq!(told(start("POKE 10240,201 | RAND USR 10240", &options)), "");
    }
}

#[test]
fn a_wait_in_low_ram_outlasts_the_watch_for_an_add_on() {
    let mut zx81 = start("RAND USR 10240", &Options::default());
    poke(&mut zx81, 10240, &[0x04, 0x04, 0xC9]);
    zx81.wait(Until::Pc(10242), Time::seconds(1.0)).unwrap();
}

/// A machine that the first release stored, with its ROM, once its program has ended.
fn first_release() -> Zx81 {
    let snapshot = include_bytes!("../headless/format1/counting.z81s");
    let mut zx81 = Zx81::restore(snapshot, &Options::default()).unwrap();
    zx81.wait(Until::Report, PATIENCE).unwrap();
    zx81
}

#[test]
fn a_snapshot_of_the_first_release_keeps_that_roms_notices() {
    let mut zx81 = first_release();
    // RAND USR 2604, which today's ROM has.
    for key in "T SHIFT+NEWLINE L 2 6 0 4 NEWLINE".split(' ') {
        zx81.queue(key.parse::<Chord>().unwrap());
    }
    zx81.run(Time::seconds(2.0));
    let said = told(zx81);
    assert!(
        said.starts_with("this program calls the ROM at 0A2C"),
        "{said}"
    );
}

#[test]
fn a_snapshot_of_the_first_release_keeps_instant_save_and_load() {
    let mut zx81 = first_release();
    let program = |zx81: &Zx81| peek(zx81, PROGRAM..word(zx81, D_FILE));
    let saved = program(&zx81);
    // SAVE "A", NEW and LOAD "A". On tape, five seconds of silence come first.
    for (keys, left) in [
        ("S SHIFT+P A SHIFT+P", &saved[..]),
        ("A", &[]),
        ("J SHIFT+P A SHIFT+P", &saved),
    ] {
        press(&mut zx81, keys);
        let began = zx81.now();
        press(&mut zx81, "NEWLINE");
        assert!(zx81.now() - began < Time::seconds(2.0), "{keys}");
        assert_eq!(program(&zx81), left, "{keys}");
    }
    assert!(!saved.is_empty());
}
