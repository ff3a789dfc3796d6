//! The TV picture as PNG.

use std::ops::Range;

use zx81_machine::PaperRow;

use crate::{Error, Picture, Result};

const PAPER_WIDTH: usize = 256;
const PAPER_HEIGHT: usize = 192;
pub(super) const IN_MEMORY: &str = "a well-formed image is written to memory";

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
    pub(super) fn area(self) -> (usize, usize, usize, usize) {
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
}

/// The palette index of each pixel in a rectangle whose sides are at even columns.
pub(super) fn crop(picture: &Picture, columns: Range<usize>, rows: Range<usize>) -> Vec<u8> {
    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for row in &picture.rows()[rows] {
        let pairs = &row[columns.start / 2..columns.end / 2];
        pixels.extend(pairs.iter().flat_map(|pair| [pair >> 4, pair & 0x0F]));
    }
    pixels
}

pub(super) fn rgb(colour: u8) -> [u8; 3] {
    let [_, rgb @ ..] = Picture::PALETTE[usize::from(colour)].to_be_bytes();
    rgb
}

/// The bytes of a PNG file, with one pixel for each of the ZX81's.
pub fn png(picture: &Picture, border: Border) -> Vec<u8> {
    let (left, top, width, height) = border.area();
    let pixels = crop(picture, left..left + width, top..top + height);
    let pixels: Vec<u8> = pixels.into_iter().flat_map(rgb).collect();
    encode_png(width, height, &pixels)
}

/// The x and y of each pixel in which a PNG file, with or without the border, differs from the picture.
pub fn png_differences(picture: &Picture, file: &[u8]) -> Result<Vec<(usize, usize)>> {
    let unreadable = |error| Error::Invalid(format!("it cannot be read as a PNG: {error}"));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let size = (reader.info().width as usize, reader.info().height as usize);
    let mut areas = [Border::Shown, Border::Hidden]
        .map(Border::area)
        .into_iter();
    let Some((left, top, width, height)) = areas.find(|area| (area.2, area.3) == size) else {
        let (width, height) = size;
        return Err(Error::Invalid(format!(
            "it is {width} by {height} pixels, not 352 by 272 or 256 by 192"
        )));
    };
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; width * height * channels];
    reader.next_frame(&mut samples).map_err(unreadable)?;
    let colours = samples.chunks(channels).map(|pixel| match *pixel {
        [red, green, blue, ..] => [red, green, blue],
        _ => [pixel[0]; 3],
    });
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let differs =
        |&((x, y), colour): &((usize, usize), _)| rgb(picture.pixel(left + x, top + y)) != colour;
    Ok(places.zip(colours).filter(differs).map(|it| it.0).collect())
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
