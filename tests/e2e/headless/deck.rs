use zx81_headless::{Key, Notice, Ram, Start, TapeSpeed};

use super::*;

const MINUTE: Time = Time::seconds(60.0);

fn real() -> Options {
    options().tape_speed(TapeSpeed::Real)
}

/// A ROM that works like the project's but is not known to be it.
fn stranger() -> Options {
    let mut image = *zx81_rom::IMAGE;
    image[0x1DFC] = 0;
    Options::default().rom(Rom::from(&image))
}

fn saves(zx81: &mut Zx81) -> Vec<(Program, usize)> {
    let saved = |notice| {
        if let Notice::Saved {
            program, signal, ..
        } = notice
        {
            Some((program, signal.len()))
        } else {
            None
        }
    };
    zx81.take_notices().into_iter().filter_map(saved).collect()
}

#[test]
fn real_and_instant_loading_leave_the_same_memory() {
    let tape = [program("A", "10 PRINT \"HELLO\"")];
    let load = |options: Options| Zx81::load(&tape, 0, &options.start(Start::Stopped)).unwrap();
    let (instant, real) = (load(options()), load(real()));
    assert_eq!(instant.image().unwrap(), tape[0].image);
    assert_eq!(real.image().unwrap(), tape[0].image);
    assert!(real.now() > instant.now() + Time::seconds(3.0));
}

#[test]
fn an_unknown_rom_gets_real_pulses() {
    let mut zx81 = Zx81::from_basic("10 PRINT 7", &stranger()).unwrap();
    assert!(zx81.now() > Time::seconds(4.0));
    assert_eq!(top_row(&mut zx81), "7");
}

#[test]
fn load_finds_the_next_program_or_the_named_one_at_any_speed() {
    let tape = [
        program("END", "#!autorun\n10 PRINT \"DONE\""),
        program("FIRST", "#!autorun\n#!fast\n10 LOAD \"\""),
        program("SECOND", "#!autorun\n10 LOAD \"END\""),
        program("OTHER", "#!autorun\n10 PRINT \"WRONG\""),
    ];
    for options in [options(), real(), stranger()] {
        let mut zx81 = Zx81::load(&tape, 1, &options).unwrap();
        zx81.wait(Until::Report, MINUTE).unwrap();
        assert_eq!(zx81.screen().row(0), "DONE");
    }
}

#[test]
fn a_programs_own_loader_hears_the_tape() {
    // LD A,7F / IN A,(FE) / RLA / JR NC,back / RET: waits for a pulse.
    let loader = with_code(
        &[0x3E, 0x7F, 0xDB, 0xFE, 0x17, 0x30, 0xF9, 0xC9],
        "10 FAST\n20 RAND USR 16514",
    );
    let tape = [program("LOADER", &loader), program("DATA", "10 REM")];
    assert_eq!(
        finish(&mut Zx81::load(&tape, 0, &options()).unwrap()).0,
        "0/20"
    );
    assert!(
        Zx81::load(&tape[..1], 0, &options())
            .unwrap()
            .wait(Until::Report, Time::seconds(3.0))
            .is_err()
    );
}

#[test]
fn a_missing_program_is_said_once_and_break_gets_out() {
    let mut zx81 = start("10 LOAD \"NONE\"");
    zx81.run(SECOND);
    let notices: Vec<_> = zx81.take_notices().iter().map(Notice::to_string).collect();
    assert_eq!(
        notices,
        ["LOAD is waiting for \"NONE\", which is not on the tape"]
    );
    zx81.tap(Key::Space, Time::millis(100));
    assert_eq!(finish(&mut zx81).0, "D/10");
}

#[test]
fn a_later_program_that_does_not_fit_is_named() {
    let tape = [
        program("A", "10 LOAD \"\""),
        program("BIG", &format!("10 REM {}", "X".repeat(2000))),
    ];
    let mut zx81 = Zx81::load(&tape, 0, &options().ram(Ram::K1)).unwrap();
    zx81.run(SECOND);
    assert!(
        matches!(&zx81.take_notices()[..], [Notice::TooBig(name)] if name.to_string() == "BIG")
    );
}

#[test]
fn save_gives_a_program_that_goes_on_after_its_save_line() {
    for (options, has_signal) in [(options(), false), (real(), true), (stranger(), true)] {
        let mut zx81 = Zx81::from_basic(
            "10 LET A=6\n20 SAVE \"SIX\"\n30 PRINT A",
            &options.ram(Ram::K1),
        )
        .unwrap();
        assert_eq!(top_row(&mut zx81), "6");
        let [(saved, pulses)] = &saves(&mut zx81)[..] else {
            panic!("not one SAVE")
        };
        assert_eq!(
            (saved.name.to_string().as_str(), *pulses > 0),
            ("SIX", has_signal)
        );
        assert_eq!(
            top_row(&mut Zx81::load(std::slice::from_ref(saved), 0, &super::options()).unwrap()),
            "6"
        );
    }
}

#[test]
fn what_was_saved_can_be_loaded_after_new() {
    let mut zx81 = Zx81::boot(&options()).unwrap();
    zx81.type_text("1P8\nS\"X\"\nA\nJ\"X\"\nR\n").unwrap();
    assert_eq!(top_row(&mut zx81), "8");
}

#[test]
fn waiting_for_a_key_in_fast_mode_does_not_play_the_tape() {
    // CALL 02BB / JR back
    let mut zx81 = start(&with_code(
        &[0xCD, 0xBB, 0x02, 0x18, 0xFB],
        "10 FAST\n20 RAND USR 16514",
    ));
    zx81.run(Time::millis(200));
    assert!(zx81.polls() > 100);
    assert_eq!(zx81.machine().tape_position(), None);
}
