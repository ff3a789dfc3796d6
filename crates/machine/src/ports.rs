//! What IN and OUT do.

use crate::add_ons::sound::is_zonx_data;
use crate::add_ons::{chroma, zxpand};
use crate::hardware::Hardware;
use crate::{AddOn, Tv};

/// What a read gives when nothing answers.
pub(crate) const IDLE_BUS: u8 = 0xFF;

/// A write to any port ends sync. This is the one that programs use for that alone.
pub(crate) const SYNC_PORT: u8 = 0xFF;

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
            _ if self.fitted.has(AddOn::Zxpand) => self.zxpand.read(port).unwrap_or(IDLE_BUS),
            _ => IDLE_BUS,
        }
    }

    pub fn output(&mut self, time: u64, port: u16, value: u8) {
        let ends_sync = self.ula.vsync;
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
            // The board takes the end of each frame's sync too, but programs count on emulators where it does not.
            _ if port as u8 == SYNC_PORT && !ends_sync && self.fitted.has(AddOn::Zonx) => {
                self.sound.zonx.selected = value
            }
            _ if zxpand::is_command(port) && self.guess_zxpand(value) => {
                self.zxpand.command(value, self.joystick)
            }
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
            // While a tape plays, the edges are only the stripes that a loader draws.
            let is_high = !active || self.cassette.position().is_some();
            self.sound.mic_edge(time, is_high, self.fitted);
        }
    }
}
