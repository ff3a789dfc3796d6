//! RST 28, as machine code uses it.

use zx81_basic::{Number, sysvar};

use super::*;

const END: u8 = 0x34;
const PATIENCE: Time = Time::seconds(2.0);

/// The stack after these literals have worked on `values`, with `b` in B.
fn calculate(zx81: &mut Zx81, values: &[f64], b: u8, literals: &[u8]) -> Vec<f64> {
    let bottom = word(zx81, sysvar::STKBOT);
    let bytes = Vec::from_iter(
        values
            .iter()
            .flat_map(|&value| Number::from_f64(value).unwrap().0),
    );
    poke(zx81, bottom, &bytes);
    zx81.machine_mut()
        .poke_word(sysvar::STKEND, bottom + bytes.len() as u16);
    poke(zx81, CODE + 2, &[&[0xEF], literals, &[END, 0xC9]].concat());
    let set_up = |r: &mut zx81_machine::Registers| (r.bc, r.hl_alt) = (u16::from(b) << 8, 1234);
    let after = zx81.call(CODE + 2, set_up, PATIENCE).unwrap().registers;
    let end = word(zx81, sysvar::STKEND);
    assert_eq!((after.de, after.hl, after.hl_alt), (end, end - 5, 1234));
    let stack = peek(zx81, bottom..end);
    let values = stack.as_chunks().0.iter();
    values.map(|&bytes| Number(bytes).to_f64()).collect()
}

#[test]
fn literals_do_what_programs_expect() {
    type Case = (&'static [f64], u8, &'static [u8], &'static [f64]);
    let cases: [Case; 13] = [
        (&[7.0, 2.0], 0, &[0x01, 0x03], &[-5.0]), // exchange, subtract
        (&[3.0], 0, &[0x2D, 0x04, 0xA2, 0x0F], &[9.5]), // x*x + 0.5
        (
            &[-7.0, 2.0],
            0,
            &[0x05, 0x2D, 0x24, 0x01, 0x36],
            &[-4.0, -3.0],
        ), // INT and truncate
        (&[58.0, 9.0], 0, &[0x2E], &[4.0, 6.0]),  // remainder and quotient
        (&[5.0], 0, &[0xC4, 0x02, 0xA4, 0xE4], &[10.0, 5.0]), // store and recall
        (&[], 0, &[0x30, 0x73, 0x30, 0x40], &[5.5078125]), // a packed number
        (&[], 0, &[0x30, 0x00, 0x41, 0x00], &[65536.0]), // one with a whole byte of exponent
        (&[1.0], 0, &[0x00, 0x02, 0xA0, 0xA1], &[1.0]), // a jump taken
        (&[0.0], 0, &[0x00, 0x02, 0xA0, 0xA1], &[0.0, 1.0]), // and not taken
        (&[1.0], 6, &[0x2D, 0x0F, 0x31, 0xFD], &[64.0]), // a loop that doubles B times
        (&[2.0, 3.0], 0x0D, &[0x0C], &[1.0]),     // B, not the literal, chooses <
        (&[-3.0], 0x27, &[0x37], &[3.0]),         // the literal in B: ABS
        (&[2.0], 0, &[0x82, 0x31, 0x00, 0x32, 0x40], &[7.0]), // the series 3 + 2 (1 T1)
    ];
    for options in roms() {
        let mut zx81 = enter("FAST", &SPIN, &options);
        for (values, b, literals, expected) in cases {
            assert_eq!(
                calculate(&mut zx81, values, b, literals),
                expected,
                "{literals:02X?}"
            );
        }
    }
}

#[test]
fn arithmetic_leaves_the_memories_alone() {
    for options in roms() {
        let mut zx81 = enter("FAST", &SPIN, &options);
        let (store, work, recall) = (
            [0xC0, 0x02, 0xC1],
            [0x2D, 0x04, 0xA4, 0x05, 0x18, 0x02],
            [0xE0, 0xE1],
        );
        let literals = [&store[..], &work, &recall].concat();
        assert_eq!(calculate(&mut zx81, &[3.0, 4.0], 0, &literals), [4.0, 3.0]);
    }
}

#[test]
fn an_error_is_a_report() {
    for options in roms() {
        let mut zx81 = enter("FAST", &[0xEF, 0xA1, 0xA0, 0x05, END, 0xC9], &options); // 1/0
        zx81.run(PATIENCE);
        assert_eq!(shown(&zx81), "6/30");
    }
}
