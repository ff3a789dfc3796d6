//! Tells sound files by their first bytes, even those that cannot be read.

use std::path::Path;

use super::plain::{self, Likeness};
use crate::Format;

pub const ADVICE: &str = "convert it to a PCM WAV file";
pub const ID3_HEADER: usize = 10;

#[derive(Clone, Copy)]
pub enum Sound {
    Readable(Format),
    /// With the name of its kind.
    Unreadable(&'static str),
}

use Sound::{Readable, Unreadable};

/// `?` is any byte. The first that matches counts.
const SIGNATURES: &[(&[u8], Sound)] = &[
    (b"RIFF????WAVE", Readable(Format::Wav)),
    (b"RF64????WAVE", Readable(Format::Wav)),
    (b"BW64????WAVE", Readable(Format::Wav)),
    (b"FORM????AIF", Readable(Format::Aiff)),
    (b"fLaC", Readable(Format::Flac)),
    (b"OggS????????????????????????Speex", Unreadable("Speex")),
    (b"OggS", Readable(Format::Ogg)),
    (b"caff\0", Readable(Format::Caf)),
    (b"\x1A\x45\xDF\xA3", Readable(Format::Matroska)),
    (b"\0???ftyp", Readable(Format::Mp4)),
    (b"RIFX????WAVE", Unreadable("big-endian WAV (RIFX)")),
    (b"RIFF????AVI ", Unreadable("AVI")),
    (b"FORM????8SVX", Unreadable("Amiga 8SVX")),
    (b"riff\x2E\x91\xCF\x11", Unreadable("Wave64 (W64)")),
    (
        b"\x30\x26\xB2\x75\x8E\x66\xCF\x11",
        Unreadable("Windows Media (WMA)"),
    ),
    (b"#!AMR\n", Unreadable("AMR")),
    (b"#!AMR-WB\n", Unreadable("AMR")),
    (b".snd\0", Unreadable("Sun AU")),
    (b"Creative Voice File\x1A", Unreadable("Creative VOC")),
    (b"wvpk???\0", Unreadable("WavPack")),
    (b"MAC ?\x0F", Unreadable("Monkey's Audio (APE)")),
    (b"TTA1?\0", Unreadable("True Audio (TTA)")),
    (b"MPCKSH", Unreadable("Musepack")),
    (b"DSD \x1C\0", Unreadable("DSD")),
    (b".RMF\0", Unreadable("RealAudio")),
    (b"FLV\x01", Unreadable("Flash video (FLV)")),
];
/// These share MP4's container.
const PICTURE_BRANDS: [&[u8]; 3] = [b"????ftyphei", b"????ftypmif", b"????ftypavi"];

pub fn refusal(kind: &str) -> String {
    format!("its sound is in {kind} format, which cannot be read; {ADVICE}")
}

/// What sound a file holds, if any. The name counts only for an MPEG stream that starts in mid-frame.
pub fn identify(path: &Path, start: &[u8]) -> Option<Sound> {
    if let Some(length) = id3_length(start) {
        let tagged = start
            .get(length..)
            .and_then(|rest| by_signature(rest).or_else(|| by_sync(rest)));
        return tagged.or(Some(Readable(Format::Mp3)));
    }
    by_signature(start).or_else(|| {
        let by_name = Format::from_extension(path).filter(|format| {
            matches!(format, Format::Mp3 | Format::Aac)
                && start.contains(&0)
                && !super::has_signature(start)
        });
        let image = plain::split_name(start).1;
        // A sync word is only a few bits, which an image can have too.
        by_sync(start)
            .or(by_name.map(Readable))
            .filter(|_| plain::likeness(image) < Likeness::Odd && !plain::is_unmistakable(image))
    })
}

fn by_signature(start: &[u8]) -> Option<Sound> {
    let matches = |pattern: &[u8]| {
        start.len() >= pattern.len()
            && pattern
                .iter()
                .zip(start)
                .all(|(&wanted, &byte)| wanted == b'?' || wanted == byte)
    };
    let found = SIGNATURES.iter().find(|(pattern, _)| matches(pattern))?;
    (!PICTURE_BRANDS.into_iter().any(matches)).then_some(found.1)
}

fn by_sync(start: &[u8]) -> Option<Sound> {
    const TRANSPORT_PACKET: usize = 188;
    let is_transport = || {
        (0..8).all(|packet| start.get(packet * TRANSPORT_PACKET) == Some(&0x47))
            && start.contains(&0)
    };
    match *start {
        [0xFF, second, ..] if second & 0xF6 == 0xF0 => Some(Readable(Format::Aac)),
        // Layers 2 and 3. Layer 1 can look like a byte order mark.
        [0xFF, second, ..] if matches!(second & 0xE6, 0xE2 | 0xE4) => Some(Readable(Format::Mp3)),
        [0x0B, 0x77, ..] => Some(Unreadable("AC-3")),
        [0, 0, 1, 0xBA, ..] => Some(Unreadable("MPEG video")),
        _ => is_transport().then_some(Unreadable("MPEG transport stream")),
    }
}

/// The whole length of the ID3v2 tag that the bytes start with.
pub fn id3_length(bytes: &[u8]) -> Option<usize> {
    const HAS_FOOTER: u8 = 0x10;
    let [b'I', b'D', b'3', 2..=4, 0, flags, size @ ..] = *bytes.first_chunk::<ID3_HEADER>()? else {
        return None;
    };
    let footer = if flags & HAS_FOOTER == 0 {
        0
    } else {
        ID3_HEADER
    };
    // Each byte of the size holds seven bits.
    let length = size.iter().try_fold(0, |length, &byte| {
        (byte < 0x80).then_some(length << 7 | usize::from(byte))
    })?;
    (flags & 0x0F == 0).then_some(ID3_HEADER + length + footer)
}
