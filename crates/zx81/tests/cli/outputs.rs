//! No output destroys anything.

use std::fs;
use std::process::{Command, Stdio};

use crate::{folder, ok, read, zx81};

const GAME: &str = "10 PRINT \"HI\"\n";
const RUN_FLAGS: [&str; 5] = ["--png", "--gif", "--snapshot", "--sound", "--trace"];

#[test]
fn no_flag_replaces_a_file_of_another_kind_whatever_its_name() {
    let folder = folder(&[
        ("game.bas", GAME),
        ("game.txt", GAME),
        ("listing.png", GAME),
        ("broken.txt", "10 PRINT \"HI\n20 PRNT 1\n"),
        ("a.zxtest", "boot\n"),
        ("script", "# A test\nboot\n"),
        ("code.asm", " ret\n"),
        ("code", "\x01\x02"),
    ]);
    for tape in ["game.p", "game.tzx", "game.wav"] {
        ok(&folder, &["convert", "game.bas", tape]);
    }
    for entry in folder.path().read_dir().unwrap() {
        let name = &entry.unwrap().file_name().into_string().unwrap();
        let before = read(&folder, name);
        let runs = RUN_FLAGS.map(|flag| vec!["run", "--seconds=0", flag, name]);
        let others = [
            vec!["run", "--printer", name],
            vec!["profile", "escape", "--timeline", name],
            vec!["test", "a.zxtest", "--junit", name],
            vec!["convert", "escape", "new.p", "--waveform", name],
        ];
        for args in runs.iter().chain(&others) {
            let output = zx81(&folder, args);
            assert_eq!(output.status, 2, "{args:?}");
            assert!(output.stderr.contains(name), "{}", output.stderr);
            assert_eq!(read(&folder, name), before, "{args:?}");
        }
    }
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind_under_any_name() {
    let folder = folder(&[("game.bas", GAME)]);
    for flag in RUN_FLAGS {
        let name = &format!("{}.mine", &flag[2..]);
        ok(&folder, &["run", "game.bas", "--seconds=0.01", flag, name]);
        let first = read(&folder, name);
        ok(&folder, &["run", "game.bas", "--seconds=0.2", flag, name]);
        assert_ne!(read(&folder, name), first, "{flag}");
    }
}

#[test]
fn an_input_is_kept_and_two_outputs_do_not_share_a_file() {
    let folder = folder(&[("game.bas", GAME)]);
    ok(&folder, &["run", "--seconds=0", "--snapshot=s.z81s"]);
    for (args, why) in [
        (["run", "s.z81s", "--snapshot=./s.z81s"], "replace an input"),
        (["convert", "game.bas", "./game.bas"], "replace an input"),
        (["run", "--png=a.png", "--printer=./a.png"], "two outputs"),
    ] {
        let stderr = zx81(&folder, &args).stderr;
        assert!(stderr.contains(why), "{stderr}");
    }
}

#[test]
fn a_bad_place_or_too_long_a_sound_is_refused_before_the_run() {
    let folder = folder(&[("a/game.bas", "10 SAVE \"X\"")]);
    for flag in [
        "--png=a/game.bas/x.png",
        "--gif=none/x.gif",
        "--gif=none/",
        "--snapshot=a",
        "--save-dir=a/game.bas/saves",
        "--sound=x.wav",
    ] {
        let output = zx81(&folder, &["run", "a/game.bas", "--seconds=3601", flag]);
        assert_eq!(output.status, 2, "{flag}");
        assert!(!folder.path().join("X.p").exists(), "{flag} let it run");
    }
}

#[test]
fn a_script_is_held_to_the_rule_before_its_first_command() {
    let folder = folder(&[("game.bas", GAME)]);
    let run = |commands: &str| {
        let script = format!("load game.bas\npng first.png\n{commands}");
        fs::write(folder.path().join("a.zxtest"), script).unwrap();
        zx81(&folder, &["test", "a.zxtest", "--update"])
    };
    for commands in [
        "snapshot game.bas",
        "repeat 2\npng a.zxtest\nend",
        "expect screen game.bas",
        "snapshot first.png",
    ] {
        assert_eq!(run(commands).status, 2, "{commands}");
        assert!(!folder.path().join("first.png").exists(), "{commands}");
        assert_eq!(read(&folder, "game.bas"), GAME.as_bytes());
    }
    let own_files = "snapshot s.z81s\nload s.z81s\nsnapshot s.z81s\nexpect screen s.txt";
    assert_eq!([run(own_files).status, run(own_files).status], [0, 0]);
}

#[test]
fn closed_pipes_cause_no_panic() {
    let folder = folder(&[("game.bas", "10 REM IT'S\n20 GOTO 10")]);
    for args in [
        &["run", "game.bas", "--trace"][..],
        &["list", "game.bas"],
        &["man"],
        &["completions", "bash"],
    ] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut command = Command::new(env!("CARGO_BIN_EXE_zx81"));
        command.current_dir(&folder).args(args);
        let status = command.stdout(closed()).stderr(closed()).status();
        assert_eq!(status.unwrap().code(), Some(0), "{args:?}");
    }
}
