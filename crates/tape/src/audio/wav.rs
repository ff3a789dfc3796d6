//! Repairs a WAV header. Recorders that stream, or crash, leave its lengths at zero or far too large.

use std::io::{self, Cursor, Read};

/// Larger than any format chunk that exists.
const LARGEST_FORMAT: u64 = 1024;
const RIFF_HEADER: u64 = 12;
const CHUNK_HEADER: u64 = 8;

/// The same audio as a file of only a format chunk and a data chunk, with true lengths.
pub fn repaired<R: Read>(mut file: R, file_length: u64) -> io::Result<impl Read + use<R>> {
    skip(&mut file, RIFF_HEADER)?;
    let mut position = RIFF_HEADER;
    let mut format = Vec::new();
    let declared = loop {
        let mut header = [0; CHUNK_HEADER as usize];
        file.read_exact(&mut header)?;
        position += CHUNK_HEADER;
        let [id @ .., a, b, c, d] = header;
        let length = u64::from(u32::from_le_bytes([a, b, c, d]));
        let padded = length.next_multiple_of(2);
        match &id {
            b"data" => break length,
            b"fmt " if length <= LARGEST_FORMAT => {
                format = header.to_vec();
                (&mut file).take(padded).read_to_end(&mut format)?;
            }
            _ => skip(&mut file, padded)?,
        }
        position += padded;
    };
    // The decoder multiplies these two without checking.
    let field = |offset: usize| {
        format
            .get(offset..offset + 2)
            .map_or(0, |word| u16::from_le_bytes([word[0], word[1]]))
    };
    let (channels, bits) = (field(10), field(22));
    if channels > 32 || bits > 64 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let present = file_length
        .saturating_sub(position)
        .min(u64::from(u32::MAX) - 1);
    let length = if declared == 0 {
        present
    } else {
        declared.min(present)
    };
    let unknown_length = u32::MAX.to_le_bytes();
    let header = [
        b"RIFF",
        &unknown_length[..],
        b"WAVE",
        &format,
        b"data",
        &(length as u32).to_le_bytes(),
    ]
    .concat();
    Ok(Cursor::new(header).chain(file.take(length)))
}

fn skip(file: &mut impl Read, length: u64) -> io::Result<()> {
    io::copy(&mut file.take(length), &mut io::sink()).map(drop)
}
