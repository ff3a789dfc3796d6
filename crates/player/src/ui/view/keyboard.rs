//! The on-screen keyboard. Each key shows in large what it gives now, amid its other legends.

use embedded_graphics::geometry::AnchorPoint;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use zx81_headless::Key;

use super::canvas::{Canvas, Colour, Font};
use crate::input::Keyboard;
use crate::input::legends::{LEGENDS, Legend, Meaning};

const CAP: Colour = 0xe8e6df;
const CAP_DOWN: Colour = 0xffd24a;
const CAP_LIT: Colour = 0x7fe08a;
const INK: Colour = 0x101010;
const FAINT: Colour = 0x555555;
const SHIFTED: Colour = 0xc8201c;
const FUNCTION: Colour = 0x1c50b4;

pub fn key_at(area: Rectangle, point: Point) -> Option<Key> {
    let (legend, _) = places(area).find(|(_, place)| place.contains(point))?;
    Some(legend.key)
}

fn places(area: Rectangle) -> impl Iterator<Item = (&'static Legend, Rectangle)> {
    let grid = Size::new(10, 4);
    let size = area.size.component_div(grid);
    let corner = area.top_left + (area.size - size.component_mul(grid)) / 2;
    LEGENDS.iter().zip(0..).map(move |(legend, index)| {
        let offset = size.component_mul(Size::new(index % 10, index / 10));
        (legend, Rectangle::new(corner + offset, size))
    })
}

impl Keyboard {
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rectangle, lit: &[Key]) {
        for (legend, place) in places(area) {
            let gap = 1 + place.size.width as i32 / 64;
            let cap = place.offset(-gap);
            let down = self.down.contains(&legend.key) || (legend.key == Key::Shift && self.shift);
            let up = if lit.contains(&legend.key) {
                CAP_LIT
            } else {
                CAP
            };
            canvas.fill(cap, if down { CAP_DOWN } else { up });
            self.draw_legends(canvas, legend, cap.offset(-gap));
        }
    }

    fn draw_legends(&self, canvas: &mut Canvas, legend: &Legend, face: Rectangle) {
        let small = Font::fitting(face.size, 13, 4);
        let (name, keyword) = match legend.key {
            Key::Shift => ("", ""),
            Key::Newline => ("N/L", ""),
            Key::Space => ("SPACE", "BREAK"),
            key => (key.name(), legend.keyword),
        };
        for (text, corner, colour) in [
            (name, AnchorPoint::TopLeft, INK),
            (legend.shifted, AnchorPoint::TopRight, SHIFTED),
            (keyword, AnchorPoint::BottomLeft, FAINT),
            (legend.function, AnchorPoint::BottomRight, FUNCTION),
        ] {
            let place = face.resized(small.measure(text), corner);
            canvas.text(text, place.top_left, small, colour);
        }
        if let Some(code) = legend.graphic {
            let size = Size::new_equal(small.cell().height / 2 * 2);
            let place = face.resized(size, AnchorPoint::TopLeft);
            draw_graphic(
                canvas,
                code,
                place.translate(Point::new(small.cell().width as i32 * 2, 0)),
            );
        }

        let middle = face
            .size
            .saturating_sub(Size::new(0, small.cell().height * 2));
        let large = Font::fitting(middle, 8, 1);
        let centred = |size| face.resized(size, AnchorPoint::Center);
        match Meaning::of(legend, self.cursor, self.shift) {
            Meaning::Plain(text) => {
                canvas.text(text, centred(large.measure(text)).top_left, large, INK)
            }
            Meaning::Inverse(text) => {
                let place = centred(large.measure(text));
                canvas.fill(place.offset(1), INK);
                canvas.text(text, place.top_left, large, CAP);
            }
            Meaning::Graphic(code) => {
                draw_graphic(
                    canvas,
                    code,
                    centred(Size::new_equal(large.cell().height / 2 * 2)),
                );
            }
        }
    }
}

/// Draws one of the block graphics: codes 1 to 10 and their inverses.
fn draw_graphic(canvas: &mut Canvas, code: u8, place: Rectangle) {
    const WHITE: Colour = 0xffffff;
    const GREY: Colour = 0x999999;
    let (ink, paper) = if code < 0x80 {
        (INK, WHITE)
    } else {
        (WHITE, INK)
    };
    let (quarters, ink) = match code & 0x7f {
        8 => (0b1111, GREY),
        9 => (0b1100, GREY),
        10 => (0b0011, GREY),
        quarters => (quarters, ink),
    };
    canvas.fill(place.offset(1), FAINT);
    let size = place.size / 2;
    for quarter in 0..4 {
        let corner = place.top_left + size.component_mul(Size::new(quarter % 2, quarter / 2));
        let colour = if quarters >> quarter & 1 == 1 {
            ink
        } else {
            paper
        };
        canvas.fill(Rectangle::new(corner, size), colour);
    }
}
