//! One odd part of a tape never costs the rest, never becomes a program, and is never dropped in silence.

use std::path::Path;

use zx81_tape::{Format, Program, Tape};

use crate::formats::two_programs;
use crate::{assert_holds, contents, error, program, read};

const TZX_HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

/// A generalized data block that sends these bytes.
fn block(data: &[u8], pause: u16) -> Vec<u8> {
    let bits = (8 * data.len() as u32).to_le_bytes();
    let symbols = [2, 2, 3, 1, 1, 0, 0, 3, 1, 1, 1, 1];
    let body = [&pause.to_le_bytes()[..], &[0; 6], &bits, &symbols, data].concat();
    [&[0x19][..], &(body.len() as u32).to_le_bytes(), &body].concat()
}

fn entry(label: &str, length: usize, data: &[u8]) -> Vec<u8> {
    [format!("{label:\0<32}{length:\0<16}").as_bytes(), data].concat()
}

/// Reads two programs with `part` before them, and with it between them. `wrap` makes a part of a program's bytes.
#[track_caller]
fn around(header: &[u8], wrap: fn(&[u8]) -> Vec<u8>, part: &[u8]) -> [Tape; 2] {
    let [first, second] = two_programs().map(|program| wrap(&program.to_bytes()));
    [
        [header, part, &first, &second],
        [header, &first, part, &second],
    ]
    .map(|parts| {
        let tape =
            zx81_tape::read(Path::new("tape.p81"), &parts.concat(), &Default::default()).unwrap();
        assert!(
            contents(&tape.programs) == contents(&two_programs()),
            "{part:02X?}: {:?} {:?}",
            tape.warnings,
            tape.losses
        );
        tape
    })
}

fn in_tzx(part: &[u8]) -> [Tape; 2] {
    around(TZX_HEADER, |bytes| block(bytes, 1000), part)
}

#[track_caller]
fn assert_reports(tapes: [Tape; 2], warnings: usize, losses: usize) {
    for tape in tapes {
        assert_eq!(
            (tape.warnings.len(), tape.losses.len()),
            (warnings, losses),
            "{:?} {:?}",
            tape.warnings,
            tape.losses
        );
    }
}

#[test]
fn tzx_blocks_without_a_signal_pass_quietly() {
    for part in [
        &b"\x20\xE8\x03"[..],
        b"\x21\x02AB",
        b"\x22",
        b"\x23\x01\0",
        b"\x24\x02\0",
        b"\x25",
        b"\x26\x01\0\x02\0",
        b"\x27",
        b"\x28\x05\0\x01\x01\0\x01A",
        b"\x2A\0\0\0\0",
        b"\x2B\x01\0\0\0\x01",
        b"\x30\x01A",
        b"\x31\x05\x01A",
        b"\x32\x04\0\x01\0\x01A",
        b"\x33\x01\0\x0C\0",
        b"\x34\x01\0\x01\x32\0\0\0\0",
        b"\x35Instructions    \x01\0\0\0A",
        b"\x5AXTape!\x1A\x01\x14",
    ] {
        assert_reports(in_tzx(part), 0, 0);
    }
}

#[test]
fn tzx_blocks_of_other_signals_are_kept() {
    let turbo = [&[0x11][..], &[1; 15], b"\x01\0\0A"].concat();
    let four_symbols = b"\x19\x1B\0\0\0\0\0\0\0\0\0\0\0\x04\0\0\0\x01\x04\0\x01\x01\0\x02\x02\0\x03\x03\0\x04\x04\x1B";
    let only_a_pilot = b"\x19\x14\0\0\0\0\0\x01\0\0\0\x01\x01\0\0\0\0\0\0\0\x01\x01\0\x09\0";
    for part in [
        &b"\x10\0\0\x01\0A"[..],
        &turbo,
        b"\x12\x01\x01\x09\0",
        b"\x13\x01\x01\x01",
        b"\x14\x01\x01\x02\x02\x08\0\0\x01\0\0A",
        b"\x15\x4F\0\0\0\x08\x01\0\0A",
        four_symbols,
        only_a_pilot,
        &block(&[7; 300], 0),
    ] {
        let [before, between] = in_tzx(part);
        assert!(!before.programs[0].before.is_empty() && !between.programs[0].after.is_empty());
        assert_reports([before, between], 0, 0);
    }
}

#[test]
fn tzx_blocks_for_other_machines_are_left_out_with_a_warning() {
    for part in [
        &b"\x16\x01\0\0\0A"[..],
        b"\x17\x01\0\0\0A",
        b"\x40\0\x01\0\0A",
        b"\x4B\x01\0\0\0A",
        b"\xEE\0\0\0\0",
    ] {
        assert_reports(in_tzx(part), 1, 0);
    }
}

