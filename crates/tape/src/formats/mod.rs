//! Tells formats apart, and hands each to its reader or writer.

mod archive;
pub(crate) mod foreign;
pub(crate) mod plain;
mod t81;
mod tzx;

use std::fmt;
use std::io::Cursor;
use std::path::Path;

use crate::{Error, Name, Options, Program, Tape, audio, signal};

/// The limit for anything but audio, and for what a zip unpacks to.
pub(crate) const LARGEST_FILE: u64 = 16 << 20;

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
}

#[rustfmt::skip]
const EXTENSIONS: [(&str, Format); 12] = [
    ("bas", Format::Bas), ("b81", Format::Bas), ("p", Format::P), ("81", Format::P), ("p81", Format::P81), ("t81", Format::T81),
    ("tzx", Format::Tzx), ("wav", Format::Wav), ("flac", Format::Flac), ("mp3", Format::Mp3), ("ogg", Format::Ogg), ("zip", Format::Zip),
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

    /// The format that [`write`](crate::write) would give this file.
    pub fn for_writing(path: &Path) -> Result<Self, Error> {
        Self::from_extension(path)
            .filter(|format| !matches!(format, Self::Flac | Self::Mp3 | Self::Ogg | Self::Zip))
            .ok_or_else(|| {
                Error::new(
                    path,
                    "to be written, its name must end in .bas, .p, .81, .p81, .t81, .tzx or .wav",
                )
            })
    }

    /// Whether a file can hold more than one program.
    pub fn holds_several(self) -> bool {
        !matches!(self, Self::Bas | Self::P)
    }

    /// The bytes of a file in this format, or why there cannot be one.
    pub fn encode(self, programs: &[Program]) -> Result<Vec<u8>, String> {
        match (self, programs) {
            (Self::Bas, [program]) => Ok(zx81_basic::list(&program.image).into_bytes()),
            (Self::P, [program]) => Ok(program.image.bytes().to_vec()),
            (Self::P81, [_, ..]) => Ok(programs.iter().flat_map(Program::to_bytes).collect()),
            (Self::T81, [_, ..]) => Ok(t81::write(programs)),
            (Self::Tzx, [_, ..]) => Ok(tzx::write(programs)),
            (Self::Wav, [_, ..]) => Ok(signal::recording(programs)),
            (Self::Flac | Self::Mp3 | Self::Ogg | Self::Zip, _) => {
                Err(format!(".{self} can only be read"))
            }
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

/// Like [`open`](crate::open), for a file that is in memory. `name` appears in messages and names a bare program.
pub fn read(name: &Path, bytes: &[u8], options: &Options) -> Result<Tape, Error> {
    match audio::identify(bytes) {
        Some(format) => audio::read(name, format, Box::new(Cursor::new(bytes)), options),
        None => read_in(name, bytes, None, options),
    }
}

/// `folder` is where a listing's binaries are.
pub(crate) fn read_in(
    path: &Path,
    bytes: &[u8],
    folder: Option<&Path>,
    options: &Options,
) -> Result<Tape, Error> {
    if bytes.is_empty() {
        Err(Error::new(path, "the file is empty"))
    } else if bytes.len() as u64 > LARGEST_FILE {
        Err(Error::new(
            path,
            "the file is over 16 MB, the limit for anything but an audio file",
        ))
    } else if audio::identify(bytes).is_some() {
        read(path, bytes, options)
    } else if bytes.starts_with(tzx::SIGNATURE) {
        tzx::read(path, bytes)
    } else if bytes.starts_with(t81::SIGNATURE) {
        t81::read(path, bytes)
    } else if archive::is_zip(bytes) {
        archive::read(path, bytes, options)
    } else if let Some(text) = as_text(bytes) {
        read_listing(path, &text, folder, options)
    } else {
        plain::read(path, bytes)
    }
}

fn as_text(bytes: &[u8]) -> Option<String> {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    let encoding: &encoding_rs::Encoding = detector.guess(Some(b"uk"), true);
    let (text, ..) = encoding.decode(bytes);
    (!text.contains('\0')).then(|| text.into_owned())
}

fn read_listing(
    path: &Path,
    text: &str,
    folder: Option<&Path>,
    options: &Options,
) -> Result<Tape, Error> {
    let mut listing_options = zx81_basic::Options::default();
    listing_options.dialect = options.dialect;
    listing_options.folder = folder.map(Into::into);
    let listing = zx81_basic::tokenise(text, &listing_options)
        .map_err(|errors| Error::listing(path, errors))?;
    let mut tape = Tape::new(path, Format::Bas);
    tape.warnings.extend(
        listing
            .warnings
            .iter()
            .map(|warning| format!("{}:{warning}", path.display())),
    );
    tape.programs
        .push(Program::new(name_of_file(path), listing.image));
    Ok(tape)
}

fn name_of_file(path: &Path) -> Name {
    Name::from_text(&path.file_stem().unwrap_or_default().to_string_lossy())
}
