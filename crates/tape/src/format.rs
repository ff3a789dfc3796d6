use std::fmt;
use std::path::Path;

use crate::formats::{LARGEST_FILE, csw, t81, tzx};
use crate::{Error, Program, signal};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// BASIC as text.
    Bas,
    /// A bare memory image: .p or .81.
    P,
    /// Names and images, as on tape.
    P81,
    /// EightyOne's tape format.
    T81,
    /// A TZX file of ZX81 blocks.
    Tzx,
    /// A WAV recording.
    Wav,
    /// A FLAC recording. Read only.
    Flac,
    /// An MP3 recording. Read only.
    Mp3,
    /// An Ogg Vorbis recording. Read only.
    Ogg,
    /// A zip of files in the other formats. Read only.
    Zip,
    /// A bare AAC recording. Read only.
    Aac,
    /// An AIFF or AIFF-C recording. Read only.
    Aiff,
    /// A recording in Apple's Core Audio Format. Read only.
    Caf,
    /// The sound of a Matroska or WebM file. Read only.
    Matroska,
    /// An M4A recording, or the sound of an MP4 or QuickTime video. Read only.
    Mp4,
    /// Compressed Square Wave: the lengths of pulses.
    Csw,
    /// An EightyOne snapshot, for the program in it. Read only.
    Z81,
}

/// The usual one for each format comes first.
#[rustfmt::skip]
const EXTENSIONS: &[(&str, Format)] = &[
    ("bas", Format::Bas), ("b81", Format::Bas), ("p", Format::P), ("81", Format::P), ("p81", Format::P81), ("t81", Format::T81),
    ("tzx", Format::Tzx), ("wav", Format::Wav), ("flac", Format::Flac), ("mp3", Format::Mp3), ("ogg", Format::Ogg), ("zip", Format::Zip),
    ("mp2", Format::Mp3), ("mp1", Format::Mp3), ("oga", Format::Ogg), ("aac", Format::Aac), ("caf", Format::Caf),
    ("aiff", Format::Aiff), ("aif", Format::Aiff), ("aifc", Format::Aiff), ("m4a", Format::Mp4), ("mp4", Format::Mp4),
    ("mov", Format::Mp4), ("mkv", Format::Matroska), ("mka", Format::Matroska), ("webm", Format::Matroska),
    ("csw", Format::Csw), ("z81", Format::Z81),
];

impl Format {
    /// The format that a file's extension suggests, in either case.
    pub fn from_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        EXTENSIONS
            .iter()
            .find(|known| extension.eq_ignore_ascii_case(known.0))
            .map(|known| known.1)
    }

    /// The format that `write` would give this file.
    pub fn for_writing(path: &Path) -> Result<Self, Error> {
        Self::from_extension(path)
            .filter(|format| format.can_be_written())
            .ok_or_else(|| {
                Error::new(
                    path,
                    "to be written, its name must end in .bas, .p, .81, .p81, .t81, .tzx, .csw or .wav",
                )
            })
    }

    fn can_be_written(self) -> bool {
        matches!(
            self,
            Self::Bas | Self::P | Self::P81 | Self::T81 | Self::Tzx | Self::Csw | Self::Wav
        )
    }

    /// Whether a file can hold more than one program.
    pub fn holds_several(self) -> bool {
        !matches!(self, Self::Bas | Self::P)
    }

    /// Whether a file can hold the signal [`before`](Program::before) and [`after`](Program::after) a program.
    pub fn holds_signal(self) -> bool {
        matches!(self, Self::Tzx | Self::Csw | Self::Wav)
    }

    /// The bytes of a file in this format, or why there cannot be one.
    pub fn encode(self, programs: &[Program]) -> Result<Vec<u8>, String> {
        let bytes = self.encode_any_size(programs)?;
        if self != Self::Wav && bytes.len() as u64 > LARGEST_FILE {
            return Err("it would be over 16 MB, which is the limit; write fewer programs".into());
        }
        Ok(bytes)
    }

    fn encode_any_size(self, programs: &[Program]) -> Result<Vec<u8>, String> {
        match (self, programs) {
            (Self::Bas, [program]) => Ok(zx81_basic::list(&program.image).into_bytes()),
            (Self::P, [program]) => Ok(program.image.bytes().to_vec()),
            (Self::P81, [_, ..]) => Ok(programs.iter().flat_map(Program::to_bytes).collect()),
            (Self::T81, [_, ..]) => Ok(t81::write(programs)),
            (Self::Tzx, [_, ..]) => Ok(tzx::write(programs)),
            (Self::Csw, [_, ..]) => Ok(csw::write(&signal::whole(programs)?)),
            (Self::Wav, [_, ..]) => signal::recording(programs),
            _ if !self.can_be_written() => Err(format!(".{self} can only be read")),
            _ => Err(format!(
                "a .{self} file cannot hold {} programs",
                programs.len()
            )),
        }
    }
}

/// The usual extension.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(
            EXTENSIONS
                .iter()
                .find(|known| known.1 == *self)
                .ok_or(fmt::Error)?
                .0,
        )
    }
}
