//! A zip is read as one tape of all the programs in it.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::LARGEST_FILE;
use crate::{Error, Format, Options, Position, Tape};

const TOO_LARGE: &str = "it unpacks to over 16 MB, the limit for a zip";

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn read(path: &Path, bytes: &[u8], options: &Options) -> Result<Tape, Error> {
    let mut tape = Tape::new(path, Format::Zip);
    let mut errors = Vec::new();
    for (entry, bytes) in unpack(bytes).map_err(|cause| Error::new(path, cause))? {
        let shown = PathBuf::from(format!("{}/{}", path.display(), entry.display()));
        let read = if is_zip(&bytes) {
            Err(Error::new(&shown, "a zip inside a zip is not opened"))
        } else {
            super::read(&shown, &bytes, options)
        };
        match read {
            Ok(inner) => {
                tape.programs.extend(
                    inner
                        .programs
                        .into_iter()
                        .map(|program| program.at(Position::Entry(entry.clone()))),
                );
                tape.warnings.extend(inner.warnings);
                tape.losses.extend(inner.losses);
            }
            Err(error) if Format::from_extension(&entry).is_some() => errors.push(error),
            // Instructions, pictures and the like.
            Err(_) => {}
        }
    }
    if tape.programs.is_empty() && !errors.is_empty() {
        return Err(errors.remove(0));
    }
    tape.losses.extend(errors.iter().map(Error::to_string));
    tape.finish(Ok(()))
}

fn unpack(bytes: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| format!("the zip is cut off or damaged ({error})"))?;
    if archive
        .decompressed_size()
        .is_some_and(|size| size > LARGEST_FILE.into())
    {
        return Err(TOO_LARGE.into());
    }
    let mut files = Vec::new();
    let mut room = LARGEST_FILE;
    for index in 0..archive.len() {
        let failed = |error: &dyn std::error::Error| {
            format!("file {} of the zip cannot be unpacked ({error})", index + 1)
        };
        let entry = archive.by_index(index).map_err(|error| failed(&error))?;
        let name: String = String::from_utf8_lossy(entry.name_raw())
            .chars()
            .filter(|c| !c.is_control())
            .collect();
        // macOS adds a file of attributes for each real one.
        if entry.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        let mut bytes = Vec::new();
        // The sizes in the zip's directory need not be true.
        entry
            .take(room + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| failed(&error))?;
        room = room.checked_sub(bytes.len() as u64).ok_or(TOO_LARGE)?;
        files.push((name.into(), bytes));
    }
    Ok(files)
}
