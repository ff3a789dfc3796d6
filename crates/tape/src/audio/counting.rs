//! Reads a clean signal by counting its pulses, for a build without the feature `audio`. It mends nothing, and
//! spares a web page the 35 KB of the listener.

use std::ops::Range;

use super::MOST_CLICKS;
use crate::formats::{name_of_file, plain};
use crate::reading::Reading;
use crate::signal::{GAP, Pulse, Signal};
use crate::{Error, Program};

/// Between the length of a pulse and that of the gap after a bit.
const SHORTEST_GAP: u32 = GAP / 3;
const SHORTEST_SILENCE: u32 = 4 * GAP;

/// Bits with no silence or noise between them. Places are counted in pulses.
#[derive(Default)]
struct Run {
    start: usize,
    bytes: Vec<u8>,
    /// Where each byte's last gap is.
    ends: Vec<usize>,
    bits: usize,
    byte: u8,
}

impl Run {
    fn push(&mut self, bit: u8, gap: usize) {
        (self.byte, self.bits) = (self.byte << 1 | bit, self.bits + 1);
        if self.bits.is_multiple_of(8) {
            self.bytes.push(self.byte);
            self.ends.push(gap);
        }
    }
}

/// As [`gather`](super::gather).
pub fn gather(signal: &Signal, reading: &mut Reading) -> Result<(), Error> {
    let (mut unread, mut done) = (signal.pulses(), 0);
    let mut keep = |next: Range<usize>, reading: &mut Reading| {
        let between: Signal = unread.by_ref().take(next.start - done).collect();
        if between.highs_after(0).nth(MOST_CLICKS).is_some() {
            reading.keep(between);
        }
        unread.by_ref().take(next.len()).for_each(drop);
        done = next.end;
    };
    for run in runs(signal.pulses()) {
        match plain::program_in(&run.bytes) {
            Ok((name, image)) => {
                let length = name.as_ref().map_or(0, |it| it.codes().len()) + image.bytes().len();
                keep(run.start..run.ends[length - 1], reading);
                let name = name.unwrap_or_else(|| name_of_file(reading.path));
                reading.add(Program::new(name, image))?;
            }
            Err(fault) if fault.is_loss(&run.bytes, reading) => {
                reading.lose(format!("a part of its signal {fault}"))
            }
            Err(_) => {}
        }
    }
    keep(usize::MAX..usize::MAX, reading);
    Ok(())
}

/// Highs and lows count alike, so the signal may be either way up.
fn runs(pulses: impl Iterator<Item = Pulse>) -> impl Iterator<Item = Run> {
    let lengths = pulses.map(|pulse| pulse.length).chain([SHORTEST_SILENCE]);
    let (mut run, mut burst) = (Run::default(), 0);
    let gaps = lengths.enumerate().filter(|it| it.1 >= SHORTEST_GAP);
    gaps.filter_map(move |(gap, length)| {
        // A 0 is 4 highs with 3 lows between them, and a 1 is 9 with 8.
        let bit = match gap - std::mem::replace(&mut burst, gap + 1) {
            5..=10 => Some(0),
            14..=20 => Some(1),
            _ => None,
        };
        bit.into_iter().for_each(|bit| run.push(bit, gap));
        let next = Run {
            start: burst,
            ..Run::default()
        };
        (bit.is_none() || length >= SHORTEST_SILENCE).then(|| std::mem::replace(&mut run, next))
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{Name, signal};

    fn read(pulses: impl Iterator<Item = Pulse>) -> Result<Vec<Program>, Error> {
        let (options, allowance) = Default::default();
        let mut reading = Reading::new(Path::new("t.tzx"), &options, &allowance);
        gather(&pulses.collect(), &mut reading)?;
        reading.ensure_programs().map(|()| reading.programs)
    }

    fn sent(bytes: &[u8]) -> impl Iterator<Item = Pulse> {
        let (high, length) = (false, 1_000_000);
        [Pulse { high, length }]
            .into_iter()
            .chain(signal::pulses(bytes))
    }

    fn program(name: &str) -> Vec<u8> {
        let listing = zx81_basic::tokenise("10 PRINT 7", &Default::default()).unwrap();
        Program::new(Name::from_text(name), listing.image).to_bytes()
    }

    #[test]
    fn programs_are_read_either_way_up_and_what_is_between_them_is_kept() {
        let (first, second, data) = (program("A"), program("B"), [0xFF; 10]);
        let tape = || sent(&first).chain(sent(&data)).chain(sent(&second));
        let upright = read(tape()).unwrap();
        assert_eq!(upright[0].after.highs_after(0).count(), 10 * 8 * 9);
        assert!(upright[0].before.is_empty() && upright[1].after.is_empty());
        let inverted = tape().map(|it| Pulse {
            high: !it.high,
            ..it
        });
        for programs in [upright, read(inverted).unwrap()] {
            let bytes = Vec::from_iter(programs.iter().map(Program::to_bytes));
            assert_eq!(bytes, [first.clone(), second.clone()]);
        }
    }

    #[test]
    fn a_program_that_breaks_off_is_a_loss() {
        let error = read(sent(&program("A")[..140])).unwrap_err().to_string();
        assert!(error.contains("a part of its signal is "), "{error}");
    }
}
