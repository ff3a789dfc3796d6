//! Samples of cassette audio to programs, in three steps:
//!
//! 1. [`listener`] cuts them into blocks, [`bursts`] finds the bits in each, and [`judge`] how sure they are,
//!    with [`count`] checking their lengths.
//! 2. [`takes`] finds where each recording of a program lies among the bits, and [`mend`] repairs one from another.
//! 3. [`verdict`] makes a program of each and says what is wrong with it. If its start is lost, [`salvage`] keeps the rest.

mod bit;
mod bursts;
mod carrier;
mod count;
mod edges;
mod judge;
mod line;
mod listener;
mod mend;
mod salvage;
mod statistics;
mod takes;
mod verdict;

use crate::Error;
use crate::reading::Reading;
pub use listener::Listener;

/// Adds the programs that were heard, and a loss for each stretch of signal that is not one.
pub fn gather(listener: Listener, reading: &mut Reading) -> Result<(), Error> {
    let mut takes = takes::find(&listener.finish());
    mend::from_copies(&mut takes);
    takes
        .into_iter()
        .try_for_each(|take| verdict::deliver(take, reading))
}
