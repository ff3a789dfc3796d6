//! A titled list in the middle of the window: a menu, the file chooser or the help.

use embedded_graphics::geometry::AnchorPoint;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::canvas::{Canvas, Font};
use super::{ACCENT, BACKGROUND, TEXT};

const COLUMNS: u32 = 64;

#[derive(PartialEq)]
pub struct Panel {
    pub title: String,
    /// The rows in view: a label on the left and a note on the right.
    pub rows: Vec<(String, String)>,
    pub selected: usize,
}

impl Panel {
    pub const MOST_ROWS: usize = 28;

    pub fn row_at(&self, window: Rectangle, point: Point) -> Option<usize> {
        (0..self.rows.len()).find(|&row| self.line(window, row + 2).contains(point))
    }

    pub fn draw(&self, canvas: &mut Canvas, window: Rectangle) {
        let font = font(window);
        let frame = self.frame(window).offset(font.cell().width as i32);
        canvas.fill(frame.offset(2), ACCENT);
        canvas.fill(frame, BACKGROUND);
        // A long path is best known by its end.
        let excess = self.title.chars().count().saturating_sub(COLUMNS as usize);
        let title: String = self.title.chars().skip(excess).collect();
        canvas.text(&title, self.line(window, 0).top_left, font, ACCENT);
        for (row, (label, note)) in self.rows.iter().enumerate() {
            let line = self.line(window, row + 2);
            let (label_colour, note_colour) = if row == self.selected {
                canvas.fill(line, ACCENT);
                (BACKGROUND, BACKGROUND)
            } else {
                (TEXT, ACCENT)
            };
            let label: String = label
                .chars()
                .take(COLUMNS as usize - note.chars().count())
                .collect();
            for (text, side, colour) in [
                (&label, AnchorPoint::CenterLeft, label_colour),
                (note, AnchorPoint::CenterRight, note_colour),
            ] {
                canvas.text(
                    text,
                    line.resized(font.measure(text), side).top_left,
                    font,
                    colour,
                );
            }
        }
    }

    fn frame(&self, window: Rectangle) -> Rectangle {
        let lines = Size::new(1, self.rows.len() as u32 + 2);
        window.resized(line_size(window).component_mul(lines), AnchorPoint::Center)
    }

    fn line(&self, window: Rectangle, index: usize) -> Rectangle {
        let size = line_size(window);
        Rectangle::new(
            self.frame(window).top_left + size.y_axis() * index as u32,
            size,
        )
    }
}

fn font(window: Rectangle) -> Font {
    Font::fitting(
        window.size,
        COLUMNS + 4,
        (Panel::MOST_ROWS as u32 + 4) * 9 / 8,
    )
}

fn line_size(window: Rectangle) -> Size {
    let cell = font(window).cell();
    Size::new(cell.width * COLUMNS, cell.height * 9 / 8)
}
