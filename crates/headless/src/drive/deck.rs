//! The cassette deck. It plays whenever something listens, and serves instant LOAD and SAVE.

mod blocks;
mod cassette;
mod listener;
mod playback;
mod recorder;
mod stored;

use std::sync::Arc;

use zx81_basic::sysvar;
use zx81_machine::Stop;
use zx81_tape::Name;
use zx81_tape::signal::{self, Pulse};

use crate::files::names::Block;
use crate::files::shelf::{Content, Shelf, Wanted};
use crate::inspect::image::image;
use crate::inspect::monitor::{Event, Monitor, is_rom};
use crate::notice::limit::Notices;
use crate::{Machine, Notice, Options, Program, TapeSpeed, Time};
use cassette::Cassette;
use listener::Listener;
use recorder::Recorder;

pub(crate) const LOAD_ENTRY: u16 = 0x0347;
pub(crate) const SAVE_ENTRY: u16 = 0x02FC;
pub(crate) const TAPE_EXIT: u16 = 0x0207;

/// The silence before a program that is played, and after one that is recorded.
const LEAD: Time = Time::millis(500);
const FRAME: Time = Time::millis(20);
/// No SAVE has fewer.
const FEWEST_EDGES: usize = 7_000;
const LONGEST_NAME: u16 = 127;

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    cassette: Cassette,
    listener: Listener,
    recorder: Recorder,
    shelf: Arc<Shelf>,
    /// The blocks of bytes saved in this run, the latest first.
    blocks: Arc<Vec<(Name, Arc<[u8]>)>>,
    playing: bool,
    /// When a signal that is playing was at the cassette's `place`.
    placed_at: u64,
    /// The latest SAVE that was recorded, which any pulses that follow belong with.
    last_saved: Option<Name>,
    /// Whether the ROM is between [`LOAD_ENTRY`] and [`TAPE_EXIT`].
    in_load: bool,
    /// Whether this ROM passes through those addresses at all.
    knows_rom: bool,
    speed: TapeSpeed,
    record_saves: bool,
}

/// What the deck is plugged into.
pub(crate) struct Leads<'a> {
    pub now: u64,
    pub machine: &'a mut Machine,
    pub monitor: &'a mut Monitor,
    pub notices: &'a mut Notices,
}

impl Deck {
    pub fn new(options: &Options) -> Self {
        Self {
            cassette: Cassette::default(),
            listener: Listener::default(),
            recorder: Recorder::default(),
            shelf: Arc::new(Shelf::new(options)),
            blocks: Arc::default(),
            playing: false,
            placed_at: 0,
            last_saved: None,
            in_load: false,
            knows_rom: options.rom.is_known(),
            speed: options.tape_speed,
            record_saves: options.record_saves,
        }
    }

    /// Puts in a tape that is wound to the program at `next`.
    pub fn insert(&mut self, programs: Vec<Program>, next: usize) {
        self.cassette = Cassette::new(programs, next);
    }

    pub fn programs(&self) -> &[Program] {
        self.cassette.programs()
    }

    pub fn saves_instantly(&self) -> bool {
        self.loads_instantly() && !self.record_saves
    }

    pub fn is_in_load(&self) -> bool {
        self.in_load
    }

    fn loads_instantly(&self) -> bool {
        self.speed == TapeSpeed::Instant && self.knows_rom
    }

    /// Whether a LOAD ends with this stop.
    pub fn observe(&mut self, stop: Stop, event: Option<Event>, leads: &mut Leads) -> bool {
        match (event, stop) {
            (Some(Event::Line(_) | Event::Scan), _) => {
                self.finish_recording(leads);
                self.in_load = false;
            }
            // The ROM's sweep, called in a tight loop, is no loader.
            (Some(Event::Poll(_)), Stop::Keyboard { pc, .. }) if is_rom(pc) => {
                self.listener.reset()
            }
            _ => {}
        }
        match stop {
            Stop::Execute { address, .. } => match address {
                // LOAD comes back to its entry for as long as it hears nothing.
                LOAD_ENTRY if self.knows_rom && !self.in_load => self.enter_load(leads),
                SAVE_ENTRY if self.knows_rom => self.enter_save(leads),
                TAPE_EXIT if self.in_load => {
                    self.in_load = false;
                    self.stop(leads.machine, self.playing && self.cassette.place.is_none());
                    return true;
                }
                _ => {}
            },
            Stop::Keyboard {
                pc,
                at,
                display: false,
                ..
            } if !leads.machine.nmi_enabled() && self.listener.read(at, self.playing) => {
                leads.monitor.note_running();
                self.play(leads.machine, pc, is_rom(pc));
            }
            Stop::Frame => {
                // A loader's reads of the port make edges on MIC too, which are not worth keeping.
                self.recorder.extend(leads.machine.take_mic());
                if self.listener.listened_within(FRAME, leads.now)
                    || self.recorder.has_gone_quiet(leads.now)
                {
                    self.finish_recording(leads);
                }
                return self.check_playback(leads.machine, leads.now) && !self.knows_rom;
            }
            _ => {}
        }
        false
    }

