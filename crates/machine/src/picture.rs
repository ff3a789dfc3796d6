//! What the TV shows.

use std::fmt;

pub(crate) const BLACK: u8 = 0;
pub(crate) const WHITE: u8 = 15;

/// Bytes in a row. Each holds the two pixels of one T-state, the first in its high nibble.
pub(crate) const ROW_BYTES: usize = Picture::WIDTH / 2;
const BYTES: usize = ROW_BYTES * Picture::HEIGHT;

/// A byte of two pixels in one colour.
pub(crate) const fn doubled(colour: u8) -> u8 {
    colour * 0x11
}

/// The 8 pixels of a character's row.
pub(crate) type Cell = [u8; 4];

/// A pattern in black on white.
#[inline(always)]
pub(crate) fn cell(pattern: u8) -> Cell {
    static CELLS: [Cell; 256] = {
        let mut cells = [[0; 4]; 256];
        let mut pattern = 0;
        while pattern < 256 {
            let (mut nibbles, mut bit) = (0, 0);
            while bit < 8 {
                let colour = if pattern >> bit & 1 == 0 {
                    WHITE
                } else {
                    BLACK
                };
                nibbles |= (colour as u32) << (bit * 4);
                bit += 1;
            }
            cells[pattern] = nibbles.to_be_bytes();
            pattern += 1;
        }
        cells
    };
    CELLS[usize::from(pattern)]
}

/// Turns white and black into the colours in the high and low nibbles of `colours`.
#[inline(always)]
pub(crate) fn coloured(cell: Cell, colours: u8) -> Cell {
    let [paper, ink] = split(colours).map(doubled);
    cell.map(|white| paper & white | ink & !white)
}

/// One TV picture with its border, one pixel to a ZX81 pixel.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        into = "crate::stored::format1::Picture",
        try_from = "crate::stored::format1::Picture"
    )
)]
pub struct Picture(pub(crate) Box<[u8; BYTES]>);

impl Picture {
    /// Pixels across.
    pub const WIDTH: usize = 352;
    /// Pixels down, at 50 Hz and at 60 Hz.
    pub const HEIGHT: usize = 272;
    /// The left edge of the standard 256 by 192 pixels.
    pub const PAPER_LEFT: usize = 48;
    /// The top edge of the standard 256 by 192 pixels.
    pub const PAPER_TOP: usize = 40;

    /// Colours as `0x00RRGGBB`. Bits 0 to 3 of an index are blue, red, green and bright.
    /// Without Chroma, only 0 (black) and 15 (white) occur.
    pub const PALETTE: [u32; 16] = [
        0x000000, 0x0000CC, 0xCC0000, 0xCC00CC, 0x00CC00, 0x00CCCC, 0xCCCC00, 0xCCCCCC, //
        0x000000, 0x0000FF, 0xFF0000, 0xFF00FF, 0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF,
    ];

    /// The palette index of one pixel.
    ///
    /// # Panics
    /// If the pixel is outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        split(self.rows()[y][x / 2])[x % 2]
    }

    /// Every pixel's palette index, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = u8> {
        self.0.iter().copied().flat_map(split)
    }

    /// Each byte holds two pixels, the first in its high nibble.
    #[doc(hidden)]
    pub fn rows(&self) -> &[[u8; ROW_BYTES]] {
        self.0.as_chunks().0
    }

    pub(crate) fn blank() -> Picture {
        Picture(Box::new([doubled(WHITE); _]))
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [[u8; ROW_BYTES]] {
        self.0.as_chunks_mut().0
    }
}

#[inline]
fn split(pair: u8) -> [u8; 2] {
    [pair >> 4, pair & 0x0F]
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Picture").finish_non_exhaustive()
    }
}
