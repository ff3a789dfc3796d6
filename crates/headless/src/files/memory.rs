//! Files for a host that has no disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Files;
use crate::Result;

/// Files in memory. A folder exists as soon as a file is in it.
#[derive(Debug, Default)]
pub struct MemoryFiles(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl MemoryFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.files().insert(key(path.as_ref()), bytes.into());
    }

    /// Takes a file away, if it is there.
    pub fn remove(&self, path: impl AsRef<Path>) {
        self.files().remove(&key(path.as_ref()));
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `./A.p` is `A.p`.
fn key(path: &Path) -> PathBuf {
    let parts = path.components();
    parts.filter(|&part| part != Component::CurDir).collect()
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.files().get(&key(path)) {
            Some(bytes) => Ok(bytes[..most.min(bytes.len())].to_vec()),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "no such file")),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files().contains_key(&key(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let (files, parent) = (self.files(), key(folder));
        let inside = files
            .keys()
            .filter_map(|path| path.strip_prefix(&parent).ok());
        let names: BTreeSet<_> = inside.filter_map(|path| path.iter().next()).collect();
        names.into_iter().map(|name| folder.join(name)).collect()
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        self.insert(path, bytes);
        Ok(true)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        let mut files = self.files();
        let is_new = !files.contains_key(&key(path));
        files.entry(key(path)).or_insert_with(|| bytes.to_vec());
        Ok(is_new)
    }
}
