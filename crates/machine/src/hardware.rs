//! Everything but the CPU, and the rules that fit add-ons when a program reaches for them.

use crate::add_ons::chroma::{self, Chroma};
use crate::add_ons::printer::Printer;
use crate::add_ons::sound::Sound;
use crate::add_ons::{AddOn, AddOnSet, Joystick, quicksilva};
use crate::cassette::Cassette;
use crate::display_work::DisplayWork;
use crate::font::ROM_FONT;
use crate::keyboard::Keyboard;
use crate::memory::{HIGH_RAM, LOW_RAM, Memory, QS_RAM, TOP_RAM};
use crate::ula::Ula;
use crate::{CLOCK_HZ, Config, Fit, ROM_SIZE, Ram};

#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // With memory first, a pointer to the hardware is a pointer to its bytes.
pub(crate) struct Hardware {
    pub memory: Memory,
    pub config: Config,
    pub ula: Ula,
    pub keyboard: Keyboard,
    pub cassette: Cassette,
    pub display_work: DisplayWork,
    pub fitted: AddOnSet,
    /// The program has written to 8000-BFFF outside the QS board, so it wants plain RAM there.
    wrote_high_ram: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    next_chroma_search: u64,
    pub drew_rom_bytes: bool,
    pub chroma: Chroma,
    pub sound: Sound,
    pub printer: Printer,
    pub joystick: Joystick,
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
            wrote_high_ram: false,
            next_chroma_search: 0,
            drew_rom_bytes: false,
            chroma: Chroma::default(),
            sound: Sound::default(),
            printer: Printer::default(),
            joystick: Joystick::default(),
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

    /// The program is using this add-on. Fits it if that is allowed, and returns whether it is there.
    #[inline]
    pub fn uses(&mut self, add_on: AddOn) -> bool {
        if !self.fitted.has(add_on) && !self.config.off.has(add_on) {
            self.fit(add_on);
        }
        self.fitted.has(add_on)
    }

    #[cold]
    fn fit(&mut self, add_on: AddOn) {
        self.fitted.set(add_on, true);
        match add_on {
            AddOn::LowRam | AddOn::Udg | AddOn::Chr128 => self.memory.add_ram(LOW_RAM),
            AddOn::HighRam => self.memory.add_ram(HIGH_RAM),
            AddOn::Chroma | AddOn::TopRam => self.memory.add_ram(TOP_RAM),
            AddOn::Qs => {
                // The real board has a switch, to be thrown once a font is loaded. Ours starts with the ROM's.
                self.memory.add_ram(QS_RAM);
                for address in QS_RAM {
                    self.memory
                        .write(address, self.memory.read(ROM_FONT | address & 0x1FF));
                }
            }
            _ => {}
        }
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
            if self.sound.quicksilva.is_played() {
                self.uses(AddOn::Quicksilva);
            }
        } else {
            if TOP_RAM.contains(&address) {
                self.look_for_chroma_code(time);
            }
            self.fit_ram_at(address);
        }
        self.memory.write(address, value);
    }

    /// Some programs fill the colour RAM before they touch the port. Through the mirror, that would wreck them.
    fn look_for_chroma_code(&mut self, time: u64) {
        let is_undecided =
            self.config.fit(AddOn::Chroma) == Fit::Auto && !self.fitted.has(AddOn::Chroma);
        if is_undecided && time >= self.next_chroma_search {
            self.next_chroma_search = time + CLOCK_HZ;
            if chroma::has_port_code(self.memory.main_ram()) {
                self.fit(AddOn::Chroma);
            }
        }
    }

    /// Fits whatever RAM a write to `address` is looking for.
    pub fn fit_ram_at(&mut self, address: u16) {
        if TOP_RAM.contains(&address)
            && self.fitted.has(AddOn::HighRam)
            && !self.fitted.has(AddOn::Chroma)
        {
            self.uses(AddOn::TopRam);
        }
        if !self.memory.is_rom(address) {
            return;
        }
        if LOW_RAM.contains(&address) {
            self.uses(AddOn::LowRam);
        } else if HIGH_RAM.contains(&address) && self.config.ram == Ram::K16 {
            if !QS_RAM.contains(&address) {
                self.wrote_high_ram = true;
                self.fitted
                    .set(AddOn::Qs, self.config.fit(AddOn::Qs) == Fit::On);
            }
            if self.wrote_high_ram || !self.uses(AddOn::Qs) {
                self.uses(AddOn::HighRam);
            }
        }
    }
}
