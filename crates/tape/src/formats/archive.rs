//! A zip is read as one tape of all the programs in it.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{LARGEST_FILE, is_zip, listing};
use crate::reading::{Reading, listed};
use crate::{Error, Format, Options, Position};

const MOST_FILES: usize = 50_000;
/// Of a path in the zip. Each program keeps a copy of its file's.
const LONGEST_NAME: usize = 1024;

struct Entry {
    index: usize,
    name: PathBuf,
    /// Or why it cannot be unpacked.
    bytes: Result<Vec<u8>, String>,
    /// Whether it gave a program, went into one, or is reported as a loss.
    is_accounted_for: Cell<bool>,
}

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<(), Error> {
    let entries = unpack(bytes, reading)?;
    let by_name: HashMap<_, _> = entries
        .iter()
        .map(|entry| (plain_path(&inside(reading.path, entry)), entry))
        .collect();
    let files = |path: &Path| {
        let missing = || io::Error::new(ErrorKind::NotFound, "no such file in the zip");
        let entry = by_name.get(&plain_path(path)).ok_or_else(missing)?;
        entry.is_accounted_for.set(true);
        entry.bytes.clone().map_err(io::Error::other)
    };
    let mut options = Options {
        files: Some(&files),
        among_others: true,
        ..*reading.options
    };
    for entry in &entries {
        read_entry(entry, &options, reading)?;
    }
    if reading.programs.is_empty() && reading.losses.is_empty() {
        // With nothing else to be the program, a listing may have any amount of prose around it.
        options.among_others = false;
        for entry in entries
            .iter()
            .filter(|entry| !listing::is_document(&entry.name))
        {
            if entry
                .bytes
                .as_deref()
                .is_ok_and(|bytes| listing::as_text(bytes).is_some())
            {
                read_entry(entry, &options, reading)?;
            }
        }
    }
    let others = entries.iter().filter(|entry| !entry.is_accounted_for.get());
    let others = listed(others.map(|entry| entry.name.display().to_string()));
    if !others.is_empty() {
        reading.warn(format!("left out, as not tapes or listings: {others}"));
    }
    // A word processor's document is a zip too.
    let has_losses = !reading.losses.is_empty();
    reading.ensure_programs().map_err(|error| {
        if has_losses {
            error
        } else {
            error.judged_by_name()
        }
    })
}

fn inside(zip: &Path, entry: &Entry) -> PathBuf {
    format!("{}/{}", zip.display(), entry.name.display()).into()
}

/// Fails only if the zip as a whole is past a limit.
fn read_entry(entry: &Entry, options: &Options, zip: &mut Reading) -> Result<(), Error> {
    let path = inside(zip.path, entry);
    let mut reading = Reading::new(&path, options, zip.allowance);
    let outcome = match &entry.bytes {
        Err(cause) => Err(reading.error(cause).judged_by_name()),
        Ok(bytes) if is_zip(bytes) => Err(reading
            .error("a zip inside a zip is not opened; unpack the outer one first")
            .judged_by_name()),
        Ok(bytes) => super::read_any(bytes, &mut reading),
    };
    zip.ensure_within_limits()?;
    match outcome {
        Ok(_) => {
            let position = Position::Entry(entry.name.clone());
            zip.programs.extend(
                reading
                    .programs
                    .into_iter()
                    .map(|program| program.at(position.clone())),
            );
            zip.warnings.append(reading.warnings);
            zip.losses.append(reading.losses);
        }
        Err(error) if error.is_loss() => zip.losses.push(|| error),
        Err(_) => return Ok(()),
    }
    entry.is_accounted_for.set(true);
    Ok(())
}

/// A path without `.`, `..` or capitals, since a zip made on Windows or macOS need not match a listing's case.
fn plain_path(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(plain.pop()),
            name => plain.push(name.as_os_str().to_ascii_lowercase()),
        }
    }
    plain
}

fn unpack(bytes: &[u8], reading: &mut Reading) -> Result<Vec<Entry>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| reading.error(format!("the zip is cut off or damaged ({error})")))?;
    if archive.len() > MOST_FILES {
        return Err(reading.error("it holds over 50,000 files, the limit for a zip"));
    }
    let directory = bytes
        .get(archive.central_directory_start() as usize..)
        .unwrap_or_default();
    if let hidden @ 1.. = count_records(directory).saturating_sub(archive.len()) {
        reading.lose(format!(
            "files with the same name as a later one are not read ({hidden} of them)"
        ));
    }
    let mut names: Vec<(usize, String)> = archive.file_names_raw().map(name).enumerate().collect();
    names.retain(|(_, name)| !is_housekeeping(name));
    // Tapes come first, so that large scans cannot use up their room.
    names.sort_by_key(|(_, name)| Format::from_extension(Path::new(name)).is_none());
    let mut room = LARGEST_FILE;
    let entry = |(index, name): (usize, String)| Entry {
        index,
        name: name.into(),
        bytes: unpack_one(&mut archive, index, &mut room),
        is_accounted_for: Cell::new(false),
    };
    let mut entries: Vec<Entry> = names.into_iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.index);
    Ok(entries)
}

/// The records in a zip's directory. The `zip` crate shows only the last for each name.
fn count_records(mut directory: &[u8]) -> usize {
    const FIXED_PART: usize = 46;
    /// Where the lengths of the name, the extra field and the comment are.
    const LENGTHS: [usize; 3] = [28, 30, 32];
    let mut count = 0;
    while let Some(record @ [b'P', b'K', 1, 2, ..]) = directory.first_chunk::<FIXED_PART>() {
        let lengths =
            LENGTHS.map(|at| usize::from(u16::from_le_bytes([record[at], record[at + 1]])));
        directory = directory
            .get(FIXED_PART + lengths.iter().sum::<usize>()..)
            .unwrap_or_default();
        count += 1;
    }
    count
}

fn name(raw: &[u8]) -> String {
    let name = String::from_utf8_lossy(raw).replace('\\', "/");
    name.chars()
        .filter(|c| !c.is_control())
        .take(LONGEST_NAME)
        .collect()
}

/// Folders, and the files that macOS and Windows keep about other files.
fn is_housekeeping(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    matches!(file, "" | ".DS_Store" | "Thumbs.db")
        || file.starts_with("._")
        || name.starts_with("__MACOSX/")
}

fn unpack_one(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
    room: &mut u64,
) -> Result<Vec<u8>, String> {
    let failed = |error: &dyn std::error::Error| {
        format!("it cannot be unpacked ({error}); try another unzip program")
    };
    let file = archive.by_index(index).map_err(|error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "it is encrypted; unpack it with its password first".into()
        }
        error => failed(&error),
    })?;
    if file.is_symlink() {
        return Err("it is a link, not a file".into());
    }
    let size = file.size();
    *room = room
        .checked_sub(size)
        .ok_or("with it the zip unpacks to over 16 MB, which is the limit")?;
    let mut bytes = Vec::new();
    // The size need not be true. Reading on to the end has the checksum tested.
    file.take(size + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| failed(&error))?;
    if bytes.len() as u64 > size {
        return Err("it is larger than the zip says, so the zip is damaged".into());
    }
    Ok(bytes)
}
