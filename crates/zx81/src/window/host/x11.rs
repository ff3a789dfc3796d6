//! What minifb leaves out on X11, done through a second connection to its window.

mod keyboard;
mod mouse;
mod screen;

use std::ops::Range;

use raw_window_handle::RawWindowHandle;
use x11rb::rust_connection::RustConnection;

use super::{Canvas, Event};
use keyboard::Keyboard;
use screen::Screen;

pub struct X11 {
    connection: RustConnection,
    keyboard: Keyboard,
    /// A server on another computer cannot share memory.
    screen: Option<Screen>,
}

impl X11 {
    pub fn attach(window: RawWindowHandle) -> Option<Self> {
        let RawWindowHandle::Xlib(window) = window else {
            return None;
        };
        let window = window.window as u32;
        let (connection, _) = RustConnection::connect(None).ok()?;
        mouse::listen(&connection, window).ok()?;
        Some(Self {
            keyboard: Keyboard::default(),
            screen: Screen::attach(&connection, window).ok(),
            connection,
        })
    }

    /// minifb's key events made whole, and then the mouse's.
    pub fn events(&mut self, keys: Vec<Event>) -> Vec<Event> {
        let mut events = self.keyboard.complete(&self.connection, keys);
        events.extend(mouse::events(&self.connection));
        events
    }

    /// Returns whether the rows were shown.
    pub fn show(&mut self, canvas: &Canvas, rows: Range<u32>) -> bool {
        self.screen
            .take_if(|screen| screen.show(&self.connection, canvas, rows).is_err());
        self.screen.is_some()
    }
}
