//! The only part of this crate, outside scripts, that touches the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use zx81_tape::Tape;

use super::{Files, SMALL_FILE_MEGABYTES, read_within};
use crate::{Error, Result, Rom, SNAPSHOT_SIGNATURE};

/// The computer's own files.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(most as u64)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn stays_inside(&self, path: &Path, folder: &Path) -> bool {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        (real(path).zip(real(folder))).is_some_and(|(path, folder)| path.starts_with(folder))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        // The folder of a bare file name is empty, which `read_dir` refuses.
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten();
        let path = |entry: fs::DirEntry| folder.join(entry.file_name());
        entries.flatten().map(path).collect()
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        if let Some(folder) = path.parent() {
            let failed = |error| Error::Invalid(format!("cannot make the folder: {error}"));
            fs::create_dir_all(folder).map_err(|error| failed(error).in_file(folder))?;
        }
        match zx81_tape::write_file(path, bytes, false) {
            Err(_) if path.symlink_metadata().is_ok() => Ok(false),
            written => Ok(written.map(|()| true)?),
        }
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        Ok(zx81_tape::write_file(path, bytes, true).map(|()| true)?)
    }

    fn tape(&self, path: &Path, options: &zx81_tape::Options) -> Result<Tape> {
        Ok(zx81_tape::open(path, options)?)
    }
}

/// Whether the file starts as a snapshot does.
pub fn is_snapshot(path: impl AsRef<Path>) -> bool {
    super::opening::starts_with(&Disk, path.as_ref(), SNAPSHOT_SIGNATURE)
}

impl Rom {
    /// Reads an image from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_within(&Disk, path, SMALL_FILE_MEGABYTES)?;
        Self::from_bytes(&bytes).map_err(|error| error.in_file(path))
    }
}

/// A text file, with `\n` ending its lines.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_within(&Disk, path, SMALL_FILE_MEGABYTES).map(|bytes| zx81_basic::decode_text(&bytes))
}
