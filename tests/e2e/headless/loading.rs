use zx81_headless::{Error, Notice, Ram, Start, TapeSpeed};

use super::*;

const TWO_LINES: &str = "10 PRINT \"A\";\n20 PRINT \"B\"";

#[test]
fn an_empty_machine_starts_at_its_cursor() {
    assert_eq!(Zx81::boot(&options()).unwrap().screen().row(23), "K");
}

#[test]
fn a_rom_with_no_cursor_starts_at_power_on_and_loads_nothing() {
    let blank = Options::default().rom(Rom::from(&[0; 8192]));
    assert_eq!(Zx81::boot(&blank).unwrap().now(), Time(0));
    assert!(matches!(
        Zx81::from_basic(TWO_LINES, &blank),
        Err(Error::NotLoaded)
    ));
}

#[test]
fn run_is_typed_and_no_key_is_down_at_the_first_line() {
    for mode in ["", "#!fast\n"] {
        let mut zx81 = start(&format!("{mode}10 PRINT LEN INKEY$"));
        assert_eq!(zx81.machine().peek_word(16391), 10);
        assert_eq!(finish(&mut zx81), ("0/10".into(), "0".into()));
    }
}

#[test]
fn the_first_line_can_be_waited_for_once_however_it_starts() {
    for directive in ["", "#!autorun\n"] {
        let mut zx81 = start(&format!("{directive}{TWO_LINES}"));
        zx81.wait(Until::Line(10), SECOND).unwrap();
        assert!(zx81.wait(Until::Line(10), SECOND).is_err());
    }
}

#[test]
fn a_program_with_no_lines_is_loaded_when_run_ends() {
    let empty = Zx81::boot(&options()).unwrap().image().unwrap();
    let zx81 = Zx81::load(&[Program::new(Name::from_text("E"), empty)], 0, &options()).unwrap();
    assert_eq!(zx81.report(), "0/0".parse().ok(), "{zx81:?}");
}

#[test]
fn a_start_overrides_the_programs_own() {
    let listing = format!("#!autorun\n{TWO_LINES}");
    for (start, shown) in [
        (Start::Run, "AB"),
        (Start::Goto(20), "B"),
        (Start::Stopped, ""),
    ] {
        let mut zx81 = Zx81::from_basic(&listing, &options().start(start)).unwrap();
        assert_eq!(top_row(&mut zx81), shown, "{start:?}");
    }
}

#[test]
fn seed_and_saved_variables_come_from_the_image() {
    let mut first = start("10 RAND 7\n20 LET A=5\n30 STOP\n40 PRINT A;PEEK 16434");
    finish(&mut first);
    let tape = [Program::new(Name::from_text("V"), first.image().unwrap())];

    let mut kept = Zx81::load(&tape, 0, &options().start(Start::Goto(40))).unwrap();
    kept.wait(Until::text("57"), SECOND).unwrap();
    assert!(kept.take_notices().is_empty());
    let notices = Zx81::load(&tape, 0, &options()).unwrap().take_notices();
    assert!(matches!(notices[..], [Notice::VariablesCleared]));
}

#[test]
fn ram_and_ramtop_grow_to_fit_the_program() {
    for (padding, ram, top) in [(100, Ram::K16, "128"), (20_000, Ram::K32, "192")] {
        let listing = format!(
            "10 PRINT PEEK 16389\n20 STOP\n30 REM {}",
            "X".repeat(padding)
        );
        let mut zx81 = start(&listing);
        assert_eq!(
            (zx81.machine().config().ram, top_row(&mut zx81).as_str()),
            (ram, top)
        );
    }
}

#[test]
fn a_program_too_big_for_the_chosen_ram_is_refused() {
    let listing = format!("10 REM {}", "X".repeat(1000));
    let error = Zx81::from_basic(&listing, &options().ram(Ram::K1)).unwrap_err();
    assert!(
        error.to_string().ends_with("too big for 1K of RAM"),
        "{error}"
    );
}

#[test]
fn noise_fills_ram_by_its_seed() {
    let sample = |noise| {
        let mut options = options().ram(Ram::K32);
        options.noise = noise;
        let zx81 = Zx81::boot(&options).unwrap();
        (0x9000..0x9010)
            .map(|address| zx81.peek(address))
            .collect::<Vec<_>>()
    };
    assert_eq!(sample(None), [0; 16]);
    assert_eq!(sample(Some(1)), sample(Some(1)));
    assert_ne!(sample(Some(1)), sample(Some(2)));
}

#[test]
fn variables_and_elements_are_read_by_name() {
    let mut zx81 = start(
        "10 LET A=1.5\n20 DIM A(2,3)\n30 LET A(2,1)=7\n40 LET SCORE=-3\n50 LET S$=\"HI\"\n\
         60 DIM N$(2,3)\n70 LET N$(2)=\"AB\"\n80 FOR I=4 TO 9",
    );
    finish(&mut zx81);
    let numbers = ["A", "a(2, 1)", "A(1,2)", "score", "I"].map(|name| zx81.number(name).unwrap());
    assert_eq!(numbers, [1.5, 7.0, 0.0, -3.0, 4.0]);
    assert_eq!(
        ["S$", "S$(2)", "N$(2)", "N$(2,2)"].map(|name| zx81.string(name).unwrap()),
        ["HI", "I", "AB ", "B"]
    );
    for wrong in ["B", "A(3,1)", "A(0,1)", "A(1)", "A(1,1,1)", "S$", "1X"] {
        assert!(
            matches!(zx81.number(wrong), Err(Error::Variable(_))),
            "{wrong}"
        );
    }
}

#[test]
fn variables_read_true_while_the_rom_moves_them() {
    let listing = "10 LET A$=\"X\"\n20 LET K=42\n30 PRINT \"ABC\"\n40 LET A$=\"YZ\"( TO 1+RND)\n50 CLS\n60 GOTO 30";
    let mut zx81 = Zx81::from_basic(listing, &options().ram(Ram::K1)).unwrap();
    zx81.wait(Until::Line(30), SECOND).unwrap();
    for _ in 0..3000 {
        zx81.run(Time(331));
        assert_eq!(zx81.number("K").ok(), Some(42.0), "{zx81:?}");
    }
}

#[test]
fn a_load_from_a_kept_boot_is_the_same_as_one_typed_afresh() {
    for speed in [TapeSpeed::Instant, TapeSpeed::Instant, TapeSpeed::Real] {
        let (tape, options) = ([program("A", "10 GOTO 10")], options().tape_speed(speed));
        let mut quick = Zx81::load(&tape, 0, &options).unwrap();
        let mut slow = Zx81::start_loading(&tape, 0, &options).unwrap();
        quick.run(SECOND);
        slow.run(quick.now() - slow.now());
        assert!(quick.machine() == slow.machine(), "{speed:?}");
        assert_eq!(quick.take_notices().len(), slow.take_notices().len());
    }
}
