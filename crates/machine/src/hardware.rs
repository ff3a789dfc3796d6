//! Everything but the CPU.

use crate::add_ons::chroma::Chroma;
use crate::add_ons::printer::Printer;
use crate::add_ons::sound::Sound;
use crate::add_ons::zxpand::Zxpand;
use crate::add_ons::{AddOn, AddOnSet, Joystick, quicksilva};
use crate::cassette::Cassette;
use crate::display_work::DisplayWork;
use crate::fitting::Clues;
use crate::keyboard::Keyboard;
use crate::memory::Memory;
use crate::ula::Ula;
use crate::{Config, ROM_SIZE};

#[derive(Clone, PartialEq, Eq)]
#[repr(C)] // With memory first, a pointer to the hardware is a pointer to its bytes.
pub(crate) struct Hardware {
    pub memory: Memory,
    pub config: Config,
    pub ula: Ula,
    pub keyboard: Keyboard,
    pub cassette: Cassette,
    pub display_work: DisplayWork,
    pub fitted: AddOnSet,
    pub clues: Clues,
    pub drew_rom_bytes: bool,
    pub chroma: Chroma,
    pub sound: Sound,
    pub printer: Printer,
    pub joystick: Joystick,
    pub zxpand: Zxpand,
}

impl Hardware {
    pub fn new(config: Config, rom: &[u8; ROM_SIZE]) -> Hardware {
        let mut hardware = Hardware {
            config,
            memory: Memory::new(config.ram, rom),
            ula: Ula::new(config.tv),
            keyboard: Keyboard::default(),
            cassette: Cassette::default(),
            display_work: DisplayWork::default(),
            fitted: AddOnSet::default(),
            clues: Clues::default(),
            drew_rom_bytes: false,
            chroma: Chroma::default(),
            sound: Sound::default(),
            printer: Printer::default(),
            joystick: Joystick::default(),
            zxpand: Zxpand::default(),
        };
        for &add_on in AddOn::ALL.iter().filter(|&&add_on| config.on.has(add_on)) {
            hardware.fit(add_on);
        }
        hardware
    }

    /// Brings every device up to `time`. While the CPU runs, each catches up only when it is used.
    pub fn advance(&mut self, time: u64) {
        self.ula.advance_beam(time);
        self.keyboard.advance(time);
        self.cassette.advance(time);
        self.sound.advance(time, self.fitted);
        self.printer.advance(time);
    }

    /// A write by the CPU.
    #[inline(always)]
    pub fn write(&mut self, time: u64, address: u16, value: u8) {
        if self.memory.is_plain_ram(address) {
            self.memory.write_plain(address, value);
        } else {
            self.write_elsewhere(time, address, value);
        }
    }

    #[cold]
    #[inline(never)]
    fn write_elsewhere(&mut self, time: u64, address: u16, value: u8) {
        if let quicksilva::DATA | quicksilva::SELECT = address {
            self.sound.advance(time, self.fitted);
            self.sound.quicksilva.write(time, address, value);
        }
        self.guess_from_write(time, address);
        self.memory.write(address, value);
    }
}
