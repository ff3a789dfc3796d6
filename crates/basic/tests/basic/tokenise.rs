use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_basic::{Number, Options, tokenise, tokenise_with};

use crate::{codes, errors, image, listed, rounds, warnings};

#[test]
fn a_line_is_its_number_its_length_its_codes_and_newline() {
    let program = [
        1,
        44,
        11,
        0,
        245,
        21 + 1,
        29,
        28,
        0x7E,
        0x84,
        0x20,
        0,
        0,
        0,
        0x76,
    ];
    assert_eq!(image("300 PRINT -10").program(), program);
}

#[test]
fn a_name_with_digits_has_no_hidden_number() {
    assert_eq!(codes("1 LET A12=B"), [241, 38, 29, 30, 20, 39]);
}

#[test]
fn case_spacing_and_spelling_do_not_matter() {
    let clean = "10 FOR I=1 TO N STEP 2\n20 IF I<>N OR NOT I THEN GOSUB 10\n30 LET N=INT (RND*I)**2\n40 PRINT AT I,N;TAB N;CHR$ I\n50 RAND\n";
    for typed in [
        "10FORI=1TONSTEP2\n20IFI<>NORNOTITHENGOSUB10\n30LETN=INT(RND*I)**2\n40PRINTATI,N;TABN;CHR$I\n50RAND",
        "\u{FEFF} 10\tfor i = 1 to n step 2 \r\n\r\n20 if i < > n or not i then go sub 10\r30 let n = int ( rnd × i ) ^ 2\n\
         40 print at i , n ; \\\n   tab n ; chr$ i\n50 randomize\n\x1A",
    ] {
        assert_eq!(listed(typed), clean);
    }
}

#[test]
fn names_may_hold_keywords() {
    for name in [
        "SCORE", "TOTAL", "INTEREST", "LENGTH", "COST", "PILOT", "ATTACK", "TABLE", "HAND", "LN",
        "STEPS", "TO",
    ] {
        let text = format!("10 LET {name}=1\n20 LET T=2\n30 IF {name} THEN PRINT {name}+T\n");
        let program = image(&text);
        let keywords: Vec<u8> = program
            .lines()
            .last()
            .unwrap()
            .text
            .iter()
            .copied()
            .filter(|&code| code > 63)
            .collect();
        assert_eq!(keywords, [250, 222, 245], "{name}");
    }
    assert_eq!(
        listed("10 LET HIGH SCORE=1\n20 IF HIGH SCORE THEN STOP"),
        "10 LET HIGHSCORE=1\n20 IF HIGHSCORE THEN STOP\n"
    );
    assert_eq!(listed("10 PRINT WORD"), "10 PRINT WORD\n");
}

#[test]
fn lines_are_entered_as_on_the_machine() {
    let text = "30 STOP\n10 CLS\n20 FAST\n10 SLOW\n20\n";
    assert_eq!(listed(text), "10 SLOW\n30 STOP\n");
    assert_eq!(
        warnings(text),
        [
            "4:1: this replaces the earlier line 10",
            "5:1: this deletes the earlier line 20"
        ]
    );
}

#[test]
fn a_title_is_skipped() {
    let text = "3D MAZE\nPrint this out\n=====\n\n10 CLS";
    assert_eq!(listed(text), "10 CLS\n");
    assert_eq!(warnings(text).len(), 3);
}

#[test]
fn labels_stand_for_line_numbers() {
    let text = "#!autorun @again\nCLS\n@again:\nGOSUB @Beep\nGOTO @again\n@beep: RETURN";
    assert_eq!(
        listed(text),
        "#!autorun 20\n10 CLS\n20 GOSUB 40\n30 GOTO 20\n40 RETURN\n"
    );
}

#[test]
fn what_the_editor_would_refuse_is_an_error_at_its_column() {
    for (line, column, message) in [
        ("10 PRNT 1", 4, "expected a ZX81 statement"),
        ("10 A=1", 4, "expected LET"),
        ("10 IF A THEN 20", 14, "expected GOTO"),
        ("10 CLS: STOP", 7, "one statement a line"),
        ("10 LET A=\"X\"", 10, "expected a number, found a string"),
        ("10 LET A$=1", 11, "expected a string, found a number"),
        ("10 PRINT A$-B$", 12, "needs a number"),
        ("10 PRINT (1", 12, "expected )"),
        ("10 PRINT \"A", 10, "no closing quote"),
        ("10 PRINT \"A\" B", 14, "expected ; or ,"),
        ("10 FOR AB=1 TO 2", 8, "one letter"),
        ("10 PRINT LEFT$(A$,1)", 10, "not a ZX81 function"),
        ("10 PRINT 1E39", 10, "too large"),
        ("10 GOTO @nowhere", 9, "no label"),
        ("20000 CLS", 1, "too large"),
        ("CLS", 1, "expected a line number"),
        ("#!autorun 99", 11, "a line of the program"),
        ("#!colour", 3, "unknown directive"),
    ] {
        let error = errors(&format!("1 REM\n{line}"));
        assert!(
            error.starts_with(&format!("2:{column}: ")) && error.contains(message),
            "{line}: {error}"
        );
    }
    assert!(errors("10 PRINT 1;\\\n  2+*3").starts_with("2:5: line 10: "));
}

