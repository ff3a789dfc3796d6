//! Many tapes at once.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{folder, ok, read, zx81};

const GAME: &str = "10 PRINT \"A GAME WITH A LONG LINE OF TEXT IN IT\"\n";

fn collection() -> TempDir {
    folder(&[
        ("in/Asteroids (Quicksilva).bas", GAME),
        ("in/more/=1+1, &amp.bas", GAME),
        ("in/more/starts.bas", &format!("#!autorun\n{GAME}")),
        ("in/other.bas", "10 CLS"),
        ("in/README", "Hello"),
    ])
}

/// Records `game.bas` with a dropout at this time.
fn take(folder: &TempDir, name: &str, tenths: usize) {
    fs::write(folder.path().join("game.bas"), GAME).unwrap();
    ok(folder, &["convert", "game.bas", name]);
    let mut wav = read(folder, name);
    wav[4410 * tenths..][..2000].fill(128);
    fs::write(folder.path().join(name), wav).unwrap();
}

#[test]
fn a_catalogue_marks_duplicates() {
    let folder = collection();
    let json: Value = serde_json::from_str(&ok(&folder, &["info", "in", "--json"])).unwrap();
    let marks = [0, 1, 2, 3].map(|file| json[file]["programs"][0]["duplicate_of"].clone());
    let of_first = |exact| json!({ "file": json[0]["file"], "number": 1, "exact": exact });
    assert_eq!(
        marks,
        [Value::Null, of_first(true), of_first(false), Value::Null]
    );
    assert!(
        ok(&folder, &["info", "in"]).ends_with("4 programs in 4 files: 2 duplicates, 0 damaged\n")
    );
}

#[test]
fn names_stay_text_in_csv_and_html() {
    let folder = collection();
    let csv = ok(&folder, &["info", "in", "--csv", "--gallery", "all.html"]);
    assert!(
        csv.lines().count() == 5 && csv.contains(",bas,1,\"'=1+1, -AMP\","),
        "{csv}"
    );
    let page = String::from_utf8(read(&folder, "all.html")).unwrap();
    assert!(page.contains("=1+1, &amp;amp.bas"));
    assert_eq!(page.matches("data:image/png;base64,iVBOR").count(), 4);
    assert_eq!(
        zx81(&folder, &["info", "in", "--gallery", "in/other.bas"]).status,
        2
    );
}

#[test]
fn a_bad_file_does_not_stop_a_catalogue() {
    let output = zx81(&collection(), &["info", "gone.p", "in/other.bas", "--csv"]);
    assert_eq!((output.status, output.stdout.lines().count()), (1, 2));
    assert!(output.stderr.contains("gone.p"));
}

#[test]
fn keep_names_keeps_folders_and_marks_damage() {
    let folder = collection();
    take(&folder, "in/Side A.wav", 83);
    assert_eq!(
        zx81(&folder, &["convert", "--all", "--keep-names", "in", "out"]).status,
        1
    );
    for name in [
        "Asteroids (Quicksilva).p",
        "more/starts.p",
        "Side A (damaged).p",
    ] {
        assert!(folder.path().join("out").join(name).exists(), "{name}");
    }
}

#[test]
fn several_inputs_make_a_mix_tape_but_a_forgotten_output_loses_nothing() {
    let folder = folder(&[
        ("a.bas", "10 REM A"),
        ("b.bas", "10 REM B"),
        ("c.bas", "10 REM C"),
    ]);
    for name in ["a", "b", "c"] {
        ok(
            &folder,
            &["convert", &format!("{name}.bas"), &format!("{name}.p81")],
        );
    }
    ok(&folder, &["convert", "b.bas", "a.p81", "mix.p81"]);
    assert_eq!(
        read(&folder, "mix.p81"),
        [read(&folder, "b.p81"), read(&folder, "a.p81")].concat()
    );
    for all in [["a.bas", "b.bas", "c.bas"], ["a.p81", "b.p81", "c.p81"]] {
        assert_eq!(zx81(&folder, &[&["convert"], &all[..]].concat()).status, 2);
        assert_eq!(ok(&folder, &["list", all[2]]), "10 REM C\n");
    }
}

#[test]
fn two_takes_mend_each_other() {
    let folder = folder(&[]);
    take(&folder, "one.wav", 83);
    take(&folder, "two.wav", 87);
    ok(&folder, &["convert", "game.bas", "game.p81"]);
    ok(&folder, &["convert", "one.wav", "two.wav", "mended.p81"]);
    assert_eq!(read(&folder, "mended.p81"), read(&folder, "game.p81"));
}
