//! Scripts that speak of the user's files, and show what the machine holds.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{Output, folder, ok, read, zx81};

const GAME: &str =
    "DIM A(2)\nLET A(2)=0.5\nLET N$=\"BOB\"\n\nPRINT \"A%B%C\"\n@wait: PAUSE 50\n@end: PRINT 1/0\n";

fn script(folder: &TempDir, commands: &str, flags: &[&str]) -> Output {
    let text = format!("load game.bas\nwait line @wait\nrun 100ms\n{commands}");
    fs::write(folder.path().join("a.zxtest"), text).unwrap();
    zx81(folder, &[&["test", "a.zxtest"], flags].concat())
}

#[test]
fn each_check_passes_when_true_and_fails_when_false() {
    let folder = folder(&[("game.bas", GAME)]);
    for (holds, fails) in [
        ("inverse \"bc\"", "inverse \"AB\""),
        ("cell 0, 1 = \"B\"", "cell 0, 0 = \"B\""),
        ("cell 0, 1 = 167", "cell 0, 1 = 39"),
        ("bytes 16513 = $E9, 38", "bytes 16513 = $E9, 39"),
        ("peek err_nr = 255", "peek ERR_NR = 0"),
        ("no report", "report 6/@end"),
    ] {
        let output = script(&folder, &format!("expect {holds}\nexpect {fails}"), &[]);
        assert_eq!(output.status, 1, "{fails}: {}", output.stderr);
        assert!(output.stdout.contains("a.zxtest:5:"), "{}", output.stdout);
        assert!(output.stdout.contains("game.bas:6"), "{}", output.stdout);
    }
    let stopped = script(&folder, "wait report 6/@end\nexpect no report", &[]);
    assert!(stopped.stdout.contains("a number too big, at game.bas:7"));
    let mistyped = script(&folder, "wait line @ned\nprint word DFILE", &[]).stderr;
    assert!(mistyped.contains("mean `end`") && mistyped.contains("mean `D_FILE`"));
    let stderr = zx81(&folder, &["run", "game.bas"]).stderr;
    assert!(stderr.contains("game.bas:7: report 6/"), "{stderr}");
}

#[test]
fn a_picture_is_compared_pixel_by_pixel() {
    let folder = folder(&[("game.bas", GAME), ("text.png", "no picture")]);
    let check = "expect png a.png";
    assert_eq!(script(&folder, check, &[]).status, 1);
    assert_eq!(script(&folder, check, &["--update"]).status, 0);
    assert_eq!(script(&folder, check, &[]).status, 0);
    ok(
        &folder,
        &[
            "run",
            "game.bas",
            "--seconds=1",
            "--no-border",
            "--png=b.png",
        ],
    );
    assert_eq!(script(&folder, "expect png b.png", &[]).status, 0);
    let later = script(&folder, "run 2s\nexpect png b.png", &[]).stdout;
    assert!(later.contains("differing pixels"), "{later}");
    assert_eq!(script(&folder, "expect png text.png", &[]).status, 2);
}

#[test]
fn print_and_trace_show_the_machine() {
    let folder = folder(&[
        ("game.bas", GAME),
        ("a.sym", "go EQU 0403CH\nout EQU 0403FH"),
    ]);
    let commands = "print variables\nprint var A(2)\nprint screen\nprint bytes 16513, 2\n\
                    symbols a.sym\npoke go, $C3, $3F, $40, $C9\n\
                    trace registers\ncall go with hl = $1234\ntrace off\nprint registers\nrun 1s";
    let stdout = script(&folder, commands, &[]).stdout;
    for shown in [
        "    A(2) = 0, 0.5\n    N$ = \"BOB\"\n    A(2) = 0.5\n",
        " 0 |ABC ",
        "4081  E9 26 ",
        "403C  JP out ",
        "HL=1234 IX=",
        "PC=1FFF",
    ] {
        assert!(stdout.contains(shown), "{shown} in {stdout}");
    }
    let long = script(&folder, "trace on\nrun 1000s", &[]).stdout;
    assert!(long.contains("trace ends at") && long.lines().count() < 10_020);
}

#[test]
fn coverage_adds_up_scripts_and_counts_a_restored_moment_once() {
    let folder = folder(&[("game.bas", GAME), ("more/b.zxtest", "load ../game.bas")]);
    let commands = "save here\nrun 2s\nrestore here\nrun 2s";
    let output = script(&folder, commands, &["more", "--coverage=lcov.info"]);
    assert_eq!(output.status, 0, "{}", output.stderr);
    let lcov = String::from_utf8(read(&folder, "lcov.info")).unwrap();
    let counts =
        "game.bas\nDA:1,2\nDA:2,1\nDA:3,1\nDA:5,1\nDA:6,1\nDA:7,2\nLF:6\nLH:6\nend_of_record\n";
    assert!(lcov.ends_with(counts), "{lcov}");
}

#[test]
fn a_tape_is_covered_by_the_listing_beside_it_while_they_agree() {
    let folder = folder(&[("game.bas", GAME), ("a.zxtest", "load game.p\nrun 2s")]);
    ok(&folder, &["convert", "game.bas", "game.p"]);
    for (listing, is_covered) in [(GAME, true), ("10 CLS", false)] {
        std::fs::write(folder.path().join("game.bas"), listing).unwrap();
        ok(&folder, &["test", "a.zxtest", "--coverage=lcov.info"]);
        let lcov = String::from_utf8(read(&folder, "lcov.info")).unwrap();
        assert_eq!(lcov.contains("game.bas\nDA:1,1\n"), is_covered, "{lcov}");
    }
}

#[test]
fn watch_runs_again_when_a_binary_is_saved() {
    let folder = folder(&[
        ("game.bas", "#!binary 1 code.bin\n10 STOP"),
        ("code.bin", "A"),
        ("a.zxtest", "load game.bas\nexpect peek 16514 = 66"),
    ]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_zx81"));
    command.current_dir(&folder).args(["test", ".", "--watch"]);
    let (reader, writer) = std::io::pipe().unwrap();
    command
        .stdin(Stdio::null())
        .stderr(writer.try_clone().unwrap());
    let mut child = command.stdout(writer).spawn().unwrap();
    drop(command);
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut until = |words: &str| lines.any(|line| line.contains(words));
    let failed = until("1 failed") && until("waiting for a save");
    fs::write(folder.path().join("code.bin"), "BB").unwrap();
    let passed = until("1 passed");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(failed && passed);
}
