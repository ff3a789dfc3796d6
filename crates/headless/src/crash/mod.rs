//! Noticing a crash, and finding what caused it.
//!
//! The [`Sentry`] sees symptoms, at almost no cost. Only when someone asks is a symptom judged: the run is
//! replayed from the history one instruction at a time, up to the first thing that went wrong.

mod fault;
mod inquest;
mod layout;
mod outage;
mod sentry;
mod site;
mod verdict;

pub use fault::Fault;
pub(crate) use sentry::{Sentry, add_tripwires};

use crate::{Time, Zx81};

/// A symptom shows within this time of a cause that upsets the display.
const INCUBATION: Time = Time::millis(150);

impl Zx81 {
    /// The crash that the program has had, if any. That includes one whose cause is past, and which
    /// is about to show. [`take_notices`](Self::take_notices) tells of each crash once.
    pub fn fault(&self) -> Option<Fault> {
        let told = self.sentry().told().cloned();
        told.or_else(|| self.shown_fault())
            .or_else(|| self.coming_fault())
    }

    /// The crash that has been told of. Unlike [`fault`](Self::fault) it costs nothing to ask.
    #[doc(hidden)]
    pub fn told_fault(&self) -> Option<&Fault> {
        self.sentry().told()
    }

    /// [`Fault::describe`], with the symbols beside the program if none are given.
    #[cfg(feature = "disk")]
    #[doc(hidden)]
    pub fn explain_fault(&self, fault: &Fault, symbols: &crate::Symbols) -> String {
        match symbols.names().next() {
            Some(_) => fault.describe(symbols),
            // Nobody asked for these, so a file that cannot be read costs only the labels.
            None => fault.describe(&crate::Symbols::beside(self).unwrap_or_default()),
        }
    }

    /// The first symptom so far that proves to be a crash.
    pub(crate) fn shown_fault(&self) -> Option<Fault> {
        (self.sentry().suspects().iter()).find_map(|suspect| {
            let judge = || verdict::judge(self, suspect.symptom, suspect.at);
            suspect.verdict.get_or_init(judge).clone()
        })
    }

    pub(crate) fn coming_fault(&self) -> Option<Fault> {
        if !self.sentry().is_uneasy(self.machine()) {
            return None;
        }
        let mut ahead = self.clone();
        ahead.run(INCUBATION);
        ahead.shown_fault().filter(|fault| fault.at <= self.now())
    }
}
