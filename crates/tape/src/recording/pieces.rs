//! Splits a file that was joined from several, end to end. Symphonia would stop at the first, or hear a tag's picture as
//! sound. It follows chained Ogg by itself.

use std::io::{self, BufReader, Read, SeekFrom};
use std::ops::Range;

use memchr::memmem;
use symphonia::core::io::MediaSource;

use super::chunks;
use crate::Format;
use crate::formats::sound::{ID3_HEADER, id3_length};

/// One stream of sound: a header, then a part of the file.
pub struct Piece {
    pub header: Vec<u8>,
    pub extent: Range<u64>,
    /// Where the next starts.
    pub next: u64,
}

/// The piece at `start`, past any tags.
pub fn find(
    format: Format,
    file: &mut dyn MediaSource,
    start: u64,
    file_length: u64,
) -> Result<Piece, String> {
    let failed = |error: io::Error| error.to_string();
    let start = after_tags(file, start).map_err(failed)?.min(file_length);
    let end = match format {
        Format::Wav | Format::Aiff => return chunks::piece(format, file, start, file_length),
        Format::Caf => return caf(file, file_length).map_err(failed),
        Format::Mp3 => next_marker(file, start, b"ID3", is_tag),
        Format::Aac => end_of_aac(file, start),
        Format::Flac => next_marker(file, start + 1, b"fLaC", is_flac_start),
        _ => Ok(None),
    };
    let end = end.map_err(failed)?.unwrap_or(file_length);
    Ok(Piece {
        header: Vec::new(),
        extent: start..end,
        next: end,
    })
}

fn bytes_at(file: &mut dyn MediaSource, position: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    file.seek(SeekFrom::Start(position))?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn after_tags(file: &mut dyn MediaSource, mut position: u64) -> io::Result<u64> {
    while let Some(length) = id3_length(&bytes_at(file, position, ID3_HEADER)?) {
        position += length as u64;
    }
    Ok(position)
}

fn is_tag(bytes: &[u8]) -> bool {
    id3_length(bytes).is_some()
}

/// The first block is always the stream's description, of 34 bytes.
fn is_flac_start(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0 | 0x80, 0, 0, 34, ..])
}

/// The first place from `position` on that starts with `marker` and passes the test.
fn next_marker(
    file: &mut dyn MediaSource,
    mut position: u64,
    marker: &[u8],
    confirms: fn(&[u8]) -> bool,
) -> io::Result<Option<u64>> {
    const STEP: usize = 1 << 16;
    loop {
        // The overlap shows the whole of a header that starts in this step.
        let bytes = bytes_at(file, position, STEP + ID3_HEADER)?;
        let found = memmem::find_iter(&bytes, marker).find(|&at| confirms(&bytes[at..]));
        if found.is_some() || bytes.len() <= STEP {
            return Ok(found.map(|at| position + at as u64));
        }
        position += STEP as u64;
    }
}

/// A bare AAC stream ends at a tag, or at a frame with another rate or other channels.
fn end_of_aac(file: &mut dyn MediaSource, mut position: u64) -> io::Result<Option<u64>> {
    const FRAME_HEADER: i64 = 7;
    file.seek(SeekFrom::Start(position))?;
    let mut frames = BufReader::new(&mut *file);
    let (mut header, mut first_kind) = ([0; FRAME_HEADER as usize], None);
    while frames.read_exact(&mut header).is_ok() {
        // Of its 56 bits, 12 are the sync word, 10 from bit 16 the kind of sound, and 13 from bit 30 the length.
        let bits = header
            .iter()
            .fold(0, |bits, &byte| bits << 8 | i64::from(byte));
        let (sync, kind, length) = (bits >> 44, bits >> 30 & 0x3FF, bits >> 13 & 0x1FFF);
        if sync != 0xFFF || length < FRAME_HEADER {
            break;
        }
        if kind != *first_kind.get_or_insert(kind) {
            return Ok(Some(position));
        }
        frames.seek_relative(length - FRAME_HEADER)?;
        position += length as u64;
    }
    next_marker(file, position, b"ID3", is_tag)
}

/// The length of a CAF's sound may be unknown or too large, and Symphonia takes neither.
fn caf(file: &mut dyn MediaSource, file_length: u64) -> io::Result<Piece> {
    const FILE_HEADER: usize = 8;
    const CHUNK_HEADER: usize = 12;
    const LONGEST_HEADER: usize = 1 << 20;
    /// The high byte of a packet's size, which Symphonia multiplies without checking.
    const PACKET_SIZE: usize = 36;
    let start = bytes_at(file, 0, LONGEST_HEADER)?;
    if start.get(PACKET_SIZE) != Some(&0) {
        return Err(io::Error::other("the CAF header is cut off or damaged"));
    }
    let (mut header, mut position) = (Vec::new(), FILE_HEADER);
    while let Some(&[a, b, c, d, length @ ..]) = start
        .get(position..)
        .and_then(<[u8]>::first_chunk::<CHUNK_HEADER>)
    {
        position += CHUNK_HEADER;
        let (length, left) = (
            u64::from_be_bytes(length),
            file_length.saturating_sub(position as u64),
        );
        if [a, b, c, d] == *b"data" && length > left {
            header = [&start[..position - size_of::<u64>()], &left.to_be_bytes()].concat();
        }
        position += length.min(LONGEST_HEADER as u64) as usize;
    }
    Ok(Piece {
        extent: header.len() as u64..file_length,
        header,
        next: file_length,
    })
}
