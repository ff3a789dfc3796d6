//! Typing: the cursors, the syntax marker, the automatic listing and INPUT.

use zx81_basic::sysvar;

use super::*;

#[track_caller]
fn check_typing(program: &str, cases: &[(&str, &str)]) {
    for (rom, options) in roms().enumerate() {
        let ready = match program {
            "" => Zx81::boot(&options).unwrap(),
            _ => finish(program, &options),
        };
        for (keys, expected) in cases {
            let mut zx81 = ready.clone();
            press(&mut zx81, keys);
            assert_eq!(shown(&zx81), *expected, "ROM {rom}: {keys}");
        }
    }
}

#[test]
fn the_cursor_says_what_a_key_will_give() {
    check_typing(
        "",
        &[
            ("1 SHIFT+P", "1\"K"),
            ("U A SHIFT+3", "IF A THEN K"),
            ("U A SHIFT+3 P P", "IF A THEN PRINT PL"),
            ("P SHIFT+NEWLINE", "PRINT F"),
            ("P SHIFT+NEWLINE SHIFT+K", "PRINT LEN L"),
            ("P SHIFT+NEWLINE 1 SHIFT+NEWLINE SHIFT+9", "PRINT L"),
            ("P SHIFT+9 SHIFT+1 SPACE", "PRINT ▘█G"),
            ("P SHIFT+9 NEWLINE", "PRINT L"),
            ("P 1 2 SHIFT+5 SHIFT+0 SHIFT+0 SHIFT+0 SHIFT+5", "K2"),
            ("P SHIFT+8", "PRINT L"),
        ],
    );
}

#[test]
fn the_marker_shows_where_the_syntax_fails() {
    check_typing(
        "",
        &[
            ("SHIFT+4 R NEWLINE", "TO SRL"),
            ("1 0 0 0 0 E NEWLINE", "10000S REM L"),
            ("P 1 SHIFT+K SHIFT+P SHIFT+P NEWLINE", "PRINT 1+\"\"LS"),
            ("P SHIFT+P A NEWLINE", "PRINT \"ALS"),
            ("P W 1 SHIFT+I 1 SHIFT+O NEWLINE", "PRINT W1(1S)L"),
            ("V 1 NEWLINE", "CLS S1L"),
            ("F A B SHIFT+L NEWLINE", "FOR ABS=L"),
            (
                "1 P 1 . 5 SHIFT+O NEWLINE SHIFT+0 NEWLINE",
                "   1>PRINT 1.5|K",
            ),
        ],
    );
}

#[test]
fn lines_are_chosen_recalled_and_deleted() {
    check_typing(
        "REM A | LET B=2.5",
        &[
            ("SHIFT+6 SHIFT+6 SHIFT+6", "  10 REM A|  20>LET B=2.5|K"),
            ("K 9 9 NEWLINE SHIFT+1", "  20K LET B=2.5"),
            (
                "SHIFT+6 SHIFT+1 SHIFT+0 5 NEWLINE",
                "  10 REM A|  15>REM A|  20 LET B=2.5|K",
            ),
            ("2 0 NEWLINE SHIFT+7", "  10>REM A|K"),
        ],
    );
}

#[test]
fn line_0_cannot_be_recalled() {
    for options in roms() {
        let mut zx81 = finish("REM A", &options);
        zx81.poke(sysvar::PROGRAM + 1, 0);
        press(&mut zx81, "SHIFT+1");
        assert_eq!(shown(&zx81), "K");
    }
}

#[test]
fn the_listing_scrolls_to_the_current_line() {
    let program = ["REM"; 40].join(" | ");
    for options in roms() {
        let mut zx81 = finish(&program, &options);
        for (keys, top) in [
            ("2 3 0 E NEWLINE", 20),
            ("3 9 0 E NEWLINE", 380),
            ("1 0 0 NEWLINE", 90),
        ] {
            press(&mut zx81, keys);
            assert_eq!(zx81.screen().row(0), format!("{top:4} REM"), "{keys}");
        }
    }
}

#[test]
fn the_listing_gives_way_as_a_program_fills_1k() {
    for options in roms() {
        let mut zx81 = Zx81::boot(&options.ram(zx81_headless::Ram::K1)).unwrap();
        for line in 10..47 {
            press(
                &mut zx81,
                &format!("{} {} P 1 SHIFT+K 2 NEWLINE", line / 10, line % 10),
            );
        }
        assert_eq!(zx81.image().unwrap().lines().count(), 37);
        assert!(shown(&zx81).ends_with("  46>PRINT 1+2|K"));
    }
}

#[test]
fn the_lower_screen_grows_with_the_line() {
    for options in roms() {
        let mut zx81 = Zx81::boot(&options).unwrap();
        press(&mut zx81, &format!("E {}", "X ".repeat(30)));
        assert_eq!(
            (zx81.peek(sysvar::DF_SZ), zx81.screen().row(23)),
            (3, "XXL".into())
        );
    }
}

#[test]
fn input_takes_an_expression_of_the_right_type() {
    check_typing(
        r#"LET B=2 | PRINT "N"; | INPUT A | INPUT A$ | PRINT A;A$"#,
        &[
            ("B SHIFT+B 3 NEWLINE H I NEWLINE", "N6HI|0/50"),
            ("NEWLINE", "N|LS"),
            ("SHIFT+P SHIFT+P NEWLINE", "N|\"\"LS"),
            ("1 NEWLINE SHIFT+1 SHIFT+A NEWLINE", "N|D/40"),
            ("1 SHIFT+7 SHIFT+6", "N|1L"),
        ],
    );
}

#[test]
fn a_key_that_comes_too_soon_is_never_taken() {
    for options in roms() {
        let mut zx81 = Zx81::boot(&options).unwrap();
        for (key, gap) in [("1", 40), ("2", 300), ("3", 300)] {
            zx81.tap(key.parse::<Chord>().unwrap(), Time::millis(300));
            zx81.run(Time::millis(gap));
        }
        assert_eq!(shown(&zx81), "13K");
    }
}

#[test]
fn err_nr_holds_the_report_until_the_next_key() {
    for options in roms() {
        let mut zx81 = finish("STOP", &options);
        zx81.run(Time::seconds(0.2));
        assert_eq!(zx81.peek(zx81_basic::sysvar::ERR_NR), 8);
        press(&mut zx81, "P");
        assert_eq!(zx81.peek(zx81_basic::sysvar::ERR_NR), 0xFF);
    }
}
