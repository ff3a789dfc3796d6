//! The TV picture, enlarged to fill its place.
//!
//! Each pixel of the window takes the mean of the ZX81 pixels that it covers. At a whole scale that is
//! exact. At any other, edges stay sharp, and the grey characters show no moire.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use zx81_headless::{Border, Picture};

use super::canvas::{Canvas, Colour, WHOLE, mix};
use super::tube::Tube;
use crate::Look;

/// The TV picture with its border, in ZX81 pixels.
pub const SIZE: Size = Size::new(Picture::WIDTH as u32, Picture::HEIGHT as u32);
const PAPER: Size = Size::new(256, 192);
/// The edge of the border is given up if that makes room for a larger picture.
const LEAST_WITH_BORDER: Size = Size::new(320, 240);

/// Along one axis, the one or two ZX81 pixels under a pixel of the window.
#[derive(Clone, Copy, PartialEq)]
struct Cover {
    first: usize,
    /// The share of the one after it, out of [`WHOLE`].
    next: u32,
}

impl Cover {
    fn last(self) -> usize {
        self.first + usize::from(self.next > 0)
    }
}

/// Rows that are the same in `old`, the picture already on the canvas, are left alone.
pub fn draw(
    canvas: &mut Canvas,
    area: Rectangle,
    (picture, old): (&Picture, Option<&Picture>),
    border: Border,
    look: Look,
) {
    let (part, least) = match border {
        Border::Shown => (SIZE, LEAST_WITH_BORDER),
        Border::Hidden => (PAPER, PAPER),
    };
    let scale = scale(area.size, part, least, look);
    let columns = covers(SIZE.width, part.width, area.size.width, scale);
    let rows = covers(SIZE.height, part.height, area.size.height, scale);
    let size = Size::new(columns.len() as u32, rows.len() as u32);
    let corner = area.top_left + (area.size - size) / 2;
    let tube = (look == Look::Tv).then(|| Tube::new(size, scale));

    let has_changed = |y: usize| old.is_none_or(|old| old.rows()[y] != picture.rows()[y]);
    let changed: [bool; Picture::HEIGHT] = std::array::from_fn(has_changed);
    let widened = |y: usize| {
        let colours =
            |pair: u8| [pair >> 4, pair & 0x0F].map(|it| Picture::PALETTE[usize::from(it)]);
        let mut pairs = picture.rows()[y].map(colours);
        let dots = pairs.as_flattened_mut();
        tube.iter().for_each(|tube| tube.glow(dots));
        widen(dots, &columns)
    };
    // The last even row and the last odd one, with their numbers. Keeping more would cost page faults in every frame.
    let mut lines = [const { (usize::MAX, Vec::new()) }; 2];
    for (y, cover) in rows.iter().enumerate() {
        let ends = [cover.first, cover.last()];
        if !ends.iter().any(|&end| changed[end]) {
            continue;
        }
        for end in ends {
            if lines[end % 2].0 != end {
                lines[end % 2] = (end, widened(end));
            }
        }
        let [upper, lower] = ends.map(|end| &lines[end % 2].1);
        let place = Rectangle::new(corner + Point::new(0, y as i32), Size::new(size.width, 1));
        for row in canvas.rows(place) {
            row.copy_from_slice(upper);
            if cover.next > 0 {
                (row.iter_mut().zip(lower))
                    .for_each(|(dot, &below)| *dot = mix(*dot, below, cover.next));
            }
            tube.iter().for_each(|tube| tube.shade(row, y));
        }
    }
}

/// A row of ZX81 pixels as pixels of the window. Most rows are a few long runs of one colour, and only the last
/// pixel of a run can have a share of the next.
fn widen(dots: &[Colour], columns: &[Cover]) -> Vec<Colour> {
    let (mut line, mut end) = (Vec::with_capacity(columns.len()), 0);
    for run in dots.chunk_by(PartialEq::eq) {
        end += run.len();
        let rest = &columns[line.len()..];
        let length = rest.partition_point(|cover| cover.first < end);
        if let Some(last) = rest[..length].last() {
            line.extend(std::iter::repeat_n(run[0], length - 1));
            line.push(mix(run[0], dots[last.last()], last.next));
        }
    }
    line
}

