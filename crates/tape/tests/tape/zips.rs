//! Zips hold more than tapes.

use zx81_tape::Tape;

use crate::formats::zip;
use crate::{error, program, read};

fn names(tape: &Tape) -> Vec<String> {
    (tape.programs.iter())
        .map(|program| program.name.to_string())
        .collect()
}

fn beside_a_game(name: &str, bytes: &[u8]) -> Vec<u8> {
    zip(&[(name, bytes), ("game.p", program("GAME", 1).image.bytes())])
}

#[test]
fn instructions_and_scans_are_named_and_are_not_programs() {
    for (name, bytes) in [
        ("README", &b"10 LOAD \"\"\n"[..]),
        ("help.txt", b"Type this:\n10 LOAD \"\"\n"),
        ("steps.txt", b"1 Unzip it\n2 Load it\n"),
        ("game.md", b"# Game\n```basic\n10 PRINT 1\n```\n"),
        ("scan.bmp", &vec![0; 17 << 20]),
        ("scan.heic", b"\0\0\0\x18ftypheic\0\0\0\0"),
        ("notes.odt", &zip(&[("content.xml", b"<p/>")])),
    ] {
        let tape = read(&beside_a_game(name, bytes)).unwrap();
        assert_eq!(names(&tape), ["GAME"], "{name}");
        assert!(
            tape.losses.is_empty() && tape.warnings[0].ends_with(name),
            "{name}"
        );
    }
    assert!(error(&zip(&[("README.TXT", b"10 LOAD \"\"")])).ends_with("README.TXT"));
}

#[test]
fn a_listing_in_a_text_file_is_a_program() {
    let tape = read(&beside_a_game("extra.txt", b"10 PRINT 1\n")).unwrap();
    assert_eq!(names(&tape), ["EXTRA", "GAME"]);
    let tape = read(&zip(&[("only.txt", b"My first program\n10 PRINT 1\n")])).unwrap();
    assert_eq!(names(&tape), ["ONLY"]);
}

#[test]
fn a_listing_finds_its_binaries_in_the_zip() {
    let tape = read(&zip(&[
        ("src/a.bas", b"#!binary 1 ../Code.bin\n10 CLS\n"),
        ("code.bin", &[0, 0xC9, 0x2A]),
    ]))
    .unwrap();
    assert!(
        tape.programs[0]
            .image
            .program()
            .windows(3)
            .any(|bytes| bytes == [0, 0xC9, 0x2A])
    );
    assert!(tape.warnings.is_empty(), "{:?}", tape.warnings);
}

#[test]
fn a_tape_that_cannot_be_unpacked_is_one_loss() {
    // Fields of the first file's entry in the directory.
    let changed = |offset: usize, value: u8| {
        let mut file = beside_a_game("odd.p", program("ODD", 1).image.bytes());
        let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02");
        file[entry.unwrap() + offset] ^= value;
        file
    };
    let (flags, method, checksum) = (8, 10, 16);
    let mut namesakes = beside_a_game("gamf.p", b"");
    while let Some(at) = namesakes.windows(4).position(|bytes| bytes == b"gamf") {
        namesakes[at + 3] = b'e';
    }
    for (file, cause) in [
        (namesakes, "the same name"),
        (changed(flags, 1), "encrypted"),
        (changed(method, 4), "cannot be unpacked"),
        (changed(checksum, 1), "cannot be unpacked"),
        (beside_a_game("more.zip", &zip(&[])), "a zip inside a zip"),
        (beside_a_game("voice", b"#!AMR\n"), "AMR"),
    ] {
        let tape = read(&file).unwrap();
        assert_eq!(names(&tape), ["GAME"]);
        assert!(
            matches!(&tape.losses[..], [loss] if loss.contains(cause)),
            "{:?}",
            tape.losses
        );
    }
}
