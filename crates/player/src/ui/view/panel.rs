//! A titled list over the dimmed picture: a menu, the file chooser or the help.

use embedded_graphics::geometry::AnchorPoint;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use zx81_headless::Border;

use super::canvas::{Canvas, Colour, Font};
use super::{ACCENT, BACKGROUND, TEXT, tv};
use crate::Look;
use crate::preview::Preview;

const CARD: Colour = 0x26262c;
const RULE: Colour = 0x44444e;
const FAINT: Colour = 0x9a9aa6;

/// The widths, in characters, of a list alone, a list beside a preview, and the preview.
const WIDE: u32 = 68;
const NARROW: u32 = 48;
const PREVIEW: u32 = 40;
const MARGIN: u32 = 2;
/// The lines above the list and below it.
const HEAD: u32 = 2;
const FOOT: u32 = 2;
/// The font is chosen as if there were this many rows, so that it stays the same from menu to menu.
const USUAL_ROWS: u32 = 20;

#[derive(PartialEq)]
pub struct Row {
    pub label: String,
    /// On the right: a shortcut or a value.
    pub note: String,
    pub is_remark: bool,
}

#[derive(PartialEq)]
pub struct Panel {
    pub title: String,
    pub footer: String,
    /// The rows in view, and how many there is room for.
    pub rows: Vec<Row>,
    pub room: usize,
    /// The place of the first in the whole list, and that list's length.
    pub top: usize,
    pub total: usize,
    /// Counted from the first in view.
    pub selected: Option<usize>,
    pub preview: Option<Preview>,
}

/// Where a panel's parts are.
struct Grid {
    font: Font,
    card: Rectangle,
    /// The size of one character with its share of the gap between lines.
    cell: Size,
}

impl Grid {
    /// From the corner inside the margin.
    fn place(&self, column: u32, line: u32, columns: u32, lines: u32) -> Rectangle {
        let offset = self.cell.component_mul(Size::new(MARGIN + column, line));
        let corner = self.card.top_left + offset + self.cell.y_axis() / 2;
        Rectangle::new(corner, self.cell.component_mul(Size::new(columns, lines)))
    }

    fn write(
        &self,
        canvas: &mut Canvas,
        text: &str,
        line: Rectangle,
        side: AnchorPoint,
        ink: Colour,
    ) {
        let place = line.resized(self.font.measure(text), side);
        canvas.text(text, place.top_left, self.font, ink);
    }
}

impl Panel {
    pub fn contains(&self, window: Rectangle, point: Point) -> bool {
        self.grid(window).card.contains(point)
    }

    pub fn row_at(&self, window: Rectangle, point: Point) -> Option<usize> {
        let grid = self.grid(window);
        (0..self.rows.len()).find(|&row| self.bar(&grid, row).contains(point))
    }

