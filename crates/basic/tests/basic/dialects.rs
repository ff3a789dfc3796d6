//! The markup of zx81-bastop, p2txt and ZxToken, and the text that only looks like it.

use zx81_basic::{Options, decode_text, sysvar, tokenise_with};

use crate::{codes, errors, image, listed, warnings};

fn remark(dialect: &str, text: &str) -> Vec<u8> {
    let listing = format!("#!dialect {dialect}\n1 REM {text}");
    assert_eq!(warnings(&listing), [""; 0]);
    codes(&listing)[1..].to_vec()
}

#[test]
fn bastop_has_codes_keywords_comments_and_blocks() {
    assert_eq!(
        remark("bastop", r"[1][201][goto][<=][# why]%A@@\@@[!block = 2]B"),
        [1, 201, 236, 219, 166, 136, 136, 0, 0, 39]
    );
    let files = |name: &str| Ok(vec![name.len() as u8]);
    let text = "1 PRINT \"A[!include a.bin]B\"";
    let read = tokenise_with(text, &Options::default(), files).unwrap();
    assert_eq!(read.image.program()[4..], [245, 11, 38, 5, 39, 11, 0x76]);
}

#[test]
fn bastop_sets_the_screen_and_the_variables() {
    let image = image(
        "#!dfile-collapsed\n#!dfile:\n#!dfile: %A[9]\n#!basic-vars:[102,129, 0,0,0,0]\n\
         #!system-vars:SEED=513\n#!system-vars:16507=[1,2]\n#!system-vars:VARS=0\n1 CLS",
    );
    assert_eq!(image.display()[..6], [0x76, 0x76, 0, 166, 9, 0x76]);
    assert_eq!(image.variables()[0].name, "A");
    assert_eq!(
        [sysvar::SEED, 16507].map(|at| image.word(at)),
        [Some(513); 2]
    );
    assert!(!crate::image("#!dfile:A\n1 CLS").is_collapsed());
    for wrong in ["RAMTOP=1", "MARGIN=256", "PRBUFF=[1]", "NONE=1"] {
        assert!(errors(&format!("#!system-vars:{wrong}\n1 CLS")).contains("expects a saved"));
    }
}

#[test]
fn p2txt_puts_inverse_in_brackets() {
    assert_eq!(
        remark("p2txt", r#"[A][1]["][£][▒][,,][~~]\,,"#),
        [166, 157, 139, 140, 136, 137, 138, 9]
    );
    assert!(warnings("#!dialect p2txt\n1 REM #")[0].contains("this code is lost"));
}

#[test]
fn zxtoken_has_a_byte_for_each_graphic_and_inverse() {
    let bytes = (0xB6..=0xBF)
        .chain([0xAB, 0xAC, 0xAA])
        .chain(0xAE..=0xB5)
        .chain(0x86..=0xA0);
    assert_eq!(
        remark("zxtoken", &decode_text(&Vec::from_iter(bytes))),
        Vec::from_iter((1..=10).chain(128..=165))
    );
    assert_eq!(
        remark("zxtoken", "aÀ@c9[HEX:41,7F][DEC:1 2][BIN:11]"),
        [166, 192, 201, 65, 127, 1, 2, 3]
    );
}

#[test]
fn telling_markup_chooses_its_dialect_with_a_warning() {
    for (text, dialect, expected) in [
        ("1 REM [62][1]", "bastop", r"1 REM Y▘"),
        ("1 REM [201]", "bastop", r"1 REM \{TAN}"),
        ("1 REM A[0]", "bastop", r"1 REM A\{0}"),
        ("1 PRINT \"[GOTO]\"", "bastop", r#"1 PRINT "\{GOTO}""#),
        ("1 PRINT \"[H][I] [2]\"", "p2txt", "1 PRINT \"%H%I %2\""),
        ("  10 REM KEY [A] FIRES", "p2txt", "10 REM KEY %A FIRES"),
        ("1 PRINT \"«½ a\"", "zxtoken", "1 PRINT \"█▒ %A\""),
        ("1 REM @3E@01", "zxtoken", "1 REM Y▘"),
    ] {
        assert_eq!(listed(text).trim_end(), expected);
        let given = warnings(text);
        assert!(
            matches!(&given[..], [only] if only.contains(&format!("read as {dialect}"))),
            "{given:?}"
        );
    }
    assert_eq!(codes("#!basic-start=1\n1 REM [1]"), [234, 1]);
    assert_eq!(warnings("#!basic-start=1\n1 REM [1]"), [""; 0]);
}

#[test]
fn text_that_only_looks_like_markup_stays_text() {
    for (text, expected) in [
        ("[1]", "(1)"),
        ("[1] PLAY [10] QUIT", "(1) PLAY (10) QUIT"),
        ("[Y]ES OR [N]O", "(Y)ES OR (N)O"),
        ("PRESS [RETURN] NOW", "PRESS (RETURN) NOW"),
        ("@41", "A41"),
        ("°", "DEG"),
        ("«OUI» À ½", "<<OUI>> A 1/2"),
    ] {
        let listing = format!("1 PRINT \"{text}\"");
        assert_eq!(listed(&listing), format!("1 PRINT \"{expected}\"\n"));
        let given = warnings(&listing);
        assert!(
            given
                .iter()
                .any(|warning| warning.contains("reads it as a code")),
            "{given:?}"
        );
    }
}

#[test]
fn a_code_that_zmakebas_reads_as_octal_is_warned_of() {
    assert_eq!(codes(r"1 REM \{065}"), [234, 65]);
    assert!(warnings(r"1 REM \{065}")[0].contains("octal"));
}
