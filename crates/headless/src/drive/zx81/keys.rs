//! Pressing and typing.

use crate::drive::history::Input;
use crate::inspect::monitor::Event;
use crate::{Activity, Chord, Error, Joystick, Key, Result, Time, Zx81};

/// Typing fails when the machine takes no key for this long.
const PATIENCE: Time = Time::seconds(60.0);
/// After the last key, how long a program may take to come to its next INPUT or report.
const LOOK_AHEAD: Time = Time::seconds(5.0);

impl Zx81 {
    /// Puts keys down at this very T-state.
    pub fn press(&mut self, keys: impl Into<Chord>) {
        self.give(Input::Hold(keys.into(), true));
    }

    /// Lets keys up at this very T-state.
    pub fn release(&mut self, keys: impl Into<Chord>) {
        self.give(Input::Hold(keys.into(), false));
    }

    /// Lets up every key that [`press`](Self::press) put down.
    pub fn release_all(&mut self) {
        self.release(self.keyboard.held());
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
        self.give(Input::Schedule(down.0, keys, true));
        self.give(Input::Schedule((down + hold).0, keys, false));
    }

    /// Sets the joystick's switches from now on.
    #[doc(hidden)]
    pub fn set_joystick(&mut self, joystick: Joystick) {
        if self.keyboard.joystick() != Some(joystick) {
            self.give(Input::Joystick(joystick));
        }
    }

    /// Adds to the queue of keys to type. As the machine runs, each goes down when the editor,
    /// INPUT, PAUSE or a program that polls is ready for it, and comes up once it has been seen.
    pub fn queue(&mut self, keys: impl Into<Chord>) {
        self.give(Input::Queue(keys.into()));
    }

    /// Whether a queued key has yet to be released.
    pub fn is_typing(&self) -> bool {
        !self.keyboard.is_empty() || self.now < self.keyboard.changed_at()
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
        chords.iter().for_each(|&chord| self.queue(chord));
        while let left @ 1.. = self.keyboard.len() {
            if !self.advance(PATIENCE, |zx81, _| zx81.keyboard.len() < left) {
                self.note_edit();
                self.keyboard.clear_queue(&mut self.machine, self.now);
                return Err(Error::KeyNotTaken(PATIENCE));
            }
        }
        self.run(Time(self.keyboard.changed_at()) - self.now());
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
        self.keyboard.keep_log(on);
    }

    /// The key changes up to now that have not been taken yet, in order: when, which, and whether down.
    pub fn take_key_log(&mut self) -> Vec<(Time, Key, bool)> {
        self.keyboard.take_log(self.now())
    }
}
