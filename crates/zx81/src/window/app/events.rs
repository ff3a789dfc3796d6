//! Sends each of the host's events to the menu, a shortcut or the ZX81's keys.

use embedded_graphics::prelude::{Point, Size};

use super::App;
use crate::window::commands::{Command, REWIND_KEY, Shortcut};
use crate::window::host::{Event, Press};
use crate::window::input::Finger;
use crate::window::view::Target;

impl App {
    /// `size` is the window's.
    pub fn handle(&mut self, event: Event, size: Size) {
        match event {
            Event::Press(press) => self.press(press),
            Event::Release(REWIND_KEY) => self.playback.rewind(false),
            Event::Release(key) => self.input.release(Finger::Host(key)),
            Event::MouseDown(point) => self.click(point, size),
            Event::MouseUp => self.input.release(Finger::Mouse),
            Event::Scroll(rows) => self.menu.iter_mut().for_each(|menu| menu.step(rows)),
            Event::FocusLost => {
                self.input.release_all();
                self.playback.rewind(false);
            }
        }
    }

    fn press(&mut self, press: Press) {
        if let Some(shortcut) = Shortcut::of(press) {
            if !press.repeat || shortcut.command == Command::Frame {
                self.perform(shortcut.command.clone());
            }
        } else if let Some(menu) = &mut self.menu {
            let command = menu.press(press);
            self.choose(command);
        } else if !press.ctrl {
            if press.text.is_some() {
                self.show_hint = false;
                self.messages.dismiss();
            }
            self.input.press(press, &self.zx81);
        }
    }

    fn click(&mut self, point: Point, size: Size) {
        match (self.scene(size).target(point), &mut self.menu) {
            (Target::Row(row), Some(menu)) => {
                let command = menu.click(row);
                self.choose(command);
            }
            (Target::Key(key), _) => self.input.click(key),
            _ => self.menu = None,
        }
    }

    fn choose(&mut self, command: Option<Command>) {
        if let Some(command) = command {
            self.menu = None;
            self.perform(command);
        }
    }
}
