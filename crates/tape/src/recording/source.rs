use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering};

use symphonia::core::io::MediaSource;

use super::pieces::Piece;
use crate::Format;

/// A piece, as a file of its own.
pub struct Source<'a> {
    piece: &'a Piece,
    file: &'a mut dyn MediaSource,
    /// From the start of the piece's header.
    offset: u64,
    /// Where the file was last read. The player watches it to tell progress.
    position: &'a AtomicU64,
    is_seekable: bool,
}

impl<'a> Source<'a> {
    pub fn new(
        format: Format,
        piece: &'a Piece,
        file: &'a mut dyn MediaSource,
        position: &'a AtomicU64,
    ) -> io::Result<Self> {
        file.seek(SeekFrom::Start(piece.extent.start))?;
        // Given the chance, Symphonia looks for chunks past a repaired header's sound, and guesses an MP3's length from
        // its first frames, which silence makes far too long.
        let is_seekable = !matches!(format, Format::Wav | Format::Aiff | Format::Mp3);
        Ok(Self {
            piece,
            file,
            offset: 0,
            position,
            is_seekable,
        })
    }

    fn length(&self) -> u64 {
        self.piece.header.len() as u64 + self.piece.extent.end - self.piece.extent.start
    }

    fn place_in_file(&self) -> u64 {
        let past_header = self
            .offset
            .min(self.length())
            .saturating_sub(self.piece.header.len() as u64);
        self.piece.extent.start + past_header
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = if self.offset < self.piece.header.len() as u64 {
            (&self.piece.header[self.offset as usize..]).read(buffer)?
        } else {
            let left = self.length().saturating_sub(self.offset);
            (&mut *self.file).take(left).read(buffer)?
        };
        self.offset += length as u64;
        self.position.store(self.place_in_file(), Ordering::Relaxed);
        Ok(length)
    }
}

impl Seek for Source<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.length().checked_add_signed(step),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        self.file.seek(SeekFrom::Start(self.place_in_file()))?;
        self.position.store(self.place_in_file(), Ordering::Relaxed);
        Ok(self.offset)
    }
}

impl MediaSource for Source<'_> {
    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn byte_len(&self) -> Option<u64> {
        self.is_seekable.then_some(self.length())
    }
}
