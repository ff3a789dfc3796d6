//! Statements, variables and reports.

use zx81_headless::{Ram, Time, Until};

use super::*;

#[test]
fn print_moves_by_zones_tabs_and_rows() {
    check_programs(&[
        (
            r#"PRINT "A","B",,"C""#,
            "A               B|                C|0/10",
        ),
        (
            r#"PRINT "ABCDEF";AT 0,1;,"X";TAB 34;"Y""#,
            "A CDEF          X|  Y|0/10",
        ),
        (r#"PRINT AT -1,-2.6;"X""#, "   X|0/10"),
        ("PRINT TAB -3", "B/10"),
        ("PRINT AT 22,32", "5/10"),
        ("PRINT AT 24,0", "B/10"),
        ("PRINT AT 21,31;TAB 11;", "5/10"),
        ("PRINT AT 21,16,AT 0,0;1", "1|0/10"),
        (
            r#"POKE 16418,0 | PRINT AT 22,0;"ABCDEFGH";AT 23,0;"ABCDEFGH";"#,
            "ABCDEFGH|0/20EFGH",
        ),
    ]);
}

#[test]
fn a_keyword_has_a_space_before_it_unless_one_is_there() {
    check_programs(&[
        (
            "PRINT 1;CHR$ 245;CHR$ 245;CHR$ 219;CHR$ 66;CHR$ 118",
            "1 PRINT PRINT <=PI?|0/10",
        ),
        ("PRINT 1;TAB 3;CHR$ 245", "1  PRINT|0/10"),
        ("PRINT 1;AT 0,3;CHR$ 245", "1   PRINT|0/10"),
        (
            "PRINT TAB 1; | LET A$=STR$ 1 | PRINT CHR$ 245",
            "  PRINT|0/30",
        ),
    ]);
}

#[test]
fn plot_merges_quarters_and_wipes_text() {
    check_programs(&[
        (
            "PLOT 0,43 | PLOT 1,42 | PLOT -2,-42 | PLOT 3,42 | UNPLOT 2,42",
            "▚▗|0/50",
        ),
        (r#"PRINT "AB" | UNPLOT 0,43 | PRINT "C""#, " C|0/30"),
        ("PLOT 0,44", "B/10"),
    ]);
}

#[test]
fn slices_read_and_assign() {
    check_programs(&[
        (
            r#"LET A$="ABCDE" | LET A$(2 TO )=A$ | PRINT A$;A$(9 TO 1);A$()(5)"#,
            "AABCDD|0/30",
        ),
        (
            r#"DIM A$(2,3) | LET A$(2)="X" | LET A$(1,2 TO )="PQR" | PRINT A$(1);A$(2);".""#,
            " PQX  .|0/40",
        ),
        (r#"PRINT "AB"(0 TO 1)"#, "3/10"),
        (r#"PRINT "AB"(-1)"#, "B/10"),
        ("DIM A$(2,3) | PRINT A$", "3/20"),
        (r#"LET A$="AB" | PRINT A$(1,1)"#, "C/20"),
        (r#"LET A$(1)="A""#, "2/10"),
        (
            r#"PRINT "A"<"AB";"B">"AB";""="";"A" AND 0;"B" AND 2"#,
            "111B|0/10",
        ),
    ]);
}

#[test]
fn names_and_arrays_are_kept_apart() {
    check_programs(&[
        (
            "LET AB=1 | LET ABC=2 | LET A B=3 | DIM A(2) | LET A=4 | PRINT AB;ABC;A(2);A",
            "3204|0/60",
        ),
        (
            "DIM M(2,3) | LET M(2,1)=5 | PRINT M(1,3);M(2,1) | PRINT M(1)",
            "05|3/40",
        ),
        ("DIM A(0)", "3/10"),
        ("DIM A(256,256)", "4/10"),
        (r#"LET A$="XYZ" | DIM A$(2) | PRINT LEN A$"#, "2|0/30"),
    ]);
}

#[test]
fn jumps_and_loops() {
    check_programs(&[
        ("FOR I=0 TO 1 STEP .1 | NEXT I | PRINT I", "1|0/30"),
        ("FOR I=2 TO 1 | NEXT J | NEXT I | PRINT I", "2|0/40"),
        ("LET I=3 | FOR I=1 TO I | PRINT I; | NEXT I", "123|0/40"),
        ("GOSUB 30 | RETURN | RETURN", "7/20"),
        ("GOTO 16384 | PRINT 1", "0/10"),
        ("GOTO 61440", "B/10"),
        ("POKE 16384,4 | PRINT 1", "5/10"),
    ]);
}

#[test]
fn a_running_line_is_not_checked_again() {
    // An add-on's BASIC may give PLOT a third argument.
    for options in roms() {
        let mut zx81 = start("REM | PLOT 0,43+PI", &options);
        zx81.wait(Until::Line(20), PATIENCE).unwrap();
        let plus = word(&zx81, zx81_basic::sysvar::D_FILE) - 3;
        zx81.poke(plus, zx81_basic::charset::code(',').unwrap());
        zx81.wait(Until::Report, PATIENCE).unwrap();
        assert_eq!(shown(&zx81), "▘|0/20");
    }
}

#[test]
fn pause_lasts_its_frames() {
    for options in roms() {
        let mut zx81 = start("FAST | PAUSE 50 | STOP", &options);
        zx81.wait(Until::Line(20), PATIENCE).unwrap();
        let started = zx81.now();
        zx81.wait(Until::Line(30), PATIENCE).unwrap();
        assert_eq!((zx81.now() - started).0 / 64_163, 50);
    }
}

#[test]
fn break_stops_a_program_and_cont_resumes_it() {
    for options in roms() {
        let mut zx81 = start("FOR I=1 TO 100 | NEXT I | PRINT I", &options);
        zx81.run(Time::seconds(0.5));
        zx81.tap(zx81_headless::Key::Space, Time::millis(100));
        zx81.wait(Until::Report, PATIENCE).unwrap();
        assert_eq!(shown(&zx81), "D/20");
        press(&mut zx81, "C NEWLINE");
        assert_eq!(shown(&zx81), "101|0/30");
    }
}

/// Each array is the largest with which the statement still runs on Sinclair's ROM.
#[test]
fn statements_need_no_more_of_1k_than_on_the_original() {
    let cases = [
        (684, "LET A=1+2*(3+4*(5+6))"),
        (747, r#"PRINT AT 5,5;"HELLO""#),
        (708, "PRINT ACS .5"),
        (720, "LET A$=STR$ 12+INKEY$"),
        (733, "FOR I=1 TO 5"),
    ];
    for options in roms() {
        for (size, statement) in cases {
            let zx81 = finish(
                &format!("DIM Z$({size}) | {statement}"),
                &options.clone().ram(Ram::K1),
            );
            assert_eq!(zx81.screen().row(23), "0/20", "{statement}");
        }
    }
}

#[test]
fn running_out_of_memory_leaves_room_for_the_report() {
    let programs = [
        "GOSUB 10",
        r#"DIM A(100) | PRINT "XXXXXXXXXXXXXXXX"; | GOTO 20"#,
        r#"LET A$="" | LET A$=A$+"XXXXXXXX" | GOTO 20"#,
    ];
    for options in roms() {
        for statements in programs {
            let zx81 = finish(statements, &options.clone().ram(Ram::K1));
            assert!(zx81.screen().row(23).starts_with('4'), "{statements}");
        }
    }
}

#[test]
fn new_keeps_ramtop_and_what_is_above_it() {
    for options in roms() {
        let mut zx81 = finish(
            "POKE 30000,42 | POKE 16388,48 | POKE 16389,117 | NEW",
            &options,
        );
        zx81.run(Time::seconds(4.0));
        assert_eq!(shown(&zx81), "K");
        assert_eq!(
            (word(&zx81, 16388), zx81.peek(29999), zx81.peek(30000)),
            (30000, 0x3E, 42)
        );
    }
}
