//! A frame buffer, with filled boxes and text.

use std::convert::Infallible;
use std::ops::Range;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1 as fonts};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

/// 0x00RRGGBB.
pub type Colour = u32;

/// All of a colour, in a [`mix`].
pub const WHOLE: u32 = 256;

/// `from`, with a `share` of `to`.
pub fn mix(from: Colour, to: Colour, share: u32) -> Colour {
    // Red and blue are far enough apart to be multiplied as one number.
    let part = |mask: u32| (((from & mask) * (WHOLE - share) + (to & mask) * share) / WHOLE) & mask;
    part(0xff00ff) | part(0x00ff00)
}

/// What the window shows.
#[derive(Default)]
pub struct Canvas {
    size: Size,
    pixels: Vec<Colour>,
    changed_rows: Option<Range<u32>>,
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl Canvas {
    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.size = size;
        self.pixels.resize((size.width * size.height) as usize, 0);
    }

    /// Row by row, as `0x00RRGGBB`.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// The span of the rows that have been drawn on since the last call.
    pub fn take_changed_rows(&mut self) -> Option<Range<u32>> {
        self.changed_rows.take()
    }

    /// The rows of the part of `area` that is on the canvas.
    pub(super) fn rows(&mut self, area: Rectangle) -> impl Iterator<Item = &mut [Colour]> {
        let Rectangle { top_left, size } = area.intersection(&self.bounding_box());
        let (left, top) = (top_left.x as usize, top_left.y as u32);
        let height = if size.width == 0 { 0 } else { size.height };
        if height > 0 {
            let changed = self.changed_rows.get_or_insert(top..top);
            *changed = changed.start.min(top)..changed.end.max(top + height);
        }
        (self.pixels.chunks_exact_mut(self.size.width as usize))
            .skip(top as usize)
            .take(height as usize)
            .map(move |row| &mut row[left..left + size.width as usize])
    }

    pub(super) fn fill(&mut self, area: Rectangle, colour: Colour) {
        self.rows(area).for_each(|row| row.fill(colour));
    }

    pub(super) fn text(&mut self, text: &str, top_left: Point, font: Font, colour: Colour) {
        let style = MonoTextStyle::new(font.face, BinaryColor::On);
        let mut pen = Pen {
            canvas: self,
            top_left,
            zoom: font.zoom,
            colour,
        };
        let Ok(_) = Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut pen);
    }
}

/// A bitmap font, enlarged by a whole number so that it stays sharp.
#[derive(Clone, Copy)]
pub struct Font {
    face: &'static MonoFont<'static>,
    zoom: u32,
}

impl Font {
    /// The largest font that puts `columns` by `rows` characters in `room`, or else the smallest.
    pub fn fitting(room: Size, columns: u32, rows: u32) -> Self {
        let faces = [
            &fonts::FONT_4X6,
            &fonts::FONT_5X8,
            &fonts::FONT_6X10,
            &fonts::FONT_7X13,
            &fonts::FONT_9X15,
            &fonts::FONT_10X20,
        ];
        let zoomed = |face: &'static MonoFont| {
            let Size { width, height } = face.character_size;
            let zoom = (room.width / columns / width).min(room.height / rows / height);
            // The small faces are too coarse to enlarge.
            let zoom = if width < 7 { zoom.min(1) } else { zoom };
            Self { face, zoom }
        };
        let best = faces
            .map(zoomed)
            .into_iter()
            .max_by_key(|font| font.cell().height);
        best.filter(|font| font.zoom > 0).unwrap_or(Self {
            face: faces[0],
            zoom: 1,
        })
    }

    pub fn cell(self) -> Size {
        self.face.character_size * self.zoom
    }

    pub fn measure(self, text: &str) -> Size {
        self.cell()
            .component_mul(Size::new(text.chars().count() as u32, 1))
    }
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    top_left: Point,
    zoom: u32,
    colour: Colour,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        self.canvas.size
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, _) in pixels {
            let corner = self.top_left + point * self.zoom as i32;
            let dot = Rectangle::new(corner, Size::new_equal(self.zoom));
            self.canvas.fill(dot, self.colour);
        }
        Ok(())
    }
}
