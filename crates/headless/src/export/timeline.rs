//! A picture of when each line ran, the keyboard was polled and each key was down.

use zx81_basic::charset;

use super::pictures::encode_png;
use crate::measure::timeline::{COLUMNS, Lane, Timeline};

const LABEL_WIDTH: usize = 72;
const WIDTH: usize = LABEL_WIDTH + COLUMNS + 8;
const LANE_HEIGHT: usize = 12;
const GLYPH: usize = 8;
const FONT: usize = 0x1E00;
const TICKS: usize = 10;

type Colour = [u8; 3];
const PAPER: Colour = [255, 255, 255];
const INK: Colour = [0, 0, 0];
const GRID: Colour = [220, 220, 220];

pub fn png(timeline: &Timeline) -> Vec<u8> {
    let height = (timeline.lanes.len() + 2) * LANE_HEIGHT;
    let mut canvas = Canvas(vec![PAPER; WIDTH * height]);
    for tick in 0..TICKS {
        let x = LABEL_WIDTH + tick * COLUMNS / TICKS;
        let seconds = timeline.length.as_seconds() * tick as f64 / TICKS as f64;
        canvas.bar(x, 0, height, GRID);
        canvas.text(
            x + 2,
            2,
            &format!("{} S", (seconds * 1000.0).round() / 1000.0),
        );
    }
    for (row, (lane, marks)) in timeline.lanes.iter().enumerate() {
        let y = (row + 1) * LANE_HEIGHT + 4;
        let (label, colour) = match lane {
            Lane::Key(key) => (key.to_string(), [0, 140, 70]),
            Lane::Polls => ("POLLS".to_owned(), [210, 60, 0]),
            Lane::Line(line) => (line.to_string(), [0, 90, 190]),
        };
        canvas.text(LABEL_WIDTH - (label.len() + 1) * GLYPH, y, &label);
        for column in (0..COLUMNS).filter(|&column| marks[column]) {
            canvas.bar(LABEL_WIDTH + column, y, GLYPH, colour);
        }
    }
    encode_png(WIDTH, height, canvas.0.as_flattened())
}

struct Canvas(Vec<Colour>);

impl Canvas {
    fn bar(&mut self, x: usize, top: usize, height: usize, colour: Colour) {
        (top..top + height).for_each(|y| self.0[y * WIDTH + x] = colour);
    }

    fn text(&mut self, left: usize, top: usize, text: &str) {
        for (index, code) in text.chars().filter_map(charset::code).enumerate() {
            let glyph = &zx81_rom::IMAGE[FONT + usize::from(code) * GLYPH..][..GLYPH];
            for (y, bits) in glyph.iter().enumerate() {
                for x in (0..GLYPH).filter(|x| bits << x & 0x80 != 0) {
                    self.bar(left + index * GLYPH + x, top + y, 1, INK);
                }
            }
        }
    }
}
