//! The layout of blocks.

use super::pulses::words;
use crate::formats::number;

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub id: u8,
    /// What comes before its length field, and what follows it.
    pub head: &'a [u8],
    pub body: &'a [u8],
}

impl<'a> Block<'a> {
    /// Takes a block whose id has been taken.
    pub fn take(id: u8, rest: &mut &'a [u8]) -> Option<Self> {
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

        let head = rest.split_off(..fixed)?;
        let count = number(rest, field)?;
        let body = rest.split_off(..count.checked_mul(unit)?)?;
        Some(Self { id, head, body })
    }
}

/// The body of a generalized data block, in the layout of TZX 1.20.
pub struct Generalized<'a> {
    /// In milliseconds.
    pub pause: usize,
    pub pilot_symbols: Symbols<'a>,
    /// Runs of a symbol and a count.
    pub pilot: &'a [u8],
    pub symbols: Symbols<'a>,
    /// The number of symbols in `data`.
    pub length: usize,
    pub data: &'a [u8],
}

impl<'a> Generalized<'a> {
    pub fn new(mut body: &'a [u8]) -> Option<Self> {
        let body = &mut body;
        let [pause, runs, pilot_words, pilot_count, length, words, count] =
            [2, 4, 1, 1, 4, 1, 1].map(|size| number(body, size));
        Some(Self {
            pause: pause?,
            pilot_symbols: Symbols::take(body, runs?, pilot_count?, pilot_words?)?,
            pilot: body.split_off(..runs?.checked_mul(3)?)?,
            symbols: Symbols::take(body, length?, count?, words?)?,
            length: length?,
            data: body,
        })
    }
}

pub struct Symbols<'a> {
    table: &'a [u8],
    pub count: usize,
    /// Of one symbol.
    size: usize,
}

impl<'a> Symbols<'a> {
    /// A table that has no uses is not stored.
    fn take(rest: &mut &'a [u8], uses: usize, count: usize, words: usize) -> Option<Self> {
        let count = match (uses, count) {
            (0, _) => 0,
            (_, 0) => 256,
            _ => count,
        };
        let size = 1 + 2 * words;
        let table = rest.split_off(..count * size)?;
        Some(Self { table, count, size })
    }

    /// A symbol's flags, and the lengths of its pulses.
    pub fn get(&self, index: usize) -> Option<(u8, impl Iterator<Item = usize>)> {
        let (&flags, lengths) = self.table.chunks(self.size).nth(index)?.split_first()?;
        Some((flags, words(lengths).take_while(|&length| length > 0)))
    }
}

/// What a generalized data block of two symbols sends.
pub struct Data<'a> {
    /// As stored, and as many as are present.
    pub stored: &'a [u8],
    /// Whether the symbol for a 1 comes first.
    is_inverted: bool,
    /// Whether its bits are bursts such as SAVE sends, and not a fast loader's.
    pub is_ordinary: bool,
    /// The milliseconds of silence that follow it.
    pub pause: usize,
}

impl<'a> Data<'a> {
    /// Reads a body in either of its layouts. `None` if it has no such data.
    pub fn new(body: &'a [u8]) -> Option<Self> {
        /// A 0 from SAVE has 8 edges and takes 8,400 of the Spectrum's T-states. Other writers come close.
        const FEWEST_EDGES: usize = 6;
        const SHORTEST_BIT: usize = 6000;
        Self::in_old_layout(body).or_else(|| {
            let block = Generalized::new(body).filter(|block| block.symbols.count == 2)?;
            let shape = |index| {
                let lengths = block.symbols.get(index)?.1;
                Some(lengths.fold((0, 0), |(edges, time), length| (edges + 1, time + length)))
            };
            let (first, second) = (shape(0)?, shape(1)?);
            let (edges, time) = first.min(second);
            Some(Self {
                stored: &block.data[..block.data.len().min(block.length / 8)],
                is_inverted: first.0 > second.0,
                is_ordinary: edges >= FEWEST_EDGES && time >= SHORTEST_BIT,
                pause: block.pause,
            })
        })
    }

    /// That has two symbols, then the bits used in the last byte, then the pause.
    pub fn in_old_layout(mut body: &'a [u8]) -> Option<Self> {
        let [0 | 1, 0, 0, 0, 0, 0, words, 2, ..] = *body else {
            return None;
        };
        body.split_off(..8 + usize::from(words) * 4 + 1)?;
        Some(Self {
            pause: number(&mut body, 2)?,
            stored: body,
            is_inverted: false,
            is_ordinary: true,
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let flip = if self.is_inverted { 0xFF } else { 0 };
        self.stored.iter().map(|byte| byte ^ flip).collect()
    }
}
