//! Dealings with the window manager: the window's class, its icon, and full screen.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, PropMode,
    Window,
};
use x11rb::wrapper::ConnectionExt as _;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _MOTIF_WM_HINTS,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_ICON,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
    }
}

/// The instance and the class, by which a dock finds install/zx81.desktop.
const CLASS: &[u8] = b"zx81\0zx81\0";

/// The K cursor, as install/zx81.svg has it.
const ICON: [u8; 8] = [0x00, 0x44, 0x48, 0x70, 0x48, 0x44, 0x42, 0x00];
const ICON_SIDE: u32 = 64;

pub struct Manager {
    atoms: Atoms,
    root: Window,
    window: Window,
    /// Where the window goes back to, if it fills the screen with no manager's help.
    windowed: Option<ConfigureWindowAux>,
}

impl Manager {
    pub fn introduce(x11: &impl Connection, root: Window, window: Window) -> Result<Self> {
        use AtomEnum as Atom;
        let (atoms, replace) = (Atoms::new(x11)?.reply()?, PropMode::REPLACE);
        x11.change_property8(replace, window, Atom::WM_CLASS, Atom::STRING, CLASS)?;
        x11.change_property32(replace, window, atoms._NET_WM_ICON, Atom::CARDINAL, &icon())?;
        // With no hints, a window has a frame.
        (x11.delete_property(window, atoms._MOTIF_WM_HINTS)?).check()?;
        Ok(Self {
            atoms,
            root,
            window,
            windowed: None,
        })
    }

    pub fn toggle_full_screen(&mut self, x11: &impl Connection) -> Result<()> {
        const TOGGLE: u32 = 2;
        const FROM_A_PROGRAM: u32 = 1;
        let check = self.atoms._NET_SUPPORTING_WM_CHECK;
        let manager = x11.get_property(false, self.root, check, AtomEnum::WINDOW, 0, 1)?;
        if manager.reply()?.value.is_empty() {
            return self.toggle_size(x11);
        }
        let request = [
            TOGGLE,
            self.atoms._NET_WM_STATE_FULLSCREEN,
            0,
            FROM_A_PROGRAM,
            0,
        ];
        let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, request);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(x11
            .send_event(false, self.root, to_manager, message)?
            .check()?)
    }

    /// For a bare server, as a cabinet or a kiosk has.
    fn toggle_size(&mut self, x11: &impl Connection) -> Result<()> {
        let place_of = |window| -> Result<_> {
            let place = x11.get_geometry(window)?.reply()?;
            Ok(ConfigureWindowAux::new()
                .x(i32::from(place.x))
                .y(i32::from(place.y))
                .width(u32::from(place.width))
                .height(u32::from(place.height)))
        };
        let place = match self.windowed.take() {
            Some(place) => place,
            None => {
                self.windowed = Some(place_of(self.window)?);
                place_of(self.root)?
            }
        };
        Ok(x11.configure_window(self.window, &place)?.check()?)
    }
}

/// Its width and height, and then its pixels as ARGB.
fn icon() -> Vec<u32> {
    let dot = ICON_SIDE / 8;
    let pixel = move |x: u32, y: u32| match ICON[(y / dot) as usize] << (x / dot) & 0x80 {
        0 => 0xff00_0000,
        _ => 0xffff_ffff,
    };
    let pixels = (0..ICON_SIDE).flat_map(|y| (0..ICON_SIDE).map(move |x| pixel(x, y)));
    [ICON_SIDE, ICON_SIDE].into_iter().chain(pixels).collect()
}
