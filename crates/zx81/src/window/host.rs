//! The host's window: pixels out, events in.
//!
//! minifb does most of it. What it lacks on each system is in that system's [`Platform`].

#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(windows, target_os = "macos"))]
mod mouse;
#[cfg(windows)]
mod windows;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use std::ops::Range;

use anyhow::{Context, Result};
use minifb::{ScaleMode, Window, WindowOptions};
use zx81_player::HostKey;
use zx81_player::ui::{Canvas, Event, PICTURE_SIZE, Size};

use keys::{Keys, Quirks};
#[cfg(target_os = "macos")]
use macos::MacOs as Native;
#[cfg(windows)]
use windows::Windows as Native;
#[cfg(not(any(windows, target_os = "macos")))]
use x11::X11 as Native;

/// The rows of a screen that a title bar and a task bar take.
const BARS: u32 = 96;

trait Platform: Sized {
    const KEYS: Quirks;

    fn prepare() -> Result<()> {
        Ok(())
    }

    /// Opens the window by way of `create`, which is given the size of the screen.
    fn open(create: impl FnOnce(Size, WindowOptions) -> Result<Window>) -> Result<(Window, Self)>;

    /// Updates the window, and gives what the keys and the mouse have done.
    fn events(&mut self, window: &mut Window, keys: &mut Keys) -> Vec<Event>;

    fn toggle_full_screen(&mut self) -> Result<()>;

    fn is_active(&self, window: &mut Window) -> bool {
        window.is_active()
    }

    fn show(&mut self, window: &mut Window, canvas: &Canvas, rows: Range<u32>) -> Result<()>;
}

pub struct Frame {
    window: Window,
    platform: Native,
    keys: Keys,
    #[cfg(feature = "gamepad")]
    gamepads: Option<gamepad::Gamepads>,
    title: String,
    full_screen: bool,
    focused: bool,
    closed: bool,
}

impl Frame {
    /// Call this before reading or writing anything, since it may start the program afresh.
    pub fn prepare() -> Result<()> {
        Native::prepare()
    }

    /// With no `scale`, the screen decides it.
    pub fn open(title: String, scale: Option<u32>) -> Result<Self> {
        let create = |screen, options| {
            let size = PICTURE_SIZE * scale.unwrap_or_else(|| scale_for(screen));
            let options = WindowOptions {
                resize: true,
                scale_mode: ScaleMode::UpperLeft,
                ..options
            };
            let (width, height) = (size.width as usize, size.height as usize);
            Ok(Window::new(&title, width, height, options)?)
        };
        let (mut window, platform) =
            Native::open(create).context("cannot open a window (`zx81 run` needs none)")?;
        // minifb's own pacing drifts, and cannot give 50.65 Hz.
        window.set_target_fps(0);
        Ok(Self {
            keys: Keys::attach(&mut window, Native::KEYS),
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::open(),
            window,
            platform,
            title,
            full_screen: false,
            focused: false,
            closed: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.closed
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

    /// Each change toggles, so that it still does something after the desktop's own controls were used.
    pub fn set_full_screen(&mut self, full_screen: bool) -> Result<()> {
        if std::mem::replace(&mut self.full_screen, full_screen) == full_screen {
            return Ok(());
        }
        (self.platform.toggle_full_screen()).context("cannot switch full screen")
    }

    /// Shows at least these rows.
    pub fn show(&mut self, canvas: &Canvas, rows: Range<u32>) -> Result<()> {
        self.platform.show(&mut self.window, canvas, rows)
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        let mut events = self.platform.events(&mut self.window, &mut self.keys);
        // On Windows, minifb keeps Alt+F4 from the system.
        let is_alt_f4 = |event: &mut Event| match event {
            Event::Press(press) => press.alt && press.key == Some(HostKey::F(4)),
            _ => false,
        };
        self.closed |= events.extract_if(.., is_alt_f4).count() > 0;
        #[cfg(feature = "gamepad")]
        events.extend(self.gamepads.iter_mut().flat_map(gamepad::Gamepads::events));
        let focused = self.platform.is_active(&mut self.window);
        if self.focused && !focused {
            // Keys that come up elsewhere are never reported.
            self.keys.forget();
            events.push(Event::FocusLost);
        }
        self.focused = focused;
        events
    }
}

/// 3 on a screen of about 1080 rows, more in proportion on a finer one, and less where 3 would not fit.
fn scale_for(screen: Size) -> u32 {
    let usual = (3 * screen.height / 1080).max(3);
    let across = screen.width / PICTURE_SIZE.width;
    let down = screen.height.saturating_sub(BARS) / PICTURE_SIZE.height;
    usual.min(across).min(down).max(1)
}

fn show_whole(window: &mut Window, pixels: &[u32], size: Size) -> Result<()> {
    Ok(window.update_with_buffer(pixels, size.width as usize, size.height as usize)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_the_screen() {
        let screens = [
            (320, 240),
            (1366, 768),
            (1920, 1080),
            (1080, 1920),
            (3840, 2160),
        ];
        let scales = screens.map(|(width, height)| scale_for(Size::new(width, height)));
        assert_eq!(scales, [1, 2, 3, 3, 6]);
    }
}
