//! Arithmetic, to the last bit, and numbers as text.

use super::*;

#[test]
fn arithmetic_and_literals_round_as_on_a_zx81() {
    let cases = [
        ("1/10", 0x7D_4CCC_CCCC_u64),
        ("1/3", 0x7F_2AAA_AAAA),
        ("3/7", 0x7F_5B6D_B6DB),
        ("PI*PI", 0x84_1DE9_E64E),
        ("1+1/3", 0x81_2AAA_AAAB),
        ("-1-1/3", 0x81_AAAA_AAAA),
        ("65535*65535", 0xA0_7FFE_0001),
        ("2E-38/8", 0x01_0000_0000),
        (r#"VAL ".5""#, 0x7F_7FFF_FFFF),
        (r#"VAL "1 2.5E+10""#, 0xA5_68D4_A510),
        (r#"VAL "3.E""#, 0x82_4000_0000),
        (r#"VAL "1E-999""#, 0),
        ("COS (PI/2)", 0),
        ("INT -2.5", 0x82_C000_0000),
    ];
    for (rom, options) in roms().enumerate() {
        for (expression, expected) in cases {
            let zx81 = finish(&format!("LET A={expression}"), &options);
            let value = word(&zx81, zx81_basic::sysvar::VARS) + 1;
            let found = peek(&zx81, value..value + 5);
            assert_eq!(
                found,
                expected.to_be_bytes()[3..],
                "ROM {rom}: {expression}"
            );
        }
    }
}

#[test]
fn numbers_print_with_eight_digits() {
    check_programs(&[
        ("PRINT 35283/65536", "0.53837586|0/10"),
        ("PRINT 99999999.6;-.00001234", "100000000-.00001234|0/10"),
        ("PRINT 1E13-1E5;1E13", "99999999000001E+13|0/10"),
        ("PRINT 1.7E38;-2.5E-6", "1.7E+38-2.5E-6|0/10"),
    ]);
}

#[test]
fn functions_at_their_edges() {
    check_programs(&[
        (
            "PRINT SIN PI;COS 0;ACS 1;LN 1;EXP -90;0**0;0**.5",
            "0100010|0/10",
        ),
        (
            "PRINT ATN -1*4;ATN 1E30*2;ASN -1*2",
            "-3.14159273.1415927-3.1415927|0/10",
        ),
        ("PRINT TAN (PI/2)", "6/10"),
        ("PRINT EXP 89", "6/10"),
        ("PRINT 0**-1", "6/10"),
        ("PRINT PEEK -.25", "B/10"),
        ("PRINT CHR$ 37.5;CHR$ 37.4", "A9|0/10"),
    ]);
}

#[test]
fn functions_are_within_a_few_bits_of_the_truth() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 8] = [
        ("SIN", f64::sin),
        ("COS", f64::cos),
        ("ASN", f64::asin),
        ("ACS", f64::acos),
        ("ATN", f64::atan),
        ("LN", f64::ln),
        ("EXP", f64::exp),
        ("SQR", f64::sqrt),
    ];
    for (name, function) in functions {
        let top = if matches!(name, "ASN" | "ACS") { 1 } else { 5 };
        let program =
            format!("FAST | DIM Y(32) | FOR I=1 TO 32 | LET Y(I)={name} (I*{top}/32) | NEXT I");
        let zx81 = finish(&program, &Options::default());
        for step in 1..=32 {
            let truth = function(f64::from(step * top) / 32.0);
            let error = zx81.number(&format!("Y({step})")).unwrap() - truth;
            assert!(
                error.abs() < 3e-9 * truth.abs().max(1.0),
                "{name}, step {step}: {error}"
            );
        }
    }
}

/// Sinclair's ROM is a bit or so out on some of these.
#[test]
fn whole_powers_and_roots_are_exact() {
    let program = "FAST | FOR I=1 TO 60 | IF I**3<>I*I*I OR SQR (I*I)<>I THEN STOP | NEXT I";
    assert_eq!(shown(&finish(program, &Options::default())), "0/40");
}
