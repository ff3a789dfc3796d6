//! What minifb leaves out on Windows.

use std::ops::Range;

use anyhow::{Context, Result};
use minifb::{Key, Window, WindowOptions};
use winsafe::{HWND, HwndPlace, MSG, POINT, SIZE, WINDOWPLACEMENT, co};
use zx81_player::ui::{Canvas, Event, Size};

use super::keys::{Keys, Quirks, Raw};
use super::mouse::Mouse;
use super::{Platform, show_whole};

#[derive(Default)]
pub struct Windows {
    mouse: Mouse,
    /// Where the window goes back to, while it fills the screen.
    windowed: Option<WINDOWPLACEMENT>,
}

impl Platform for Windows {
    const KEYS: Quirks = Quirks {
        names_by_place: true,
        super_is_ctrl: false,
        unreported: alt_keys,
    };

    fn open(create: impl FnOnce(Size, WindowOptions) -> Result<Window>) -> Result<(Window, Self)> {
        // Windows would stretch and blur the picture. This fails only if the user has chosen otherwise.
        winsafe::SetProcessDPIAware().ok();
        let pixels = |side| winsafe::GetSystemMetrics(side) as u32;
        let screen = Size::new(pixels(co::SM::CXSCREEN), pixels(co::SM::CYSCREEN));
        Ok((create(screen, WindowOptions::default())?, Self::default()))
    }

    fn events(&mut self, window: &mut Window, keys: &mut Keys) -> Vec<Event> {
        let clicked = is_click_waiting();
        window.update();
        self.mouse.look(window, clicked);
        let mut events = keys.events();
        events.append(&mut self.mouse.events);
        events
    }

    fn show(&mut self, window: &mut Window, canvas: &Canvas, _: Range<u32>) -> Result<()> {
        let clicked = is_click_waiting();
        show_whole(window, canvas.pixels(), canvas.size())?;
        self.mouse.look(window, clicked);
        Ok(())
    }

    fn toggle_full_screen(&mut self) -> Result<()> {
        let window = HWND::GetActiveWindow().context("the window is not in front")?;
        let frame = co::WS::OVERLAPPEDWINDOW;
        let change = co::SWP::FRAMECHANGED | co::SWP::NOZORDER;
        if let Some(placement) = self.windowed.take() {
            window.set_style(window.style() | frame);
            window.SetWindowPlacement(&placement)?;
            let in_place = change | co::SWP::NOMOVE | co::SWP::NOSIZE;
            window.SetWindowPos(HwndPlace::None, POINT::new(), SIZE::new(), in_place)?;
        } else {
            window.GetWindowPlacement(self.windowed.insert(WINDOWPLACEMENT::default()))?;
            let monitor = window.MonitorFromWindow(co::MONITOR::DEFAULTTONEAREST);
            let area = monitor.GetMonitorInfo()?.rcMonitor;
            let size = SIZE::with(area.right - area.left, area.bottom - area.top);
            window.set_style(window.style() & !frame);
            window.SetWindowPos(
                HwndPlace::None,
                POINT::with(area.left, area.top),
                size,
                change,
            )?;
        }
        Ok(())
    }
}

/// `GetKeyState` tells how things stood at the message in hand, so even the briefest Alt+3 is seen.
fn alt_keys() -> Vec<Raw> {
    // After Alt+Tab it would say for good that Alt is down.
    let is_active = HWND::GetActiveWindow().is_some();
    let state = |key, code| match winsafe::GetKeyState(code) {
        (true, _) if is_active => Raw::Down(key),
        _ => Raw::Up(key),
    };
    vec![
        state(Key::LeftAlt, co::VK::LMENU),
        state(Key::RightAlt, co::VK::RMENU),
    ]
}

fn is_click_waiting() -> bool {
    let click = co::WM::LBUTTONDOWN.raw();
    winsafe::PeekMessage(&mut MSG::default(), None, click, click, co::PM::NOREMOVE)
}
