//! The bytes of a text file, as text.

use encoding::all::{UTF_8, WINDOWS_1252};
use encoding::{DecoderTrap, EncodingRef};

/// A text file in UTF-8, UTF-16 with a byte order mark, or Windows-1252, with `\n` ending its lines.
///
/// ```
/// assert_eq!(zx81_basic::decode_text(b"10 PRINT \"\xA35\"\r\n"), "10 PRINT \"£5\"\n");
/// ```
pub fn decode_text(bytes: &[u8]) -> String {
    let unmarked = str::from_utf8(bytes).map_or(WINDOWS_1252 as EncodingRef, |_| UTF_8);
    let (text, _) = encoding::decode(bytes, DecoderTrap::Replace, unmarked);
    unix_line_ends(&text.unwrap_or_default())
}

pub(crate) fn unix_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