    /// Serves a LOAD that stands at its entry.
    pub fn enter_load(&mut self, leads: &mut Leads) {
        self.in_load = true;
        self.stop(leads.machine, false);
        let registers = leads.machine.registers();
        // `LOAD ""` sets the top bit of the name's address.
        let name = (registers.de < 0x8000).then(|| name_at(leads.machine, registers.de));
        if let Some(name) = &name {
            if let Some(block) =
                Block::named(name).filter(|_| self.cassette.find(Some(name)).is_none())
            {
                return self.load_block(name, &block, leads);
            }
            self.fetch(name, leads);
        }
        let Some(index) = self.cassette.find(name.as_ref()) else {
            return leads.notices.push(Notice::NotOnTape(name));
        };
        // The ROM would listen in vain for "GAME.P" while "GAME" plays.
        let is_misnamed = name.is_some_and(|name| name != self.programs()[index].name);
        let Program { name, image, .. } = &self.programs()[index];
        if (sysvar::VERSN..image.end()).contains(&registers.sp) {
            leads.notices.push(Notice::TooBig(name.clone()));
        } else if self.loads_instantly() || is_misnamed {
            for (address, &byte) in (sysvar::VERSN..=u16::MAX).zip(image.bytes()) {
                leads.machine.poke(address, byte);
            }
            self.cassette.wind_past(index);
            leave_tape_routine(leads.machine);
        } else {
            self.cassette.wind_to(index);
        }
    }

    /// Copies a file to the tape, if it has a better claim to the name than what is there.
    fn fetch(&mut self, name: &Name, leads: &mut Leads) {
        let wanted = match self.cassette.find(Some(name)) {
            Some(index) if self.cassette.is_fresh(index) => return,
            Some(_) => Wanted::Save,
            None => Wanted::AnyFile,
        };
        match self.shelf.take(name, wanted, leads.machine.now()) {
            Some(Ok((path, Content::Program(program)))) => {
                let name = name.clone();
                self.cassette.record(program);
                leads.notices.push(Notice::Loaded { name, path });
            }
            Some(Err(message)) => leads.notices.push(Notice::Warning(message)),
            _ => {}
        }
    }

    fn enter_save(&mut self, leads: &mut Leads) {
        let name = name_at(leads.machine, leads.machine.registers().hl);
        if let Some(block) = Block::named(&name) {
            self.save_block(&name, &block, leads);
        } else if self.saves_instantly() {
            self.save_instantly(name, leads);
        }
    }

    fn save_instantly(&mut self, name: Name, leads: &mut Leads) {
        match image(leads.machine, leads.monitor.activity) {
            Ok(image) => self.keep(Program::new(name, image), Vec::new(), leads.notices),
            Err(error) => {
                let message = format!("SAVE \"{name}\" failed: {error}");
                leads.notices.push(Notice::Warning(message));
            }
        }
        leave_tape_routine(leads.machine);
    }

    fn finish_recording(&mut self, leads: &mut Leads) {
        if self.saves_instantly() {
            return;
        }
        self.recorder.extend(leads.machine.take_mic());
        let is_echo = self.in_load || self.recorder.start() <= Some(self.listener.listened_at);
        let Some(signal) = self.recorder.finish(leads.now + LEAD.0) else {
            return;
        };
        let programs = match signal.len() {
            ..FEWEST_EDGES => Vec::new(),
            _ => signal::programs(signal.iter().copied()),
        };
        if programs.is_empty() && self.record_saves && !is_echo {
            let follows = self.last_saved.clone();
            leads.notices.push(Notice::Sent { follows, signal });
        } else {
            for program in programs {
                self.last_saved = Some(program.name.clone());
                self.keep(program, signal.clone(), leads.notices);
            }
        }
    }

    fn keep(&mut self, program: Program, signal: Vec<Pulse>, notices: &mut Notices) {
        if let Some(damage) = program.damage.first() {
            let message = format!("SAVE \"{}\" is damaged {damage}", program.name);
            notices.push(Notice::Warning(message));
        }
        self.cassette.record(program.clone());
        notices.push(Notice::Saved { program, signal });
    }
}

fn leave_tape_routine(machine: &mut Machine) {
    let mut registers = machine.registers();
    registers.pc = TAPE_EXIT;
    machine.set_registers(registers);
}

/// A name ends with an inverse character.
fn name_at(machine: &Machine, address: u16) -> Name {
    let mut codes = Vec::new();
    for offset in 0..LONGEST_NAME {
        let code = machine.peek(address.wrapping_add(offset));
        codes.push(code);
        if code >= 0x80 {
            break;
        }
    }
    Name::from_codes(&codes)
}
