//! What a program's own structure tells of a recording.

use std::path::Path;

use zx81_tape::{Copies, Name, Options, Program, Tape};

use crate::cassette::{RECORDER, Sound, counts, time_of};
use crate::{assert_holds, contents, read};

fn listed(text: &str) -> Program {
    let image = zx81_basic::tokenise(text, &Default::default())
        .unwrap()
        .image;
    Program::new(Name::from_text("A"), image)
}

fn sums() -> Program {
    listed("10 LET A=1234\n20 PRINT \"SUM\";A*5\n30 GOTO 10")
}

/// The first bit of some codes in the program's lines.
fn bit_of(program: &Program, codes: &[u8]) -> usize {
    const FIRST_LINE: usize = 117;
    let bytes = program.to_bytes();
    8 * (FIRST_LINE..)
        .find(|&at| bytes[at..].starts_with(codes))
        .unwrap()
}

fn with_wrong_bit(program: &Program, bit: usize) -> Sound {
    let mut bits = counts(&program.to_bytes());
    bits[bit] = 13 - bits[bit];
    RECORDER.record(&bits)
}

#[track_caller]
fn assert_mended(sound: &Sound, original: Program, cause: &str) {
    let warnings = read(&sound.wav()).unwrap().warnings;
    assert_holds(&sound.wav(), &[original], cause);
    assert!(
        matches!(&warnings[..], [it] if it.contains("was mended") && it.contains(cause)),
        "{warnings:?}"
    );
}

fn damaged_lines(sound: &Sound) -> Vec<Option<u16>> {
    let tape = read(&sound.wav()).unwrap();
    tape.programs[0]
        .damage
        .iter()
        .map(|damage| damage.line)
        .collect()
}

#[test]
fn a_clean_slip_with_one_explanation_is_mended() {
    for (codes, offset, cause) in [
        (&[0x7E, 0x8B][..], 38, "hidden value"),
        (&[29, 30, 31], 15, "hidden value"),
        (&[0, 20], 23, "length"),
        (&[0x76, 0x76, 0x76], 19, "screen"),
    ] {
        assert_mended(
            &with_wrong_bit(&sums(), bit_of(&sums(), codes) + offset),
            sums(),
            cause,
        );
    }
}

#[test]
fn a_clean_slip_with_two_is_damage() {
    // Either 5 or its hidden value may have been 4. The quote was open, or something else closed it.
    for (codes, offset) in [(&[33, 0x7E][..], 7), (&[0x38, 0x3A], 1)] {
        assert_eq!(
            damaged_lines(&with_wrong_bit(&sums(), bit_of(&sums(), codes) + offset)),
            [Some(20)]
        );
    }
}

#[test]
fn a_dropout_is_mended_only_where_the_rest_says_what_it_hid() {
    let bits = counts(&sums().to_bytes());
    let hole = |codes: &[u8], offset| {
        RECORDER
            .record(&bits)
            .fade(time_of(&bits, bit_of(&sums(), codes) + offset), 0.04, 0.0)
    };
    assert_mended(&hole(&[0x7E, 0x8B], 12), sums(), "dropout");
    assert_mended(&hole(&[0x76, 0x76, 0x76], 30), sums(), "dropout");
    assert_eq!(damaged_lines(&hole(&[0x38, 0x3A], 3)), [Some(20)]);
}

#[test]
fn bytes_that_are_heard_twice_are_damage_in_machine_code_too() {
    let original = listed("1 REM ABCDEFGH\n2 RAND USR 16514");
    let (bits, at) = (counts(&original.to_bytes()), bit_of(&original, &[40, 41]));
    let sound = RECORDER.record(&[&bits[..at + 16], &bits[at..]].concat());
    assert_eq!(damaged_lines(&sound)[0], Some(1));
}

#[test]
fn numbers_in_disguise_are_left_alone() {
    let mut bytes = listed("10 PRINT 2,3,5,77,900,8").to_bytes();
    for mark in 117..bytes.len() {
        if bytes[mark] == 0x7E {
            bytes[mark - 1] = 29;
        }
    }
    let original = Program::from_bytes(&bytes).unwrap();
    assert_holds(
        &RECORDER.record(&counts(&bytes)).wav(),
        &[original],
        "disguised",
    );
}

#[test]
fn a_take_is_mended_from_another_file() {
    let copies = Copies::default();
    let mut options = Options::default();
    options.copies = Some(&copies);
    let take = |hole: f64| -> Tape {
        let sound = RECORDER
            .record(&counts(&sums().to_bytes()))
            .fade(hole, 0.1, 0.0);
        zx81_tape::read(Path::new("take.wav"), &sound.wav(), &options).unwrap()
    };
    assert_eq!(take(2.0).programs[0].damage.len(), 1);
    let second = take(2.6).programs;
    assert!(second[0].damage.is_empty() && contents(&second) == contents(&[sums()]));
}
