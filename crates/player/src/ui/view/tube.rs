//! The look of a television's tube: a soft beam, scan lines, and a glass that darkens to round corners.

use std::f64::consts::TAU;

use embedded_graphics::prelude::Size;

use super::BACKGROUND;
use super::canvas::{Colour, WHOLE, mix};

/// A black-and-white set's darkest and brightest, which are both a little blue.
const UNLIT: Colour = 0x0c1012;
const PHOSPHOR: Colour = 0xeef6ff;
/// The share of each dot that the beam carries into the next, out of [`WHOLE`].
const SMEAR: u32 = 56;
/// How much light is lost between scan lines, and at the edge of the glass.
const LINE_GAP: f64 = 0.3;
const EDGE: f64 = 0.2;
/// A corner's radius, as a share of the height.
const CORNER: f64 = 0.06;

pub struct Tube {
    /// The light that each column lets through, out of [`WHOLE`].
    columns: Vec<u32>,
    height: f64,
    /// The scan lines' spacing. It is whole, or they would beat against the window's own rows.
    pitch: f64,
}

impl Tube {
    pub fn new(size: Size, scale: f64) -> Self {
        let light = |x| glass(f64::from(x), f64::from(size.width)) * f64::from(WHOLE);
        Self {
            columns: (0..size.width).map(|x| light(x) as u32).collect(),
            height: f64::from(size.height),
            pitch: scale.round(),
        }
    }

    /// Turns a row of the ZX81's pixels into the light that the beam leaves.
    pub fn glow(&self, dots: &mut [Colour]) {
        let mut beam = dots[0];
        for dot in dots {
            beam = mix(*dot, beam, SMEAR);
            let [lit, unlit, white] = [beam, UNLIT, PHOSPHOR].map(Colour::to_be_bytes);
            let level =
                |part: usize| u16::from(white[part] - unlit[part]) * u16::from(lit[part]) / 255;
            *dot =
                Colour::from_be_bytes(std::array::from_fn(|part| unlit[part] + level(part) as u8));
        }
    }

    /// Darkens row `y` of the enlarged picture.
    pub fn shade(&self, row: &mut [Colour], y: usize) {
        let y = y as f64;
        let depth = if self.pitch < 2.0 { 0.0 } else { LINE_GAP };
        let gap = (1.0 + (TAU * (y + 0.75) / self.pitch).cos()) / 2.0;
        let light = (glass(y, self.height) * (1.0 - depth * gap * gap) * f64::from(WHOLE)) as u32;
        for (dot, column) in row.iter_mut().zip(&self.columns) {
            *dot = mix(0, *dot, light * column / WHOLE);
        }

        let radius = CORNER * self.height;
        let rise = (radius - (y + 0.5).min(self.height - y - 0.5)).max(0.0);
        let inset = radius - (radius * radius - rise * rise).sqrt();
        for x in 0..row.len().min(inset.ceil() as usize) {
            let hidden = ((inset - x as f64).min(1.0) * f64::from(WHOLE)) as u32;
            for x in [x, row.len() - 1 - x] {
                row[x] = mix(row[x], BACKGROUND, hidden);
            }
        }
    }
}

/// The share of the light that gets through, this far along one side.
fn glass(at: f64, length: f64) -> f64 {
    1.0 - EDGE * (2.0 * at / length - 1.0).powi(4)
}
