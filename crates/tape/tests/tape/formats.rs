use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zx81_tape::{Format, Position, Program};

use crate::{assert_holds, error, program, read};

pub fn two_programs() -> [Program; 2] {
    [program("LOADER", 1), program(" GAME 2", 2)]
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn every_format_is_told_by_content_and_keeps_names_and_order() {
    for format in [Format::P81, Format::T81, Format::Tzx, Format::Wav] {
        let bytes = format.encode(&two_programs()).unwrap();
        assert_eq!(read(&bytes).unwrap().format, format);
        assert_holds(&bytes, &two_programs(), &format.to_string());
    }
    for format in [Format::P, Format::Bas] {
        let named_as_the_file = [program("TAPE", 2)];
        let bytes = format.encode(&named_as_the_file).unwrap();
        assert_eq!(read(&bytes).unwrap().format, format);
        assert_holds(&bytes, &named_as_the_file, &format.to_string());
        assert!(format.encode(&two_programs()).is_err());
    }
}

#[test]
fn a_program_is_found_by_number_or_name() {
    let tape = read(&Format::P81.encode(&two_programs()).unwrap()).unwrap();
    assert_eq!(
        ["1", "2", "loader", "Game 2"].map(|wanted| tape.find(wanted).unwrap()),
        [0, 1, 0, 1]
    );
    assert_eq!(
        tape.find("0").unwrap_err().to_string(),
        "tape.dat: there is no program \"0\"; it holds 1 \"LOADER\", 2 \" GAME 2\""
    );
}

#[test]
fn a_tzx_may_have_the_old_layout_and_other_blocks() {
    let programs = [program("OLD", 1)];
    let body = [
        &[0, 0, 0, 0, 0, 0, 16, 2][..],
        &[1; 64],
        &[8, 0, 0],
        &programs[0].to_bytes(),
    ]
    .concat();
    let others = b"\x30\x02hi\x33\x01abc\x20\x10\x00\x21\x01g\x22\x32\x02\x00xy";
    let file = [
        b"ZXTape!\x1A\x01\x14",
        &others[..],
        &[0x19],
        &(body.len() as u32).to_le_bytes(),
        &body,
    ]
    .concat();
    assert_holds(&file, &programs, "old layout");
}

#[test]
fn a_t81_entry_may_be_a_bare_image() {
    let programs = [program("BARE", 1)];
    let image = programs[0].image.bytes();
    let headers = format!(
        "EO81{:\0<32}{:\0<16}{:\0<32}{:\0<16}",
        "<Silence>",
        250,
        "BARE",
        image.len()
    );
    assert_holds(&[headers.as_bytes(), image].concat(), &programs, "bare");
}

#[test]
fn a_listing_may_be_in_any_common_encoding() {
    let text = "10 PRINT “£5 A GO”\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<u8>>()
    };
    let windows = b"10 PRINT \x93\xA35 A GO\x94\r\n".to_vec();
    for bytes in [
        text.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        windows,
        b"10 PRINT \"\xA35 A GO\"".to_vec(),
    ] {
        assert_eq!(
            zx81_basic::list(&read(&bytes).unwrap().programs[0].image),
            "10 PRINT \"£5 A GO\"\n"
        );
    }
}

#[test]
fn a_zip_is_one_tape_of_all_that_it_holds() {
    let [loader, game] = two_programs();
    let file = zip(&[
        ("readme.txt", b"Have fun"),
        ("a/Loader.P", loader.image.bytes()),
        ("__MACOSX/a/._Loader.P", &[0; 9]),
        ("b", &game.to_bytes()),
    ]);
    assert_holds(&file, &[loader, game], "zip");
    assert_eq!(
        read(&file).unwrap().programs[0].position,
        Position::Entry("a/Loader.P".into())
    );
    assert_eq!(
        error(&zip(&[("x.p", b"")])),
        "tape.dat/x.p: the file is empty"
    );
    assert!(error(&file[..file.len() - 30]).contains("cut off or damaged"));
}

#[test]
fn a_cut_off_file_says_where_and_keeps_what_came_before() {
    for format in [Format::P81, Format::T81, Format::Tzx] {
        let bytes = format.encode(&two_programs()).unwrap();
        let tape = read(&bytes[..bytes.len() - 9]).unwrap();
        assert_eq!(tape.programs.len(), 1);
        assert!(
            matches!(&tape.losses[..], [loss] if loss.contains("at byte") && loss.contains("cut off")),
            "{:?}",
            tape.losses
        );
        assert!(error(&bytes[..150]).contains("cut off"));
    }
    assert_eq!(
        error(&program("X", 1).image.bytes()[..150]),
        "tape.dat: cut off: the program has 150 of its 181 bytes"
    );
}

#[test]
fn foreign_files_are_named() {
    let zx80 = [
        &[0xFF, 0x88, 0xFE, 0xFF, 0, 0, 0, 0, 0x28, 0x40, 0x29, 0x40][..],
        &[0; 28],
        &[0x80],
    ]
    .concat();
    let spectrum = b"\x13\x00\x00\x00GAME      \x05\x00\x0A\x00\x05\x00\x11";
    assert_eq!(
        error(&zx80),
        "tape.dat: this is a ZX80 program, not a ZX81 program"
    );
    assert_eq!(
        error(spectrum),
        "tape.dat: this is a ZX Spectrum tape, not a ZX81 program"
    );
    assert!(
        error(&[b"ZXTape!\x1A\x01\x14\x10\0\0", &spectrum[..]].concat()).contains("ZX Spectrum")
    );
    assert_eq!(
        error(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0"),
        "tape.dat: not a ZX81 tape, recording or listing"
    );
    assert_eq!(error(b""), "tape.dat: the file is empty");
}

#[test]
fn sizes_past_the_limit_are_refused() {
    let large = vec![0; (16 << 20) + 1];
    assert!(error(&large).contains("over 16 MB"));
    assert!(error(&zip(&[("large.p", &large)])).contains("over 16 MB"));
}
