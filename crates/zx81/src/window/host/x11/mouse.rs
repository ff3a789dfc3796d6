//! The mouse as events.
//!
//! minifb only gives a button's state at each update, so it loses a click shorter than that, as a
//! touch screen or an accessibility tool makes. An invisible child window catches the buttons instead.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, Window, WindowClass};
use zx81_player::ui::{Event, Point};

/// The child is clipped to its parent, so at this size it never needs resizing.
const SIZE: u16 = i16::MAX as u16;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

pub fn listen(x11: &impl Connection, parent: Window) -> Result<()> {
    let child = x11.generate_id()?;
    let class = WindowClass::INPUT_ONLY;
    let mouse = CreateWindowAux::new().event_mask(
        EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION,
    );
    x11.create_window(0, child, parent, 0, 0, SIZE, SIZE, 0, class, 0, &mouse)?
        .check()?;
    Ok(x11.map_window(child)?.check()?)
}

pub fn events(x11: &impl Connection) -> impl Iterator<Item = Event> {
    std::iter::from_fn(|| x11.poll_for_event().ok()?).filter_map(|event| match event {
        XEvent::ButtonPress(button) => match button.detail {
            LEFT_BUTTON => Some(Event::MouseDown(Point::new(
                button.event_x.into(),
                button.event_y.into(),
            ))),
            WHEEL_UP => Some(Event::Scroll(-1)),
            WHEEL_DOWN => Some(Event::Scroll(1)),
            _ => None,
        },
        XEvent::ButtonRelease(button) if button.detail == LEFT_BUTTON => Some(Event::MouseUp),
        XEvent::MotionNotify(motion) => Some(Event::MouseMove(Point::new(
            motion.event_x.into(),
            motion.event_y.into(),
        ))),
        _ => None,
    })
}
