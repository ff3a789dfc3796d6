use std::fmt;

use zx81_basic::charset;

/// Set in a name's last character.
const LAST: u8 = 0x80;
const LONGEST: usize = 127;
const DASH: u8 = 22;

/// A program's name on tape: 1 to 127 ZX81 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Vec<u8>);

impl Name {
    /// A character that the ZX81 lacks becomes a dash.
    pub fn from_text(text: &str) -> Self {
        let codes: Vec<u8> = text
            .chars()
            .map(|c| charset::code(c).unwrap_or(DASH))
            .collect();
        Self::from_codes(&codes)
    }

    /// Bit 7 of each code is ignored. No codes give one space.
    pub fn from_codes(codes: &[u8]) -> Self {
        let mut codes: Vec<u8> = codes
            .iter()
            .take(LONGEST)
            .map(|code| code & !LAST)
            .collect();
        let last = codes.pop().unwrap_or_default();
        codes.push(last | LAST);
        Self(codes)
    }

    /// The name at the start of a recording, and what follows it.
    pub(crate) fn split(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let last = bytes
            .iter()
            .take(LONGEST)
            .position(|code| code & LAST != 0)?;
        let (name, rest) = bytes.split_at(last + 1);
        Some((Self(name.to_vec()), rest))
    }

    /// The codes as they are on tape, with bit 7 set in the last.
    pub fn codes(&self) -> &[u8] {
        &self.0
    }

    /// The name made safe as part of a file name on any system: letters, digits, spaces, `-` and `_`.
    pub fn file_stem(&self) -> String {
        let safe = |c: char| {
            if c.is_ascii_alphanumeric() || c == ' ' || c == '-' {
                c
            } else {
                '_'
            }
        };
        let text: String = self.to_string().chars().map(safe).take(LONGEST).collect();
        match text.trim_matches([' ', '-', '_']) {
            "" => "PROGRAM".into(),
            stem if is_windows_device(stem) => format!("{stem}_"),
            stem => stem.into(),
        }
    }
}

fn is_windows_device(stem: &str) -> bool {
    matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(
            &self
                .0
                .iter()
                .map(|code| charset::spelling(code & !LAST))
                .collect::<String>(),
        )
    }
}
