//! The one key queue: keys held by hand, and keys typed as the machine becomes ready for them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zx81_basic::sysvar::DEBOUNCE;
use zx81_machine::Machine;

use crate::monitor::{Event, Monitor};
use crate::{Activity, Chord, Error, Key, Result, Time, Zx81};

/// A key stays down this long after a program has seen it, for programs that look twice.
const LINGER: Time = Time::millis(100);
/// Typing fails when the machine takes no key for this long.
const PATIENCE: Time = Time::seconds(60.0);
/// After the last key, how long a program may take to come to its next INPUT or report.
const LOOK_AHEAD: Time = Time::seconds(5.0);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Keyboard {
    held: Chord,
    queue: VecDeque<Chord>,
    front: Front,
    /// When the queue's last press or release takes effect.
    changed_at: u64,
    #[serde(skip)]
    log: Option<Vec<(Time, Key, bool)>>,
}

/// The state of the first chord in the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
            (Event::Scan, Front::DownForProgram) if monitor.idle => (Front::Up, now),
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

    pub fn extend(&mut self, chords: impl IntoIterator<Item = Chord>) {
        self.queue.extend(chords);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    fn set(&mut self, machine: &mut Machine, at: u64, chord: Chord, down: bool) {
        for key in chord.keys() {
            machine.set_key_at(at, key, down);
            if let Some(log) = &mut self.log {
                log.push((Time(at), key, down));
            }
        }
    }
}

impl Zx81 {
    /// Puts keys down at this very T-state.
    pub fn press(&mut self, keys: impl Into<Chord>) {
        let keys = keys.into();
        self.keyboard.held = self.keyboard.held.union(keys);
        self.keyboard.set(&mut self.machine, self.now, keys, true);
    }

    /// Lets keys up at this very T-state.
    pub fn release(&mut self, keys: impl Into<Chord>) {
        let keys = keys.into();
        self.keyboard.held = self.keyboard.held.without(keys);
        self.keyboard.set(&mut self.machine, self.now, keys, false);
    }

    /// Lets up every key that [`press`](Self::press) put down.
    pub fn release_all(&mut self) {
        self.release(self.keyboard.held);
    }

    /// Holds keys down while the machine runs for `time`.
    pub fn tap(&mut self, keys: impl Into<Chord>, time: Time) {
        let keys = keys.into();
        self.press(keys);
        self.run(time);
        self.release(keys);
    }

    /// Arranges for keys to go down `delay` from now and stay down for `hold`. No time passes.
    pub fn tap_later(&mut self, keys: impl Into<Chord>, delay: Time, hold: Time) {
        let (keys, down) = (keys.into(), self.now() + delay);
        self.keyboard.set(&mut self.machine, down.0, keys, true);
        self.keyboard
            .set(&mut self.machine, (down + hold).0, keys, false);
    }

    /// Adds to the queue of keys to type. As the machine runs, each goes down when the editor,
    /// INPUT, PAUSE or a program that polls is ready for it, and comes up once it has been seen.
    pub fn queue(&mut self, keys: impl Into<Chord>) {
        self.keyboard.extend([keys.into()]);
    }

    /// Whether a queued key has yet to be released.
    pub fn is_typing(&self) -> bool {
        !self.keyboard.is_empty() || self.now < self.keyboard.changed_at
    }

    /// Forgets the keys that are still to be typed.
    fn clear_queue(&mut self) {
        let keyboard = &mut self.keyboard;
        if let Some(&chord) = keyboard.queue.front()
            && std::mem::take(&mut keyboard.front) != Front::Up
        {
            let at = keyboard.changed_at.max(self.now);
            keyboard.set(&mut self.machine, at, chord.without(keyboard.held), false);
        }
        keyboard.queue.clear();
    }

    /// Presses the key for each character as the machine is ready for it, and runs until a further
    /// key would be taken. At the K cursor a letter gives its keyword: `"R\n"` is RUN.
    ///
    /// A program that goes on to poll the keyboard takes keys at any time, so then this returns
    /// as soon as the last key is up.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        self.type_keys(&Chord::for_text(text)?)?;
        self.settle();
        Ok(())
    }

    /// Runs until the last of `chords` is released.
    pub(crate) fn type_keys(&mut self, chords: &[Chord]) -> Result<()> {
        self.keyboard.extend(chords.iter().copied());
        while let left @ 1.. = self.keyboard.queue.len() {
            if !self.advance(PATIENCE, |zx81, _| zx81.keyboard.queue.len() < left) {
                self.clear_queue();
                return Err(Error::KeyNotTaken(PATIENCE));
            }
        }
        self.run(Time(self.keyboard.changed_at) - self.now());
        Ok(())
    }

    /// Runs on to the next prompt, unless the program polls first or there is none in sight.
    pub(crate) fn settle(&mut self) {
        let mut ahead = self.clone();
        ahead.advance(LOOK_AHEAD, |zx81, event| {
            zx81.is_ready() || matches!(event, Event::Poll(_))
        });
        if ahead.is_ready() || ahead.activity() == Activity::Editing {
            *self = ahead;
        }
    }

    /// Starts or stops keeping a log of every key change, the queue's included.
    pub fn log_keys(&mut self, on: bool) {
        self.keyboard.log = on.then(Vec::new);
    }

    /// The key changes up to now that have not been taken yet, in order: when, which, and whether down.
    pub fn take_key_log(&mut self) -> Vec<(Time, Key, bool)> {
        let now = self.now();
        let Some(log) = &mut self.keyboard.log else {
            return Vec::new();
        };
        log.sort_by_key(|&(at, ..)| at);
        let past = log.partition_point(|&(at, ..)| at <= now);
        log.drain(..past).collect()
    }
}
