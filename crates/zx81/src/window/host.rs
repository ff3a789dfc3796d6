//! The host's window: pixels out, events in.

#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
#[cfg(target_os = "linux")]
mod x11;

use std::ops::Range;

use anyhow::{Result, anyhow};
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use zx81_player::ui::{Canvas, Event, Point, Size};

pub struct Frame {
    window: Window,
    keys: keys::Keys,
    #[cfg(target_os = "linux")]
    x11: Option<x11::X11>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<gamepad::Gamepads>,
    title: String,
    focused: bool,
    button_down: bool,
    pointer: Option<Point>,
}

impl Frame {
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
            x11: handle.and_then(x11::X11::attach),
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::open(),
            window,
            title,
            focused: false,
            button_down: false,
            pointer: None,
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

    /// Shows at least these rows.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn show(&mut self, canvas: &Canvas, rows: Range<u32>) -> Result<()> {
        #[cfg(target_os = "linux")]
        if self.x11.as_mut().is_some_and(|x11| x11.show(canvas, rows)) {
            return Ok(());
        }
        let Size { width, height } = canvas.size();
        Ok(self
            .window
            .update_with_buffer(canvas.pixels(), width as usize, height as usize)?)
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        self.window.update();
        let mut events = self.keys_and_mouse();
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

    fn keys_and_mouse(&mut self) -> Vec<Event> {
        let keys = self.keys.events();
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11 {
            return x11.events(keys);
        }
        let pointer = (self.window.get_unscaled_mouse_pos(MouseMode::Discard))
            .map(|(x, y)| Point::new(x as i32, y as i32));
        let before = std::mem::replace(&mut self.pointer, pointer);
        let moved = pointer.filter(|_| pointer != before).map(Event::MouseMove);
        let down = self.window.get_mouse_down(MouseButton::Left);
        let button = match (std::mem::replace(&mut self.button_down, down), down) {
            (false, true) => pointer.map(Event::MouseDown),
            (true, false) => Some(Event::MouseUp),
            _ => None,
        };
        let wheel = (self.window.get_scroll_wheel())
            .filter(|&(_, up)| up != 0.0)
            .map(|(_, up)| Event::Scroll(-up.signum() as isize));
        keys.into_iter()
            .chain(moved)
            .chain(button)
            .chain(wheel)
            .collect()
    }
}
