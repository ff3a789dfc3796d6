//! What IN and OUT do.

use crate::add_ons::chroma;
use crate::add_ons::sound::is_zonx_data;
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
        match self.guess_from_input(time, port) {
            Some(AddOn::Chroma) => chroma::PRESENT,
            Some(AddOn::Printer) => self.printer.read(time),
            Some(AddOn::Kempston) => self.joystick.read(),
            Some(AddOn::Zonx) => self.sound.zonx.read(),
            _ => IDLE_BUS,
        }
    }

    pub fn output(&mut self, time: u64, port: u16, value: u8) {
        self.set_vsync(time, false);
        if port & 3 != 3 {
            self.ula.set_nmi_enabled(time, port & 1 == 0);
            return;
        }
        match self.guess_from_output(time, port) {
            Some(AddOn::Chroma) => {
                self.chroma.0 = value;
                self.ula.advance(time);
                self.ula.tv.set_border(time, self.chroma.border());
            }
            Some(AddOn::Printer) => self.printer.write(time, value),
            Some(AddOn::Zonx) => self.sound.zonx.selected = value,
            _ if is_zonx_data(port) && self.fitted.has(AddOn::Zonx) => {
                self.sound.advance(time, self.fitted);
                self.sound.zonx.write(value);
            }
            _ => {}
        }
    }

    fn set_vsync(&mut self, time: u64, active: bool) {
        if self.ula.set_vsync(time, active) {
            self.cassette.mic_edge(time, !active);
        }
    }
}
