//! The host's window: pixels out, events in.

#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
#[cfg(target_os = "linux")]
mod x11_mouse;

use anyhow::{Result, anyhow};
use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::view::Canvas;
pub use keys::Press;
pub use minifb::Key as HostKey;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Press(Press),
    Release(HostKey),
    MouseDown(Point),
    MouseUp,
    /// The wheel turned by this many rows; down is positive.
    Scroll(isize),
    FocusLost,
}

pub struct Host {
    window: Window,
    keys: keys::Keys,
    #[cfg(target_os = "linux")]
    x11_mouse: Option<x11_mouse::Mouse>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<gamepad::Gamepads>,
    title: String,
    focused: bool,
    button_down: bool,
}

impl Host {
    pub fn open(title: String, size: Size) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = Window::new(&title, size.width as usize, size.height as usize, options)
            .map_err(|_| {
                anyhow!("cannot open a window: there is no display; `zx81 run` works without one")
            })?;
        // minifb's own pacing drifts, and cannot give 50.65 Hz.
        window.set_target_fps(0);
        let handle = window.window_handle().ok().map(|handle| handle.as_raw());
        let wayland = matches!(handle, Some(RawWindowHandle::Wayland(_)));
        Ok(Self {
            keys: keys::Keys::attach(&mut window, wayland),
            #[cfg(target_os = "linux")]
            x11_mouse: handle.and_then(x11_mouse::Mouse::attach),
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::open(),
            window,
            title,
            focused: false,
            button_down: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size::new(width.max(1) as u32, height.max(1) as u32)
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn show(&mut self, canvas: &Canvas) -> Result<()> {
        let Size { width, height } = canvas.size();
        Ok(self
            .window
            .update_with_buffer(canvas.pixels(), width as usize, height as usize)?)
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        self.window.update();
        let mut events = self.keys.events();
        events.extend(self.mouse_events());
        #[cfg(feature = "gamepad")]
        events.extend(self.gamepads.iter_mut().flat_map(gamepad::Gamepads::events));
        let focused = self.window.is_active();
        if self.focused && !focused {
            // Keys that come up elsewhere are never reported.
            self.keys.forget();
            events.push(Event::FocusLost);
        }
        self.focused = focused;
        events
    }

    fn mouse_events(&mut self) -> Vec<Event> {
        #[cfg(target_os = "linux")]
        if let Some(mouse) = &self.x11_mouse {
            return mouse.events();
        }
        let down = self.window.get_mouse_down(MouseButton::Left);
        let button = match (std::mem::replace(&mut self.button_down, down), down) {
            (false, true) => (self.window.get_unscaled_mouse_pos(MouseMode::Discard))
                .map(|(x, y)| Event::MouseDown(Point::new(x as i32, y as i32))),
            (true, false) => Some(Event::MouseUp),
            _ => None,
        };
        let wheel = (self.window.get_scroll_wheel())
            .filter(|&(_, up)| up != 0.0)
            .map(|(_, up)| Event::Scroll(-up.signum() as isize));
        button.into_iter().chain(wheel).collect()
    }
}
