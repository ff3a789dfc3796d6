//! Strings and REMs, in each dialect.

use zx81_basic::{Dialect, Options, charset, tokenise};

use crate::{codes, listed, warnings};

fn remark(text: &str, dialect: Dialect) -> Vec<u8> {
    let mut options = Options::default();
    options.dialect = Some(dialect);
    let read = tokenise(&format!("1 REM {text}"), &options).unwrap();
    assert_eq!(read.warnings, []);
    read.image.lines().next().unwrap().text[1..].to_vec()
}

#[test]
fn both_dialects_take_blocks_and_codes() {
    for dialect in [Dialect::Zxtext2p, Dialect::Zmakebas] {
        let blocks = [1, 2, 3, 4, 5, 6, 7, 128, 129, 130, 131, 132, 133, 134, 135];
        assert_eq!(
            remark(r"\' \ '\''\. \: \.'\:'\::\.:\:.\..\':\ :\'.\ .", dialect),
            blocks
        );
        assert_eq!(remark("▘▝▀▖▌▞▛█▟▙▄▜▐▚▗", dialect), blocks);
        assert_eq!(
            remark(r"\{65}\{0x76}\{print}£\'", dialect),
            [65, 118, 245, 12, 1]
        );
    }
}

#[test]
fn each_dialect_has_its_own_escapes() {
    let expected = [166, 157, 139, 192, 12, 140, 8, 9, 10, 136, 137, 138];
    assert_eq!(
        remark(r###"%A%1%"\"#%#\##\,,\~~\@@\;;\!!"###, Dialect::Zxtext2p),
        expected
    );
    assert_eq!(
        remark(r#"a\1\"`\\\@\!:\!.\!'\|:\|.\|'"#, Dialect::Zmakebas),
        expected
    );
    assert_eq!(remark(r"\41a", Dialect::Zxtext2p), [65, 38]);
    assert_eq!(remark(r"\41a", Dialect::Zmakebas), [160, 29, 166]);
}

#[test]
fn an_escape_of_one_dialect_settles_it() {
    for (text, expected) in [
        (r"1 REM a\##", [234, 38, 8]),
        (r"1 REM a%a", [234, 38, 166]),
        (r"1 REM a\!:", [234, 166, 8]),
    ] {
        assert_eq!(codes(text), expected);
        assert!(warnings(text).is_empty());
    }
}

#[test]
fn an_open_choice_of_dialect_is_warned_of() {
    assert_eq!(
        listed("10 CLS\n20 PRINT \"Hi\""),
        "10 CLS\n20 PRINT \"HI\"\n"
    );
    let warnings_given = warnings("10 CLS\n20 PRINT \"Hi\"");
    assert!(
        matches!(&warnings_given[..], [only] if only.starts_with("2:") && only.contains("--dialect"))
    );
    assert!(warnings("#!dialect zxtext2p\n20 PRINT \"Hi\"").is_empty());
    assert!(warnings("20 print \"HI\"").is_empty());
}

#[test]
fn quotes_may_be_curly_or_doubled() {
    assert_eq!(listed("1 PRINT “A”;”B”"), "1 PRINT \"A\";\"B\"\n");
    assert_eq!(codes("1 PRINT \"“A”\""), [245, 11, 192, 38, 192, 11]);
    assert_eq!(codes("1 PRINT \"\"\"A\"\"\""), [245, 11, 192, 38, 192, 11]);
    assert_eq!(codes("1 PRINT \"\""), [245, 11, 11]);
}

#[test]
fn a_character_that_the_zx81_lacks_becomes_a_look_alike() {
    assert_eq!(
        listed("1 PRINT \"CAFÉ… [100%]!\""),
        "1 PRINT \"CAFE... (100/).\"\n"
    );
    assert_eq!(listed("1 PRINT \"100%\""), "1 PRINT \"100/\"\n");
    assert_eq!(
        warnings("5 PRINT \"IT’S\""),
        ["1:12: line 5: the ZX81 has no apostrophe, so it becomes \""]
    );
}

#[test]
fn every_glyph_has_a_code() {
    for code in (0..64).chain(128..139) {
        assert_eq!(charset::code(charset::glyph(code)), Some(code));
    }
    assert_eq!(
        charset::decode(&[166, 0, 245, 216, 192, 100]),
        "A PRINT**\"?"
    );
    assert_eq!(charset::encode("a!"), Err('!'));
}
