//! Cassette audio to programs, in four steps:
//!
//! 1. [`samples`] streams a file's samples.
//! 2. [`listener`] cuts them into blocks, [`bursts`] finds the bits in each, and [`judge`] how sure they are,
//!    with [`count`] checking their lengths.
//! 3. [`takes`] finds where each recording of a program lies among the bits, and [`mend`] repairs one from another.
//! 4. [`verdict`] makes a program of each and says what is wrong with it. If its start is lost, [`salvage`] keeps the rest.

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
mod samples;
mod statistics;
mod takes;
mod verdict;
mod wav;

use std::path::Path;

use symphonia::core::io::MediaSource;

use crate::formats::plain::{self, Likeness};
use crate::{Error, Format, Options, Tape};
pub use listener::Listener;
pub use samples::Samples;

/// The audio format of a file that starts with these bytes.
pub fn identify(start: &[u8]) -> Option<Format> {
    match start {
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'A',
            b'V',
            b'E',
            ..,
        ] => Some(Format::Wav),
        [b'f', b'L', b'a', b'C', ..] => Some(Format::Flac),
        [b'O', b'g', b'g', b'S', ..] => Some(Format::Ogg),
        [b'I', b'D', b'3', 2..=4, ..] => Some(Format::Mp3),
        // A frame's sync is only a few bits, which a .p file can have too.
        [0xFF, second, ..] if second & 0xE6 == 0xE2 && plain::likeness(start) < Likeness::Sound => {
            Some(Format::Mp3)
        }
        _ => None,
    }
}

pub fn read<'a>(
    path: &Path,
    format: Format,
    source: Box<dyn MediaSource + 'a>,
    options: &Options,
) -> Result<Tape, Error> {
    let failed = |cause: String| Error::new(path, cause);
    let mut samples = Samples::open(format, source).map_err(failed)?;
    let mut listener = Listener::new(samples.rate);
    while let Some(channels) = samples.next_packet().map_err(failed)? {
        listener.hear(channels);
        if let (Some(progress), Some(total)) = (options.progress, samples.total) {
            progress(samples.position, total);
        }
    }
    let mut tape = Tape::new(path, format);
    let losses = gather(listener, &mut tape);
    if tape.programs.is_empty() {
        let silent = format!("no ZX81 signal was heard in its {:.1} s", samples.seconds());
        return Err(failed(losses.into_iter().next().unwrap_or(silent)));
    }
    losses.into_iter().for_each(|loss| tape.lose(loss));
    Ok(tape)
}

/// Adds the programs that were heard to a tape. Gives a line on each stretch of signal that is not one.
pub fn gather(listener: Listener, tape: &mut Tape) -> Vec<String> {
    let mut takes = takes::find(&listener.finish());
    mend::from_copies(&mut takes);
    takes
        .into_iter()
        .filter_map(|take| verdict::deliver(take, tape).err())
        .collect()
}
