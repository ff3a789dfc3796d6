//! What the ROM expects of memory and of the registers, and where no code can be.

use std::fmt;
use std::ops::RangeInclusive;

use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, ERR_NR, ERR_SP, PROGRAM, STKEND, VARS};
use zx81_machine::{Machine, Registers};

use crate::drive::call::RETURN_TO;
use crate::inspect::monitor::is_rom;

/// Where the ROM's display goes on after the top margin, and after the bottom one.
pub const PICTURE: u16 = 0x0281;
const AFTER_PICTURE: u16 = 0x028F;
/// From here up, a fetch draws.
pub const DISPLAY_MIRROR: u16 = 0xC000;

pub const KEY_TABLE: RangeInclusive<u16> = 0x007E..=0x00CB;
/// The keys, the keywords and the font, which every ZX81 ROM has in the same place.
pub const ROM_TABLES: [RangeInclusive<u16>; 3] =
    [KEY_TABLE, 0x0111..=0x01FB, 0x1E00..=RETURN_TO - 1];

/// Where the ZXpand has its entries, and other add-ons their ROMs.
pub const ADD_ON_ROMS: RangeInclusive<u16> = 0x1FF2..=0x3FFF;

const ROWS: u16 = 24;
const COLUMNS: u16 = 32;
const DISPLAY_FILE_SIZES: RangeInclusive<u16> = 1 + ROWS..=1 + ROWS * (COLUMNS + 1);
/// The ULA leaves a byte with this bit to the CPU.
pub const OPCODE_BIT: u8 = 0x40;
/// ERR_SP further from SP than this belongs to another stack.
const DEEPEST_STACK: u16 = 256;
/// No program has this many NOPs in a row above its variables.
const EMPTY_RUN: u16 = 32;

/// A longer copy cannot miss the system variables, the stack and the program, or their mirror.
pub const LONGEST_COPY: u16 = 0xC000;

/// A part of memory that holds no code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    RomTable,
    RomMirror,
    /// Code, but not where a RET may come to.
    RomRoutine,
    Reset,
    DisplayFile,
    DisplayMirror,
    Stack,
    EmptyRam,
    /// The NEWLINE that ends this line of BASIC.
    LineEnd(u16),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RomTable => "in the ROM's tables",
            Self::RomMirror => "where there is no RAM or add-on",
            Self::RomRoutine => "in the middle of the ROM",
            Self::Reset => "the reset",
            Self::DisplayFile => "in the display file",
            Self::DisplayMirror => "in the display's mirror of RAM",
            Self::Stack => "in the stack",
            Self::EmptyRam => "in empty RAM",
            Self::LineEnd(line) => return write!(f, "past the end of line {line}"),
        })
    }
}

/// What is at `address`, if it is surely not code.
pub fn place(machine: &Machine, address: u16) -> Option<Place> {
    if is_rom(address) {
        let is_table = ROM_TABLES.iter().any(|table| table.contains(&address));
        is_table.then_some(Place::RomTable)
    } else if machine.is_rom(address) {
        Some(Place::RomMirror)
    } else if address >= DISPLAY_MIRROR {
        (machine.nmi_enabled() && !machine.in_display()).then_some(Place::DisplayMirror)
    } else if is_in_display_file(machine, address) {
        Some(Place::DisplayFile)
    } else if is_in_stack(machine, address) {
        Some(Place::Stack)
    } else {
        let is_empty = address >= machine.peek_word(STKEND)
            && (address..address + EMPTY_RUN).all(|at| machine.peek(at) == 0);
        is_empty.then_some(Place::EmptyRam)
    }
}

/// A program with a display of its own may keep anything in D_FILE and VARS, so they must make sense.
fn is_in_display_file(machine: &Machine, address: u16) -> bool {
    let (start, end) = (machine.peek_word(D_FILE), machine.peek_word(VARS));
    (start..end).contains(&address)
        && DISPLAY_FILE_SIZES.contains(&(end - start))
        && machine.peek(end - 1) == NEWLINE
        && has_roms_display(&machine.registers())
        && display_file_damage(machine).is_none()
}

fn is_in_stack(machine: &Machine, address: u16) -> bool {
    // Above ERR_SP are a return address, and the mark that ends the GOSUBs.
    let top = machine.peek_word(ERR_SP).wrapping_add(4);
    top.wrapping_sub(address) < DEEPEST_STACK && {
        let sp = machine.registers().sp;
        (sp..top).contains(&address) && top - sp < DEEPEST_STACK
    }
}

/// Whether D_FILE has been wiped, or the display file has lost the NEWLINE that it starts with.
pub fn lacks_display_file(machine: &Machine) -> bool {
    let start = machine.peek_word(D_FILE);
    let has_size = DISPLAY_FILE_SIZES.contains(&machine.peek_word(VARS).wrapping_sub(start));
    is_rom(start) || has_size && machine.peek(start) != NEWLINE
}

/// The number of the BASIC line whose NEWLINE is at `address`.
pub fn line_ending_at(machine: &Machine, address: u16) -> Option<u16> {
    let mut start = PROGRAM;
    while start < address.min(machine.peek_word(D_FILE)) {
        let next = (start + 4).checked_add(machine.peek_word(start + 2))?;
        if next - 1 == address {
            return Some(machine.peek_word(start).swap_bytes());
        }
        start = next.min(DISPLAY_MIRROR);
    }
    None
}

/// The first byte of the display file that the ROM's display cannot draw.
pub fn display_file_damage(machine: &Machine) -> Option<u16> {
    let start = machine.peek_word(D_FILE);
    // The first NEWLINE is a row with no room.
    let (mut rows, mut room) = (0, 0);
    for address in start..=u16::MAX {
        match machine.peek(address) {
            NEWLINE if rows == ROWS => break,
            NEWLINE => (rows, room) = (rows + 1, COLUMNS),
            byte if room == 0 || byte & OPCODE_BIT != 0 => return Some(address),
            _ => room -= 1,
        }
    }
    None
}

/// Whether a write here could change what the ROM's display draws.
pub fn bears_on_display_file(machine: &Machine, address: u16) -> bool {
    (D_FILE..=D_FILE + 1).contains(&address)
        || address.wrapping_sub(machine.peek_word(D_FILE)) < *DISPLAY_FILE_SIZES.end()
}

pub fn has_roms_display(registers: &Registers) -> bool {
    matches!(registers.ix, PICTURE | AFTER_PICTURE)
}

pub fn has_roms_iy(registers: &Registers) -> bool {
    registers.iy == ERR_NR
}

/// Whether I points at the ROM's font, its mirror, or low RAM.
pub fn has_font(machine: &Machine, registers: &Registers) -> bool {
    match registers.i {
        0x1E | 0x1F | 0x3E | 0x3F => true,
        i @ 0x20..0x40 => !machine.is_rom(u16::from(i) << 8),
        _ => false,
    }
}

/// Whether the ROM's display would go wrong, if it ran now.
pub fn upsets_display(machine: &Machine) -> bool {
    let registers = machine.registers();
    !has_roms_iy(&registers)
        || !has_font(machine, &registers)
        || display_file_damage(machine).is_some()
}
