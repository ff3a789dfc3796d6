//! How late and how briefly a key can be pressed. Every trial runs on a fork.

use std::cmp::Reverse;

use zx81_machine::Stop;

use crate::inspect::monitor::Event;
use crate::{Chord, Error, Result, Time, Zx81};

/// The search for a tap tries the gaps between reads from the longest down, and stops after this many.
const GAPS_TRIED: usize = 64;
const KEYS_PER_HALF_ROW: u8 = 5;

impl Zx81 {
    /// The longest delay from now after which pressing and holding `keys` still has an effect.
    /// One T-state later it has none.
    ///
    /// `effect` gets a fork with the keys just pressed; it runs that as it likes and says whether
    /// they worked. They must work now, and stop working `within` the given time.
    pub fn deadline(
        &self,
        keys: impl Into<Chord>,
        within: Time,
        effect: impl Fn(&mut Self) -> bool,
    ) -> Result<Time> {
        let keys = keys.into();
        let invalid = |what: &str| Err(Error::NoDeadline(format!("{keys} {what}")));
        // Each trial starts from the latest moment known to work.
        let mut good = self.clone();
        let mut try_at = |delay: Time| {
            let mut moment = good.clone();
            moment.run(self.now() + delay - moment.now());
            let mut trial = moment.clone();
            trial.press(keys);
            let works = effect(&mut trial);
            if works {
                good = moment;
            }
            works
        };
        if effect(&mut self.clone()) {
            return invalid("is not needed: the effect comes with no key pressed");
        } else if !try_at(Time(0)) {
            return invalid("has no such effect even when pressed at once");
        }
        // Short strides first, so as not to leap into a later turn in which the key works again.
        let (mut early, mut late) = (Time(0), Time::millis(20).min(within));
        while try_at(late) {
            if late == within {
                return invalid(&format!("still works after {within}"));
            }
            early = late;
            late = (late + Time(late.0 / 4)).min(within);
        }
        Ok(last_true(early, late, try_at))
    }

    /// The shortest tap of `keys` that has an effect wherever it starts between now and the
    /// [`deadline`](Self::deadline) or, if the keys go on working, in the next `within`.
    ///
    /// `effect` gets a fork with the keys just pressed and their release arranged.
    pub fn shortest_tap(
        &self,
        keys: impl Into<Chord>,
        within: Time,
        effect: impl Fn(&mut Self) -> bool,
    ) -> Result<Time> {
        let keys = keys.into();
        let works = |start: u64, hold: Time| {
            let mut trial = self.clone();
            trial.run(Time(start) - self.now());
            trial.tap_later(keys, Time(0), hold);
            effect(&mut trial)
        };
        let window = match self.deadline(keys, within, &effect) {
            Ok(deadline) => deadline,
            Err(error) if effect(&mut self.clone()) || !works(self.now().0, within) => {
                return Err(error);
            }
            Err(_) => within,
        };
        // The worst moments to start are now, and just after a read.
        let reads = self.reads_of(keys, window + within);
        let starts = std::iter::once(self.now().0).chain(reads.iter().map(|read| read + 1));
        let mut gaps: Vec<_> = starts
            .zip(&reads)
            .take_while(|&(start, _)| start <= self.now().0 + window.0)
            .collect();
        gaps.sort_by_key(|&(start, read)| Reverse(read - start));
        let mut shortest = Time(0);
        for (start, read) in gaps.into_iter().take(GAPS_TRIED) {
            if works(start, shortest) {
                continue;
            }
            // The gap is only a first guess: a program may look twice, and a key that is down alters its timing.
            let guess = Time(read + 1 - start).max(shortest) + Time(100);
            let mut holds =
                std::iter::successors(Some(guess), |&hold| (hold < within).then(|| hold + hold));
            if let Some(enough) = holds.find(|&hold| works(start, hold)) {
                shortest = last_true(shortest, enough, |hold| !works(start, hold)) + Time(1);
            }
        }
        Ok(shortest)
    }

    /// When the half-rows of `keys` will be read, if no key changes.
    fn reads_of(&self, keys: Chord, within: Time) -> Vec<u64> {
        let rows = keys
            .keys()
            .fold(0, |rows, key| rows | 1 << (key as u8 / KEYS_PER_HALF_ROW));
        let (mut by_program, mut by_anyone) = (Vec::new(), Vec::new());
        let mut ahead = self.clone();
        ahead.advance(within, |_, event| {
            if let Event::Stop(Stop::Keyboard {
                half_rows,
                at,
                display,
                ..
            }) = event
                && half_rows & rows != 0
            {
                by_anyone.push(at);
                by_program.extend((!display).then_some(at));
            }
            false
        });
        // A program that never polls gets its keys from the frame scan.
        if ahead.polls() > self.polls() {
            by_program
        } else {
            by_anyone
        }
    }
}

/// The last time at which `holds`, which is true at `low` and false at `high`.
fn last_true(mut low: Time, mut high: Time, mut holds: impl FnMut(Time) -> bool) -> Time {
    while high.0 - low.0 > 1 {
        let middle = Time(low.0.midpoint(high.0));
        if holds(middle) {
            low = middle
        } else {
            high = middle
        }
    }
    low
}
