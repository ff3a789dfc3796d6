//! How an opcode fetch above 8000 becomes 8 pixels.
//!
//! The ULA keeps the byte as a character code and gives the CPU a NOP. In the refresh half of the same fetch it reads
//! a pattern, from an address that starts with I, and shifts that out in the next 4 T-states.

use crate::AddOn;
use crate::hardware::Hardware;
use crate::memory::{HIGH_RAM, LOW_RAM, PAGE, QS_RAM, is_in_rom};
use crate::picture::{Cell, cell, coloured};
use crate::ports::IDLE_BUS;

pub(crate) const ROM_FONT: u16 = 0x1E00;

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

/// Fills cells until a code is no character, and returns how many. `pattern` gets each one's place and code.
#[inline(always)]
fn shift_out(cells: &mut [Cell], codes: &[u8], pattern: impl Fn(u16, u8) -> u8) -> u16 {
    let draw = |place: usize, code: u8| cell(pattern(place as u16, code) ^ (code as i8 >> 7) as u8);
    let mut place = 0;
    for (cells, codes) in cells
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(codes.as_chunks::<8>().0)
    {
        if u64::from_ne_bytes(*codes) & u64::from_ne_bytes([NO_CHARACTER; 8]) != 0 {
            break;
        }
        for (offset, cell) in cells.iter_mut().enumerate() {
            *cell = draw(place + offset, codes[offset]);
        }
        place += 8;
    }
    while let (Some(cell), Some(&code)) = (cells.get_mut(place), codes.get(place))
        && is_character(code)
    {
        *cell = draw(place, code);
        place += 1;
    }
    place as u16
}

impl Hardware {
    /// The byte that the CPU gets from a fetch whose refresh starts at `time`.
    #[inline(never)]
    pub fn fetch(&mut self, time: u64, address: u16, refresh: u16, interrupts: bool) -> u8 {
        let code = self.memory.fetch(address);
        if self.is_code_in_high_ram(address) {
            self.uses(AddOn::M1not);
        }
        if !self.takes_as_character(address) {
            return code;
        }
        self.ula.advance_beam(time + 1);
        self.draw(time + 2, address, refresh, interrupts, 1);
        NOP
    }

    /// Draws the characters at `address`, up to `most` of them, and returns how many. The first has this refresh
    /// address and its pixels start at `time`.
    #[inline(never)]
    pub fn draw(
        &mut self,
        time: u64,
        address: u16,
        refresh: u16,
        interrupts: bool,
        most: usize,
    ) -> u16 {
        let source = self.source(refresh, interrupts);
        let (memory, chroma, line) = (&self.memory, self.chroma, self.ula.line_counter);
        let cells = &mut self.ula.tv.cells(time)[..most];
        let codes = memory.opcodes(address);
        let drawn = match source {
            Source::Font(base) => {
                let font = &memory.page(base).as_chunks::<512>().0[usize::from(base >> 9 & 1)];
                shift_out(cells, codes, |_, code| {
                    font[usize::from(code & 0x3F) * 8 + usize::from(line & 7)]
                })
            }
            Source::DoubleFont(base) => {
                let font = memory.page(base);
                shift_out(cells, codes, |_, code| {
                    font[usize::from(glyph_row(code, line & 7))]
                })
            }
            Source::Refresh => {
                let page = memory.page(refresh);
                shift_out(cells, codes, |place, _| {
                    page[usize::from(refresh & !0x7F | refresh.wrapping_add(place) & 0x7F) % PAGE]
                })
            }
            Source::Nothing => shift_out(cells, codes, |_, _| IDLE_BUS),
        };
        if chroma.is_on() {
            for ((cell, &code), place) in cells.iter_mut().zip(codes).zip(0..drawn) {
                *cell = coloured(*cell, chroma.colours(memory, address + place, code, line));
            }
        }
        drawn
    }

    /// Whether a fetch from `address` would now give the CPU a forced NOP.
    pub fn takes_as_character(&self, address: u16) -> bool {
        let m1not = self.fitted.has(AddOn::M1not)
            || self.is_code_in_high_ram(address) && !self.config.off.has(AddOn::M1not);
        let lowest = if m1not { 0xC000 } else { 0x8000 };
        address >= lowest && is_character(self.memory.fetch(address))
    }

    /// A big program's display file can lie there too, but that runs under an NMI.
    fn is_code_in_high_ram(&self, address: u16) -> bool {
        HIGH_RAM.contains(&address)
            && !self.memory.is_rom(address)
            && !self.display_work.is_active()
    }

    #[inline(always)]
    fn source(&mut self, refresh: u16, interrupts: bool) -> Source {
        if self.memory.is_rom(refresh) {
            let is_font = refresh & ROM_FONT == ROM_FONT;
            // At the mirror, a program has more likely set I before loading its font.
            self.drew_rom_bytes |= !is_font && is_in_rom(refresh);
            return match is_font && self.fitted.has(AddOn::Qs) {
                true => Source::DoubleFont(*QS_RAM.start()),
                false => Source::Font(refresh),
            };
        }
        if LOW_RAM.contains(&refresh) {
            // Text rows are ended by INT, and hi-res rows by a jump.
            let on = self.config.on;
            let is_text = interrupts || on.has(AddOn::Udg) || on.has(AddOn::Chr128);
            if is_text && refresh & 0x100 != 0 && self.uses(AddOn::Chr128) {
                return Source::DoubleFont(refresh);
            }
            if is_text && self.uses(AddOn::Udg) {
                return Source::Font(refresh);
            }
        }
        if self.uses(AddOn::Wrx) || self.config.ram.kilobytes() <= 2 {
            Source::Refresh
        } else {
            Source::Nothing
        }
    }
}
