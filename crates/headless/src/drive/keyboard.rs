//! The one key queue: keys held by hand, and keys typed as the machine becomes ready for them.

use std::collections::VecDeque;

use zx81_basic::sysvar::DEBOUNCE;
use zx81_machine::{Machine, Stop};

use crate::inspect::monitor::{Event, Monitor, is_rom};
use crate::inspect::polls::FIRST_HALF_ROW;
use crate::snapshot::format1;
use crate::{Activity, Chord, Joystick, Key, Time};

/// A key stays down this long after a program has seen it, for programs that look twice.
const LINGER: Time = Time::millis(100);
/// A press may come this much sooner, to fall between two sweeps. The display holds one up for less.
const EARLY: Time = Time::millis(20);
const KEYS_IN_HALF_ROW: u8 = 5;
const LAST_HALF_ROW: u8 = 0x80;

#[derive(Clone, Debug, Default)]
pub(crate) struct Keyboard {
    held: Chord,
    /// `None` until it is first moved.
    joystick: Option<Joystick>,
    queue: VecDeque<Chord>,
    front: Front,
    /// When the queue's last press or release takes effect.
    changed_at: u64,
    log: Option<Vec<(Time, Key, bool)>>,
}

/// The state of the first chord in the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Front {
    #[default]
    Up,
    DownForRom,
    DownForProgram,
}

impl Keyboard {
    pub fn observe(&mut self, event: Event, monitor: &Monitor, machine: &mut Machine) {
        let Some(&chord) = self.queue.front() else {
            return;
        };
        let now = machine.now();
        let (next, at) = match (event, self.front) {
            _ if now < self.changed_at => return,
            (Event::Poll(start), _) if start < self.changed_at => return,
            (Event::Settled, Front::Up) if monitor.ready => (Front::DownForRom, now),
            (Event::Poll(_), Front::Up) => (Front::DownForProgram, now + LINGER.0),
            // The program turned to INPUT without seeing the key, and INPUT needs a fresh press.
            (Event::Scan, Front::DownForProgram) if monitor.idle => {
                (Front::Up, self.after_press(now))
            }
            // The ROM takes a key on the second scan that sees it, and then restarts DEBOUNCE.
            (Event::Settled, Front::DownForRom) if monitor.idle && machine.peek(DEBOUNCE) == 0 => {
                return;
            }
            (Event::Settled, Front::DownForRom) | (Event::Poll(_), _) => {
                self.queue.pop_front();
                match monitor.activity {
                    Activity::Editing => (Front::Up, now),
                    Activity::Running => (Front::Up, now + LINGER.0),
                }
            }
            _ => return,
        };
        self.front = next;
        self.changed_at = at;
        self.set(machine, at, chord.without(self.held), next != Front::Up);
    }

    /// Takes a read of the keyboard port. A press that came in the middle of a sweep would be seen
    /// without its SHIFT, or be seen by a poll that began too early to count, and so be typed twice.
    pub fn observe_read(&mut self, stop: Stop, monitor: &Monitor, machine: &mut Machine) {
        let (
            Front::DownForProgram,
            Some(&chord),
            Stop::Keyboard {
                half_rows,
                pc,
                at,
                display: false,
            },
        ) = (self.front, self.queue.front(), stop)
        else {
            return;
        };
        let now = machine.now();
        // The ROM reads these two on their own as well. In FAST mode its sweep may be the frame scan.
        let is_poll = !is_rom(pc)
            || machine.nmi_enabled() && half_rows & (FIRST_HALF_ROW | LAST_HALF_ROW) == 0;
        let is_read = |key: Key| half_rows >> (key as u8 / KEYS_IN_HALF_ROW) & 1 != 0;
        if at >= self.changed_at && is_poll && chord.without(Key::Shift.into()).keys().any(is_read)
        {
            self.observe(Event::Poll(at), monitor, machine);
        } else if is_rom(pc)
            && half_rows == LAST_HALF_ROW
            && (now..now + EARLY.0).contains(&self.changed_at)
        {
            // No sweep is under way now.
            self.changed_at = now;
            self.set(machine, now, chord.without(self.held), true);
        }
    }

    /// A time for a release that comes after the press as first planned, which may have come early.
    fn after_press(&self, now: u64) -> u64 {
        now.max(self.changed_at + EARLY.0)
    }

    pub fn extend(&mut self, chords: impl IntoIterator<Item = Chord>) {
        self.queue.extend(chords);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// How many chords have yet to be typed.
    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// When the queue's last press or release takes effect.
    pub fn changed_at(&self) -> u64 {
        self.changed_at
    }

    pub fn held(&self) -> Chord {
        self.held
    }

    /// Puts keys down by hand, or lets them up.
    pub fn hold(&mut self, machine: &mut Machine, at: u64, keys: Chord, down: bool) {
        self.held = match down {
            true => self.held.union(keys),
            false => self.held.without(keys),
        };
        self.set(machine, at, keys, down);
    }

    pub fn joystick(&self) -> Option<Joystick> {
        self.joystick
    }

    pub fn move_joystick(&mut self, machine: &mut Machine, joystick: Joystick) {
        self.joystick = Some(joystick);
        machine.set_joystick(joystick);
    }

    /// Forgets the keys that are still to be typed.
    pub fn clear_queue(&mut self, machine: &mut Machine, now: u64) {
        if let Some(&chord) = self.queue.front()
            && std::mem::take(&mut self.front) != Front::Up
        {
            let at = self.after_press(now);
            self.set(machine, at, chord.without(self.held), false);
        }
        self.queue.clear();
    }

    pub fn keep_log(&mut self, on: bool) {
        self.log = on.then(Vec::new);
    }

    pub fn take_log(&mut self, now: Time) -> Vec<(Time, Key, bool)> {
        let Some(log) = &mut self.log else {
            return Vec::new();
        };
        log.sort_by_key(|&(at, ..)| at);
        let past = log.partition_point(|&(at, ..)| at <= now);
        log.drain(..past).collect()
    }

    pub fn set(&mut self, machine: &mut Machine, at: u64, chord: Chord, down: bool) {
        for key in chord.keys() {
            machine.set_key_at(at, key, down);
            if let Some(log) = &mut self.log {
                log.push((Time(at), key, down));
            }
        }
    }
}

impl From<&Keyboard> for format1::Keyboard {
    fn from(keyboard: &Keyboard) -> Self {
        Self {
            held: keyboard.held.bits(),
            queue: keyboard.queue.iter().map(|chord| chord.bits()).collect(),
            front: match keyboard.front {
                Front::Up => format1::Front::Up,
                Front::DownForRom => format1::Front::DownForRom,
                Front::DownForProgram => format1::Front::DownForProgram,
            },
            changed_at: keyboard.changed_at,
        }
    }
}

impl From<format1::Keyboard> for Keyboard {
    fn from(stored: format1::Keyboard) -> Self {
        Self {
            held: Chord::from_bits(stored.held),
            queue: stored.queue.into_iter().map(Chord::from_bits).collect(),
            front: match stored.front {
                format1::Front::Up => Front::Up,
                format1::Front::DownForRom => Front::DownForRom,
                format1::Front::DownForProgram => Front::DownForProgram,
            },
            changed_at: stored.changed_at,
            ..Self::default()
        }
    }
}
