//! Makes events of the mouse's state, which is all that minifb gives.

use minifb::{MouseButton, MouseMode, Window};
use zx81_player::ui::{Event, Point};

#[derive(Default)]
pub struct Mouse {
    pointer: Option<Point>,
    /// The button as it was last reported, and as it was last seen.
    down: bool,
    seen_down: bool,
    pub events: Vec<Event>,
}

impl Mouse {
    /// Call this after each update, a picture's too, since each forgets the wheel.
    /// `clicked` says that a press was waiting before the update. A tap on a touchpad is over by now.
    pub fn look(&mut self, window: &Window, clicked: bool) {
        let pointer = (window.get_unscaled_mouse_pos(MouseMode::Discard))
            .map(|(x, y)| Point::new(x as i32, y as i32));
        let before = std::mem::replace(&mut self.pointer, pointer);
        let moved = pointer.filter(|_| pointer != before).map(Event::MouseMove);
        // minifb reads the pointer before the button, so only the next look has the place of a touch.
        let seen_down = clicked || window.get_mouse_down(MouseButton::Left);
        let down = std::mem::replace(&mut self.seen_down, seen_down);
        let button = match (std::mem::replace(&mut self.down, down), down) {
            (false, true) => pointer.map(Event::MouseDown),
            (true, false) => Some(Event::MouseUp),
            _ => None,
        };
        let wheel = (window.get_scroll_wheel())
            .filter(|&(_, up)| up != 0.0)
            .map(|(_, up)| Event::Scroll(-up.signum() as isize));
        self.events
            .extend([moved, button, wheel].into_iter().flatten());
    }
}
