//! ROM, RAM and their mirrors.

use std::ops::{Range, RangeInclusive};

use crate::font::RomFont;
use crate::marks::plain_end;
use crate::{ROM_EXTENSION_SIZE, ROM_SIZE, Ram};

pub(crate) const LOW_RAM: RangeInclusive<u16> = 0x2000..=0x3FFF;
pub(crate) const HIGH_RAM: RangeInclusive<u16> = 0x8000..=0xBFFF;
pub(crate) const TOP_RAM: RangeInclusive<u16> = 0xC000..=0xFFFF;
pub(crate) const QS_RAM: RangeInclusive<u16> = 0x8400..=0x87FF;

pub(crate) const PAGE: usize = 1024;

const EXTENSION_PAGES: Range<usize> = ROM_SIZE / PAGE..(ROM_SIZE + ROM_EXTENSION_SIZE) / PAGE;
/// The `lines` of those pages under a 10K ROM. No RAM has the same, so they also mark it as read-only.
const EXTENSION_LINES: u16 = 0x3FFF;

#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Memory {
    pub bytes: [u8; 0x10000],
    /// For each page, the address lines that are decoded. A mirror is a line that is not.
    pub lines: [u16; 64],
    /// Where the RAM at 4000 ends, or 8000 if that is sooner. Below it, `bytes` needs no decoding: it holds the
    /// ROM's mirror as a copy.
    plain_end: u16,
    pub font: RomFont,
}

impl Memory {
    pub fn new(ram: Ram, rom: &[u8; ROM_SIZE]) -> Memory {
        let ram_lines = plain_end(ram) - 1;
        let mut memory = Memory {
            bytes: [0; _],
            lines: std::array::from_fn(|page| if page & 0x10 == 0 { 0x1FFF } else { ram_lines }),
            plain_end: plain_end(ram),
            font: RomFont::new(rom),
        };
        memory.bytes.as_chunks_mut().0[..2].fill(*rom);
        for (smallest, addresses) in [
            (Ram::K32, HIGH_RAM),
            (Ram::K48, TOP_RAM),
            (Ram::K56, LOW_RAM),
        ] {
            if ram >= smallest {
                memory.add_ram(addresses);
            }
        }
        memory
    }

    /// Puts cleared RAM wherever these addresses are still a mirror.
    pub fn add_ram(&mut self, addresses: RangeInclusive<u16>) {
        for page in page(*addresses.start())..=page(*addresses.end()) {
            if !matches!(self.lines[page], 0xFFFF | EXTENSION_LINES) {
                self.lines[page] = 0xFFFF;
                self.bytes[page * PAGE..][..PAGE].fill(0);
            }
        }
    }

    pub fn rom(&self) -> &[u8; ROM_SIZE] {
        &self.bytes.as_chunks().0[0]
    }

    /// The RAM from 4000 up to 8000.
    pub fn main_ram(&self) -> &[u8] {
        &self.bytes[0x4000..self.plain_end.into()]
    }

    pub fn set_rom(&mut self, rom: &[u8; ROM_SIZE]) {
        for page in 0..=page(*LOW_RAM.end()) {
            if self.is_rom((page * PAGE) as u16) {
                self.bytes[page * PAGE..][..PAGE]
                    .copy_from_slice(&rom[page * PAGE % ROM_SIZE..][..PAGE]);
            }
        }
        self.font = RomFont::new(rom);
    }

    pub fn set_rom_extension(&mut self, extension: Option<&[u8; ROM_EXTENSION_SIZE]>) {
        if extension.is_none() && self.lines[EXTENSION_PAGES.start] != EXTENSION_LINES {
            return;
        }
        // Without it, its pages are like the next: the ROM's mirror, or cleared RAM.
        let beneath = self.lines[EXTENSION_PAGES.end];
        self.lines[EXTENSION_PAGES].fill(extension.map_or(beneath, |_| EXTENSION_LINES));
        self.bytes[ROM_SIZE..][..ROM_EXTENSION_SIZE].copy_from_slice(extension.unwrap_or(&[0; _]));
        let rom = *self.rom();
        self.set_rom(&rom);
    }

    #[inline(always)]
    fn decode(&self, address: u16) -> u16 {
        address & self.lines[page(address)]
    }

    #[inline(always)]
    pub fn is_rom(&self, address: u16) -> bool {
        is_in_rom(self.decode(address))
    }

    #[inline(always)]
    pub fn plain_end(&self) -> u16 {
        self.plain_end
    }

    /// A read of an address that is known to be plain.
    #[inline(always)]
    pub fn read_plain(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    /// Whether this is the ROM, its first mirror, or RAM below 8000 at its own address.
    #[inline(always)]
    pub fn is_plain(&self, address: u16) -> bool {
        address < self.plain_end
    }

    /// Whether a write here just stores a byte. The last two are left out for the Quicksilva board's sake.
    #[inline(always)]
    pub fn is_plain_ram(&self, address: u16) -> bool {
        address.wrapping_sub(0x4000) < self.plain_end - 0x4002
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        if self.is_plain(address) {
            self.bytes[usize::from(address)]
        } else {
            std::hint::cold_path();
            self.page(address)[usize::from(address) % PAGE]
        }
    }

    /// The page that holds `address`.
    #[inline(always)]
    pub fn page(&self, address: u16) -> &[u8; PAGE] {
        &self.bytes.as_chunks().0[page(self.decode(address))]
    }

    /// What opcode fetches find from `address` to the end of its page. With M1 low, C000-FFFF mirrors 4000-7FFF
    /// even where it has RAM of its own, or there would be no picture.
    #[inline(always)]
    pub fn opcodes(&self, address: u16) -> &[u8] {
        let address = if address >= 0xC000 {
            address & 0x7FFF
        } else {
            address
        };
        &self.page(address)[usize::from(address) % PAGE..]
    }

    #[inline(always)]
    pub fn fetch(&self, address: u16) -> u8 {
        self.opcodes(address)[0]
    }

    pub fn write(&mut self, address: u16, value: u8) {
        if !self.is_rom(address) && self.lines[page(address)] != EXTENSION_LINES {
            self.write_plain(self.decode(address), value);
        }
    }

    /// A write to an address that is known to be RAM, and no mirror.
    #[inline(always)]
    pub fn write_plain(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }
}

/// Whether this is the ROM's own address, and no mirror.
#[inline(always)]
pub(crate) fn is_in_rom(address: u16) -> bool {
    usize::from(address) < ROM_SIZE
}

#[inline(always)]
fn page(address: u16) -> usize {
    usize::from(address) / PAGE
}
