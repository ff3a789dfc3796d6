//! The machine with its keyboard and tape deck, and the loop that runs them.
//!
//! Each part owns its state. Only this module and those under it hold more than one.

mod booted;
mod keys;
mod replay;
mod start;
mod stored;

use std::fmt;
use std::sync::Arc;

use zx81_basic::sysvar;
use zx81_machine::{Access, Stop};

use super::deck::{Deck, Leads};
use super::history::History;
use super::keyboard::Keyboard;
use super::loader::Loader;
use super::watches::WatchSet;
use super::zxpand;
use crate::crash::Sentry;
use crate::inspect::missing_rom::Lookout;
use crate::inspect::monitor::{Event, Monitor, is_input};
use crate::inspect::source::Source;
use crate::inspect::trace::Trace;
use crate::measure::coverage::Tally;
use crate::notice::limit::Notices;
use crate::{
    Activity, Image, Key, Machine, Notice, Options, Program, Report, Result, Rom, Screen, Time,
};

/// A ZX81 that can be driven and inspected. A clone is a fork: it runs on exactly as this one would.
#[derive(Clone)]
pub struct Zx81 {
    machine: Machine,
    /// The caller's clock. The machine's is at the nearest end of an instruction.
    now: u64,
    rom: Rom,
    monitor: Monitor,
    keyboard: Keyboard,
    deck: Deck,
    loader: Loader,
    lookout: Lookout,
    watches: WatchSet,
    trace: Trace,
    tally: Option<Tally>,
    source: Option<Arc<Source>>,
    notices: Notices,
    sentry: Sentry,
    history: History,
}

