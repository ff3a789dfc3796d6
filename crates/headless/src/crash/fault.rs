//! A crash in words.

use std::fmt;

use super::layout::{OPCODE_BIT, Place};
use super::sentry::Symptom;
use super::site::{Instruction, Site};
use crate::inspect::trace::main_registers;
use crate::{Registers, SourceLine, Symbols, Time, Zx81};

/// What the ROM's display keeps in the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    Ix,
    Iy,
    I,
    AfAlt,
    Im,
}

impl Register {
    pub const ALL: [Self; 5] = [Self::Ix, Self::Iy, Self::I, Self::AfAlt, Self::Im];

    pub fn get(self, registers: &Registers) -> u16 {
        match self {
            Self::Ix => registers.ix,
            Self::Iy => registers.iy,
            Self::I => registers.i.into(),
            Self::AfAlt => registers.af_alt,
            Self::Im => registers.im.into(),
        }
    }
}

/// The first thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Register(Register, u16),
    Interrupts,
    NoNmis,
    BadByte {
        address: u16,
        value: u8,
    },
    MovedDisplayFile(u16),
    Return(u16, Option<Place>),
    Jump(u16, Place),
    RunsOn(u16, Place),
    /// The stack went below this STKEND.
    StackOverflow(u16),
    /// An LDIR or LDDR began with this in BC.
    Count(u16),
    Halt,
    Unknown,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Register(Register::Ix, value) => write!(
                f,
                "IX was changed to {value:04X}, but in SLOW mode the display jumps through it"
            ),
            Self::Register(Register::Iy, value) => write!(
                f,
                "IY was changed to {value:04X}, but the ROM and its display need 4000 there"
            ),
            Self::Register(Register::I, value) => write!(
                f,
                "I was changed to {value:02X}, but the display finds its font through it"
            ),
            Self::Register(Register::AfAlt, _) => write!(
                f,
                "AF' was changed, but in SLOW mode the display counts its lines there"
            ),
            Self::Register(Register::Im, _) => {
                write!(f, "IM 2 was set, but the display needs IM 1")
            }
            Self::Interrupts => write!(
                f,
                "interrupts were enabled, but in SLOW mode they are the display's"
            ),
            Self::NoNmis => write!(
                f,
                "the NMI generator was switched off in SLOW mode, and never on again"
            ),
            Self::BadByte { address, value } if value & OPCODE_BIT == 0 => write!(
                f,
                "{value} was written over a NEWLINE of the display file, at {address:04X}"
            ),
            Self::BadByte { address, value } => write!(
                f,
                "{value}, which is no character, was written into the display file, at {address:04X}"
            ),
            Self::MovedDisplayFile(to) => write!(
                f,
                "D_FILE was changed to {to:04X}, where there is no sound display file"
            ),
            Self::Return(to, None) => write!(f, "a RET went to {to:04X}, where no CALL came from"),
            Self::Return(to, Some(place)) => write!(
                f,
                "a RET went to {to:04X}, {place}, where no CALL came from"
            ),
            Self::Jump(to, place) => write!(f, "a jump went to {to:04X}, {place}"),
            Self::RunsOn(to, place) => write!(f, "the code ran on to {to:04X}, {place}"),
            Self::StackOverflow(end) => write!(
                f,
                "the stack grew down into the variables and workspace, which end at {end:04X}"
            ),
            Self::Count(count) => write!(
                f,
                "the copy began with {count:04X} in BC, which asks for {} bytes",
                u32::from(count.wrapping_sub(1)) + 1
            ),
            Self::Halt => write!(
                f,
                "a HALT had nothing to end it, with interrupts and NMIs off"
            ),
            Self::Unknown => write!(f, "the cause was not found"),
        }
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPicture => "the picture is gone for good",
            Self::Halted => "the CPU has stopped",
            Self::Wild => "the CPU ran wild",
            Self::Overflow => "the stack ran over the variables",
            Self::RunawayCopy => "a block copy ran over all of memory",
            Self::Reset | Self::AskedReset => "the machine reset",
        })
    }
}

/// A crash, and the instruction that caused it. It displays as several lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Where that instruction is.
    pub address: u16,
    /// When it started.
    pub at: Time,
    /// The registers then.
    pub registers: Registers,
    /// The BASIC line under way.
    pub line: Option<u16>,
    /// The CALLs that led there, the innermost first.
    pub callers: Vec<u16>,
    symptom: Symptom,
    cause: Cause,
    instruction: Instruction,
    source: Option<SourceLine>,
    after_loading: Time,
}

impl Fault {
    pub(super) fn new(symptom: Symptom, cause: Cause, site: Site, zx81: &Zx81) -> Self {
        let Site {
            instruction,
            line,
            callers,
        } = site;
        Self {
            address: instruction.address(),
            at: instruction.at,
            registers: instruction.registers,
            line,
            callers,
            symptom,
            cause,
            instruction,
            source: line.and_then(|line| zx81.source_line(line)),
            after_loading: instruction.at - zx81.sentry().started,
        }
    }

    /// What happened and why, in one line.
    pub fn summary(&self) -> String {
        let line = self.line.map(|line| format!(", in line {line}"));
        let (symptom, cause, address) = (self.symptom, self.cause, self.address);
        format!(
            "{symptom}: {cause} (PC {address:04X}{})",
            line.unwrap_or_default()
        )
    }

    /// The whole account, with labels and source lines for its addresses.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let Registers { i, af_alt, .. } = self.registers;
        let registers = main_registers(self.registers);
        let (place, instruction) = (named(self.address, symbols), self.instruction.decoded());
        let basic = self.line.map(|line| match &self.source {
            Some(source) => format!("line {line} ({source})"),
            None => format!("line {line}"),
        });
        let callers = self
            .callers
            .iter()
            .map(|&call| ("called at", Some(named(call, symbols))));
        let rows = [
            ("cause", Some(self.cause.to_string())),
            ("at", Some(format!("{place}: {instruction}"))),
        ];
        let rest = [
            ("BASIC", basic),
            (
                "time",
                Some(format!("{} after loading", self.after_loading)),
            ),
            (
                "registers",
                Some(format!("{registers} I={i:02X} AF'={af_alt:04X}")),
            ),
        ];
        let rows = rows.into_iter().chain(callers).chain(rest);
        let rows: String = rows
            .filter_map(|(name, text)| Some(format!("\n{name:>10}: {}", text?)))
            .collect();
        format!("the program crashed: {}{rows}", self.symptom)
    }
}

/// An address as `40A3 draw+5 (game.asm:31)`, as far as that is known.
fn named(address: u16, symbols: &Symbols) -> String {
    let mut text = format!("{address:04X}");
    match symbols.containing(address) {
        _ if crate::inspect::monitor::is_rom(address) => text += " in the ROM",
        Some((start, label)) if start == address => text += &format!(" {label}"),
        Some((start, label)) => text += &format!(" {label}+{}", address - start),
        None => {}
    }
    text.extend(
        symbols
            .source_line(address)
            .map(|line| format!(" ({line})")),
    );
    text
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Symbols::default()))
    }
}
