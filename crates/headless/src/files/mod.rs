//! Files, wherever the host keeps them.

#[cfg(feature = "disk")]
pub(crate) mod disk;
pub(crate) mod memory;
pub(crate) mod names;
pub(crate) mod opening;
#[cfg(feature = "scripts")]
pub(crate) mod outputs;
pub(crate) mod saves;
pub(crate) mod shelf;

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

use zx81_tape::Tape;

use crate::{Error, Result};

/// The limit for a script, a symbol file, and a file that a listing names.
const SMALL_FILE_MEGABYTES: usize = 16;

/// Where a host keeps its files: on disk, or in [`MemoryFiles`](crate::MemoryFiles).
pub trait Files: Debug + Send + Sync + RefUnwindSafe {
    /// A file's bytes, or the first `most` of them.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Whether this is an ordinary file, which can be read more than once.
    fn is_file(&self, path: &Path) -> bool;

    /// Whether a path that starts with `folder` stays inside it, once any links are followed.
    fn stays_inside(&self, _path: &Path, _folder: &Path) -> bool {
        true
    }

    /// What a folder holds, each joined to `folder`. One that cannot be read holds nothing.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// Makes a file, and its folder if need be. If the name is taken it does nothing, and gives false.
    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool>;

    /// Replaces a file, whole or not at all. A host that cannot gives false.
    fn replace(&self, _path: &Path, _bytes: &[u8]) -> Result<bool> {
        Ok(false)
    }

    /// A tape, listing or recording. A host may have a way that needs less memory.
    fn tape(&self, path: &Path, options: &zx81_tape::Options) -> Result<Tape> {
        let bytes = self.read(path, usize::MAX);
        let bytes = bytes.map_err(|error| Error::Io(error).in_file(path))?;
        tape_from_bytes(self, path, &bytes, options)
    }
}

/// `files` has those that a listing names.
fn tape_from_bytes(
    files: &(impl Files + ?Sized),
    path: &Path,
    bytes: &[u8],
    options: &zx81_tape::Options,
) -> Result<Tape> {
    let named = |path: &Path| files.read(path, SMALL_FILE_MEGABYTES << 20);
    let mut options = *options;
    options.files = Some(&named);
    Ok(zx81_tape::read(path, bytes, &options)?)
}

/// The whole of a file that is within the limit.
pub(crate) fn read_within(files: &dyn Files, path: &Path, megabytes: usize) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let over = || Error::Invalid(format!("the file is over the limit of {megabytes} MB"));
    match files.read(path, limit + 1) {
        Ok(bytes) if bytes.len() <= limit => Ok(bytes),
        Ok(_) => Err(over().in_file(path)),
        Err(error) => Err(Error::Io(error).in_file(path)),
    }
}