#[test]
fn prose_gets_one_error() {
    for text in [
        "",
        "# only a comment",
        "Dear Sir,\nIf I may,\nlet me say this.\nYours",
    ] {
        assert_eq!(
            errors(text),
            "1:1: not a ZX81 program: this text has no BASIC lines"
        );
    }
}

#[test]
fn a_number_is_whatever_the_editor_takes() {
    for (written, value) in [
        ("1 000", 1000.0),
        ("1 . 5", 1.5),
        ("2 E + 1 0", 2e10),
        (".", 0.0),
        ("3E", 3.0),
        ("3E-", 3.0),
        ("0|20210", 20210.0),
        ("0|-1.5e1", -15.0),
    ] {
        let hidden = Number(*codes(&format!("1 PRINT {written}")).last_chunk().unwrap());
        assert_eq!(hidden.to_f64(), value, "{written}");
    }
    assert_eq!(listed("1 0 PRINT 1 2"), "10 PRINT 12\n");
    assert_eq!(warnings("1 0 PRINT 1 2").len(), 2);
    assert_eq!(listed(r"1 PRINT 1\{0}2"), "1 PRINT 1\\{0}2\n");
}

#[test]
fn a_keyword_may_be_written_as_a_code() {
    assert_eq!(
        listed("1 [IF]A[0]B[OR][INT]C[THEN][REM] X\n2 \\{245}\\{PI}[# why]"),
        "1 IF A\\{0}B OR INT C THEN REM  X\n2 PRINT PI\n"
    );
}

#[test]
fn the_keywords_in_the_text_of_val_become_codes() {
    for (written, stored) in [
        (r#"VAL "SQR 81""#, r#"VAL "\{SQR}81""#),
        (r#"VAL ("2**PI")"#, r#"VAL ("2\{**}\{PI}")"#),
        (r#"VAL "SINX""#, r#"VAL "\{SIN}X""#),
    ] {
        let text = format!("1 LET X={written}");
        assert_eq!(listed(&text), format!("1 LET X={stored}\n"));
        assert_eq!(warnings(&text).len(), 1);
    }
    for unchanged in [
        "1 PRINT VAL \"1 + 2\";VAL \"\\{SQR} 4\";VAL \"PI\"(2);\"SQR 4\"\n",
        "1 LET PI=3\n2 PRINT VAL \"PI\"\n",
        "1 \\{raw}\\{PRINT}\\{VAL}\"SQR 4\"\n",
    ] {
        assert_eq!(listed(unchanged), unchanged);
        assert_eq!(warnings(unchanged), [""; 0]);
    }
}

#[test]
fn a_binary_becomes_a_rem() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my code.bin"), [0x76, 0x7E, 0xC9]).unwrap();
    let mut options = Options::default();
    let text = "10 RAND USR 16514\n#!binary 1 my code.bin";
    assert!(tokenise(text, &options).is_err());
    options.folder = Some(folder.path().into());
    let image = tokenise(text, &options).unwrap().image;
    assert_eq!(
        image.bytes()[16514 - 0x4009..][..4],
        [0x76, 0x7E, 0xC9, 0x76]
    );
    assert!(
        tokenise("#!binary 1 gone.bin", &options)
            .unwrap_err()
            .to_string()
            .contains("gone.bin")
    );
}

#[test]
fn the_caller_can_supply_the_files() {
    let read = |length: usize| {
        tokenise_with("#!binary 1 code/a.bin", &Options::default(), |name| {
            assert_eq!(name, "code/a.bin");
            Ok(vec![0xC9; length])
        })
    };
    assert_eq!(
        read(2).unwrap().image.program(),
        [0, 1, 4, 0, 234, 0xC9, 0xC9, 0x76]
    );
    assert_eq!(
        read(70_000).unwrap_err().to_string(),
        "1:10: code/a.bin: not a file that fits in a ZX81's memory"
    );
}

#[test]
fn no_text_makes_it_panic() {
    let pieces: Vec<&str> = "10 |20 |\n|\n30 |PRINT |LET |IF | THEN |FOR | TO |REM |DIM |INPUT |GOTO |A|B$|AB|1|.|E|(|)|,|;|=|+|-|\"|“|%|\\|\\{|}|\\{0}|\\{=|\\{raw}|@a|:|#!|autorun|variables |é|▚|\t| |INT|AT|NOT|\r|\0|[|]|[0]|[#|[A]|[!block=2]|VAL \"|\n@a:|+5|```|«|@41|\n#!dfile:".split('|').collect();
    let mut accepted = 0;
    for seed in 0..rounds(20_000) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let body: String = (0..random.random_range(0..12))
            .map(|_| pieces[random.random_range(0..pieces.len())])
            .collect();
        let text = format!(
            "{}{body}",
            ["", "1 PRINT ", "1 REM ", "1 LET "][seed as usize % 4]
        );
        if let Ok(read) = tokenise(&text, &Options::default()) {
            assert_eq!(
                image(&zx81_basic::list(&read.image)).program(),
                read.image.program(),
                "{text}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}
