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
        for (pair, &two) in self.rgba.iter_mut().zip(picture.packed()) {
            *pair = self.colours[usize::from(two)];
        }
        ask("picture", (), self.rgba.as_flattened());
    }
}
