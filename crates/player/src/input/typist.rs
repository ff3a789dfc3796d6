//! Gets every key stroke to the machine exactly once.
//!
//! The editor and INPUT are fed from the machine's key queue, at the pace they can take. A running
//! program gets keys as they are held, except that a short tap lasts until the program has seen it.

use std::collections::VecDeque;

use zx81_headless::{Activity, Chord, Key, Time, Zx81};

use super::draft::Draft;
use super::legends::character_of;
use super::refusal;
use crate::HostKey;

/// A key stays down this long after a poll, for lines that use INKEY$ twice.
const LINGER: Time = Time::millis(40);
/// Long enough, down or up, for the frame scan that PAUSE and LAST_K rely on.
const TAP: Time = Time::millis(100);
/// A key held for longer than this is being played with, not typed.
const HOLD: Time = Time::millis(250);
/// How long a program may go without polling, or without coming to its INPUT, and still get a tap.
const PATIENCE: Time = Time::millis(2000);

/// What holds a stroke down.
#[derive(Clone, Copy, PartialEq)]
pub enum Finger {
    /// A key of the host's.
    Host(HostKey),
    /// A mouse or a finger on a drawn keyboard, by a number of the host's.
    Pointer(u32),
}

/// What a stroke means to the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    /// Whatever the ZX81 makes of that key.
    Key,
    /// Its character, which may help to spell a keyword.
    Character,
    /// Nothing: it was a joystick's move in a game that has since ended.
    Move,
}

#[derive(Clone, Copy)]
struct Stroke {
    chord: Chord,
    intent: Intent,
    /// `None` once the user has let go.
    finger: Option<Finger>,
    /// Pasted text waits for as long as it takes to be read.
    pasted: bool,
}

/// A stroke's last change in the matrix.
struct Change {
    stroke: Stroke,
    at: Time,
    seen_at: Option<Time>,
}

#[derive(Default)]
pub struct Typist {
    waiting: VecDeque<Stroke>,
    down: Vec<Change>,
    lifted: Option<Change>,
    /// Whether the user held the lifted key.
    was_held: bool,
    /// Taps that a busy program never looked for. They were typed ahead, if a prompt follows soon.
    missed: Vec<Change>,
    matrix: Vec<Key>,
    polls: Option<u64>,
    polled_at: Option<Time>,
    edited_at: Option<Time>,
    draft: Option<Draft>,
    /// The line that the last key entered, as it was spelt.
    entered: Option<String>,
}

impl Typist {
    /// With no finger, it is a tap.
    pub fn press(&mut self, chord: Chord, intent: Intent, finger: Option<Finger>) {
        self.waiting.push_back(Stroke {
            chord,
            intent,
            finger,
            pasted: false,
        });
    }

    pub fn paste(&mut self, chords: Vec<Chord>, intent: Intent) {
        (self.waiting).extend(chords.into_iter().map(|chord| Stroke {
            chord,
            intent,
            finger: None,
            pasted: true,
        }));
    }

    pub fn release(&mut self, let_go: impl Fn(Finger) -> bool) {
        let down = self.down.iter_mut().map(|change| &mut change.stroke);
        for stroke in down.chain(&mut self.waiting) {
            stroke.finger.take_if(|finger| let_go(*finger));
        }
    }

    /// Gives up on the rest of a paste, and says whether there was any.
    pub fn cancel_paste(&mut self) -> bool {
        let before = self.waiting.len();
        self.waiting.retain(|stroke| !stroke.pasted);
        self.waiting.len() < before
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.draft.as_ref().is_none_or(Draft::is_sent)
    }

    /// What the editor's line needs saying about it.
    pub fn remark(&self, zx81: &Zx81) -> Option<String> {
        let hint = self.draft.as_ref().and_then(Draft::hint);
        hint.or_else(|| refusal::explain(zx81, self.entered.as_deref()))
    }

    /// Call this at least once a frame.
    pub fn work(&mut self, zx81: &mut Zx81) {
        self.note_polls(zx81);
        if zx81.activity() == Activity::Editing {
            self.serve_editor(zx81);
        } else {
            self.draft = None;
            self.lift(zx81.now());
            while self.may_lower(zx81) {
                self.lower(zx81);
            }
            self.set_matrix(zx81);
        }
    }

    fn note_polls(&mut self, zx81: &Zx81) {
        let polled = self
            .polls
            .replace(zx81.polls())
            .is_some_and(|polls| polls != zx81.polls());
        if polled {
            self.polled_at = Some(zx81.now());
            self.missed.clear();
            for change in self.down.iter_mut().chain(&mut self.lifted) {
                change.seen_at.get_or_insert(zx81.now());
            }
        }
    }

    fn is_polling(&self, now: Time) -> bool {
        self.polled_at.is_some_and(|at| now < at + PATIENCE)
    }

