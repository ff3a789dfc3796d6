//! Everything that the window shows, as a value, so that an unchanged scene need not be drawn again.

mod canvas;
mod keyboard;
mod panel;
mod tube;
mod tv;

use embedded_graphics::geometry::AnchorPoint;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use zx81_headless::{Border, Key, Picture};

use crate::input::Keyboard;
use crate::{Look, Message};
pub use canvas::Canvas;
use canvas::{Colour, Font, mix};
pub use panel::{Panel, Row};
pub use tv::SIZE as PICTURE_SIZE;

const BACKGROUND: Colour = 0x1a1a1e;
const TEXT: Colour = 0xf0f0f0;
const ACCENT: Colour = 0xffd24a;
const ALARM: Colour = 0xa01818;
/// How far the picture fades behind a panel, out of 256.
const DIMMING: u32 = 150;

/// The most lines of messages on show, so that they never hide the whole picture.
const MESSAGE_LINES: usize = 10;

#[derive(PartialEq)]
pub struct Scene {
    pub size: Size,
    pub picture: Picture,
    pub border: Border,
    pub look: Look,
    pub keyboard: Option<Keyboard>,
    /// The keys that the game uses.
    pub lit: Vec<Key>,
    pub panel: Option<Panel>,
    /// Modes such as "paused", shown in the top corner.
    pub status: String,
    pub messages: Vec<Message>,
}

/// What a click lands on.
#[derive(PartialEq)]
pub enum Target {
    Row(usize),
    /// The rest of a panel.
    Panel,
    Key(Key),
    Elsewhere,
}

impl Scene {
    /// `old` is the scene that the canvas holds. Mostly only a few rows of its picture differ.
    pub fn draw(&self, canvas: &mut Canvas, old: Option<&Self>) {
        let old = old
            .filter(|old| self.panel.is_none() && old.all_but_picture() == self.all_but_picture());
        let (tv, keys) = self.areas();
        if old.is_none() {
            canvas.resize(self.size);
            canvas.fill(self.window(), BACKGROUND);
            self.keyboard
                .iter()
                .for_each(|keyboard| keyboard.draw(canvas, keys, &self.lit));
        }
        let pictures = (&self.picture, old.map(|old| &old.picture));
        tv::draw(canvas, tv, pictures, self.border, self.look);
        if let Some(panel) = &self.panel {
            let dots = canvas.rows(self.window()).flatten();
            dots.for_each(|dot| *dot = mix(*dot, BACKGROUND, DIMMING));
            panel.draw(canvas, self.window());
        }
        let font = Font::fitting(self.size, 80, 32);
        if !self.status.is_empty() {
            let place = tv
                .offset(-8)
                .resized(font.measure(&self.status), AnchorPoint::TopRight);
            canvas.fill(place.offset(4), BACKGROUND);
            canvas.text(&self.status, place.top_left, font, ACCENT);
        }
        let room = if self.panel.is_some() {
            self.window()
        } else {
            tv
        };
        self.draw_messages(canvas, room, font);
    }

    pub fn target(&self, point: Point) -> Target {
        let target = match &self.panel {
            Some(panel) => (panel.row_at(self.window(), point).map(Target::Row)).or(panel
                .contains(self.window(), point)
                .then_some(Target::Panel)),
            None => keyboard::key_at(self.areas().1, point).map(Target::Key),
        };
        target.unwrap_or(Target::Elsewhere)
    }

    fn all_but_picture(&self) -> impl PartialEq {
        (
            self.size,
            (self.border, self.look),
            (&self.keyboard, &self.lit),
            &self.panel,
            &self.status,
            &self.messages,
        )
    }

    fn window(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.size)
    }

    /// The places of the TV and of the keyboard below it.
    fn areas(&self) -> (Rectangle, Rectangle) {
        let Size { width, height } = self.size;
        let keys = self
            .keyboard
            .as_ref()
            .map_or(0, |_| (height / 3).min(width / 3));
        let tv = Size::new(width, height - keys);
        (
            Rectangle::new(Point::zero(), tv),
            Rectangle::new(Point::zero() + tv.y_axis(), Size::new(width, keys)),
        )
    }

    fn draw_messages(&self, canvas: &mut Canvas, area: Rectangle, font: Font) {
        let cell = font.cell();
        let columns = (area.size.width / cell.width).saturating_sub(2).max(1) as usize;
        let lines: Vec<_> = (self.messages.iter())
            .flat_map(|message| {
                let lines = textwrap::wrap(&message.text, columns);
                lines
                    .into_iter()
                    .map(|line| (line, message.weight == crate::Weight::Error))
            })
            .take(MESSAGE_LINES)
            .collect();
        let mut strip = area.resized(
            Size::new(area.size.width, cell.height * 5 / 4),
            AnchorPoint::BottomLeft,
        );
        for (line, is_error) in lines.iter().rev() {
            canvas.fill(strip, if *is_error { ALARM } else { BACKGROUND });
            canvas.text(
                line,
                strip.top_left + Size::new(cell.width, cell.height / 8),
                font,
                TEXT,
            );
            strip.top_left -= strip.size.y_axis();
        }
    }
}
