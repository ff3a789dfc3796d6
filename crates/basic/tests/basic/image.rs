use zx81_basic::{Image, ImageError, Number, Value, sysvar};

use crate::image;

fn number(value: f64) -> Number {
    Number::from_f64(value).unwrap()
}

#[test]
fn numbers_round_to_the_nearest() {
    assert_eq!(number(0.0).0, [0; 5]);
    assert_eq!(number(1e-40).0, [0; 5]);
    assert_eq!(number(-1.0).0, [0x81, 0x80, 0, 0, 0]);
    assert_eq!(number(0.1).0, [0x7D, 0x4C, 0xCC, 0xCC, 0xCD]);
    assert_eq!(number(2.0 - 1e-12), number(2.0));
    assert_eq!(number(-4_294_967_295.0).to_f64(), -4_294_967_295.0);
    assert_eq!(
        [2e38, f64::INFINITY, f64::NAN].map(Number::from_f64),
        [None; 3]
    );
}

#[test]
fn numbers_display_as_print_shows_them() {
    let shown = [
        0.0,
        -7.0,
        0.3,
        0.03,
        3e-6,
        2.0 / 3.0,
        987_654_325.0,
        2e12,
        2.5e13,
    ]
    .map(|value| number(value).to_string());
    assert_eq!(
        shown,
        [
            "0",
            "-7",
            "0.3",
            ".03",
            "3E-6",
            "0.66666667",
            "987654330",
            "2000000000000",
            "2.5E+13"
        ]
    );
}

#[test]
fn the_display_file_is_collapsed_only_if_that_fits_1k() {
    let remark = |length: usize| image(&format!("1 REM {}", "X".repeat(length)));
    assert_eq!(
        (remark(867).display().len(), remark(867).end()),
        (25, 0x4400)
    );
    assert_eq!(remark(868).display().len(), 793);
    assert!(!image("#!display full\n1 CLS").is_collapsed());
}

#[test]
fn only_a_directive_makes_it_start_itself() {
    let plain = image("5 CLS\n9 STOP");
    assert_eq!(plain.word(sysvar::NXTLIN), plain.word(sysvar::D_FILE));
    assert!(!plain.autorun());
    assert_eq!(image("#!autorun\n5 CLS\n9 STOP").start_line(), Some(5));
    assert_eq!(image("#!autorun 6\n5 CLS\n9 STOP").start_line(), Some(9));
}

#[test]
fn e_line_gives_the_length() {
    let whole = image("1 CLS");
    let bytes = whole.bytes();
    assert_eq!(Image::new(&[bytes, &[1, 2, 3]].concat()), Ok(whole.clone()));
    assert_eq!(
        Image::new(&bytes[..140]),
        Err(ImageError::CutOff {
            expected: 148,
            found: 140
        })
    );
    assert_eq!(Image::new(&bytes[..12]), Err(ImageError::NoLength(12)));
    assert_eq!(Image::new(&[0; 200]), Err(ImageError::BadEnd(0)));
}

#[test]
fn every_kind_of_variable_is_read() {
    let variables = image(
        "1 CLS\n#!variables 66 8100000000  A7 28 9D 8200000000  EE 8100000000 8200000000 8100000000 0B00\n\
         #!variables 46 0200 2627  86 0D00 01 0200 8100000000 8200000000  C7 0700 02 0100 0200 2627  01",
    )
    .variables();
    let (one, two) = (number(1.0), number(2.0));
    let found: Vec<(&str, Value)> = variables
        .iter()
        .map(|variable| (&variable.name[..], variable.value.clone()))
        .collect();
    assert_eq!(
        found,
        [
            ("A", Value::Number(one)),
            ("BC1", Value::Number(two)),
            (
                "I",
                Value::Counter {
                    value: one,
                    limit: two,
                    step: one,
                    line: 11
                }
            ),
            ("A$", Value::String(vec![38, 39])),
            (
                "A",
                Value::Numbers {
                    dimensions: vec![2],
                    elements: vec![one, two]
                }
            ),
            (
                "B$",
                Value::Characters {
                    dimensions: vec![1, 2],
                    elements: vec![38, 39]
                }
            ),
        ]
    );
}
