//! The signs of a crash that can be seen at full speed: a look at each frame, and a few watches.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use zx81_basic::sysvar::{ERR_SP, STKEND, VARS};
use zx81_machine::{Access, Machine, ROM_SIZE, Ram, Registers, Stop, Watches};

use super::Fault;
use super::layout::{self, DISPLAY_MIRROR, KEY_TABLE, ROM_TABLES};
use super::outage::Outage;
use super::site::{asks_for_reset, bytes_at, is_return_address, is_runaway_copy};
use crate::Time;
use crate::inspect::monitor::{Event, Monitor, is_rom};
use crate::inspect::opcode::is_return;

/// A CPU that slides up through empty 16K or its stack passes these, perhaps between two looks.
const SLIDE: [RangeInclusive<u16>; 2] = [0x7F80..=0x7F80, 0x7FFC..=0x7FFF];
/// A crash is not over until it has shown no symptom for this long. In SLOW mode, a runaway copy lasts nearly so.
const CALM: Time = Time::seconds(2.0);
/// The NMI that starts the display stacks PC, AF and then BC.
const STACKED_BC: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    NoPicture,
    Halted,
    Wild,
    /// SP is, or may have been, below the variables. It is a crash only if the stack grew there.
    Overflow,
    /// An LDIR or LDDR seems to have most of memory still to go.
    RunawayCopy,
    Reset,
    /// A reset by `USR 0`, or an instruction that says so. It is a crash only if the CPU was running wild.
    AskedReset,
}

#[derive(Clone, Debug)]
pub struct Suspect {
    pub symptom: Symptom,
    pub at: Time,
    /// Forks share it, so that each suspect is judged once.
    pub verdict: Arc<OnceLock<Option<Fault>>>,
}

#[derive(Clone, Debug)]
pub struct Sentry {
    /// The rules here are those of a ROM with ZX81 BASIC.
    knows_rom: bool,
    pub(super) outage: Outage,
    /// The frame since which SP has been below STKEND.
    pub(super) stack_overflowed_at: Option<Time>,
    /// VARS before that, since such a stack may soon write over it.
    variables: u16,
    /// When loading ended.
    pub(super) started: Time,
    /// When the program first called a ROM that is missing.
    pub(super) borrowed_at: Option<Time>,
    /// At most one for each symptom, the oldest first.
    suspects: Vec<Suspect>,
    told: Option<Fault>,
    /// The last symptom of that crash, until the machine has come to its senses. One is told once.
    reeled_at: Option<Time>,
}

/// Has the machine stop where [`Sentry::observe`] needs it to.
pub fn add_tripwires(watches: &mut Watches) {
    watches.strays(true);
    for addresses in ROM_TABLES.into_iter().chain([0..=0]).chain(SLIDE) {
        watches.add(Access::Execute, addresses);
    }
    for address in (0..ROM_SIZE as u16).filter(|&at| !zx81_rom::is_entry_point(at)) {
        watches.add(Access::Enter, address..=address);
    }
}

impl Sentry {
    pub fn new(machine: &Machine) -> Self {
        let is_ours = |at: u16| machine.peek(at) == zx81_rom::IMAGE[usize::from(at)];
        Self {
            knows_rom: KEY_TABLE.into_iter().all(is_ours),
            outage: Outage::default(),
            started: Time(machine.now()),
            stack_overflowed_at: None,
            variables: 0,
            borrowed_at: None,
            suspects: Vec::new(),
            told: None,
            reeled_at: None,
        }
    }

    #[inline]
    pub fn observe(
        &mut self,
        stop: Stop,
        event: Option<Event>,
        monitor: &Monitor,
        machine: &Machine,
    ) {
        let symptom = match stop {
            Stop::Frame => self.look(machine),
            Stop::Execute { address, from } => tripped(machine, address, from),
            _ => None,
        };
        if let Some(symptom) = symptom {
            self.suspect(symptom, machine);
        }
        // A wild program may write to PPC, as the ROM does when a line starts.
        let starts_line = || matches!((stop, event), (Stop::Write { pc, .. }, Some(Event::Line(_))) if is_rom(pc));
        self.reeled_at.take_if(|&mut at| {
            Time(machine.now()) - at > CALM
                && self.outage.has_picture()
                && !self.outage.has_begun()
                && (monitor.idle || starts_line())
        });
    }

    /// Whether what the machine does is still the work of a crash that has been told.
    pub fn is_reeling(&self) -> bool {
        self.reeled_at.is_some()
    }

