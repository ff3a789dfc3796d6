//! The TV picture, enlarged by a whole number so that it stays sharp.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use zx81_headless::{Border, Picture};

use super::Canvas;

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

    let scale = scale as usize;
    let mut line = vec![0; target.size.width as usize];
    let mut rows = canvas.rows(target);
    for y in source.rows().map(|y| y as usize) {
        if old
            .is_some_and(|old| (0..Picture::WIDTH).all(|x| old.pixel(x, y) == picture.pixel(x, y)))
        {
            rows.nth(scale - 1);
            continue;
        }
        for (x, dots) in source.columns().zip(line.chunks_exact_mut(scale)) {
            dots.fill(Picture::PALETTE[usize::from(picture.pixel(x as usize, y))]);
        }
        (rows.by_ref().take(scale)).for_each(|row| row.copy_from_slice(&line));
    }
}
