//! Tells formats apart, and hands each to its reader.

#[cfg(feature = "zip")]
mod archive;
pub(crate) mod csw;
pub(crate) mod foreign;
mod listing;
pub(crate) mod plain;
pub(crate) mod sound;
pub(crate) mod t81;
pub(crate) mod tzx;
mod z81;

use std::ops::Range;
use std::path::Path;

use crate::reading::{Allowance, Reading};
use crate::{Error, Format, Name, Options, Tape};
use sound::Sound;

/// The limit for anything but audio, and for what a zip unpacks to.
pub(crate) const LARGEST_FILE: u64 = 16 << 20;

/// Reads a tape, a listing, a recording or a zip of them from memory. The content tells the format. `name` appears in
/// messages and names a bare program.
pub fn read(name: &Path, bytes: &[u8], options: &Options) -> Result<Tape, Error> {
    let allowance = Allowance::default();
    let mut reading = Reading::new(name, options, &allowance);
    let format = read_any(bytes, &mut reading)?;
    reading.into_tape(format)
}

/// Whether a file with this name and these first bytes needs the feature `audio` or `zip`. Samples in a
/// .csw or .tzx can be read without, but only if they are clean.
#[doc(hidden)]
pub fn is_audio_or_zip(name: &Path, start: &[u8]) -> bool {
    let has_samples = start.starts_with(csw::SIGNATURE) || tzx::has_direct_recording(start);
    has_samples || sound::identify(name, start).is_some() || is_zip(start)
}

/// It gives at least one program, or fails.
pub(crate) fn read_any(bytes: &[u8], reading: &mut Reading) -> Result<Format, Error> {
    let format = match sound::identify(reading.path, bytes) {
        #[cfg(feature = "audio")]
        Some(Sound::Readable(format)) => {
            crate::recording::read(format, &mut std::io::Cursor::new(bytes), reading)?;
            format
        }
        #[cfg(not(feature = "audio"))]
        Some(Sound::Readable(format)) => {
            return Err(reading.error(format!(
                "this is a recording (.{format}), which this build cannot read"
            )));
        }
        Some(Sound::Unreadable(kind)) => return Err(reading.error(sound::refusal(kind))),
        None => read_digital(bytes, reading)?,
    };
    reading.ensure_programs()?;
    Ok(format)
}

fn read_digital(bytes: &[u8], reading: &mut Reading) -> Result<Format, Error> {
    check_size(reading.path, bytes)?;
    if bytes.starts_with(tzx::SIGNATURE) {
        tzx::read(bytes, reading).map(|()| Format::Tzx)
    } else if bytes.starts_with(t81::SIGNATURE) {
        t81::read(bytes, reading).map(|()| Format::T81)
    } else if bytes.starts_with(csw::SIGNATURE) {
        csw::read(bytes, reading).map(|()| Format::Csw)
    } else if is_zip(bytes) {
        #[cfg(feature = "zip")]
        return archive::read(bytes, reading).map(|()| Format::Zip);
        #[cfg(not(feature = "zip"))]
        Err(reading.error("this is a zip, which this build cannot read; unpack it first"))
    } else if let Some(text) = listing::as_text(bytes) {
        if !cfg!(feature = "listings") {
            Err(reading.error("this is text, which this build cannot read"))
        } else if z81::is_snapshot(&text) {
            z81::read(&text, reading).map(|()| Format::Z81)
        } else {
            listing::read(&text, reading).map(|()| Format::Bas)
        }
    } else {
        plain::read(bytes, reading)
    }
}

pub(crate) fn check_size(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let cause = match bytes.len() as u64 {
        0 => "the file is empty",
        1..=LARGEST_FILE => return Ok(()),
        _ => "the file is over 16 MB, the limit for anything but an audio file",
    };
    Err(Error::new(path, cause).judged_by_name())
}

fn has_signature(bytes: &[u8]) -> bool {
    let signatures = [tzx::SIGNATURE, t81::SIGNATURE, csw::SIGNATURE];
    signatures.iter().any(|it| bytes.starts_with(it)) || is_zip(bytes)
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Takes a little-endian number.
fn number(bytes: &mut &[u8], size: usize) -> Option<usize> {
    let digits = bytes.split_off(..size)?.iter().rev();
    Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

pub(crate) fn name_of_file(path: &Path) -> Name {
    Name::from_text(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// The starts and ends of the stretches between landmarks: places where a program surely starts. A reader takes one
/// stretch at a time, so that a wrong length in one part cannot swallow or hide the programs after it.
fn stretches(
    extent: Range<usize>,
    is_landmark: impl Fn(usize) -> bool,
) -> impl Iterator<Item = (usize, usize)> {
    let Range { mut start, end } = extent;
    let ends = (start + 1..end)
        .filter(move |&offset| is_landmark(offset))
        .chain([end]);
    ends.map(move |end| (std::mem::replace(&mut start, end), end))
}
