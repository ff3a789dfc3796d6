//! How an opcode fetch above 8000 becomes 8 pixels.
//!
//! The ULA keeps the byte as a character code and gives the CPU a NOP. In the refresh half of the same fetch it reads
//! a pattern, from an address that starts with I, and shifts that out in the next 4 T-states.

use crate::AddOn;
use crate::font::{ROM_FONT, shifted_out};
use crate::hardware::Hardware;
use crate::memory::{PAGE, QS_RAM, is_in_rom};
use crate::picture::{Cell, coloured};
use crate::ports::IDLE_BUS;

const NO_CHARACTER: u8 = 0x40;
const NOP: u8 = 0;

/// Whether the ULA takes this byte. It leaves the others, HALT among them, to the CPU.
#[inline(always)]
pub(crate) fn is_character(byte: u8) -> bool {
    byte & NO_CHARACTER == 0
}

/// Where a row of a character lies in a table of 128, the inverse ones last.
#[inline(always)]
pub(crate) fn glyph_row(code: u8, line: u8) -> u16 {
    u16::from(code & 0x3F | code >> 1 & 0x40) << 3 | u16::from(line)
}

/// What answers the ULA's read of a pattern.
#[derive(Clone, Copy)]
enum Source {
    /// 64 characters around this address, on the ROM's side of the ULA, which supplies A0-A8.
    Font(u16),
    /// 128 characters, with bit 7 of the code as A9.
    DoubleFont(u16),
    /// RAM, which sees the plain refresh address.
    Refresh,
    Nothing,
}

/// The characters at the start of `codes`, found eight at a time.
#[inline(always)]
pub(crate) fn leading_characters(codes: &[u8]) -> &[u8] {
    let mut count = 0;
    while let Some(&eight) = codes[count..].first_chunk() {
        let others = u64::from_le_bytes(eight) & u64::from_le_bytes([NO_CHARACTER; 8]);
        if others != 0 {
            return &codes[..count + others.trailing_zeros() as usize / 8];
        }
        count += 8;
    }
    let rest = codes[count..]
        .iter()
        .take_while(|&&code| is_character(code));
    &codes[..count + rest.count()]
}

/// Fills a cell for each code. `draw` gets its place and the code.
#[inline(always)]
fn shift_out(cells: &mut [Cell], codes: &[u8], draw: impl Fn(usize, u8) -> Cell) {
    for (place, (cell, &code)) in cells.iter_mut().zip(codes).enumerate() {
        *cell = draw(place, code);
    }
}

impl Hardware {
    /// The byte that the CPU gets from a fetch whose refresh starts at `time`.
    #[inline(never)]
    pub fn fetch(&mut self, time: u64, address: u16, refresh: u16, interrupts: bool) -> u8 {
        let code = self.memory.fetch(address);
        self.guess_from_fetch(address);
        if !self.takes_as_character(address) {
            return code;
        }
        self.ula.advance_beam(time + 1);
        self.sound.note_picture();
        self.draw_from_any_source(time + 2, address, refresh, interrupts, 1);
        NOP
    }

    /// Draws `count` characters from `address`. The first has this refresh address, and its pixels start at `time`.
    #[inline(always)]
    pub fn draw(&mut self, time: u64, address: u16, refresh: u16, interrupts: bool, count: usize) {
        self.sound.note_picture();
        let is_plain_text =
            refresh & 0xFE00 == ROM_FONT && !self.fitted.has(AddOn::Qs) && !self.chroma.is_on();
        if is_plain_text {
            let font = self.memory.font.line(self.ula.line_counter);
            let codes = &self.memory.opcodes(address)[..count];
            shift_out(self.ula.tv.cells(time), codes, |_, code| {
                font[usize::from(code)]
            });
        } else {
            self.draw_from_any_source(time, address, refresh, interrupts, count);
        }
    }

    #[inline(never)]
    fn draw_from_any_source(
        &mut self,
        time: u64,
        address: u16,
        refresh: u16,
        interrupts: bool,
        count: usize,
    ) {
        let source = self.source(address, refresh, interrupts);
        let (memory, chroma, line) = (&self.memory, self.chroma, self.ula.line_counter);
        let cells = self.ula.tv.cells(time);
        let codes = &memory.opcodes(address)[..count];
        match source {
            Source::Font(base) => {
                let font = &memory.page(base).as_chunks::<512>().0[usize::from(base >> 9 & 1)];
                shift_out(cells, codes, |_, code| {
                    shifted_out(font[usize::from(glyph_row(code & 0x3F, line & 7))], code)
                })
            }
            Source::DoubleFont(base) => {
                let font = memory.page(base);
                shift_out(cells, codes, |_, code| {
                    shifted_out(font[usize::from(glyph_row(code, line & 7))], code)
                })
            }
            Source::Refresh => {
                let page = memory.page(refresh);
                shift_out(cells, codes, |place, code| {
                    let address = refresh & !0x7F | refresh.wrapping_add(place as u16) & 0x7F;
                    shifted_out(page[usize::from(address) % PAGE], code)
                })
            }
            Source::Nothing => shift_out(cells, codes, |_, code| shifted_out(IDLE_BUS, code)),
        }
        if chroma.is_on() {
            for ((cell, &code), address) in cells.iter_mut().zip(codes).zip(address..=u16::MAX) {
                *cell = coloured(*cell, chroma.colours(memory, address, code, line));
            }
        }
    }

    /// Whether a fetch from `address` would now give the CPU a forced NOP.
    pub fn takes_as_character(&self, address: u16) -> bool {
        let lowest = if self.would_have_m1not(address) {
            0xC000
        } else {
            0x8000
        };
        address >= lowest && is_character(self.memory.fetch(address))
    }

    #[inline(always)]
    fn source(&mut self, address: u16, refresh: u16, interrupts: bool) -> Source {
        if self.memory.is_rom(refresh) {
            let is_font = refresh & ROM_FONT == ROM_FONT;
            // At the mirror, a program has more likely set I before loading its font.
            self.drew_rom_bytes |= !is_font && is_in_rom(refresh);
            return match is_font && self.fitted.has(AddOn::Qs) {
                true => Source::DoubleFont(*QS_RAM.start()),
                false => Source::Font(refresh),
            };
        }
        match self.guess_from_refresh(address, refresh, interrupts) {
            Some(AddOn::Chr128) => Source::DoubleFont(refresh),
            Some(AddOn::Udg) => Source::Font(refresh),
            Some(_) => Source::Refresh,
            // The built-in RAM answers during refresh with no help.
            None if self.config.ram.kilobytes() <= 2 => Source::Refresh,
            None => Source::Nothing,
        }
    }
}
