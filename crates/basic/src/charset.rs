//! The ZX81's character codes, to and from Unicode.

use crate::keyword;

/// Ends a BASIC line or a row of the display file.
pub const NEWLINE: u8 = 0x76;

#[doc(hidden)]
pub const SPACE: u8 = 0;
#[doc(hidden)]
pub const QUOTE: u8 = 11;
pub(crate) const POUND: u8 = 12;
#[doc(hidden)]
pub const NUMBER_MARK: u8 = 0x7E;
#[doc(hidden)]
pub const INVERSE: u8 = 0x80;
/// Stands for a quote inside a string.
#[doc(hidden)]
pub const QUOTE_IMAGE: u8 = 192;

const GRAPHICS: [char; 11] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▒', '🮏', '🮎'];
const INVERSE_GRAPHICS: [char; 11] = ['█', '▟', '▙', '▄', '▜', '▐', '▚', '▗', '🮐', '🮑', '🮒'];
/// Codes 11 to 63, in Latin-1.
const TEXT: &[u8; 53] = b"\"\xA3$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What a code shows in one screen cell. Inverse text gives its plain character, and a code with no glyph `?`.
pub fn glyph(code: u8) -> char {
    match usize::from(code) {
        index @ 0..=10 => GRAPHICS[index],
        index @ 128..=138 => INVERSE_GRAPHICS[index - 128],
        index @ (11..=63 | 139..=191) => char::from(TEXT[index % 128 - 11]),
        _ => '?',
    }
}

/// A code's keyword, with no spaces around it, or else its [`glyph`].
pub fn spelling(code: u8) -> String {
    match keyword::word(code) {
        Some(word) => word.into(),
        None if code == QUOTE_IMAGE => "\"".into(),
        None => glyph(code).into(),
    }
}

/// The [`spelling`] of each code in turn.
pub fn decode(codes: &[u8]) -> String {
    codes.iter().copied().map(spelling).collect()
}

/// The code of a character. Letters of either case give the plain letter.
pub fn code(character: char) -> Option<u8> {
    match character.to_ascii_uppercase() {
        letter @ 'A'..='Z' => Some(letter as u8 - b'A' + 38),
        other => (0..38).chain(128..139).find(|&code| glyph(code) == other),
    }
}

/// The [`code`] of each character, or the first character that the ZX81 lacks.
pub fn encode(text: &str) -> Result<Vec<u8>, char> {
    text.chars().map(|c| code(c).ok_or(c)).collect()
}

pub(crate) fn is_letter(code: u8) -> bool {
    (38..64).contains(&code)
}
