//! The layout of blocks.

fn number(bytes: &mut &[u8], size: usize) -> Option<usize> {
    Some(
        bytes
            .split_off(..size)?
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | usize::from(byte)),
    )
}

/// Takes a block, and gives what follows its length field.
pub fn take_body<'a>(id: u8, rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    // Bytes before the length field, the field's size, and the size of what it counts.
    let (fixed, field, unit) = match id {
        0x10 => (2, 2, 1),
        0x11 => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        0x14 => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        0x33 => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5A => (9, 0, 0),
        // The rule for all others, known or not.
        _ => (0, 4, 1),
    };
    rest.split_off(..fixed)?;
    let count = number(rest, field)?;
    rest.split_off(..count.checked_mul(unit)?)
}

/// What a generalized data block of two symbols sends.
pub struct Data<'a> {
    /// As stored, and as many as are present.
    pub stored: &'a [u8],
    /// Whether the symbol for a 1 comes first.
    is_inverted: bool,
    /// Whether silence follows it.
    pub pauses: bool,
}

impl<'a> Data<'a> {
    /// Reads a body in either of its layouts. `None` if it has no such data.
    pub fn new(mut body: &'a [u8]) -> Option<Self> {
        let body = &mut body;
        if let [0 | 1, 0, 0, 0, 0, 0, words, 2, ..] = **body {
            // The old layout: two symbols, and the bits used in the last byte.
            body.split_off(..8 + usize::from(words) * 4 + 1)?;
            let pauses = number(body, 2)? > 0;
            return Some(Self {
                stored: body,
                is_inverted: false,
                pauses,
            });
        }
        let [
            pause,
            pilot_runs,
            pilot_words,
            pilot_symbols,
            bits,
            words,
            symbols,
        ] = [2, 4, 1, 1, 4, 1, 1].map(|size| number(body, size));
        if symbols? != 2 || bits? == 0 {
            return None;
        }
        if pilot_runs? > 0 {
            let pilot_symbols = pilot_symbols.filter(|&count| count > 0).unwrap_or(256);
            body.split_off(..pilot_symbols * (1 + 2 * pilot_words?))?;
            body.split_off(..pilot_runs?.checked_mul(3)?)?;
        }
        let mut edges = || {
            let lengths = body.split_off(..1 + 2 * words?)?[1..].chunks(2);
            Some(lengths.take_while(|&word| word != [0, 0]).count())
        };
        let is_inverted = edges()? > edges()?;
        Some(Self {
            stored: &body[..body.len().min(bits? / 8)],
            is_inverted,
            pauses: pause? > 0,
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let flip = if self.is_inverted { 0xFF } else { 0 };
        self.stored.iter().map(|byte| byte ^ flip).collect()
    }
}
