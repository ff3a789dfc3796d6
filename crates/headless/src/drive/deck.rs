//! The cassette deck. It plays whenever something listens, and serves instant LOAD and SAVE.

mod cassette;
mod listener;
mod recorder;
mod stored;

use std::sync::Arc;

use zx81_basic::sysvar;
use zx81_machine::Stop;
use zx81_tape::Name;
use zx81_tape::signal::{self, Pulse};

use crate::files::shelf::{Shelf, Wanted};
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

/// The deck stops when nothing has listened for this long.
const RUN_ON: Time = Time::seconds(1.0);
/// The silence before a program that is played, and after one that is recorded.
const LEAD: Time = Time::millis(500);
const FRAME: Time = Time::millis(20);
const LONGEST_NAME: u16 = 127;

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    cassette: Cassette,
    listener: Listener,
    recorder: Recorder,
    shelf: Arc<Shelf>,
    playing: bool,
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
            playing: false,
            in_load: false,
            knows_rom: options.rom.has_tape_entries(),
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

    fn loads_instantly(&self) -> bool {
        self.speed == TapeSpeed::Instant && self.knows_rom
    }

    /// Whether a LOAD ends with this stop.
    pub fn observe(&mut self, stop: Stop, event: Option<Event>, leads: &mut Leads) -> bool {
        match (event, stop) {
            (Some(Event::Line(_) | Event::Scan), _) => {
                self.in_load = false;
                self.finish_recording(leads);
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
                SAVE_ENTRY if self.saves_instantly() => self.save_instantly(leads),
                TAPE_EXIT if self.in_load => {
                    self.in_load = false;
                    self.stop(leads.machine, self.playing);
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
                self.play(leads.machine, is_rom(pc));
            }
            Stop::Frame => {
                // A loader's reads of the port make edges on MIC too, which are not worth keeping.
                match self.listener.listened_within(FRAME, leads.now) {
                    true => self.finish_recording(leads),
                    false => self.recorder.extend(leads.machine.take_mic()),
                }
                return self.check_playback(leads) && !self.knows_rom;
            }
            _ => {}
        }
        false
    }

    fn enter_load(&mut self, leads: &mut Leads) {
        self.in_load = true;
        self.stop(leads.machine, false);
        let registers = leads.machine.registers();
        // `LOAD ""` sets the top bit of the name's address.
        let name = (registers.de < 0x8000).then(|| name_at(leads.machine, registers.de));
        if let Some(name) = &name {
            self.fetch(name, leads);
        }
        let Some(index) = self.cassette.find(name.as_ref()) else {
            return leads.notices.push(Notice::NotOnTape(name));
        };
        let Program { name, image, .. } = &self.programs()[index];
        if (sysvar::VERSN..image.end()).contains(&registers.sp) {
            leads.notices.push(Notice::TooBig(name.clone()));
        } else if self.loads_instantly() {
            for (address, &byte) in (sysvar::VERSN..=u16::MAX).zip(image.bytes()) {
                leads.machine.poke(address, byte);
            }
            self.cassette.wind_to(index + 1);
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
            Some(Ok((path, program))) => {
                let name = name.clone();
                self.cassette.record(program);
                leads.notices.push(Notice::Loaded { name, path });
            }
            Some(Err(message)) => leads.notices.push(Notice::Warning(message)),
            None => {}
        }
    }

    fn save_instantly(&mut self, leads: &mut Leads) {
        let name = name_at(leads.machine, leads.machine.registers().hl);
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
        let Some(pulses) = self.recorder.finish(leads.now + LEAD.0) else {
            return;
        };
        for program in signal::programs(pulses.iter().copied()) {
            self.keep(program, pulses.clone(), leads.notices);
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

    /// Plays the next program. Only the ROM has the tape rewound for it, since a program's own
    /// tight loop on the port may just be waiting for a key.
    fn play(&mut self, machine: &mut Machine, rewind: bool) {
        if rewind && self.cassette.under_head().is_none() {
            self.cassette.wind_to(0);
        }
        if let (Some(program), false) = (self.cassette.under_head(), self.playing) {
            let bytes = program.to_bytes();
            let pulses = signal::pulses(&bytes).map(|pulse| pulse.length);
            machine.play_tape([0, LEAD.0 as u32].into_iter().chain(pulses).collect());
            self.playing = true;
        }
    }

    /// Whether a program has just played to its end. One that nothing listens to is wound back.
    fn check_playback(&mut self, leads: &mut Leads) -> bool {
        let ended = self.playing && leads.machine.tape_position().is_none();
        if ended || self.playing && !self.listener.listened_within(RUN_ON, leads.now) {
            self.stop(leads.machine, ended);
        }
        ended
    }

    fn stop(&mut self, machine: &mut Machine, after_program: bool) {
        machine.stop_tape();
        self.playing = false;
        if after_program {
            self.cassette.wind_to(self.cassette.head() + 1);
        }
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
