use std::io::ErrorKind;
use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

use super::wav;
use crate::Format;

const RATES: RangeInclusive<u32> = 8_000..=384_000;
const MOST_CHANNELS: usize = 8;
const LONGEST_SECONDS: u64 = 2 * 60 * 60;
const TOO_LONG: &str = "the recording is over 2 hours long, which is the limit";

/// An audio file, read a packet at a time.
pub struct Samples<'a> {
    reader: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    channels: Vec<Vec<f32>>,
    pub rate: u32,
    /// The samples of each channel that have been read.
    pub position: u64,
    pub total: Option<u64>,
}

impl<'a> Samples<'a> {
    pub fn open(format: Format, mut source: Box<dyn MediaSource + 'a>) -> Result<Self, String> {
        if format == Format::Wav {
            let length = source.byte_len().unwrap_or(u64::MAX);
            let file = wav::repaired(source, length)
                .map_err(|_| "the WAV header is cut off or damaged")?;
            source = Box::new(ReadOnlySource::new(file));
        }
        let unreadable = |error: Error| {
            format!("the .{format} file is damaged or of a kind that cannot be read ({error})")
        };
        let stream = MediaSourceStream::new(source, Default::default());
        let reader = symphonia::default::get_probe()
            .probe(
                &Default::default(),
                stream,
                Default::default(),
                Default::default(),
            )
            .map_err(unreadable)?;
        let (track, parameters) = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
            .ok_or("the file holds no audio that can be read")?;

        let rate = parameters.sample_rate.unwrap_or_default();
        if !RATES.contains(&rate) {
            return Err(format!(
                "its sample rate is {rate} Hz; it must be from 8 to 384 kHz"
            ));
        }
        if parameters
            .channels
            .as_ref()
            .is_some_and(|channels| channels.count() > MOST_CHANNELS)
        {
            return Err(format!(
                "it has over {MOST_CHANNELS} channels, which is the limit"
            ));
        }
        if track.num_frames > Some(LONGEST_SECONDS * u64::from(rate)) {
            return Err(TOO_LONG.into());
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(unreadable)?;
        let (track, total) = (track.id, track.num_frames);
        Ok(Self {
            reader,
            decoder,
            track,
            channels: Vec::new(),
            rate,
            position: 0,
            total,
        })
    }

    /// The next samples of each channel. A file that is cut off just ends: what it holds may be whole.
    pub fn next_packet(&mut self) -> Result<Option<&[Vec<f32>]>, String> {
        let packet = loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => break packet,
                Ok(Some(_)) => {}
                Ok(None) => return Ok(None),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(error) => {
                    return Err(format!(
                        "the audio is damaged at {:.1} s ({error})",
                        self.seconds()
                    ));
                }
            }
        };
        match self.decoder.decode(&packet) {
            Ok(audio) => audio.copy_to_vecs_planar(&mut self.channels),
            // Silence keeps the time, and shows as a dropout.
            Err(_) => self
                .channels
                .iter_mut()
                .for_each(|channel| channel.fill(0.0)),
        }
        self.position += self.channels.first().map_or(0, Vec::len) as u64;
        if self.position > LONGEST_SECONDS * u64::from(self.rate) {
            return Err(TOO_LONG.into());
        }
        Ok(Some(&self.channels))
    }

    /// For each time, the `seconds` centred on it, from the channel that swings most.
    pub fn excerpts(mut self, times: &[f64], seconds: f64) -> Result<Vec<Vec<f32>>, String> {
        let rate = f64::from(self.rate);
        let length = (seconds * rate) as usize;
        let starts: Vec<i64> = times
            .iter()
            .map(|time| ((time - seconds / 2.0) * rate) as i64)
            .collect();
        let end = starts.iter().max().map_or(0, |last| last + length as i64);
        let mut excerpts = vec![vec![vec![0.0; length]; MOST_CHANNELS]; times.len()];
        let mut position = 0;
        while position < end
            && let Some(channels) = self.next_packet()?
        {
            for (excerpt, start) in excerpts.iter_mut().zip(&starts) {
                for (kept, channel) in excerpt.iter_mut().zip(channels) {
                    let kept = kept.iter_mut().skip((position - start).max(0) as usize);
                    kept.zip(channel.iter().skip((start - position).max(0) as usize))
                        .for_each(|(kept, sample)| *kept = *sample);
                }
            }
            position = self.position as i64;
        }
        let swing = |samples: &[f32]| {
            samples
                .windows(2)
                .map(|pair| (pair[1] - pair[0]).abs())
                .sum::<f32>()
        };
        Ok(excerpts
            .into_iter()
            .filter_map(|channels| {
                channels
                    .into_iter()
                    .max_by(|a, b| swing(a).total_cmp(&swing(b)))
            })
            .collect())
    }

    pub fn seconds(&self) -> f64 {
        self.position as f64 / f64::from(self.rate)
    }
}