#[test]
fn a_damaged_tzx_block_is_one_loss() {
    let whole = block(&program("CUT", 1).to_bytes(), 0);
    let cut_program = block(&program("CUT", 1).to_bytes()[..150], 0);
    for part in [
        &whole[..100],
        &whole[..3],
        &cut_program,
        b"\x30\xFFshort",
        b"\x18\x01\0\0\0A",
        b"\xEE\xFF\xFF\xFF\xFF",
    ] {
        assert_reports(in_tzx(part), 0, 1);
    }
}

#[test]
fn a_program_may_span_tzx_blocks_that_no_pause_parts() {
    let programs = [program("SPLIT", 2)];
    let bytes = programs[0].to_bytes();
    let file = |pause| {
        [
            TZX_HEADER,
            &block(&bytes[..5], 9),
            &block(&bytes[5..130], pause),
            &block(&bytes[130..], 9),
        ]
        .concat()
    };
    assert_holds(&file(0), &programs, "split");
    assert!(error(&file(1000)).contains("cut off"));
}

#[test]
fn odd_t81_entries() {
    let in_t81 = |part: &[u8]| around(b"EO81", |bytes| entry("NAME", bytes.len(), bytes), part);
    let cut = program("CUT", 1).to_bytes();
    assert_reports(in_t81(&entry("DATA", 300, &[0x41; 300])), 0, 0);
    assert_reports(in_t81(&entry("CUT", 100, &cut[..100])), 0, 1);
    assert_reports(in_t81(&entry("CUT", cut.len(), &cut[..100])), 0, 1);
    assert_reports(
        in_t81(
            &[
                entry("CUT", cut.len(), &cut[..cut.len() - 9]),
                entry("<Silence>", 500, &[]),
            ]
            .concat(),
        ),
        0,
        1,
    );
    assert_reports(in_t81(&[b'?'; 60]), 0, 1);
    assert_reports(
        in_t81(
            &[
                entry("<ZX80>", 0, &[]),
                entry("OLD", 9, &[9; 9]),
                entry("<ZX81>", 0, &[]),
            ]
            .concat(),
        ),
        0,
        1,
    );
}

#[test]
fn odd_p81_entries() {
    let (first, last) = (program("FIRST", 1), program("LAST", 1));
    let cut = &program("CUT", 2).to_bytes()[..100];
    for (odd, warnings, losses) in [(cut, 0, 1), (&[0xFF; 200], 1, 0), (&[0x80], 1, 0)] {
        let tape = read(&[&first.to_bytes(), odd, &last.to_bytes()].concat()).unwrap();
        assert!(contents(&tape.programs) == [first.to_bytes(), last.to_bytes()]);
        assert_eq!((tape.warnings.len(), tape.losses.len()), (warnings, losses));
    }
    let after_junk = [&[0xFF; 200][..], &last.to_bytes()].concat();
    let tape = zx81_tape::read(Path::new("tape.p81"), &after_junk, &Default::default()).unwrap();
    assert_eq!(
        (contents(&tape.programs), tape.losses.len()),
        (vec![last.to_bytes()], 1)
    );
    assert_eq!(
        read(&[first.image.bytes(), last.image.bytes()].concat())
            .unwrap()
            .losses
            .len(),
        1
    );
}

#[test]
fn a_cut_p81_gives_its_true_size_whatever_its_name() {
    for name in ["K", "AB", "GAME"] {
        let program = program(name, 1);
        let size = format!("of its {} bytes", program.image.bytes().len());
        for length in 20..150 {
            let message = error(&program.to_bytes()[..length]);
            assert!(message.contains(&size), "{name} at {length}: {message}");
        }
    }
}

#[test]
fn messages_are_capped_with_a_count() {
    let [tape, _] = in_tzx(&b"\xEE\0\0\0\0".repeat(1000));
    assert_eq!(tape.warnings.len(), 41);
    assert_eq!(tape.warnings[40], "tape.p81: and 960 more warnings");
}

#[test]
fn programs_and_written_recordings_are_limited() {
    let many: Vec<Program> = vec![program("A", 1); 10_001];
    let tape = read(&Format::P81.encode(&many[1..]).unwrap()).unwrap();
    assert!(
        tape.find("B")
            .unwrap_err()
            .to_string()
            .ends_with("40 \"A\" and 9960 more")
    );
    assert!(error(&Format::P81.encode(&many).unwrap()).contains("over 10,000 programs"));
    assert!(
        Format::Wav
            .encode(&many)
            .unwrap_err()
            .contains("over 2 hours")
    );
}
