//! Repairs the header of a WAV or AIFF file. Recorders that stream, or crash, leave its lengths at zero, too small or far
//! too large, so only what follows the sound can tell where it ends.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use super::pieces::Piece;
use crate::Format;
use crate::formats::sound::{self, ADVICE};

/// Larger than any format chunk that exists.
const LARGEST_FORMAT: u64 = 1024;
const FILE_HEADER: u64 = 12;
const CHUNK_HEADER: u64 = 8;
const MPEG_LAYER_3: u16 = 0x55;

/// The chunks of a file, from some place on.
struct Chunks<R> {
    file: BufReader<R>,
    position: u64,
    file_length: u64,
    is_wav: bool,
}

/// The sound of the file that starts at `start`, behind a header of only its format and its true length.
pub fn piece(
    format: Format,
    file: impl Read + Seek,
    start: u64,
    file_length: u64,
) -> Result<Piece, String> {
    let mut file = BufReader::new(file);
    let damaged = |_| {
        format!(
            "the {} header is cut off or damaged",
            format.to_string().to_uppercase()
        )
    };
    let position = file.seek(SeekFrom::Start(start)).map_err(damaged)?;
    let is_wav = format == Format::Wav;
    let mut piece = Chunks {
        file,
        position,
        file_length,
        is_wav,
    }
    .piece()
    .map_err(damaged)?;
    if is_wav {
        let field = |offset: usize| {
            let word = piece.header[(FILE_HEADER + CHUNK_HEADER) as usize + offset..].first_chunk();
            word.map_or(0, |&word| u16::from_le_bytes(word))
        };
        let (codec, channels, bits) = (field(0), field(2), field(14));
        // Symphonia multiplies these two without checking.
        if channels > 32 || bits > 64 {
            return Err(format!(
                "it claims {channels} channels of {bits} bits; the limits are 8 and 64"
            ));
        }
        match codec {
            // PCM, Microsoft ADPCM, float, A-law, µ-law, IMA ADPCM, and a longer header for any of those.
            1..=3 | 6 | 7 | 0x11 | 0xFFFE => {}
            MPEG_LAYER_3 => piece.header.clear(),
            0x31 => return Err(sound::refusal("GSM")),
            other => {
                return Err(format!(
                    "its sound is compressed by WAV codec {other:#06X}, which cannot be read; {ADVICE}"
                ));
            }
        }
    }
    Ok(piece)
}

impl<R: Read + Seek> Chunks<R> {
    fn piece(mut self) -> io::Result<Piece> {
        const SHORTEST_FORMAT: u64 = 16;
        let form: [u8; FILE_HEADER as usize] = self.array()?;
        let (mut format, mut data) = (None, None);
        let (format, start, declared) = loop {
            let (id, length) = self.chunk()?;
            let end = self.position + length.next_multiple_of(2);
            match &id {
                b"data" | b"SSND" => data = Some((self.position, length)),
                b"fmt " | b"COMM" if (SHORTEST_FORMAT..=LARGEST_FORMAT).contains(&length) => {
                    let mut chunk = [id, self.length_field(length as u32)].concat();
                    self.position += (&mut self.file).take(length).read_to_end(&mut chunk)? as u64;
                    chunk.resize((CHUNK_HEADER + length.next_multiple_of(2)) as usize, 0);
                    format = Some(chunk);
                }
                _ => {}
            }
            if let Some((start, declared)) = data
                && let Some(format) = format.take()
            {
                break (format, start, declared);
            }
            self.go_to(end)?;
        };
        let stated_end = start + declared;
        // Not every writer pads a chunk of odd length.
        let next = [start + declared.next_multiple_of(2), stated_end]
            .into_iter()
            .find_map(|end| self.next_file(end).ok());
        let (end, next) = match next {
            Some(next) if stated_end <= self.file_length => (stated_end, next),
            _ => (self.file_length, self.file_length),
        };
        // To Symphonia the greatest length of a WAV's data means all that follows. AIFF's must fit in the whole.
        let (ids, greatest) = match self.is_wav {
            true => ([b"RIFF", b"data"], u32::MAX),
            false => ([b"FORM", b"SSND"], u32::MAX - 2 * LARGEST_FORMAT as u32),
        };
        let length = self.length_field((end - start).min(greatest.into()) as u32);
        let header = [
            &ids[0][..],
            &[0xFF; 4],
            &form[8..],
            &format,
            ids[1],
            &length,
        ]
        .concat();
        Ok(Piece {
            header,
            extent: start..end,
            next,
        })
    }

    /// Where the next joined file starts, or else the end, if only chunks lie between `position` and there.
    fn next_file(&mut self, mut position: u64) -> io::Result<u64> {
        while position + CHUNK_HEADER <= self.file_length {
            self.go_to(position)?;
            let (id, length) = self.chunk()?;
            if matches!(&id, b"RIFF" | b"RF64" | b"BW64" | b"FORM") {
                return Ok(position);
            }
            let is_chunk = id
                .iter()
                .all(|&byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte));
            if !is_chunk || self.position + length > self.file_length {
                return Err(io::ErrorKind::InvalidData.into());
            }
            position = self.position + length.next_multiple_of(2);
        }
        Ok(self.file_length)
    }

    fn chunk(&mut self) -> io::Result<([u8; 4], u64)> {
        let (id, length) = (self.array()?, self.array()?);
        let length = if self.is_wav {
            u32::from_le_bytes(length)
        } else {
            u32::from_be_bytes(length)
        };
        Ok((id, length.into()))
    }

    fn length_field(&self, length: u32) -> [u8; 4] {
        if self.is_wav {
            length.to_le_bytes()
        } else {
            length.to_be_bytes()
        }
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.file.read_exact(&mut bytes)?;
        self.position += N as u64;
        Ok(bytes)
    }

    fn go_to(&mut self, position: u64) -> io::Result<()> {
        self.file
            .seek_relative(position as i64 - self.position as i64)?;
        self.position = position;
        Ok(())
    }
}
