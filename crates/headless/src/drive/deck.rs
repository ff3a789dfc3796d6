//! The cassette deck. It plays whenever something listens, and serves instant LOAD and SAVE.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zx81_basic::sysvar;
use zx81_machine::Stop;
use zx81_tape::Name;
use zx81_tape::signal::{self, Pulse};

use crate::inspect::monitor::{Event, is_rom};
use crate::{Notice, Program, TapeSpeed, Time, Zx81};

pub(crate) const LOAD_ENTRY: u16 = 0x0347;
pub(crate) const SAVE_ENTRY: u16 = 0x02FC;
pub(crate) const TAPE_EXIT: u16 = 0x0207;

/// A loader reads the port at least this often.
const LISTENING_GAP: u64 = 250;
/// So many such reads in a row start the tape, and so many keep it going. A key sweep has fewer.
const READS_TO_START: u32 = 64;
const READS_TO_GO_ON: u32 = 16;
/// The deck stops when nothing has listened for this long.
const RUN_ON: Time = Time::seconds(1.0);
const LEAD_IN: Time = Time::millis(500);
const LONGEST_NAME: u16 = 127;
/// No SAVE has fewer edges than this, or more than that.
const SAVE_EDGES: std::ops::Range<usize> = 7_000..7_200_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Deck {
    #[serde(skip)]
    pub programs: Arc<[Program]>,
    /// The program under the head.
    next: usize,
    playing: bool,
    /// Whether the ROM is between [`LOAD_ENTRY`] and [`TAPE_EXIT`].
    in_load: bool,
    last_read: u64,
    reads_in_a_row: u32,
    listened_at: u64,
    /// MIC edges since BASIC or the display last ran.
    recording: Vec<(u64, bool)>,
}

impl Deck {
    pub fn insert(&mut self, programs: Vec<Program>, next: usize) {
        self.programs = programs.into();
        self.next = next;
    }

    /// The next program of that name, rewinding if need be.
    fn find(&self, name: Option<&Name>) -> Option<usize> {
        let count = self.programs.len();
        let mut order = (0..count).map(|step| (self.next + step) % count);
        order.find(|&index| {
            name.is_none_or(|name| self.programs[index].name.codes() == name.codes())
        })
    }

    /// Records over the program of the same name, or else after the last. Returns its place.
    fn add(&mut self, program: Program) -> usize {
        let mut programs = self.programs.to_vec();
        let index = self.find(Some(&program.name)).unwrap_or(programs.len());
        programs.splice(index..programs.len().min(index + 1), [program]);
        self.programs = programs.into();
        index
    }

    /// Whether this read of the port is a loader's.
    fn is_listening(&mut self, at: u64) -> bool {
        let again = at - std::mem::replace(&mut self.last_read, at) <= LISTENING_GAP;
        self.reads_in_a_row = if again {
            self.reads_in_a_row.saturating_add(1)
        } else {
            0
        };
        self.reads_in_a_row
            >= if self.playing {
                READS_TO_GO_ON
            } else {
                READS_TO_START
            }
    }
}

impl Zx81 {
    /// Whether a LOAD ends with this stop.
    pub(crate) fn work_deck(&mut self, stop: Stop, event: Option<Event>) -> bool {
        if let Some(Event::Line(_) | Event::Scan) = event {
            self.deck.in_load = false;
            self.finish_recording();
        }
        if let (Some(Event::Poll(_)), Stop::Keyboard { pc, .. }) = (event, stop)
            && is_rom(pc)
        {
            // The ROM's sweep, called in a tight loop, is no loader.
            self.deck.reads_in_a_row = 0;
        }
        let known = self.options.rom.has_tape_entries();
        match stop {
            // LOAD comes back to its entry for as long as it hears nothing.
            Stop::Execute {
                address: LOAD_ENTRY,
                ..
            } if known && !self.deck.in_load => self.enter_load(),
            Stop::Execute {
                address: SAVE_ENTRY,
                ..
            } if self.saves_instantly() => self.save_instantly(),
            Stop::Execute {
                address: TAPE_EXIT, ..
            } if self.deck.in_load => {
                self.deck.in_load = false;
                self.deck.next += usize::from(self.deck.playing);
                self.stop_tape();
                return true;
            }
            Stop::Keyboard {
                pc,
                at,
                display: false,
                ..
            } if !self.machine.nmi_enabled() && self.deck.is_listening(at) => {
                self.deck.listened_at = at;
                self.monitor.note_running();
                self.play(is_rom(pc));
            }
            Stop::Frame => {
                self.record();
                return self.check_playback() && !known;
            }
            _ => {}
        }
        false
    }

    fn loads_instantly(&self) -> bool {
        self.options.tape_speed == TapeSpeed::Instant && self.options.rom.has_tape_entries()
    }

    pub(crate) fn saves_instantly(&self) -> bool {
        self.loads_instantly() && !self.options.record_saves
    }

