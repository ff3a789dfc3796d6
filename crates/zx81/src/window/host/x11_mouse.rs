//! Mouse buttons as events on X11.
//!
//! minifb only gives a button's state at each update, so it loses a click shorter than that, as a
//! touch screen or an accessibility tool makes. An invisible child window catches the buttons instead.

use embedded_graphics::prelude::Point;
use raw_window_handle::RawWindowHandle;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::Event;

/// The child is clipped to its parent, so at this size it never needs resizing.
const SIZE: u16 = i16::MAX as u16;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

pub struct Mouse(RustConnection);

impl Mouse {
    pub fn attach(window: RawWindowHandle) -> Option<Self> {
        let RawWindowHandle::Xlib(parent) = window else {
            return None;
        };
        let parent = parent.window as u32;
        let (x11, _) = RustConnection::connect(None).ok()?;
        let child = x11.generate_id().ok()?;
        let class = WindowClass::INPUT_ONLY;
        let buttons =
            CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
        let created = x11.create_window(0, child, parent, 0, 0, SIZE, SIZE, 0, class, 0, &buttons);
        created.ok()?.check().ok()?;
        x11.map_window(child).ok()?.check().ok()?;
        Some(Self(x11))
    }

    pub fn events(&self) -> Vec<Event> {
        std::iter::from_fn(|| self.0.poll_for_event().ok()?)
            .filter_map(|event| match event {
                XEvent::ButtonPress(button) => match button.detail {
                    LEFT_BUTTON => Some(Event::MouseDown(Point::new(
                        button.event_x.into(),
                        button.event_y.into(),
                    ))),
                    WHEEL_UP => Some(Event::Scroll(-1)),
                    WHEEL_DOWN => Some(Event::Scroll(1)),
                    _ => None,
                },
                XEvent::ButtonRelease(button) if button.detail == LEFT_BUTTON => {
                    Some(Event::MouseUp)
                }
                _ => None,
            })
            .collect()
    }
}