    pub fn draw(&self, canvas: &mut Canvas, window: Rectangle) {
        let (grid, columns) = (self.grid(window), self.columns());
        canvas.fill(grid.card.offset(1), RULE);
        canvas.fill(grid.card, CARD);
        let stripe = Size::new(grid.card.size.width, grid.cell.height.div_ceil(8));
        canvas.fill(Rectangle::new(grid.card.top_left, stripe), ACCENT);

        let foot = HEAD + self.room as u32 + FOOT - 1;
        for (text, line, ink) in [(&self.title, 0, ACCENT), (&self.footer, foot, FAINT)] {
            let line = grid.place(0, line, columns, 1);
            grid.write(
                canvas,
                &end_of(text, columns),
                line,
                AnchorPoint::CenterLeft,
                ink,
            );
        }
        for line in [HEAD - 1, foot - 1] {
            rule(canvas, grid.place(0, line, columns, 1));
        }
        for index in 0..self.rows.len() {
            self.draw_row(canvas, &grid, index);
        }
        self.draw_scroll_bar(canvas, &grid);
        if let Some(preview) = &self.preview {
            preview.draw(canvas, &grid, self.room as u32);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, grid: &Grid, index: usize) {
        let (row, columns) = (&self.rows[index], self.list_columns());
        let line = grid.place(0, HEAD + index as u32, columns, 1);
        let (label_ink, note_ink) = if self.selected == Some(index) {
            canvas.fill(self.bar(grid, index), ACCENT);
            (BACKGROUND, BACKGROUND)
        } else if row.is_remark {
            (FAINT, ACCENT)
        } else {
            (TEXT, ACCENT)
        };
        if row.label.is_empty() {
            rule(canvas, line);
        }
        let note = end_of(&row.note, columns / 2);
        let label = start_of(&row.label, columns - note.chars().count() as u32 - 1);
        grid.write(canvas, &label, line, AnchorPoint::CenterLeft, label_ink);
        grid.write(canvas, &note, line, AnchorPoint::CenterRight, note_ink);
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, grid: &Grid) {
        if self.total > self.room {
            let mut track = grid.place(self.list_columns() + 1, HEAD, 1, self.room as u32);
            track.size.width = track.size.width.div_ceil(3);
            let share = |rows: usize| (track.size.height as usize * rows / self.total) as u32;
            let thumb = Size::new(track.size.width, share(self.room).max(2));
            canvas.fill(track, RULE);
            canvas.fill(
                Rectangle::new(track.top_left + Size::new(0, share(self.top)), thumb),
                FAINT,
            );
        }
    }

    /// A row's line, widened by half a character on each side.
    fn bar(&self, grid: &Grid, row: usize) -> Rectangle {
        let line = grid.place(0, HEAD + row as u32, self.list_columns(), 1);
        line.resized(line.size + grid.cell.x_axis(), AnchorPoint::Center)
    }

    fn list_columns(&self) -> u32 {
        if self.preview.is_some() { NARROW } else { WIDE }
    }

    fn columns(&self) -> u32 {
        self.list_columns() + self.preview.as_ref().map_or(0, |_| MARGIN + 1 + PREVIEW)
    }

    fn grid(&self, window: Rectangle) -> Grid {
        let lines = |rows: u32| HEAD + rows + FOOT + 1;
        let (columns, rows) = (self.columns() + 2 * MARGIN, self.room as u32);
        // A long list gives up the air between its lines before it takes a smaller font.
        let eighths = if rows > USUAL_ROWS { 8 } else { 11 };
        let widest = NARROW + PREVIEW + 3 * MARGIN + 3;
        let font = Font::fitting(
            window.size,
            widest,
            (lines(rows.max(USUAL_ROWS)) + 1) * eighths / 8,
        );
        let cell = Size::new(font.cell().width, font.cell().height * eighths / 8);
        let size = cell.component_mul(Size::new(columns, lines(rows)));
        let card = window.resized(size, AnchorPoint::Center);
        Grid { font, card, cell }
    }
}

impl Preview {
    fn draw(&self, canvas: &mut Canvas, grid: &Grid, lines: u32) {
        let left = NARROW + MARGIN + 1;
        let mut screen = grid.place(left, HEAD, PREVIEW, 0);
        screen.size.height = screen.size.width * 3 / 4;
        canvas.fill(screen, BACKGROUND);
        if let Some(picture) = &self.picture
            && canvas.bounding_box().intersection(&screen) == screen
        {
            tv::draw(canvas, screen, (picture, None), Border::Shown, Look::Sharp);
        }
        let below = screen.size.height.div_ceil(grid.cell.height);
        for (text, line) in textwrap::wrap(&self.caption, PREVIEW as usize)
            .iter()
            .zip(below..lines)
        {
            let line = grid.place(left, HEAD + line, PREVIEW, 1);
            grid.write(canvas, text, line, AnchorPoint::BottomLeft, FAINT);
        }
    }
}

fn rule(canvas: &mut Canvas, line: Rectangle) {
    canvas.fill(
        line.resized(Size::new(line.size.width, 1), AnchorPoint::Center),
        RULE,
    );
}

fn start_of(text: &str, most: u32) -> String {
    match text.chars().count() > most as usize {
        true => text
            .chars()
            .take(most as usize - 2)
            .chain("..".chars())
            .collect(),
        false => text.into(),
    }
}

/// A long path is best known by its end.
fn end_of(text: &str, most: u32) -> String {
    let backwards = |text: &str| text.chars().rev().collect::<String>();
    backwards(&start_of(&backwards(text), most))
}
