//! What IN and OUT do.

use crate::add_ons::sound::{ZONX_DATA, ZONX_IGNORED, ZONX_SELECT};
use crate::add_ons::{chroma, joystick, printer};
use crate::hardware::Hardware;
use crate::{AddOn, Tv};

/// What a read gives when nothing answers.
pub(crate) const IDLE_BUS: u8 = 0xFF;

/// The ULA's port FE is any with A0 low.
pub(crate) fn is_keyboard(port: u16) -> bool {
    port & 1 == 0
}

/// One bit for each half-row that a port selects.
pub(crate) fn half_rows(port: u16) -> u8 {
    !(port >> 8) as u8
}

impl Hardware {
    /// /IORQ falls for a read.
    pub fn start_input(&mut self, time: u64, port: u16) {
        if is_keyboard(port) && !self.ula.nmi_enabled {
            self.set_vsync(time, true);
        }
    }

    /// The CPU takes the byte.
    pub fn input(&mut self, time: u64, port: u16) -> u8 {
        if is_keyboard(port) {
            let keys = self.keyboard.read(time, half_rows(port));
            let (ear, pal) = (self.cassette.ear(time), self.config.tv == Tv::Pal);
            return u8::from(ear) << 7 | u8::from(pal) << 6 | 0x20 | keys;
        }
        match port as u8 {
            _ if port == chroma::PORT && self.uses(AddOn::Chroma) => chroma::PRESENT,
            printer::PORT if self.uses(AddOn::Printer) => self.printer.read(time),
            joystick::PORT if self.uses(AddOn::Kempston) => self.joystick.read(),
            low if low & !ZONX_IGNORED == ZONX_SELECT && self.uses_zonx(time) => {
                self.sound.zonx.read()
            }
            _ => IDLE_BUS,
        }
    }

    pub fn output(&mut self, time: u64, port: u16, value: u8) {
        self.set_vsync(time, false);
        if port & 3 != 3 {
            self.ula.set_nmi_enabled(time, port & 1 == 0);
            return;
        }
        match port as u8 {
            _ if port == chroma::PORT && self.uses(AddOn::Chroma) => {
                self.chroma.0 = value;
                self.ula.advance(time);
                self.ula.tv.set_border(time, self.chroma.border());
            }
            printer::PORT if self.uses(AddOn::Printer) => self.printer.write(time, value),
            low if low & !ZONX_IGNORED == ZONX_SELECT && self.uses_zonx(time) => {
                self.sound.zonx.selected = value;
            }
            low if low & !ZONX_IGNORED == ZONX_DATA && self.fitted.has(AddOn::Zonx) => {
                self.sound.advance(time, self.fitted);
                self.sound.zonx.write(value);
            }
            _ => {}
        }
    }

    fn uses_zonx(&mut self, time: u64) -> bool {
        // A new board starts now, not where the recording had got to.
        self.sound.advance(time, self.fitted);
        self.uses(AddOn::Zonx)
    }

    fn set_vsync(&mut self, time: u64, active: bool) {
        if self.ula.set_vsync(time, active) {
            self.cassette.mic_edge(time, !active);
        }
    }
}