/// A whole number if one fills the room by giving up some border or none, since that is the sharpest.
fn scale(room: Size, part: Size, least: Size, look: Look) -> f64 {
    let fitting = |size: Size| {
        let across = f64::from(room.width) / f64::from(size.width);
        across.min(f64::from(room.height) / f64::from(size.height))
    };
    let most = fitting(least);
    match look {
        Look::WholePixels => most.floor().max(1.0),
        _ if most >= 1.0 && most.floor() >= fitting(part) => most.floor(),
        _ => most,
    }
}

/// As much of the middle `part` of `all` as there is `room` for.
fn covers(all: u32, part: u32, room: u32, scale: f64) -> Vec<Cover> {
    // The scale came from a like division, whose rounding must not cost a pixel.
    let shown = part.min((f64::from(room) / scale + 1e-6) as u32).max(1);
    let start = (all - shown) as usize / 2;
    // A scale that is not whole can stretch by a hair, to leave no sliver of the room unused.
    let length = match scale.fract() > 0.0 && shown < part {
        true => room,
        false => room.min((f64::from(shown) * scale).round().max(1.0) as u32),
    };
    // In these sums a ZX81 pixel is `length` wide, and a pixel of the window is `shown`.
    let cover = |pixel: u32| {
        let (first, from) = (pixel * shown / length, pixel * shown % length);
        Cover {
            first: start + first as usize,
            next: (from + shown).saturating_sub(length) * WHOLE / shown,
        }
    };
    (0..length).map(cover).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::running;
    use zx81_headless::Time;

    const UNDRAWN: Colour = 0x123456;

    fn picture(listing: &str) -> Picture {
        let mut zx81 = running(listing);
        zx81.run(Time::seconds(1.0));
        zx81.machine().picture().clone()
    }

    fn drawn(size: Size, pictures: &[&Picture], look: Look) -> Vec<Colour> {
        let (mut canvas, area) = (Canvas::default(), Rectangle::new(Point::zero(), size));
        canvas.resize(size);
        canvas.fill(area, UNDRAWN);
        let mut old = None;
        for &picture in pictures {
            draw(
                &mut canvas,
                area,
                (picture, old.replace(picture)),
                Border::Shown,
                look,
            );
        }
        canvas.pixels().to_vec()
    }

    #[test]
    fn the_picture_reaches_two_sides_of_any_window() {
        let picture = picture("10 CLS");
        for (width, height) in [
            (1366, 467),
            (701, 402),
            (500, 900),
            (1056, 816),
            (97, 31),
            (1, 1),
        ] {
            let pixels = drawn(Size::new(width, height), &[&picture], Look::Sharp);
            let is_drawn = |x, y| pixels[(y * width + x) as usize] != UNDRAWN;
            let across = is_drawn(0, height / 2) && is_drawn(width - 1, height / 2);
            let down = is_drawn(width / 2, 0) && is_drawn(width / 2, height - 1);
            assert!(across || down, "{width}x{height}");
        }
    }

    #[test]
    fn drawing_only_the_changes_gives_the_same_pixels() {
        let (before, after) = (picture("10 PRINT 1"), picture("10 PRINT AT 9,9;\"%A\""));
        for look in [Look::Sharp, Look::WholePixels, Look::Tv] {
            let size = Size::new(555, 431);
            let whole = drawn(size, &[&after], look);
            assert!(drawn(size, &[&before], look) != whole);
            assert!(drawn(size, &[&before, &after], look) == whole, "{look:?}");
        }
    }

    #[test]
    fn each_pixel_of_a_widened_row_is_the_mean_of_those_under_it() {
        let dots = Vec::from_iter((0..352u32).map(|x| x * x / 500 % 3 * 0x7F7F7F));
        for room in [97, 256, 499, 768] {
            let columns = covers(352, 256, room, f64::from(room) / 256.0);
            let mean = |it: &Cover| mix(dots[it.first], dots[it.last()], it.next);
            let means = Vec::from_iter(columns.iter().map(mean));
            assert_eq!(widen(&dots, &columns), means, "{room}");
        }
    }

    #[test]
    fn every_pixel_of_the_zx81_gets_the_same_share() {
        let mut shares = [0; 256];
        for cover in covers(256, 256, 499, 499.0 / 256.0) {
            shares[cover.first] += WHOLE - cover.next;
            shares[cover.last()] += cover.next;
        }
        assert!(shares.iter().all(|share| share.abs_diff(499) <= 1));
    }
}
