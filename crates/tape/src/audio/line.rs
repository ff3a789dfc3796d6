//! Finds BASIC lines among bytes that may be damaged, where an image's own walk would stop.

use std::ops::Range;

use zx81_basic::charset::NEWLINE;

/// A display file has one before its first row, and one after each.
pub const DISPLAY_NEWLINES: usize = 25;

pub fn number_at(bytes: &[u8], start: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(start..)?.first_chunk()?))
}

/// The text, with its NEWLINE, of a well-formed line that starts here.
pub fn text_at(bytes: &[u8], start: usize) -> Option<Range<usize>> {
    let length = usize::from(u16::from_le_bytes(*bytes.get(start + 2..)?.first_chunk()?));
    let text = start + 4..start + 4 + length;
    (bytes[start] < 0x40 && bytes.get(text.clone())?.last() == Some(&NEWLINE)).then_some(text)
}
