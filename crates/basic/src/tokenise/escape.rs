//! What follows a backslash in a string or a REM.

use super::Dialect::{self, Zmakebas};
use super::cursor::Cursor;
use crate::charset::{self, INVERSE, POUND, QUOTE, QUOTE_IMAGE};
use crate::keyword;

pub const GREY_CODES: [u8; 6] = [8, 9, 10, 136, 137, 138];
pub const ZXTEXT2P_GREYS: [&str; 6] = ["##", ",,", "~~", "@@", ";;", "!!"];
const ZMAKEBAS_GREYS: [&str; 6] = ["!:", "!.", "!'", "|:", "|.", "|'"];

pub fn read(cursor: &mut Cursor, dialect: Dialect) -> Option<u8> {
    let first = cursor.take()?;
    if first == '{' {
        return named_code(cursor.enclosed('{', '}')?.trim());
    }
    // Editors strip the space from a block that ends its line.
    let second = cursor.peek().unwrap_or(' ');
    let pair = String::from_iter([first, second]);
    let grey = |pairs: [&str; 6]| Some(GREY_CODES[pairs.iter().position(|&grey| grey == pair)?]);
    let paired = quarter_blocks(first, second).or_else(|| match dialect {
        Zmakebas => grey(ZMAKEBAS_GREYS),
        _ => grey(ZXTEXT2P_GREYS).or_else(|| Some(hex::decode(&pair).ok()?[0])),
    });
    if paired.is_some() {
        cursor.take();
        return paired;
    }
    match (first, dialect) {
        ('\\', Zmakebas) => Some(POUND),
        ('@', Zmakebas) => Some(POUND | INVERSE),
        (_, Zmakebas) => charset::code(first)
            .filter(|code| (QUOTE..38).contains(code))
            .map(|code| code | INVERSE),
        ('"', _) => Some(QUOTE_IMAGE),
        _ => None,
    }
}

/// The inside of `\{65}`, `\{0x41}` or `\{INKEY$}`.
pub fn named_code(name: &str) -> Option<u8> {
    match name.to_lowercase().strip_prefix("0x") {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => name.parse().ok().or_else(|| keyword::code(name)),
    }
}

/// Each character draws one half of the cell: `'` its top, `.` its bottom and `:` both.
fn quarter_blocks(left: char, right: char) -> Option<u8> {
    let half = |c: char| {
        [(' ', 0), ('\'', 1), ('.', 4), (':', 5)]
            .iter()
            .find(|half| half.0 == c)
            .map(|half| half.1)
    };
    let quarters: u8 = half(left)? | half(right)? << 1;
    // Blocks with the bottom right quarter are the inverses of those without.
    Some(if quarters < 8 {
        quarters
    } else {
        INVERSE | !quarters & 7
    })
}
