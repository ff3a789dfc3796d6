//! The codes that stand for whole words. This serves our own crates, and may change in any release.

use std::ops::RangeInclusive;

pub const RND: u8 = 64;
pub const INKEY: u8 = 65;
pub const PI: u8 = 66;
pub const AT: u8 = 193;
pub const TAB: u8 = 194;
pub const CODE: u8 = 196;
pub const VAL: u8 = 197;
pub const LEN: u8 = 198;
pub const PEEK: u8 = 211;
pub const USR: u8 = 212;
pub const STR: u8 = 213;
pub const CHR: u8 = 214;
pub const NOT: u8 = 215;
pub const POWER: u8 = 216;
pub const OR: u8 = 217;
pub const AND: u8 = 218;
pub const AT_MOST: u8 = 219;
pub const AT_LEAST: u8 = 220;
pub const UNEQUAL: u8 = 221;
pub const THEN: u8 = 222;
pub const TO: u8 = 223;
pub const STEP: u8 = 224;
pub const LPRINT: u8 = 225;
pub const LLIST: u8 = 226;
pub const STOP: u8 = 227;
pub const NEW: u8 = 230;
pub const CONT: u8 = 232;
pub const DIM: u8 = 233;
pub const REM: u8 = 234;
pub const FOR: u8 = 235;
pub const GOTO: u8 = 236;
pub const GOSUB: u8 = 237;
pub const INPUT: u8 = 238;
pub const LOAD: u8 = 239;
pub const LIST: u8 = 240;
pub const LET: u8 = 241;
pub const PAUSE: u8 = 242;
pub const NEXT: u8 = 243;
pub const POKE: u8 = 244;
pub const PRINT: u8 = 245;
pub const PLOT: u8 = 246;
pub const RUN: u8 = 247;
pub const SAVE: u8 = 248;
pub const RAND: u8 = 249;
pub const IF: u8 = 250;
pub const UNPLOT: u8 = 252;
pub const RETURN: u8 = 254;

pub const FUNCTIONS: RangeInclusive<u8> = CODE..=NOT;
pub const STATEMENTS: RangeInclusive<u8> = LPRINT..=255;
/// The words that can follow an operand.
pub const INFIX: [u8; 5] = [OR, AND, THEN, TO, STEP];

#[rustfmt::skip]
const WORDS_FROM_CODE: [&str; 60] = [
    "CODE", "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT",
    "SQR", "SGN", "ABS", "PEEK", "USR", "STR$", "CHR$", "NOT", "**", "OR", "AND", "<=",
    ">=", "<>", "THEN", "TO", "STEP", "LPRINT", "LLIST", "STOP", "SLOW", "FAST", "NEW", "SCROLL",
    "CONT", "DIM", "REM", "FOR", "GOTO", "GOSUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT",
    "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RAND", "IF", "CLS", "UNPLOT", "CLEAR", "RETURN", "COPY",
];

/// Other ways in which people write a keyword. A space stands for any number of them, or none.
#[rustfmt::skip]
const ALIASES: [(&str, &str); 15] = [
    ("GO TO", "GOTO"), ("GO SUB", "GOSUB"), ("RANDOMIZE", "RAND"), ("RANDOMISE", "RAND"), ("CONTINUE", "CONT"),
    ("ARCSIN", "ASN"), ("ARCCOS", "ACS"), ("ARCTAN", "ATN"), ("^", "**"), ("≤", "<="), ("≥", ">="), ("≠", "<>"),
    ("< =", "<="), ("> =", ">="), ("< >", "<>"),
];

pub fn word(code: u8) -> Option<&'static str> {
    match code {
        RND => Some("RND"),
        INKEY => Some("INKEY$"),
        PI => Some("PI"),
        AT => Some("AT"),
        TAB => Some("TAB"),
        CODE.. => Some(WORDS_FROM_CODE[usize::from(code - CODE)]),
        _ => None,
    }
}

pub fn code(spelling: &str) -> Option<u8> {
    (RND..=255).find(|&code| word(code).is_some_and(|word| word.eq_ignore_ascii_case(spelling)))
}

/// Every spelling with its code. One that starts with another comes before it.
pub fn spellings() -> Vec<(&'static str, u8)> {
    let aliases = ALIASES
        .iter()
        .filter_map(|&(alias, word)| Some((alias, code(word)?)));
    let words = (RND..=255)
        .rev()
        .filter_map(|code| Some((word(code)?, code)));
    aliases.chain(words).collect()
}