    fn enter_load(&mut self) {
        self.deck.in_load = true;
        self.stop_tape();
        let registers = self.machine.registers();
        let name = (registers.de < 0x8000).then(|| self.name_at(registers.de));
        let found = self.deck.find(name.as_ref());
        let Some(index) = found.or_else(|| self.fetch_from_folders(name.as_ref()?)) else {
            self.notices.push(Notice::NotOnTape(name));
            return;
        };
        let programs = self.deck.programs.clone();
        let Program { name, image, .. } = &programs[index];
        if (sysvar::VERSN..image.end()).contains(&registers.sp) {
            self.notices.push(Notice::TooBig(name.clone()));
        } else if self.loads_instantly() {
            for (address, &byte) in (sysvar::VERSN..=u16::MAX).zip(image.bytes()) {
                self.machine.poke(address, byte);
            }
            self.deck.next = index + 1;
            self.leave_tape_routine();
        } else {
            self.deck.next = index;
        }
    }

    /// Copies `NAME.p` to the tape, if a folder has it.
    fn fetch_from_folders(&mut self, name: &Name) -> Option<usize> {
        let file = format!("{}.p", name.file_stem());
        let spellings = [file.clone(), file.to_lowercase(), file.to_uppercase()];
        let folders = self.options.folders.iter();
        let mut paths = folders.flat_map(|folder| spellings.iter().map(|file| folder.join(file)));
        match zx81_tape::open(&paths.find(|path| path.is_file())?, &Default::default()) {
            Ok(tape) => {
                let image = tape.programs.into_iter().next()?.image;
                Some(self.deck.add(Program::new(name.clone(), image)))
            }
            Err(error) => {
                self.notices.push(Notice::Warning(error.to_string()));
                None
            }
        }
    }

    fn save_instantly(&mut self) {
        let name = self.name_at(self.machine.registers().hl);
        match self.image() {
            Ok(image) => self.keep(Program::new(name, image), Vec::new()),
            Err(error) => self
                .notices
                .push(Notice::Warning(format!("SAVE \"{name}\" failed: {error}"))),
        }
        self.leave_tape_routine();
    }

    fn keep(&mut self, program: Program, signal: Vec<Pulse>) {
        self.deck.add(program.clone());
        self.notices.push(Notice::Saved { program, signal });
    }

    fn leave_tape_routine(&mut self) {
        let mut registers = self.machine.registers();
        registers.pc = TAPE_EXIT;
        self.machine.set_registers(registers);
    }

    fn name_at(&self, address: u16) -> Name {
        let mut codes = Vec::new();
        for offset in 0..LONGEST_NAME {
            let code = self.peek(address.wrapping_add(offset));
            codes.push(code);
            if code >= 0x80 {
                break;
            }
        }
        Name::from_codes(&codes)
    }

    /// Plays the next program. Only the ROM has the tape rewound for it, since a program's own
    /// tight loop on the port may just be waiting for a key.
    fn play(&mut self, rewind: bool) {
        let deck = &mut self.deck;
        if rewind && deck.next >= deck.programs.len() {
            deck.next = 0;
        }
        if let (Some(program), false) = (deck.programs.get(deck.next), deck.playing) {
            let bytes = program.to_bytes();
            let pulses = signal::pulses(&bytes).map(|pulse| pulse.length);
            let lengths: Arc<[u32]> = [0, LEAD_IN.0 as u32].into_iter().chain(pulses).collect();
            deck.playing = true;
            self.machine.play_tape(lengths);
        }
    }

    /// Whether a program has just played to its end. One that nothing listens to is wound back.
    fn check_playback(&mut self) -> bool {
        let ended = self.deck.playing && self.machine.tape_position().is_none();
        if ended || self.deck.playing && self.now > self.deck.listened_at + RUN_ON.0 {
            self.stop_tape();
            self.deck.next += usize::from(ended);
        }
        ended
    }

    fn stop_tape(&mut self) {
        self.machine.stop_tape();
        self.deck.playing = false;
    }

    fn record(&mut self) {
        self.deck.recording.append(&mut self.machine.take_mic());
        if self.deck.recording.len() >= SAVE_EDGES.end {
            self.deck.recording.clear();
        }
    }

    fn finish_recording(&mut self) {
        if self.saves_instantly() {
            return;
        }
        self.record();
        let edges = std::mem::take(&mut self.deck.recording);
        if edges.len() < SAVE_EDGES.start {
            return;
        }
        let ends = edges
            .iter()
            .skip(1)
            .map(|&(at, _)| at)
            .chain([self.now + LEAD_IN.0]);
        let pulse = |(&(at, high), end): (&(u64, bool), u64)| Pulse {
            high,
            length: u32::try_from(end - at).unwrap_or(u32::MAX),
        };
        let pulses: Vec<Pulse> = edges.iter().zip(ends).map(pulse).collect();
        for program in signal::programs(pulses.iter().copied()) {
            self.keep(program, pulses.clone());
        }
    }
}
