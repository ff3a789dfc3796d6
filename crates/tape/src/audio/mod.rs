//! Samples of cassette audio to programs, in three steps:
//!
//! 1. [`listener`] cuts them into blocks, [`bursts`] finds the bits in each, and [`judge`] how sure they are,
//!    with [`count`] checking their lengths.
//! 2. [`takes`] finds where each recording of a program lies among the bits, and [`mend`] repairs one from another.
//! 3. [`verdict`] makes a program of each, and [`findings`] says what is wrong with it, by [`proof`] and [`syntax`]. [`deduce`] mends what
//!    it can. If its start is lost, [`salvage`] keeps the rest.
//!
//! What lies between programs is kept as it is, from the [`trace`] that [`slicer`] makes.

mod bit;
mod bursts;
mod carrier;
mod count;
pub mod counting;
mod deduce;
mod edges;
mod findings;
mod judge;
mod line;
mod listener;
mod mend;
mod proof;
mod salvage;
mod slicer;
mod statistics;
mod syntax;
mod takes;
mod trace;
mod verdict;

use std::ops::Range;

use crate::Error;
use crate::reading::Reading;
use crate::signal::{self, Packer, Rhythm};
pub use listener::Listener;
pub use mend::Copies;
use trace::Trace;

/// The system variables alone take more.
const FEWEST_PULSES_IN_A_PROGRAM: usize = 7000;
/// In a file of pulses, more highs than this are kept however slowly they come.
const MOST_CLICKS: usize = 8;
/// Where a burst starts is known to within this.
const SLACK_SECONDS: f64 = 0.0005;

/// Adds the programs that were heard, the signal between them, and a loss for each that could not be made out.
pub fn gather(listener: Listener, reading: &mut Reading) -> Result<(), Error> {
    (reading.allowance.pulses).update(|used| used + listener.pulses());
    reading.ensure_within_limits()?;
    divide(&listener.finish(), reading)
}

/// As [`gather`], for a signal that is known exactly.
pub fn gather_exact(packer: Packer, reading: &mut Reading) -> Result<(), Error> {
    let signal = reading.admit(packer)?;
    if signal.pulses().nth(FEWEST_PULSES_IN_A_PROGRAM).is_none() {
        reading.keep(signal);
        return Ok(());
    }
    if !cfg!(feature = "audio") {
        return counting::gather(&signal, reading);
    }
    let trace = signal::listen(signal.pulses()).finish();
    divide(&trace.of(signal), reading)
}

fn divide(trace: &Trace, reading: &mut Reading) -> Result<(), Error> {
    let mut takes = takes::find(&trace.bits);
    let spans: Vec<Range<f64>> = takes.iter().map(takes::Take::span).collect();
    mend::from_copies(&mut takes);
    if let Some(copies) = reading.options.copies {
        copies.exchange(&mut takes);
    }
    let keep = |span: Range<f64>, reading: &mut Reading| {
        let signal = trace.between(span);
        let (mut rhythm, highs) = (Rhythm::default(), || signal.highs_after(0));
        let is_deliberate = trace.is_exact && highs().nth(MOST_CLICKS).is_some();
        if is_deliberate || highs().any(|high| rhythm.is_data(high.start)) {
            reading.keep(signal);
        }
    };
    let mut done = 0.0;
    for (take, span) in takes.into_iter().zip(spans) {
        if let Some(program) = verdict::program(take, reading) {
            keep(done..span.start - SLACK_SECONDS, reading);
            reading.add(program)?;
            done = span.end;
        }
    }
    keep(done..f64::MAX, reading);
    Ok(())
}
