//! Keeping the history, and going back through it.

use std::mem::take;
use std::sync::Arc;

use super::Zx81;
use crate::drive::history::{History, Input, Reach};
use crate::{Joystick, Time};

impl Zx81 {
    /// Forgets the past, and from now on keeps this much of it.
    #[doc(hidden)]
    pub fn keep_history(&mut self, reach: Reach) {
        self.history = History::new(reach);
    }

    /// A clone that has no past, and so keeps no checkpoint alive.
    #[doc(hidden)]
    pub fn fork(&self) -> Self {
        let history = History::default();
        Self {
            history,
            ..self.clone()
        }
    }

    /// The earliest moment that can be had again.
    #[doc(hidden)]
    pub fn history_start(&self) -> Time {
        self.history.start().unwrap_or(self.now())
    }

    /// The machine at the last checkpoint at or before `at`, or else at the first. As it runs it
    /// gets the inputs that this one got, until it is given one of its own. It records no sound.
    #[doc(hidden)]
    pub fn recall(&self, at: Time) -> Self {
        let mut earlier = self.clone();
        earlier.keep_checkpoint();
        if let Some(checkpoint) = earlier.history.wind_back(at.0) {
            earlier.resume_from(&checkpoint);
        }
        earlier
    }

    /// Becomes what it was at that time, with the later inputs still ahead as for
    /// [`recall`](Self::recall). No notice is given twice.
    #[doc(hidden)]
    pub fn go_back(&mut self, to: Time) {
        *self = self.recall(to);
        self.run(to - self.now());
        self.take_notices();
    }

    /// Ends a replay here: the inputs that were still ahead never come.
    #[doc(hidden)]
    pub fn forget_future(&mut self) {
        self.history.forget_ahead();
    }

    /// Each move of the joystick that the history holds.
    #[doc(hidden)]
    pub fn joystick_moves(&self) -> impl Iterator<Item = (Time, Joystick)> {
        self.history
            .inputs()
            .filter_map(|(at, input)| match *input {
                Input::Joystick(joystick) => Some((at, joystick)),
                _ => None,
            })
    }

    /// Every input goes through here.
    pub(super) fn give(&mut self, input: Input) {
        self.forget_future();
        self.apply(input);
    }

    /// Call this for any other change to a part that is not the work of running.
    pub(super) fn note_edit(&mut self) {
        self.forget_future();
        self.history.note_edit();
    }

    /// Replays what is due and keeps a checkpoint, in a run that stops at `end`. The machine
    /// `is_settled` if it has nothing left to report.
    #[cold]
    pub(super) fn follow_history(&mut self, end: u64, is_settled: bool) {
        while let Some((at, input)) = self.history.take_due(self.now.min(end), is_settled) {
            self.now = at;
            self.apply(input);
        }
        // An instruction may have taken the clock past `end`, and it will be put back.
        if self.now <= end {
            self.keep_checkpoint();
        }
    }

    fn apply(&mut self, input: Input) {
        let (keyboard, machine) = (&mut self.keyboard, &mut self.machine);
        match input {
            Input::Hold(keys, down) => keyboard.hold(machine, self.now, keys, down),
            Input::Schedule(at, keys, down) => keyboard.set(machine, at, keys, down),
            Input::Queue(keys) => keyboard.extend([keys]),
            Input::Joystick(joystick) => keyboard.move_joystick(machine, joystick),
            Input::Edit(edited) => {
                self.resume_from(&edited);
                self.history.note_edit();
                return self.history.add_checkpoint(edited);
            }
        }
        self.history.note(self.now, input);
    }

    fn keep_checkpoint(&mut self) {
        if self.history.wants_checkpoint(self.now) {
            let (history, trace) = (take(&mut self.history), take(&mut self.trace));
            let mut checkpoint = self.clone();
            checkpoint.machine.record_sound(None);
            (self.history, self.trace) = (history, trace);
            self.history.add_checkpoint(Arc::new(checkpoint));
        }
    }

    /// What looks on is not part of the run, and stays.
    fn resume_from(&mut self, checkpoint: &Self) {
        *self = Self {
            history: take(&mut self.history),
            watches: self.watches.clone(),
            trace: take(&mut self.trace),
            sentry: checkpoint.sentry.knowing(&self.sentry),
            ..checkpoint.clone()
        };
    }
}
