//! Plays the tape into EAR: a program all at once, and any other signal a few seconds at a time.

use std::iter;
use std::sync::Arc;

use zx81_tape::signal::{self, Signal};

use super::{Deck, LEAD};
use crate::{Machine, Time};

/// The deck stops when nothing has listened for this long.
const RUN_ON: Time = Time::seconds(1.0);
/// The machine is given more of a signal this often, and twice this much.
const REFILL: Time = Time::seconds(1.0);
/// A silence this long parts two blocks of a signal.
const PAUSE: Time = Time::millis(200);

impl Deck {
    /// Plays what comes next, for a loop at `pc`. Only the ROM has the tape rewound for it, since a
    /// program's own tight loop on the port may just be waiting for a key.
    pub(super) fn play(&mut self, machine: &mut Machine, pc: u16, rewind: bool) {
        if self.playing {
            return;
        }
        if let Some((signal, place)) = self.cassette.signal() {
            if !discards_ear(machine, pc) {
                let first = signal
                    .highs_after(place)
                    .next()
                    .map_or(0, |high| high.start);
                self.play_signal(machine, place.max(first.saturating_sub(LEAD.0)));
            }
            return;
        }
        if rewind && self.cassette.under_head().is_none() {
            self.cassette.wind_to(0);
        }
        if let Some(program) = self.cassette.under_head() {
            let bytes = program.to_bytes();
            let pulses = signal::pulses(&bytes).map(|pulse| pulse.length);
            machine.play_tape([0, LEAD.0 as u32].into_iter().chain(pulses).collect());
            (self.playing, self.cassette.place) = (true, None);
        }
    }

    fn play_signal(&mut self, machine: &mut Machine, place: u64) {
        (self.cassette.place, self.placed_at) = (Some(place), machine.now());
        match self.cassette.signal() {
            Some((signal, _)) => {
                machine.play_tape(durations(signal, place));
                self.playing = true;
            }
            None => self.stop(machine, false),
        }
    }

    /// Whether a program has just played to its end. What nothing listens to is wound back.
    pub(super) fn check_playback(&mut self, machine: &mut Machine, now: u64) -> bool {
        if !self.playing {
            return false;
        }
        let is_heard = self.listener.listened_within(RUN_ON, now);
        let Some((signal, place)) = self.cassette.signal() else {
            let ended = self.cassette.place.is_none() && machine.tape_position().is_none();
            if ended || !is_heard {
                self.stop(machine, ended);
            }
            return ended;
        };
        let place_at = |time: u64| (place + time).saturating_sub(self.placed_at);
        let reached = place_at(machine.now());
        if !is_heard {
            self.cassette.place = Some(pause(signal, place_at(self.listener.listened_at), reached));
            self.stop(machine, false);
        } else if reached >= signal.length().min(place + REFILL.0) {
            self.play_signal(machine, reached);
        }
        false
    }

    pub(super) fn stop(&mut self, machine: &mut Machine, after_program: bool) {
        machine.stop_tape();
        self.playing = false;
        if after_program {
            self.cassette.wind_past(self.cassette.head());
        }
    }

    /// How far into the program or the signal that is playing, and its length.
    pub fn position(&self, machine: &Machine) -> Option<(Time, Time)> {
        /// The durations that come before a program's own.
        const LEADING: usize = 2;
        let (played, length) = match self.cassette.signal() {
            _ if !self.playing => return None,
            Some((signal, place)) => (place + machine.now() - self.placed_at, signal.length()),
            None => {
                let bytes = self.cassette.under_head()?.to_bytes();
                let played = machine.tape_position()?.saturating_sub(LEADING);
                (
                    signal::time_of(&bytes, played),
                    signal::time_of(&bytes, usize::MAX),
                )
            }
        };
        Some((Time(played.min(length)), Time(length)))
    }
}

/// The next stretch of a signal, as the machine takes it: high, low, high and so on.
fn durations(signal: &Signal, place: u64) -> Arc<[u32]> {
    let end = place + 2 * REFILL.0;
    let highs = signal
        .highs_after(place)
        .take_while(|high| high.start < end);
    let edges = iter::once(place).chain(highs.flat_map(|high| [high.start, high.end]));
    let lengths = edges.scan(place, |last, edge| {
        let edge = edge.clamp(place, end);
        Some((edge - std::mem::replace(last, edge)) as u32)
    });
    lengths.collect()
}

/// Where to leave a signal that was last listened to at `heard`, and has run on to `reached`: at the next block if
/// that one has ended, or else back at its start.
fn pause(signal: &Signal, heard: u64, reached: u64) -> u64 {
    let (mut pause, mut fall) = (0, 0);
    for high in signal.highs_after(0) {
        if high.start - fall >= PAUSE.0 {
            pause = fall;
            if high.start > heard {
                return pause;
            }
        }
        fall = high.end;
        if fall > reached {
            return pause;
        }
    }
    signal.length()
}

/// Whether the read at `pc` is masked at once so that bit 7 is lost, as in a wait for a key.
fn discards_ear(machine: &Machine, pc: u16) -> bool {
    const CPL: u8 = 0x2F;
    const AND: u8 = 0xE6;
    const OR: u8 = 0xF6;
    let next = [2, 3, 4].map(|offset| machine.peek(pc.wrapping_add(offset)));
    let rest = next.strip_prefix(&[CPL]).unwrap_or(&next);
    matches!(rest, [AND, 0..0x80, ..] | [OR, 0x80..=0xFF, ..])
}
