//! Reading files within limits, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::formats::{self, LARGEST_FILE};
use crate::reading::{Allowance, Reading};
use crate::{Error, Format, Options, Program, Tape};
#[cfg(feature = "audio")]
use {crate::formats::sound::Sound, crate::recording, std::io::Seek};

/// Reads a tape, a listing, a recording or a zip of them. The content tells the format.
pub fn open(path: &Path, options: &Options) -> Result<Tape, Error> {
    let failed = |error: io::Error| Error::new(path, describe(&error));
    let mut file = File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    (&mut file)
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    let allowance = Allowance::default();
    let mut reading = Reading::new(path, options, &allowance);
    reading.folder = path.parent();
    #[cfg(feature = "audio")]
    if let Some(Sound::Readable(format)) = formats::sound::identify(path, &bytes)
        && file.rewind().is_ok()
    {
        drop(bytes);
        recording::read(format, &mut file, &mut reading)?;
        return reading.into_tape(format);
    }
    // Only the start has been read, and a pipe cannot be read again.
    formats::check_size(path, &bytes)?;
    let format = formats::read_any(&bytes, &mut reading)?;
    reading.into_tape(format)
}

/// For each time, the samples of a recording's strongest channel in the `seconds` centred on it.
#[cfg(feature = "audio")]
pub fn waveforms(tape: &Tape, times: &[f64], seconds: f64) -> Result<Vec<Vec<f32>>, Error> {
    let failed = |error: io::Error| Error::new(&tape.path, describe(&error));
    let mut file = File::open(&tape.path).map_err(failed)?;
    recording::excerpts(tape, &mut file, times, seconds)
}

/// Writes programs in the format that the extension names. See [`write_file`].
pub fn write(path: &Path, programs: &[Program], overwrite: bool) -> Result<(), Error> {
    let bytes = Format::for_writing(path)?
        .encode(programs)
        .map_err(|cause| Error::new(path, cause))?;
    write_file(path, &bytes, overwrite)
}

/// Writes a file so that no one ever sees part of it, and a failure leaves what was there.
pub fn write_file(path: &Path, bytes: &[u8], overwrite: bool) -> Result<(), Error> {
    let result = match overwrite {
        // A device or a pipe must be written to, not replaced.
        true if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) => {
            fs::write(path, bytes)
        }
        true => replace(
            &fs::canonicalize(path).unwrap_or_else(|_| path.into()),
            bytes,
        ),
        false => staged(path, bytes).and_then(|file| Ok(file.persist_noclobber(path).map(drop)?)),
    };
    result.map_err(|error| cannot_write(path, &error))
}

/// Where [`write_file`] would put the file, through any links, or why it could not. It changes nothing.
#[doc(hidden)]
pub fn writable(path: &Path) -> Result<PathBuf, Error> {
    let probe = || {
        let real = match fs::canonicalize(path) {
            Ok(real) if real.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(real) => File::options().append(true).open(&real).map(|_| real)?,
            Err(_) => {
                let whole = std::path::absolute(path)?;
                let ends_in_slash = whole.to_string_lossy().ends_with(std::path::is_separator);
                let name = whole.file_name().filter(|_| !ends_in_slash);
                let (folder, name) = whole.parent().zip(name).ok_or(ErrorKind::NotFound)?;
                fs::canonicalize(folder)?.join(name)
            }
        };
        match real.symlink_metadata() {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => tempfile::tempfile_in(real.parent().unwrap_or(&real)).map(|_| real),
        }
    };
    probe().map_err(|error| cannot_write(path, &error))
}

/// Writes `STEM.EXTENSION` in a folder, or if that exists `STEM-2.EXTENSION` and so on. Returns the path.
pub fn save_new(
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, Error> {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut file = staged(&path, bytes).map_err(|error| cannot_write(&path, &error))?;
    for copy in 2u64.. {
        match file.persist_noclobber(&path) {
            Ok(_) => break,
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => file = refusal.file,
            Err(refusal) => return Err(cannot_write(&path, &refusal.error)),
        }
        path = folder.join(format!("{stem}-{copy}.{extension}"));
    }
    Ok(path)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = staged(path, bytes)?;
    if let Ok(metadata) = fs::metadata(path) {
        if metadata.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(file.persist(path).map(drop)?)
}

/// The bytes on disk under a temporary name, beside `path` so that renaming is atomic.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Unlike tempfile's own, this gives the permissions of an ordinary new file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(path, format!("cannot write it: {}", describe(error)))
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no such file or folder".into(),
        ErrorKind::IsADirectory => "it is a folder, not a file".into(),
        ErrorKind::AlreadyExists => "the file already exists".into(),
        _ => error.to_string(),
    }
}