    fn serve_editor(&mut self, zx81: &mut Zx81) {
        let now = zx81.now();
        // A late move in a game that has just ended must not wipe out its last screen.
        let typed_ahead = !self.is_polling(now);
        for change in self.missed.drain(..).chain(self.down.drain(..)).rev() {
            let is_break = change.stroke.chord == Key::Space.into();
            if typed_ahead && change.seen_at.is_none() && now < change.at + PATIENCE && !is_break {
                self.waiting.push_front(change.stroke);
            }
        }
        self.waiting.retain(|stroke| stroke.intent != Intent::Move);
        self.set_matrix(zx81);
        self.edited_at = Some(now);
        if !zx81.is_typing() {
            for chord in self.keys_for_editor(zx81) {
                zx81.queue(chord);
            }
        }
    }

    /// All the waiting text goes into the draft first, so that a fast typist's half-spelt words are never typed.
    fn keys_for_editor(&mut self, zx81: &Zx81) -> Vec<Chord> {
        while let Some(&Stroke { chord, intent, .. }) = self.waiting.front() {
            let is_text = intent == Intent::Character;
            if self.draft.is_none() && is_text && character_of(chord).is_some() {
                // Until then the last key may yet change the line, or start a program.
                if !zx81.is_ready() {
                    return Vec::new();
                }
                self.draft = Draft::begin(zx81);
            }
            let take = |draft: &mut Draft| is_text && draft.take(chord);
            if chord != Key::Shift.into() && !self.draft.as_mut().is_some_and(take) {
                break;
            }
            self.waiting.pop_front();
        }
        if let Some(draft) = &mut self.draft {
            if let Some(next) = self.waiting.front() {
                draft.end_with(next.chord);
            }
            if !draft.is_sent() {
                return draft.next_keys();
            }
        }
        let next = self.waiting.pop_front();
        if next.is_some() {
            self.entered = self.draft.take().and_then(Draft::into_line);
        }
        Vec::from_iter(next.map(|stroke| stroke.chord))
    }

    fn lift(&mut self, now: Time) {
        let polling = self.is_polling(now);
        let done = |change: &mut Change| {
            change.stroke.finger.is_none()
                && match change.seen_at {
                    Some(seen_at) => now >= seen_at + LINGER,
                    None => !polling && now >= change.at + TAP,
                }
        };
        self.missed.retain(|change| now < change.at + PATIENCE);
        for change in self.down.extract_if(.., done).collect::<Vec<_>>() {
            let stroke = change.stroke;
            if stroke.chord == Key::Shift.into() {
                self.down
                    .iter_mut()
                    .for_each(|other| other.stroke.chord = unshifted(other.stroke.chord));
            }
            // A key that a typist rolled on to has yet to be seen alone.
            for other in self
                .down
                .iter_mut()
                .filter(|other| other.at > change.at && now < other.at + HOLD)
            {
                other.seen_at = None;
            }
            self.was_held = now >= change.seen_at.unwrap_or(now) + HOLD;
            self.lifted = Some(Change {
                stroke,
                at: now,
                seen_at: None,
            });
            if change.seen_at.is_none() {
                self.missed.push(change);
            }
        }
    }

    fn may_lower(&self, zx81: &Zx81) -> bool {
        let Some(next) = self.waiting.front() else {
            return false;
        };
        let now = zx81.now();
        let queue_first = zx81.is_typing() && self.edited_at.is_some_and(|at| now < at + PATIENCE);
        // Keys go down together only if they are held together.
        let alone = self
            .down
            .iter()
            .all(|change| change.stroke.finger.is_some());
        // The last key must be seen to come up, unless the player has moved straight to another.
        let apart = self.lifted.as_ref().is_none_or(|last| {
            let moved = self.was_held && next.finger.is_some() && next.chord != last.stroke.chord;
            moved || last.seen_at.is_some() || now >= last.at + TAP
        });
        !queue_first && alone && apart && (!next.pasted || self.is_polling(now))
    }

    fn lower(&mut self, zx81: &Zx81) {
        let at = zx81.now();
        // A running program that is ready for a key is in PAUSE, which takes it without a poll.
        let seen_at = zx81.is_ready().then_some(at + TAP);
        let next = self.waiting.pop_front();
        self.down.extend(next.map(|stroke| Change {
            stroke,
            at,
            seen_at,
        }));
    }

    fn set_matrix(&mut self, zx81: &mut Zx81) {
        let wanted: Vec<Key> = self
            .down
            .iter()
            .flat_map(|change| change.stroke.chord.keys())
            .collect();
        for key in Key::ALL {
            match (self.matrix.contains(&key), wanted.contains(&key)) {
                (false, true) => zx81.press(key),
                (true, false) => zx81.release(key),
                _ => {}
            }
        }
        self.matrix = wanted;
    }
}

fn unshifted(chord: Chord) -> Chord {
    chord
        .keys()
        .filter(|&key| key != Key::Shift)
        .fold(Chord::default(), Chord::with)
}

#[cfg(test)]
mod tests;
