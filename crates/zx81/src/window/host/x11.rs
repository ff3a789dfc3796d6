//! What minifb leaves out on X11, done through a second connection to its window.
//!
//! Wayland desktops come this way too, through XWayland. minifb's own Wayland window has no frame on
//! GNOME and no key repeat, and a second connection could not mend it.

mod keyboard;
mod manager;
mod mouse;
mod screen;

use std::borrow::Cow;
use std::env;
use std::ops::Range;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use minifb::{Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::xinerama::ConnectionExt;
use x11rb::protocol::xproto::Screen as Root;
use x11rb::rust_connection::RustConnection;
use zx81_player::ui::{Canvas, Event, Size};

use super::keys::{Keys, Quirks};
use super::{Platform, show_whole};
use keyboard::Keyboard;
use manager::Manager;
use screen::Screen;

/// The depth of our pixels, and the same with alpha.
const RGB: u8 = 24;
const ARGB: u8 = 32;
const OPAQUE: u32 = 0xff00_0000;

pub struct X11 {
    connection: RustConnection,
    keyboard: Keyboard,
    manager: Manager,
    /// A server on another computer cannot share memory.
    screen: Option<Screen>,
    has_alpha: bool,
}

impl Platform for X11 {
    const KEYS: Quirks = Quirks {
        names_by_place: false,
        super_is_ctrl: false,
        unreported: Vec::new,
    };

    /// An input method would take a game's keys, and minifb crashes if the one named is not running.
    /// Only a new process can safely be rid of the variable.
    fn prepare() -> Result<()> {
        const INPUT_METHOD: &str = "XMODIFIERS";
        if env::var_os(INPUT_METHOD).is_none() {
            return Ok(());
        }
        let mut again = Command::new(env::current_exe()?);
        again.args(env::args_os().skip(1)).env_remove(INPUT_METHOD);
        Err(again.exec()).with_context(|| format!("cannot start again without {INPUT_METHOD}"))
    }

    fn open(create: impl FnOnce(Size, WindowOptions) -> Result<Window>) -> Result<(Window, Self)> {
        let (connection, number) = connect()?;
        let root = &connection.setup().roots[number];
        // minifb crashes on a screen of 16 bits, and has the wrong colours at 30. A transparent window
        // has 8 bits to a colour on any screen, and the server converts them.
        let has_alpha = root.root_depth != RGB;
        let mut depths = root.allowed_depths.iter();
        ensure!(
            !has_alpha || depths.any(|depth| depth.depth == ARGB && !depth.visuals.is_empty()),
            "the screen has {}-bit colour and no Composite extension; set it to 24 bits",
            root.root_depth
        );
        let options = WindowOptions {
            transparency: has_alpha,
            // minifb insists on this. The manager puts the frame back.
            borderless: has_alpha,
            ..WindowOptions::default()
        };
        let mut window = create(first_monitor(&connection, root), options)?;
        // This waits for the server, so that minifb's requests come before ours.
        window.update();
        let Ok(RawWindowHandle::Xlib(handle)) =
            window.window_handle().map(|handle| handle.as_raw())
        else {
            bail!("it is not an X11 window");
        };
        let id = handle.window as u32;
        mouse::listen(&connection, id)?;
        let x11 = Self {
            keyboard: Keyboard::default(),
            manager: Manager::introduce(&connection, root.root, id)?,
            screen: Screen::attach(&connection, id).ok(),
            has_alpha,
            connection,
        };
        Ok((window, x11))
    }

    fn events(&mut self, window: &mut Window, keys: &mut Keys) -> Vec<Event> {
        window.update();
        let mut events = self.keyboard.complete(&self.connection, keys.events());
        events.extend(mouse::events(&self.connection));
        events
    }

    fn toggle_full_screen(&mut self) -> Result<()> {
        self.manager.toggle_full_screen(&self.connection)
    }

    fn show(&mut self, window: &mut Window, canvas: &Canvas, rows: Range<u32>) -> Result<()> {
        let (mut pixels, size) = (Cow::from(canvas.pixels()), canvas.size());
        if self.has_alpha {
            pixels = pixels.iter().map(|pixel| pixel | OPAQUE).collect();
        }
        self.screen
            .take_if(|screen| (screen.show(&self.connection, &pixels, size.width, rows)).is_err());
        match self.screen {
            Some(_) => Ok(()),
            None => show_whole(window, &pixels, size),
        }
    }
}

/// The connection, and the number of its screen.
fn connect() -> Result<(RustConnection, usize)> {
    let named = |variable| env::var(variable).ok().filter(|name| !name.is_empty());
    match (named("DISPLAY"), named("WAYLAND_DISPLAY")) {
        (Some(name), _) => RustConnection::connect(Some(&name))
            .with_context(|| format!("display {name:?} cannot be reached")),
        (None, Some(_)) => bail!("this Wayland desktop has no XWayland, or DISPLAY is not set"),
        (None, None) => bail!("there is no display"),
    }
}

/// The root spans all the monitors.
fn first_monitor(x11: &impl Connection, root: &Root) -> Size {
    let monitors = (x11.xinerama_query_screens().ok()).and_then(|asked| asked.reply().ok());
    let (width, height) = match monitors.as_ref().and_then(|all| all.screen_info.first()) {
        Some(monitor) => (monitor.width, monitor.height),
        None => (root.width_in_pixels, root.height_in_pixels),
    };
    Size::new(width.into(), height.into())
}
