//! The one history: checkpoints, and the inputs that came after each.
//!
//! A run repeats exactly, so these two give back any moment since the first checkpoint. A change that
//! is no input, such as a poke, is kept as a checkpoint that a replay must jump to.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Chord, Joystick, Time, Zx81};

/// How much a history keeps. A checkpoint takes about 200 KB.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// The time between checkpoints, until they are thinned out.
    pub spacing: Time,
    /// The most checkpoints, which must be 4 or more. Beyond it, old ones grow sparse.
    pub most: usize,
}

impl Default for Reach {
    fn default() -> Self {
        let spacing = Time::seconds(2.0);
        Self { spacing, most: 8 }
    }
}

/// Something done to the machine from outside.
#[derive(Clone)]
pub(crate) enum Input {
    Hold(Chord, bool),
    /// Keys change at this T-state.
    Schedule(u64, Chord, bool),
    Queue(Chord),
    Joystick(Joystick),
    /// The machine after a change of any other kind. It is only ever ahead.
    Edit(Arc<Zx81>),
}

/// Several events can share a T-state, and an input can come between them.
#[derive(Clone, Copy)]
struct Moment {
    at: u64,
    events: u64,
}

#[derive(Clone)]
struct Span {
    start: Moment,
    checkpoint: Arc<Zx81>,
    /// Whether no replay of the span before would come to this checkpoint.
    is_edit: bool,
    inputs: Arc<Vec<(Moment, Input)>>,
}

/// Forks share their past, so a clone is cheap.
#[derive(Clone, Default)]
pub(crate) struct History {
    reach: Reach,
    past: VecDeque<Span>,
    /// What a replay has yet to come to.
    ahead: VecDeque<(Moment, Input)>,
    /// The monitor's events so far.
    events: u64,
    /// Whether the machine has been edited since it last ran.
    is_edited: bool,
    checkpoint_due: u64,
}

impl History {
    pub fn new(reach: Reach) -> Self {
        Self {
            reach,
            ..Self::default()
        }
    }

    pub fn count_event(&mut self) {
        self.events += 1;
    }

    /// The T-state at which a run must next attend to the history.
    #[inline]
    pub fn due(&self) -> u64 {
        let input = self.ahead.front().map_or(u64::MAX, |(moment, _)| moment.at);
        input.min(self.checkpoint_due)
    }

    pub fn note(&mut self, at: u64, input: Input) {
        let moment = self.moment(at);
        if let Some(span) = self.past.back_mut() {
            Arc::make_mut(&mut span.inputs).push((moment, input));
        }
    }

    /// The checkpoint waits until the machine runs, so that many changes share one.
    pub fn note_edit(&mut self) {
        (self.is_edited, self.checkpoint_due) = (true, 0);
    }

    pub fn wants_checkpoint(&self, now: u64) -> bool {
        now >= self.checkpoint_due
    }

    pub fn add_checkpoint(&mut self, checkpoint: Arc<Zx81>) {
        let now = checkpoint.now();
        self.checkpoint_due = (now + self.reach.spacing).0;
        self.past.push_back(Span {
            start: self.moment(now.0),
            checkpoint,
            is_edit: std::mem::take(&mut self.is_edited),
            inputs: Arc::default(),
        });
        if self.past.len() > self.reach.most {
            self.thin(now.0);
        }
    }

    /// The next input of a replay and its time, if that is by `now`. Unless the machine
    /// `is_settled`, it waits for the events that came before it.
    pub fn take_due(&mut self, now: u64, is_settled: bool) -> Option<(u64, Input)> {
        let (moment, input) = self.ahead.pop_front_if(|(moment, _)| {
            moment.at <= now && (is_settled || moment.events <= self.events)
        })?;
        self.events = moment.events;
        Some((moment.at, input))
    }

    pub fn forget_ahead(&mut self) {
        self.ahead.clear();
    }

    pub fn start(&self) -> Option<Time> {
        Some(Time(self.past.front()?.start.at))
    }

    /// Goes back to the last checkpoint at or before `at`, or else the first, and gives it.
    pub fn wind_back(&mut self, at: u64) -> Option<Arc<Zx81>> {
        loop {
            let is_first = self.past.len() == 1;
            let span = self.past.back_mut()?;
            for entry in std::mem::take(&mut span.inputs).iter().rev() {
                self.ahead.push_front(entry.clone());
            }
            if is_first || span.start.at <= at {
                self.events = span.start.events;
                self.checkpoint_due = (Time(span.start.at) + self.reach.spacing).0;
                return Some(span.checkpoint.clone());
            }
            if let Some(edit) = self.past.pop_back().filter(|span| span.is_edit) {
                self.ahead
                    .push_front((edit.start, Input::Edit(edit.checkpoint)));
            }
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = (Time, &Input)> {
        let inputs = self.past.iter().flat_map(|span| span.inputs.iter());
        inputs.map(|(moment, input)| (Time(moment.at), input))
    }

    fn moment(&self, at: u64) -> Moment {
        let events = self.events;
        Moment { at, events }
    }

    /// Drops the checkpoint that leaves the least gap for its age. An edit cannot go without all
    /// that is before it, which happens once edits take up half the room.
    fn thin(&mut self, now: u64) {
        let past = &mut self.past;
        let spare: Vec<_> = (1..past.len() - 1).filter(|&n| !past[n].is_edit).collect();
        let gap_for_age = |n: usize| {
            let (before, after) = (past[n - 1].start.at, past[n + 1].start.at);
            after.saturating_sub(before) as f64 / (now.saturating_sub(before) + 1) as f64
        };
        let least = (spare.iter()).min_by(|&&a, &&b| gap_for_age(a).total_cmp(&gap_for_age(b)));
        match least.filter(|_| spare.len() * 2 >= past.len() - 2) {
            Some(&n) => {
                let inputs = past.remove(n).map(|span| span.inputs).unwrap_or_default();
                Arc::make_mut(&mut past[n - 1].inputs).extend_from_slice(&inputs);
            }
            None => drop(past.pop_front()),
        }
    }
}
