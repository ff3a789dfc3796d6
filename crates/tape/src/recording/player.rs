//! Plays a file from end to end. A part that cannot be played is a loss, and the rest goes on.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicU64, Ordering};

use symphonia::core::errors::Error as SoundError;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;

use super::pieces;
use super::source::Source;
use super::track::Track;
use crate::formats::sound::ADVICE;
use crate::reading::Reading;
use crate::{Error, Format};

/// A joined piece of fewer bytes is what is left of some tags.
const SMALLEST_PIECE: u64 = 512;
/// Less sound than this cannot hide a program, and within one it shows as a dropout.
const HARMLESS_SECONDS: f64 = 1.0;
/// An index can promise billions of empty packets.
const MOST_PACKETS_WITHOUT_SOUND: usize = 1 << 20;

/// Takes the time, the sample rate, and the samples of each channel from then on.
type Hear<'a> = &'a mut dyn FnMut(f64, u32, &[Vec<f32>]);

/// Gives the seconds that were played. It fails only past a limit.
pub fn play(
    format: Format,
    file: &mut dyn MediaSource,
    reading: &mut Reading,
    hear: Hear,
) -> Result<f64, Error> {
    let (position, file_length) = (AtomicU64::new(0), file.byte_len().unwrap_or_default());
    let mut player = Player {
        format,
        reading,
        hear,
        position: &position,
        file_length,
        reported: 0,
        channels: Vec::new(),
        shape: (0, 0),
        seconds: 0.0,
        undecoded_since: None,
    };
    let mut start = 0;
    while start < file_length {
        let piece = match pieces::find(format, file, start, file_length) {
            Ok(piece) => piece,
            Err(fault) => {
                player.lose(&fault);
                break;
            }
        };
        let is_only = start == 0 && piece.next == file_length;
        if is_only || piece.extent.end - piece.extent.start >= SMALLEST_PIECE {
            match Source::new(format, &piece, file, &position) {
                Ok(source) => player.play(source)?,
                Err(error) => player.lose(&error.to_string()),
            }
        }
        player.count_joint()?;
        start = piece.next;
    }
    player.report(file_length);
    Ok(player.seconds)
}

struct Player<'p, 'a> {
    format: Format,
    reading: &'p mut Reading<'a>,
    hear: Hear<'p>,
    position: &'p AtomicU64,
    file_length: u64,
    /// The position that was last told as progress.
    reported: u64,
    /// The latest packet, with its rate and number of channels.
    channels: Vec<Vec<f32>>,
    shape: (u32, usize),
    seconds: f64,
    undecoded_since: Option<f64>,
}

impl Player<'_, '_> {
    fn play(&mut self, source: Source) -> Result<(), Error> {
        let stream = MediaSourceStream::new(Box::new(source), Default::default());
        let probe = symphonia::default::get_probe();
        match probe.probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        ) {
            Ok(mut reader) => {
                while self.play_link(&mut *reader)? {
                    self.count_joint()?;
                }
            }
            Err(error) => self.lose(&format!(
                "the .{} file is damaged or of a kind that cannot be read ({error}); {ADVICE}",
                self.format
            )),
        }
        Ok(())
    }

    /// Plays until the tracks change, as they do in a chained Ogg. Returns whether more follows.
    fn play_link(&mut self, reader: &mut dyn FormatReader) -> Result<bool, Error> {
        let mut track = Track::pick(reader).map_err(|fault| self.lose(&fault)).ok();
        if let Some(track) = &track {
            self.admit(track, reader)?;
        } else if self.format != Format::Ogg {
            return Ok(false);
        }
        let (start, mut without_sound) = (self.seconds, 0);
        let goes_on = loop {
            let before = self.seconds;
            match (reader.next_packet(), &mut track) {
                (Ok(Some(packet)), Some(track)) if packet.track_id == track.id => {
                    self.play_packet(track, packet)?
                }
                (Ok(Some(_)), _) => {}
                (Ok(None), _) => break false,
                (Err(SoundError::ResetRequired), _) => break true,
                // A file that is cut off just ends: what it holds may be whole.
                (Err(SoundError::IoError(error)), _)
                    if error.kind() == ErrorKind::UnexpectedEof =>
                {
                    break false;
                }
                // Bare AAC finds its next frame by itself.
                (Err(SoundError::DecodeError(_) | SoundError::Unsupported(_)), _)
                    if self.format == Format::Aac => {}
                (Err(error), _) => {
                    self.lose(&format!("the audio is damaged ({error})"));
                    break false;
                }
            }
            without_sound = if self.seconds > before {
                0
            } else {
                without_sound + 1
            };
            if without_sound > MOST_PACKETS_WITHOUT_SOUND {
                self.lose("the audio is damaged (its packets are empty)");
                break false;
            }
        };
        if self.undecoded_since.is_some() && self.seconds == start {
            self.lose(&format!("its sound cannot be decoded; {ADVICE}"));
        }
        self.end_undecoded();
        Ok(goes_on)
    }

    /// Refuses a track that says it is too long, and tells of any others.
    fn admit(&mut self, track: &Track, reader: &dyn FormatReader) -> Result<(), Error> {
        let used = &self.reading.allowance.seconds;
        let before = used.replace(used.get() + track.seconds);
        self.reading.ensure_within_limits()?;
        used.set(before);
        let parameters = reader
            .tracks()
            .iter()
            .filter_map(|track| track.codec_params.as_ref()?.audio());
        if let count @ 2.. = parameters.count() {
            self.reading.warn(format!(
                "it has {count} sound tracks, and only one was heard"
            ));
        }
        Ok(())
    }

    fn play_packet(&mut self, track: &mut Track, packet: Packet) -> Result<(), Error> {
        if let Some(rate) = track.decode(packet, &mut self.channels) {
            self.end_undecoded();
            let shape = (rate, self.channels.len());
            if std::mem::replace(&mut self.shape, shape) != shape {
                self.count_joint()?;
            }
        } else {
            // Silence keeps the time.
            self.channels
                .iter_mut()
                .for_each(|channel| channel.fill(0.0));
            self.undecoded_since.get_or_insert(self.seconds);
        }
        let Some(samples) = self.channels.first() else {
            return Ok(());
        };
        let rate = self.shape.0;
        (self.hear)(self.seconds, rate, &self.channels);
        let seconds = samples.len() as f64 / f64::from(rate);
        self.seconds += seconds;
        self.reading.allowance.seconds.update(|used| used + seconds);
        self.report(self.position.load(Ordering::Relaxed));
        self.reading.ensure_within_limits()
    }

    fn end_undecoded(&mut self) {
        if let Some(start) = self.undecoded_since.take()
            && self.seconds - start > HARMLESS_SECONDS
        {
            self.reading.lose(format!(
                "the sound from {start:.1} s to {:.1} s cannot be decoded",
                self.seconds
            ));
        }
    }

    fn count_joint(&mut self) -> Result<(), Error> {
        self.reading.allowance.joints.update(|joints| joints + 1);
        self.reading.ensure_within_limits()
    }

    fn report(&mut self, position: u64) {
        if let Some(progress) = self.reading.options.progress
            && position > self.reported
        {
            self.reported = position;
            progress(position, self.file_length);
        }
    }

    fn lose(&mut self, fault: &str) {
        if self.seconds > 0.0 {
            self.reading
                .lose(format!("at {:.1} s: {fault}", self.seconds));
        } else {
            self.reading.lose(fault);
        }
    }
}
