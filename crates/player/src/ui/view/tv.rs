//! The TV picture, enlarged by a whole number so that it stays sharp.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use zx81_headless::{Border, Picture};

use super::Canvas;

/// The TV picture with its border, in ZX81 pixels.
pub const SIZE: Size = Size::new(Picture::WIDTH as u32, Picture::HEIGHT as u32);
const PAPER: Size = Size::new(256, 192);
/// The edge of the border is given up if that makes room for a larger picture.
const LEAST_WITH_BORDER: Size = Size::new(320, 240);

/// Rows that are the same in `old`, the picture already on the canvas, are left alone.
pub fn draw(
    canvas: &mut Canvas,
    area: Rectangle,
    picture: &Picture,
    old: Option<&Picture>,
    border: Border,
) {
    let (part, least) = match border {
        Border::Shown => (SIZE, LEAST_WITH_BORDER),
        Border::Hidden => (PAPER, PAPER),
    };
    let room = area.size.component_div(least);
    let scale = room.width.min(room.height).max(1);
    let shown = part.component_min(area.size / scale);
    let source = Rectangle::new(Point::zero() + (SIZE - shown) / 2, shown);
    let target = Rectangle::new(
        area.top_left + (area.size - shown * scale) / 2,
        shown * scale,
    );

    let mut line = vec![0; target.size.width as usize];
    let line_size = Size::new(target.size.width, scale);
    for (y, top) in (source.rows().map(|y| y as usize)).zip(target.rows().step_by(scale as usize)) {
        if old
            .is_some_and(|old| (0..Picture::WIDTH).all(|x| old.pixel(x, y) == picture.pixel(x, y)))
        {
            continue;
        }
        for (x, dots) in source.columns().zip(line.chunks_exact_mut(scale as usize)) {
            dots.fill(Picture::PALETTE[usize::from(picture.pixel(x as usize, y))]);
        }
        let place = Rectangle::new(Point::new(target.top_left.x, top), line_size);
        canvas
            .rows(place)
            .for_each(|row| row.copy_from_slice(&line));
    }
}
