//! The TV picture as PNG and GIF.

use std::borrow::Cow;

use zx81_machine::PaperRow;

use crate::{Picture, Time};

const PAPER_WIDTH: usize = 256;
const PAPER_HEIGHT: usize = 192;
/// Browsers slow down a GIF whose frames last under two hundredths of a second.
const SHORTEST_DELAY: u64 = 2;
const IN_MEMORY: &str = "a well-formed image is written to memory";

/// Whether an image includes the border around the 256 by 192 pixels of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Border {
    /// The whole TV picture.
    #[default]
    Shown,
    /// The text area alone.
    Hidden,
}

impl Border {
    /// Left, top, width and height.
    fn area(self) -> (usize, usize, usize, usize) {
        match self {
            Self::Shown => (0, 0, Picture::WIDTH, Picture::HEIGHT),
            Self::Hidden => (
                Picture::PAPER_LEFT,
                Picture::PAPER_TOP,
                PAPER_WIDTH,
                PAPER_HEIGHT,
            ),
        }
    }

    fn crop(self, picture: &Picture) -> Vec<u8> {
        let (left, top, width, height) = self.area();
        let row = |y| (left..left + width).map(move |x| picture.pixel(x, y));
        (top..top + height).flat_map(row).collect()
    }
}

fn rgb(colour: u8) -> [u8; 3] {
    let [_, rgb @ ..] = Picture::PALETTE[usize::from(colour)].to_be_bytes();
    rgb
}

/// The bytes of a PNG file, with one pixel for each of the ZX81's.
pub fn png(picture: &Picture, border: Border) -> Vec<u8> {
    let (.., width, height) = border.area();
    let pixels: Vec<u8> = border.crop(picture).into_iter().flat_map(rgb).collect();
    encode_png(width, height, &pixels)
}

/// The bytes of a PNG file of the ZX Printer's paper, or `None` if nothing was printed.
pub fn paper_png(paper: &[PaperRow]) -> Option<Vec<u8>> {
    let dots = |&byte: &u8| {
        (0..8).map(move |bit| {
            if byte << bit & 0x80 == 0 {
                [255; 3]
            } else {
                [0; 3]
            }
        })
    };
    let pixels: Vec<u8> = paper
        .as_flattened()
        .iter()
        .flat_map(dots)
        .flatten()
        .collect();
    (!paper.is_empty()).then(|| encode_png(PAPER_WIDTH, paper.len(), &pixels))
}

pub(crate) fn encode_png(width: usize, height: usize, rgb: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(rgb));
    written.expect(IN_MEMORY);
    bytes
}

/// An animated GIF being recorded. It keeps emulated time, and stores a picture only when it changes.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    border: Border,
    /// The picture on show, which is written when the next one comes, and when it came.
    showing: Option<(Vec<u8>, u64)>,
    /// The time of the last push. Like all times here it is in hundredths of a second.
    latest: u64,
}

impl Gif {
    /// An empty recording.
    pub fn new(border: Border) -> Self {
        let (.., width, height) = border.area();
        let palette: Vec<u8> = (0..Picture::PALETTE.len() as u8).flat_map(rgb).collect();
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette).expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        Self {
            encoder,
            border,
            showing: None,
            latest: 0,
        }
    }

    /// Adds the picture that shows at `now`.
    pub fn push(&mut self, picture: &Picture, now: Time) {
        self.latest = now.0 / Time::millis(10).0;
        let pixels = self.border.crop(picture);
        let stays = |(shown, since): &(Vec<u8>, u64)| {
            let age = self.latest.wrapping_sub(*since);
            age < SHORTEST_DELAY || *shown == pixels && age < u64::from(u16::MAX / 2)
        };
        if !self.showing.as_ref().is_some_and(stays) {
            self.write_showing();
            self.showing = Some((pixels, self.latest));
        }
    }

    /// The bytes of the file.
    pub fn finish(mut self) -> Vec<u8> {
        self.write_showing();
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    fn write_showing(&mut self) {
        let Some((pixels, since)) = self.showing.take() else {
            return;
        };
        let (.., width, height) = self.border.area();
        let frame = gif::Frame {
            width: width as u16,
            height: height as u16,
            delay: self
                .latest
                .saturating_sub(since)
                .clamp(SHORTEST_DELAY, u16::MAX.into()) as u16,
            buffer: Cow::Owned(pixels),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
    }
}
