//! The machine with its keyboard and tape deck, and the loop that runs them.

mod keys;

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_basic::sysvar;
use zx81_machine::{AddOn, Config, Fit, Stop};

use crate::drive::deck::Deck;
use crate::drive::keyboard::Keyboard;
use crate::drive::loader::{Loader, ram_end, without_autorun};
use crate::drive::watches::WatchSet;
use crate::inspect::monitor::{CDFLAG_SLOW, Event, Monitor, is_input};
use crate::inspect::trace::Trace;
use crate::{
    Activity, Image, Key, Machine, Notice, Options, Program, Ram, Report, Result, Screen, Time,
};

/// A ZX81 that can be driven and inspected. A clone is a fork: it runs on exactly as this one would.
#[derive(Clone)]
pub struct Zx81 {
    pub(crate) machine: Machine,
    /// The caller's clock. The machine's is at the nearest end of an instruction.
    pub(crate) now: u64,
    pub(crate) monitor: Monitor,
    pub(crate) keyboard: Keyboard,
    pub(crate) deck: Deck,
    pub(crate) loader: Loader,
    pub(crate) options: Options,
    pub(crate) watches: WatchSet,
    /// Whether the user has yet to be told that the program needs the original ROM.
    pub(crate) watches_borrowing: bool,
    pub(crate) trace: Trace,
    pub(crate) notices: Vec<Notice>,
}

impl Zx81 {
    pub(crate) fn power_on(ram: Ram, options: &Options) -> Self {
        let mut config = Config::new(ram, options.tv);
        if options.ram.is_none() {
            config = config.with(AddOn::HighRam, Fit::Auto);
        }
        for &(add_on, fit) in &options.add_ons {
            config = config.with(add_on, fit);
        }
        let mut machine = Machine::new(config, options.rom.image());
        if let Some(seed) = options.noise {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let start = if ram == Ram::K56 { 0x2000 } else { 0x4000 };
            for address in start..ram_end(ram) {
                machine.poke(address as u16, random.random());
            }
        }
        Self::around(machine, options)
    }

    pub(crate) fn around(machine: Machine, options: &Options) -> Self {
        let mut zx81 = Self {
            now: machine.now(),
            machine,
            monitor: Monitor::default(),
            keyboard: Keyboard::default(),
            deck: Deck::default(),
            loader: Loader::default(),
            options: options.clone(),
            watches: WatchSet::new(options.rom.is_free()),
            watches_borrowing: options.rom.is_free(),
            trace: Trace {
                span: options.trace_span.clone(),
                steps: Vec::new(),
            },
            notices: Vec::new(),
        };
        zx81.machine.record_mic(!zx81.saves_instantly());
        zx81
    }

    /// The time since power-on.
    pub fn now(&self) -> Time {
        Time(self.now)
    }

    /// Runs for exactly this long, as far as the keyboard can tell: a key that changes next is seen
    /// by every read from that T-state on, even inside an instruction, and by none before it.
    pub fn run(&mut self, time: Time) {
        self.advance(time, |_, _| false);
    }

    /// Runs until `ends` accepts an event, and says whether it did so `within` the time.
    pub(crate) fn advance(
        &mut self,
        within: Time,
        mut ends: impl FnMut(&Self, Event) -> bool,
    ) -> bool {
        let end = (self.now() + within).0;
        loop {
            let due = self.monitor.due().filter(|&due| due <= end);
            let watches = self.watches.get(self.monitor.spun);
            let stop = self
                .trace
                .run(&mut self.machine, due.unwrap_or(end), watches);
            let event = match (stop, due) {
                (Stop::Time, None) => {
                    self.now = end;
                    return false;
                }
                (Stop::Time, Some(_)) => self.monitor.wake(&self.machine),
                _ => self.monitor.observe(stop, &self.machine),
            };
            self.now = self.now.max(self.machine.now());
            if let Some(event) = event {
                self.keyboard
                    .observe(event, &self.monitor, &mut self.machine);
            }
            self.check_borrowing(stop);
            let loaded = self.work_deck(stop, event);
            let started = self.work_loader(event, loaded).then_some(Event::Started);
            if ends(self, Event::Stop(stop))
                || event.is_some_and(|event| ends(self, event))
                || started.is_some_and(|event| ends(self, event))
            {
                return true;
            }
        }
    }

    /// Whether the editor, INPUT or PAUSE would take a key pressed now.
    pub fn is_ready(&self) -> bool {
        self.monitor.ready
            && !self.is_typing()
            && !Key::ALL
                .into_iter()
                .any(|key| self.machine.is_key_down(key))
    }

    /// Whether INPUT has the keyboard.
    pub fn is_in_input(&self) -> bool {
        self.activity() == Activity::Editing && is_input(&self.machine)
    }

    /// Who has the keyboard.
    pub fn activity(&self) -> Activity {
        self.monitor.activity
    }

    /// How many times programs have swept the keyboard, by INKEY$ or with their own code.
    pub fn polls(&self) -> u64 {
        self.monitor.poll_count
    }

    /// The display file as text.
    pub fn screen(&self) -> Screen {
        Screen::read(&self.machine)
    }

    /// The report that BASIC stopped with, while it is on the screen.
    pub fn report(&self) -> Option<Report> {
        let stopped = self.activity() == Activity::Editing;
        stopped
            .then(|| crate::inspect::screen::report(&self.machine))
            .flatten()
    }

    /// The byte at `address`.
    pub fn peek(&self, address: u16) -> u8 {
        self.machine.peek(address)
    }

    /// Changes the byte at `address`.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.machine.poke(address, value);
    }

    /// Sets SEED, as `RAND seed` does.
    pub fn seed(&mut self, seed: u16) {
        self.machine.poke_word(sysvar::SEED, seed);
    }

    /// The program in memory with its screen and variables, as SAVE would write it.
    pub fn image(&self) -> Result<Image> {
        let end = self.machine.peek_word(sysvar::E_LINE).max(sysvar::PROGRAM);
        let mut memory: Vec<u8> = (sysvar::VERSN..end)
            .map(|address| self.peek(address))
            .collect();
        // SAVE works in FAST mode, and LOAD starts the display only if this says that it is off.
        memory[usize::from(sysvar::CDFLAG - sysvar::VERSN)] &= !CDFLAG_SLOW;
        let image = Image::new(&memory)?;
        match self.activity() {
            Activity::Editing => without_autorun(&image),
            _ => Ok(image),
        }
    }

    /// The programs in the deck: the tape that was loaded, then those saved since.
    pub fn tape(&self) -> &[Program] {
        &self.deck.programs
    }

    /// What has happened since the last call that the user should know of.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// The hardware, for its picture, registers and add-ons.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The hardware, to change. Leave running it to this type, which would miss what happened.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }
}

impl fmt::Debug for Zx81 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ZX81 at {}\n{}", self.now(), self.screen())
    }
}