impl Zx81 {
    fn around(mut machine: Machine, deck: Deck, options: &Options) -> Self {
        machine.record_mic(!deck.saves_instantly());
        let lookout = Lookout::new(&options.rom);
        Self {
            now: machine.now(),
            sentry: Sentry::new(&machine),
            machine,
            rom: options.rom.clone(),
            monitor: Monitor::default(),
            keyboard: Keyboard::default(),
            deck,
            loader: Loader::default(),
            watches: WatchSet::new(lookout.scope()),
            lookout,
            trace: Trace::during(options.trace_span.clone()),
            tally: None,
            source: None,
            notices: Notices::default(),
            history: History::default(),
        }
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
            if self.now >= self.history.due() {
                self.follow_history(end, false);
            }
            let pause = end.min(self.history.due());
            let due = self.monitor.due().filter(|&due| due <= pause);
            let watches = self
                .watches
                .get(self.lookout.scope(), self.monitor.has_seen_enough());
            let stop = self
                .trace
                .run(&mut self.machine, due.unwrap_or(pause), watches);
            if zxpand::serve(stop, &mut self.machine) {
                continue;
            }
            let event = match (stop, due) {
                (Stop::Time, None) => {
                    self.now = pause;
                    if pause == self.history.due() {
                        self.follow_history(end, true);
                    }
                    if pause == end {
                        return false;
                    }
                    continue;
                }
                (Stop::Time, Some(_)) => self.monitor.wake(&self.machine),
                _ => self.monitor.observe(stop, &self.machine),
            };
            self.now = self.now.max(self.machine.now());
            let started = self.tell_parts(stop, event).then_some(Event::Started);
            if ends(self, Event::Stop(stop))
                || event.is_some_and(|event| ends(self, event))
                || started.is_some_and(|event| ends(self, event))
            {
                return true;
            }
        }
    }

    /// Whether the loader finishes with this stop.
    fn tell_parts(&mut self, stop: Stop, event: Option<Event>) -> bool {
        if let Some(event) = event {
            self.history.count_event();
            self.keyboard
                .observe(event, &self.monitor, &mut self.machine);
        }
        self.keyboard
            .observe_read(stop, &self.monitor, &mut self.machine);
        let (lookout, notices) = (&mut self.lookout, &mut self.notices);
        if !self.sentry.is_reeling() && lookout.observe(stop, &self.machine, &self.monitor, notices)
        {
            self.sentry.note_borrowing(Time(self.now), &self.machine);
        }
        self.sentry
            .observe(stop, event, &self.monitor, &self.machine);
        if let Some(tally) = &mut self.tally {
            tally.observe(stop, event);
        }
        let (deck, mut leads) = self.deck_and_leads();
        let loaded = deck.observe(stop, event, &mut leads);
        if loaded && !matches!(self.loader, Loader::Loading { .. }) {
            self.source = None;
        }
        let started =
            self.loader
                .observe(event, loaded, self.now, &self.monitor, &mut self.keyboard);
        if started {
            self.sentry.note_start(Time(self.now));
        }
        started
    }

    fn deck_and_leads(&mut self) -> (&mut Deck, Leads<'_>) {
        let leads = Leads {
            now: self.now,
            machine: &mut self.machine,
            monitor: &mut self.monitor,
            notices: &mut self.notices,
        };
        (&mut self.deck, leads)
    }

    /// Does something with these addresses watched too.
    pub(crate) fn watching<T>(
        &mut self,
        access: Access,
        addresses: &[u16],
        act: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let with_it = self.watches.with(access, addresses);
        let before = std::mem::replace(&mut self.watches, with_it);
        let result = act(self);
        self.watches = before;
        result
    }

    /// From now on, the machine stops at these instructions too.
    pub(crate) fn watch_instructions(&mut self, addresses: impl Iterator<Item = u16>) {
        let addresses: Vec<u16> = addresses.collect();
        self.watches = self.watches.with(Access::Execute, &addresses);
    }

    /// The loader stops on the first line's start, so that line's event is past. This is the line.
    #[doc(hidden)]
    pub fn first_line(&self) -> Option<u16> {
        self.loader.line_reached(self.now)
    }

    /// Whether that is `line`. It can be claimed once.
    pub(crate) fn claim_first_line(&mut self, line: u16) -> bool {
        let is_it = self.first_line() == Some(line);
        if is_it {
            self.loader = Loader::Done;
        }
        is_it
    }

    pub(crate) fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    pub(crate) fn sentry(&self) -> &Sentry {
        &self.sentry
    }

    pub(crate) fn trace_mut(&mut self) -> &mut Trace {
        &mut self.trace
    }

    pub(crate) fn tally_mut(&mut self) -> &mut Option<Tally> {
        &mut self.tally
    }

    pub(crate) fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    pub(crate) fn set_source(&mut self, source: Source) {
        self.source = Some(Arc::new(source));
        self.note_edit();
    }

    pub(crate) fn tell(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    /// Roughly the bytes that a clone keeps alive.
    #[cfg(feature = "scripts")]
    pub(crate) fn footprint(&self) -> usize {
        const BARE_MACHINE: usize = 200_000;
        BARE_MACHINE + size_of_val(self.machine.paper()) + self.deck.footprint()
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
        self.machine_mut().poke(address, value);
    }

    /// Sets SEED, as `RAND seed` does.
    pub fn seed(&mut self, seed: u16) {
        self.machine_mut().poke_word(sysvar::SEED, seed);
    }

    /// The program in memory with its screen and variables, as SAVE would write it.
    pub fn image(&self) -> Result<Image> {
        crate::inspect::image::image(&self.machine, self.activity())
    }

    /// The programs in the deck: the tape that was loaded, then the last 100 saved since.
    pub fn tape(&self) -> &[Program] {
        self.deck.programs()
    }

    /// While the tape plays: how far it is into a program, or into the signal after one, and how long that is.
    pub fn tape_position(&self) -> Option<(Time, Time)> {
        self.deck.position(&self.machine)
    }

    /// What has happened since the last call that the user should know of, within a
    /// [`NoticeLimit`](crate::NoticeLimit).
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = self.notices.take();
        // A CPU that runs wild uses any part of the ROM, and no other ROM would mend that.
        let is_rom_blamed = notices.iter().any(Notice::blames_a_rom);
        let coming = || is_rom_blamed.then(|| self.coming_fault())?;
        if let Some(fault) = self.shown_fault().or_else(coming) {
            if !notices.iter().any(|notice| notice.stands_beside(&fault)) {
                notices.retain(|notice| !notice.blames_a_rom());
                self.lookout.withdraw();
            }
            notices.push(Notice::Crashed(Box::new(fault.clone())));
            self.sentry.note_told(fault, Time(self.now));
        }
        notices
    }

    /// The notice of a missing ROM that accounts for the picture, for as long as that is wrong.
    #[doc(hidden)]
    pub fn standing_notice(&self) -> Option<Notice> {
        self.lookout.standing()
    }

    /// The hardware, for its picture, registers and add-ons.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The hardware, to change. Leave running it to this type, which would miss what happened.
    pub fn machine_mut(&mut self) -> &mut Machine {
        self.note_edit();
        &mut self.machine
    }

    /// As [`Machine::record_sound`]. Listening changes nothing, so it costs the history no checkpoint.
    #[doc(hidden)]
    pub fn record_sound(&mut self, rate: Option<u32>) {
        self.machine.record_sound(rate);
    }

    /// As [`Machine::take_sound`].
    #[doc(hidden)]
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.machine.take_sound()
    }
}

impl fmt::Debug for Zx81 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ZX81 at {}\n{}", self.now(), self.screen())
    }
}
