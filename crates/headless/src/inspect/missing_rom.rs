//! Notices when a program needs a ROM that is not there: Sinclair's, a ZXpand's or another add-on's.
//!
//! It must be worth believing, so it keeps quiet about what no ROM would mend: a jump into a table, code that runs
//! wild through a mirror, and bytes that are read only as noise.

mod calls;
mod reads;

use std::fmt;

use zx81_basic::sysvar::PPC;
use zx81_machine::{Machine, Stop, Watches};

use crate::inspect::monitor::{LAST_LINE, Monitor, is_rom};
use crate::notice::limit::Notices;
use crate::rom::Build;
use crate::{Activity, Notice, Rom, Time};

/// The value of I with which the ULA takes its pixels from the font.
const FONT_PAGE: u8 = 0x1E;
/// A picture of the ROM's bytes that lasts fewer frames is a flash of static.
const STEADY_FRAMES: u8 = 15;

/// What a program wants from the original ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Borrowing {
    /// It calls, jumps or returns to this address.
    Calls(u16),
    /// It reads this address, which it names itself.
    Reads(u16),
    /// It draws pseudo hi-res, whose pixels are the ROM's code.
    PseudoHiRes,
}

impl fmt::Display for Borrowing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Calls(address) => write!(f, "calls the ROM at {address:04X}"),
            Self::Reads(address) => write!(f, "reads the ROM at {address:04X}"),
            Self::PseudoHiRes => write!(f, "draws pseudo hi-res from the ROM's bytes"),
        }
    }
}

/// Where a program reached for a ROM that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caller {
    /// The BASIC line that was running, unless it was a command.
    pub line: Option<u16>,
    /// The instruction, unless it was BASIC's own USR or PEEK.
    pub address: Option<u16>,
    pub(crate) at: Time,
    by_return: bool,
    follows_push: bool,
}

impl Caller {
    /// Whether it is a RET straight after a PUSH. That is a way to jump, so a crash there does not clear the ROM.
    pub(crate) fn is_pushed_jump(&self) -> bool {
        self.by_return && self.follows_push
    }

    fn new(instruction: u16, machine: &Machine) -> Self {
        let address = (!is_rom(instruction)).then_some(instruction);
        Self {
            line: Some(machine.peek_word(PPC)).filter(|&line| line <= LAST_LINE),
            address,
            at: Time(machine.now()),
            by_return: address.is_some_and(|address| calls::is_return(address, machine)),
            follows_push: machine.peek(instruction.wrapping_sub(1)) & 0xCF == 0xC5,
        }
    }
}

impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "that came from ")?;
        if let Some(address) = self.address {
            let instruction = if self.by_return { "RET" } else { "code" };
            write!(f, "the {instruction} at {address:04X}, under ")?;
        }
        match self.line {
            Some(line) => write!(f, "line {line}")?,
            None => write!(f, "a command")?,
        }
        match self.by_return {
            true => write!(f, "; if no jump was meant, a PUSH lacks its POP"),
            false => Ok(()),
        }
    }
}

/// What is still looked for. Each thing is dropped once it can tell no more, since its stops take time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    /// Calls that this build of the free ROM lacks.
    calls: Option<Build>,
    /// The same for reads by machine code.
    reads: Option<Build>,
    zxpand: bool,
    add_on_rom: bool,
}

impl Scope {
    pub fn of(rom: &Rom) -> Self {
        Self {
            calls: rom.build(),
            reads: rom.build(),
            // A strange ROM may be a ZXpand's own.
            zxpand: rom.is_known(),
            add_on_rom: true,
        }
    }

    /// Adds the watches that [`Lookout::observe`] needs.
    pub fn watch(self, table: &mut Watches) {
        calls::watch(self, table);
        reads::watch(self, table);
    }
}

/// Tells of the first ROM that a program misses, once.
#[derive(Clone, Debug)]
pub(crate) struct Lookout {
    scope: Scope,
    has_free_rom: bool,
    has_told: bool,
    /// A call that nothing answered, from then until the editor has the machine again.
    astray: Option<Notice>,
    /// For how many frames running the picture has been made of the ROM's bytes.
    rubbish_frames: u8,
    last_i: u8,
}

impl Lookout {
    pub fn new(rom: &Rom) -> Self {
        Self {
            scope: Scope::of(rom),
            has_free_rom: rom.build().is_some(),
            has_told: false,
            astray: None,
            rubbish_frames: 0,
            last_i: FONT_PAGE,
        }
    }

    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// What accounts for the picture, while that is wrong.
    pub fn standing(&self) -> Option<Notice> {
        let is_rubbish = self.rubbish_frames >= STEADY_FRAMES;
        let pseudo_hi_res = is_rubbish.then_some(Notice::NeedsOriginalRom(Borrowing::PseudoHiRes));
        self.astray.clone().or(pseudo_hi_res)
    }

    /// Takes back the blame for the picture, which a crash has turned out to deserve.
    pub fn withdraw(&mut self) {
        (self.astray, self.rubbish_frames) = (None, 0);
    }

    /// Whether the program has called what is not there, and so may go wrong from this stop on. One that only
    /// reads the wrong bytes, or draws them, still runs its own code.
    pub fn observe(
        &mut self,
        stop: Stop,
        machine: &Machine,
        monitor: &Monitor,
        notices: &mut Notices,
    ) -> bool {
        let scope = &mut self.scope;
        let read = match stop {
            Stop::Execute { address, from } => {
                if let Some((notice, from)) = calls::unanswered(scope, address, from, machine) {
                    (self.astray, self.scope) = (Some(notice.clone()), Scope::default());
                    self.tell(notice, Some(Caller::new(from, machine)), notices);
                    return true;
                }
                reads::by_peek(scope, address, machine)
            }
            Stop::Read { address, pc, .. } => reads::by_code(scope, address, pc, machine),
            Stop::Frame => {
                self.end_frame(machine, monitor, notices);
                None
            }
            _ => None,
        };
        if let Some((notice, instruction)) = read {
            self.tell(notice, Some(Caller::new(instruction, machine)), notices);
        }
        false
    }

    fn tell(&mut self, notice: Notice, caller: Option<Caller>, notices: &mut Notices) {
        if !std::mem::replace(&mut self.has_told, true) {
            notices.push(notice);
            if let Some(caller) = caller {
                notices.push(Notice::Caller(caller));
            }
        }
        self.scope.reads = None;
    }

    fn end_frame(&mut self, machine: &Machine, monitor: &Monitor, notices: &mut Notices) {
        if monitor.idle && monitor.activity == Activity::Editing {
            self.astray = None;
        }
        if !self.has_free_rom || !machine.drew_pseudo_hi_res() {
            return;
        }
        // A program's own driver, in IX, may put I back between pictures. The ROM's leaves it alone.
        let registers = machine.registers();
        let kept_i = std::mem::replace(&mut self.last_i, registers.i) == registers.i;
        let goes_on = !is_rom(registers.ix) || kept_i && registers.i < FONT_PAGE;
        self.rubbish_frames = if goes_on {
            self.rubbish_frames.saturating_add(1)
        } else {
            0
        };
        if self.rubbish_frames == STEADY_FRAMES {
            self.tell(
                Notice::NeedsOriginalRom(Borrowing::PseudoHiRes),
                None,
                notices,
            );
        }
    }
}