    pub fn note_start(&mut self, at: Time) {
        self.started = at;
    }

    pub fn note_borrowing(&mut self, at: Time, machine: &Machine) {
        // A stack can wreck the display file between two looks, and so send the CPU into the ROM.
        if self.borrowed_at.is_none() && machine.config().ram > Ram::K2 {
            self.suspect(Symptom::Overflow, machine);
        }
        self.borrowed_at.get_or_insert(at);
    }

    /// A copy for a replay, in which no borrowing is reported a second time.
    pub fn knowing(&self, later: &Self) -> Self {
        Self {
            borrowed_at: later.borrowed_at,
            ..self.clone()
        }
    }

    pub fn note_told(&mut self, fault: Fault, at: Time) {
        (self.reeled_at, self.told) = (Some(at), Some(fault));
        self.suspects.clear();
    }

    pub(super) fn told(&self) -> Option<&Fault> {
        self.told.as_ref()
    }

    pub(super) fn suspects(&self) -> &[Suspect] {
        &self.suspects
    }

    /// Whether it is worth running ahead to look for a symptom.
    pub(super) fn is_uneasy(&self, machine: &Machine) -> bool {
        !self.is_reeling()
            && (self.outage.has_begun()
                || self.borrowed_at.is_some()
                || !layout::has_roms_display(&machine.registers())
                || layout::upsets_display(machine)
                || self.stack_overflowed_at.is_some())
    }

    fn look(&mut self, machine: &Machine) -> Option<Symptom> {
        let is_dark = self.outage.frame(machine);
        if !self.outage.has_begun() {
            self.suspects.retain(|it| it.symptom != Symptom::NoPicture);
        }
        let registers = machine.registers();
        let since = self.stack_overflowed_at.unwrap_or(Time(machine.now()));
        self.stack_overflowed_at = (registers.sp < machine.peek_word(STKEND)).then_some(since);
        if self.stack_overflowed_at.is_none() {
            self.variables = machine.peek_word(VARS);
        }
        // In 1K or 2K, programs let the stack have whatever they do not need.
        if registers.sp < self.variables && machine.config().ram > Ram::K2 {
            self.suspect(Symptom::Overflow, machine);
        }
        let stacked = |sp: u16| machine.peek_word(sp.wrapping_sub(STACKED_BC));
        let count = machine.interrupted_sp().map_or(registers.bc, stacked);
        // A count of 0 here is that of a copy which has just ended.
        if count != 0 && is_runaway_copy(bytes_at(machine, machine.program_address()), count) {
            self.suspect(Symptom::RunawayCopy, machine);
        }
        if is_dark {
            Some(Symptom::NoPicture)
        } else if registers.halted && !registers.iff1 && !machine.nmi_enabled() {
            Some(Symptom::Halted)
        } else {
            layout::place(machine, machine.program_address()).map(|_| Symptom::Wild)
        }
    }

    #[cold]
    fn suspect(&mut self, symptom: Symptom, machine: &Machine) {
        if let Some(at) = &mut self.reeled_at {
            *at = Time(machine.now());
        }
        if !self.knows_rom || self.is_reeling() {
            return;
        }
        // A program may reset the machine again and again.
        self.suspects.retain(|it| {
            it.symptom != Symptom::AskedReset || !matches!(it.verdict.get(), Some(None))
        });
        if self.suspects.iter().all(|it| it.symptom != symptom) {
            let (at, verdict) = (Time(machine.now()), Arc::default());
            self.suspects.push(Suspect {
                symptom,
                at,
                verdict,
            });
        }
    }
}

/// What it means that the CPU has come from one address to a watched other.
fn tripped(machine: &Machine, address: u16, from: u16) -> Option<Symptom> {
    let last = bytes_at(machine, from);
    if address == 0 {
        let Registers { bc, sp, .. } = machine.registers();
        // The display counts BC down to 0 too, and may then return through a stack that is astray.
        let is_usr = is_rom(from) && bc == 0 && sp < machine.peek_word(ERR_SP);
        return match is_usr || from < DISPLAY_MIRROR && asks_for_reset(last) {
            _ if machine.now() == 0 => None,
            true => Some(Symptom::AskedReset),
            false => Some(Symptom::Reset),
        };
    }
    let is_stray = !is_rom(from)
        && !machine.in_display()
        && is_return(last[0])
        && !is_return_address(machine, address);
    let is_wild = is_rom(address) && is_stray || layout::place(machine, address).is_some();
    is_wild.then_some(Symptom::Wild)
}
