//! Picks a track, and decodes its packets.

use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, well_known as codecs};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::packet::Packet;

use crate::formats::sound::{self, ADVICE};

const RATES: RangeInclusive<u32> = 8_000..=384_000;
const MOST_CHANNELS: usize = 8;

pub struct Track {
    pub id: u32,
    /// As far as the file says.
    pub seconds: f64,
    parameters: AudioCodecParameters,
    decoder: Box<dyn AudioDecoder>,
}

impl Track {
    /// The default track, or else the first that can be decoded.
    pub fn pick(reader: &dyn FormatReader) -> Result<Self, String> {
        let default = reader.default_track(TrackType::Audio);
        let mut tracks = default
            .into_iter()
            .chain(reader.tracks())
            .filter_map(|track| {
                let parameters = track.codec_params.as_ref()?.audio()?;
                Some(decoder(parameters).map(|decoder| Self {
                    id: track.id,
                    seconds: seconds(reader, track).unwrap_or_default(),
                    parameters: parameters.clone(),
                    decoder,
                }))
            });
        let first = tracks.next().ok_or_else(unknown_codec)?;
        first.or_else(|fault| tracks.find_map(Result::ok).ok_or(fault))
    }

    /// Puts the samples in `channels`, and gives their rate. `None` if the packet is damaged.
    pub fn decode(&mut self, mut packet: Packet, channels: &mut Vec<Vec<f32>>) -> Option<u32> {
        // Of joined MP3s, all past the length that the first states would be trimmed.
        packet.trim_end = Default::default();
        let mut decode = |decoder: &mut dyn AudioDecoder| {
            let audio = decoder.decode(&packet).ok()?;
            check(audio.spec().rate(), audio.num_planes()).ok()?;
            audio.copy_to_vecs_planar(channels);
            Some(audio.spec().rate())
        };
        decode(&mut *self.decoder).or_else(|| {
            // An MP3 may change its rate or channels at any frame, and its decoder keeps to the first.
            let is_mpeg = matches!(
                self.parameters.codec,
                codecs::CODEC_ID_MP2 | codecs::CODEC_ID_MP3
            );
            let mut fresh = is_mpeg.then(|| decoder(&self.parameters))?.ok()?;
            let rate = decode(&mut *fresh)?;
            self.decoder = fresh;
            Some(rate)
        })
    }
}

fn seconds(reader: &dyn FormatReader, track: &symphonia::core::formats::Track) -> Option<f64> {
    let whole = reader.media_info();
    let (unit, duration) =
        (track.time_base.zip(track.duration)).or(whole.time_base.zip(whole.duration))?;
    Some(duration.get() as f64 * f64::from(unit.numer.get()) / f64::from(unit.denom.get()))
}

fn check(rate: u32, channels: usize) -> Result<(), String> {
    if !RATES.contains(&rate) {
        Err(format!(
            "its sample rate is {rate} Hz; it must be from 8 to 384 kHz"
        ))
    } else if channels > MOST_CHANNELS {
        Err(format!(
            "it has over {MOST_CHANNELS} channels, which is the limit"
        ))
    } else {
        Ok(())
    }
}

fn decoder(parameters: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, String> {
    // A decoder sizes its buffers by these. What the container does not state, the codec's own header does.
    let check_stated = |stated: &AudioCodecParameters| {
        let channels = stated
            .channels
            .as_ref()
            .map_or(1, |channels| channels.count());
        check(stated.sample_rate.unwrap_or(*RATES.start()), channels)
    };
    check_stated(parameters)?;
    let decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    let decoder = decoder.map_err(|error| {
        sound::refusal(match (parameters.codec, &error) {
            (codecs::CODEC_ID_AAC, Error::Unsupported(_)) => "HE-AAC, AAC Main or surround AAC",
            (codecs::CODEC_ID_OPUS, _) => "Opus",
            (codecs::CODEC_ID_SPEEX, _) => "Speex",
            (codecs::CODEC_ID_AC3 | codecs::CODEC_ID_EAC3, _) => "AC-3",
            (codecs::CODEC_ID_DCA, _) => "DTS",
            (codecs::CODEC_ID_TRUEHD, _) => "TrueHD",
            (codecs::CODEC_ID_WMA, _) => "Windows Media (WMA)",
            (codecs::CODEC_ID_WAVPACK, _) => "WavPack",
            (codecs::CODEC_ID_TTA, _) => "True Audio (TTA)",
            (_, Error::Unsupported(_)) => return unknown_codec(),
            _ => return format!("its sound cannot be decoded ({error}); {ADVICE}"),
        })
    })?;
    check_stated(decoder.codec_params())?;
    Ok(decoder)
}

fn unknown_codec() -> String {
    format!("it has no sound, or sound of a kind that cannot be read, such as AMR; {ADVICE}")
}
