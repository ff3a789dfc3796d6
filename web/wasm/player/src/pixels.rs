//! The picture, as a canvas takes it.

use zx81_headless::Picture;
use zx81_web_bridge::ask;

/// Two pixels in RGBA.
type Pair = [u8; 8];

pub struct Pixels {
    /// By the byte that holds both.
    colours: [Pair; 256],
    rgba: Vec<Pair>,
    shown: Option<Picture>,
}

impl Default for Pixels {
    fn default() -> Self {
        let rgba = |index: usize| u64::from(Picture::PALETTE[index] << 8 | 0xFF);
        Self {
            colours: std::array::from_fn(|two| {
                (rgba(two >> 4) << 32 | rgba(two & 15)).to_be_bytes()
            }),
            rgba: vec![Pair::default(); Picture::WIDTH * Picture::HEIGHT / 2],
            shown: None,
        }
    }
}

impl Pixels {
    /// Hands the picture to the script, if it has changed.
    pub fn follow(&mut self, picture: &Picture) {
        if self.shown.as_ref() != Some(picture) {
            self.show(picture);
            self.shown = Some(picture.clone());
        }
    }

    pub fn show(&mut self, picture: &Picture) {
        // Many rows are all white, and one fill is far faster than their look-ups.
        self.rgba.as_flattened_mut().fill(u8::MAX);
        let rows = self.rgba.chunks_exact_mut(Picture::WIDTH / 2);
        for (rgba, row) in rows.zip(picture.rows()) {
            let cells = row.as_chunks().0;
            if cells
                .iter()
                .all(|&cell| u64::from_ne_bytes(cell) == u64::MAX)
            {
                continue;
            }
            // This crate is built for size, so the loop is unrolled by hand.
            for (pairs, &[a, b, c, d, e, f, g, h]) in rgba.as_chunks_mut().0.iter_mut().zip(cells) {
                let colour = |two: u8| self.colours[usize::from(two)];
                *pairs = [
                    colour(a),
                    colour(b),
                    colour(c),
                    colour(d),
                    colour(e),
                    colour(f),
                    colour(g),
                    colour(h),
                ];
            }
        }
        ask("picture", (), self.rgba.as_flattened());
    }
}
