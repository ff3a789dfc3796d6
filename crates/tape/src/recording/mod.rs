//! Sound files to samples. [`pieces`] finds the streams in a file that was joined from several, with [`chunks`] repairing
//! headers. [`player`] plays each through a [`track`]'s decoder.

mod chunks;
mod pieces;
mod player;
mod source;
mod track;

use symphonia::core::io::MediaSource;

use crate::audio::{self, Listener};
use crate::reading::Reading;
use crate::{Error, Format};

pub fn read(
    format: Format,
    file: &mut dyn MediaSource,
    reading: &mut Reading,
) -> Result<(), Error> {
    let mut listener = Listener::default();
    let seconds = player::play(format, file, reading, &mut |_, rate, channels| {
        listener.hear(rate, channels)
    })?;
    audio::gather(listener, reading)?;
    if reading.programs.is_empty() && reading.losses.is_empty() {
        return Err(reading.error(format!("no ZX81 signal was heard in its {seconds:.1} s")));
    }
    Ok(())
}

/// For each time, the `seconds` centred on it, from the channel that swings most.
#[cfg(feature = "disk")]
pub fn excerpts(
    tape: &crate::Tape,
    file: &mut dyn MediaSource,
    times: &[f64],
    seconds: f64,
) -> Result<Vec<Vec<f32>>, Error> {
    let (options, allowance) = Default::default();
    let mut reading = Reading::new(&tape.path, &options, &allowance);
    let mut excerpts: Vec<Vec<Vec<f32>>> = vec![Vec::new(); times.len()];
    player::play(
        tape.format,
        file,
        &mut reading,
        &mut |now, rate, channels| {
            let samples = |seconds: f64| (seconds * f64::from(rate)).round() as isize;
            for (excerpt, time) in excerpts.iter_mut().zip(times) {
                let ahead = samples(time - seconds / 2.0 - now);
                // It takes the rate of the packet that it starts in.
                if ahead >= 0 || excerpt.is_empty() {
                    excerpt.resize(channels.len(), Vec::new());
                    excerpt
                        .iter_mut()
                        .for_each(|kept| kept.resize(samples(seconds) as usize, 0.0));
                }
                for (kept, channel) in excerpt.iter_mut().zip(channels) {
                    let kept = kept.iter_mut().skip((-ahead).max(0) as usize);
                    kept.zip(channel.iter().skip(ahead.max(0) as usize))
                        .for_each(|(kept, sample)| *kept = *sample);
                }
            }
        },
    )?;
    let swing = |samples: &[f32]| -> f32 {
        samples
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs())
            .sum()
    };
    let strongest = |channels: Vec<Vec<f32>>| {
        channels
            .into_iter()
            .max_by(|a, b| swing(a).total_cmp(&swing(b)))
    };
    let excerpts: Option<_> = excerpts.into_iter().map(strongest).collect();
    excerpts.ok_or_else(|| reading.error("it holds no sound that can be read"))
}
