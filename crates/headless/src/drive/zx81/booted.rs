//! Machines that have booted. Every boot of one kind is the same, so a suite of tests pays for one.

use std::sync::{Mutex, PoisonError};

use zx81_machine::Config;

use super::Zx81;
use crate::drive::deck::Deck;
use crate::{Options, Result};

const MOST_KEPT: usize = 8;

/// With the ROM, all that a boot depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Boot {
    pub config: Config,
    pub noise: Option<u64>,
    pub raises_ramtop: bool,
    /// Whether it goes on to type `LOAD ""`, and stands at the routine's entry.
    pub enters_load: bool,
}

impl Boot {
    /// A fork of what `run` gave for this boot before, or gives now, with the deck of `options`.
    pub fn once(self, options: &Options, run: impl FnOnce() -> Result<Zx81>) -> Result<Zx81> {
        static KEPT: Mutex<Vec<(Boot, Zx81)>> = Mutex::new(Vec::new());
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let deck = Deck::new(options);
        // A machine that records its MIC socket, or its steps, has more in it than the boot left.
        if !deck.saves_instantly() || !options.trace_span.is_empty() {
            return run();
        }
        let is_same = |(boot, zx81): &&(Boot, Zx81)| *boot == self && zx81.rom == options.rom;
        let found = kept().iter().find(is_same).map(|it| it.1.clone());
        if let Some(zx81) = found {
            return Ok(Zx81 { deck, ..zx81 });
        }
        let zx81 = run()?.fork();
        let mut kept = kept();
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (self, zx81.clone()));
        Ok(zx81)
    }
}
