//! How tightly the ZX81's operators bind. The higher goes first.

use crate::keyword::NOT;

pub const NEGATION: u8 = 9;
/// Expressions are read by recursion, which must not use up the stack.
pub const DEEPEST_NESTING: usize = 250;

pub fn of_operator(spelling: &str) -> Option<u8> {
    Some(match spelling {
        "**" => 10,
        "*" | "/" => 8,
        "+" | "-" => 6,
        "=" | "<" | ">" | "<=" | ">=" | "<>" => 5,
        "AND" => 3,
        "OR" => 2,
        _ => return None,
    })
}

pub fn of_function(code: u8) -> u8 {
    if code == NOT { 4 } else { 16 }
}
