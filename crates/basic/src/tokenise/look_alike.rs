//! Stand-ins for the characters that the ZX81 lacks.

use crate::charset;

const QUESTION_MARK: u8 = 15;
/// Each character's spelling, padded to `WIDTH`.
static ASCII: &str = include_str!(concat!(env!("OUT_DIR"), "/ascii.txt"));
const WIDTH: usize = 3;

pub fn look_alike(character: char) -> Vec<u8> {
    let start = character as usize * WIDTH;
    let ascii = ASCII.get(start..start + WIDTH).map(str::trim_end);
    let similar = |c: char| match c {
        '\'' | '`' => '"',
        '!' => '.',
        '[' | '{' => '(',
        ']' | '}' => ')',
        '_' | '~' => '-',
        '&' => '+',
        '%' | '\\' => '/',
        '#' => '£',
        '@' => 'A',
        '^' => '*',
        '|' => 'I',
        other => other,
    };
    ascii
        .unwrap_or("?")
        .chars()
        .map(|c| charset::code(similar(c)).unwrap_or(QUESTION_MARK))
        .collect()
}
