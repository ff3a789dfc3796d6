use serde_json::Value;
use tempfile::TempDir;

use crate::{folder, ok, read, zx81};

const FIRST: &str = "10 PRINT \"FIRST PROGRAM\"\n20 PRINT \"AND ITS SECOND LINE\"\n";
const SECOND: &str = "#!autorun 10\n10 PRINT \"SECOND\"\n";

/// A folder with two listings, and `both.p81` made of them.
fn two_programs() -> TempDir {
    let folder = folder(&[("first.bas", FIRST), ("second.bas", SECOND)]);
    ok(&folder, &["convert", "first.bas", "first.p81"]);
    ok(&folder, &["convert", "second.bas", "second.p81"]);
    let both = [read(&folder, "first.p81"), read(&folder, "second.p81")].concat();
    std::fs::write(folder.path().join("both.p81"), both).unwrap();
    folder
}

#[test]
fn programs_survive_a_chain_of_formats() {
    let folder = two_programs();
    for pair in ["both.p81", "a.TZX", "b.t81", "c.wav", "d.p81"].windows(2) {
        ok(&folder, &["convert", pair[0], pair[1]]);
    }
    assert_eq!(read(&folder, "d.p81"), read(&folder, "both.p81"));
    ok(
        &folder,
        &["convert", "c.wav", "e.81", "--program", "second"],
    );
    assert_eq!(ok(&folder, &["list", "e.81"]), SECOND);
    let first = zx81(&folder, &["list", "c.wav"]);
    assert_eq!(first.stdout, FIRST);
    assert!(first.stderr.contains("--program"));
}

#[test]
fn info_lists_the_programs_and_the_machine() {
    let folder = two_programs();
    let text = ok(&folder, &["info", "both.p81"]);
    assert!(
        text.contains("  2  SECOND    156      1   1k  line 10     byte 195\n"),
        "{text}"
    );
    assert!(text.contains("16k RAM"));

    ok(&folder, &["convert", "second.bas", "second.p"]);
    let json: Value = serde_json::from_str(&ok(&folder, &["info", "both.p81", "--json"])).unwrap();
    let second = &json["programs"][1];
    assert_eq!(second["name"], "SECOND");
    assert_eq!(second["position"]["byte"], 195);
    assert_eq!(
        second["sha1"],
        sha1_smol::Sha1::from(read(&folder, "second.p"))
            .digest()
            .to_string()
    );
}

#[test]
fn info_says_why_an_add_on_is_fitted() {
    let folder = folder(&[("low.bas", "10 POKE 8192,1")]);
    let json: Value = serde_json::from_str(&ok(&folder, &["info", "low.bas", "--json"])).unwrap();
    assert_eq!(json["machine"]["add_ons"][0]["name"], "low-ram");
}

#[test]
fn all_converts_a_folder_and_goes_on_past_a_bad_file() {
    let folder = folder(&[
        ("in/a/game.bas", FIRST),
        ("in/b/game.bas", SECOND),
        ("in/bad.p", ""),
        ("in/notes.md", "Hello"),
    ]);
    let output = zx81(
        &folder,
        &["convert", "--all", "in", "in/out", "--to", "bas"],
    );
    assert_eq!(output.status, 1);
    assert!(output.stderr.contains("bad.p") && !output.stderr.contains("notes.md"));
    assert_eq!(read(&folder, "in/out/GAME.bas"), FIRST.as_bytes());
    assert_eq!(read(&folder, "in/out/GAME-2.bas"), SECOND.as_bytes());
}

#[test]
fn damage_exits_1_with_the_program_and_a_picture() {
    let folder = two_programs();
    ok(&folder, &["convert", "first.bas", "a.wav"]);
    let mut wav = read(&folder, "a.wav");
    wav[44 + 44_100 * 87 / 10..][..1000].fill(128);
    std::fs::write(folder.path().join("a.wav"), wav).unwrap();
    let output = zx81(
        &folder,
        &["convert", "a.wav", "a.bas", "--waveform", "spot.png"],
    );
    assert_eq!(output.status, 1);
    assert!(
        output.stderr.contains("at 8.70") && output.stderr.contains("in line 20"),
        "{}",
        output.stderr
    );
    assert!(read(&folder, "a.bas").starts_with(b"10 PRINT \"FIRST PROGRAM\"\n"));
    assert!(read(&folder, "spot.png").starts_with(b"\x89PNG"));
}

#[test]
fn check_exits_1_on_a_slip_and_is_quiet_on_our_games() {
    let folder = folder(&[("slip.bas", "# A slip\n10 PRINT A")]);
    let output = zx81(&folder, &["check", "slip.bas"]);
    assert_eq!(
        (output.status, &output.stdout[..]),
        (1, "slip.bas:2: line 10: A is used, but never set\n")
    );
    for game in zx81_tapes::GAMES {
        assert_eq!(ok(&folder, &["check", game.name]), "");
    }
}

#[test]
fn bad_input_is_one_line_and_exit_2_and_writes_nothing() {
    let folder = folder(&[
        ("empty.p", ""),
        ("prose.p", "Hello"),
        ("typo.bas", "10 PRNT"),
        ("good.bas", FIRST),
    ]);
    for (input, output, start) in [
        ("missing.p", "out.p", "missing.p: no such file"),
        ("empty.p", "out.p", "empty.p: the file is empty"),
        ("prose.p", "out.p", "prose.p:1:1: not a ZX81 program"),
        ("typo.bas", "out.p", "typo.bas:1:4: line 10: expected"),
        ("good.bas", "out.mp3", "out.mp3: to be written"),
        (
            "good.bas",
            "./good.bas",
            "./good.bas: IN and OUT are the same",
        ),
    ] {
        let result = zx81(&folder, &["convert", input, output]);
        assert_eq!((result.status, result.stderr.lines().count()), (2, 1));
        assert!(
            result.stderr.starts_with(&format!("error: {start}")),
            "{}",
            result.stderr
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn all_accounts_for_every_file() {
    let folder = folder(&[
        ("in/game.txt", FIRST),
        ("in/README", "Type this:\n10 LOAD \"\"\n"),
        ("in/voice", "#!AMR\n"),
    ]);
    let output = zx81(&folder, &["convert", "--all", "in", "out"]);
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("README: it reads as instructions"));
    assert!(output.stderr.contains("voice: its sound is in AMR"));
    assert_eq!(folder.path().join("out").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn all_follows_links_once_and_reports_a_broken_one() {
    let folder = folder(&[("in/a.bas", FIRST), ("other/b.bas", SECOND)]);
    for (link, target) in [
        ("more", "../other"),
        ("same", "../other"),
        ("loop", "."),
        ("gone", "nowhere"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join("in").join(link)).unwrap();
    }
    let output = zx81(&folder, &["convert", "--all", "in", "out"]);
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("skipped in/same") && output.stdout.contains("skipped in/loop"));
    assert!(output.stderr.contains("in/gone: cannot read it"));
    assert_eq!(folder.path().join("out").read_dir().unwrap().count(), 2);
}
