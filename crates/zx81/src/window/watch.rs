//! Notices when a file, or one that it names, has been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(100);

/// A file's time and size. `None` while it is missing, as it is midway through some editors' saves.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    path: PathBuf,
    loaded: BTreeMap<PathBuf, Stamp>,
    seen: Vec<Stamp>,
    next_look: Instant,
}

impl Watcher {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            loaded: [(path.to_owned(), stamp(path))].into(),
            seen: Vec::new(),
            next_look: Instant::now(),
        }
    }

    /// Turns to another file that the user has opened, and takes in the files that it names.
    pub fn follow(&mut self, path: Option<&Path>, named: Vec<PathBuf>) {
        if let Some(path) = path.filter(|&path| path != self.path) {
            *self = Self::new(path);
        }
        for file in named {
            self.loaded
                .entry(file)
                .or_insert_with_key(|file| stamp(file));
        }
    }

    /// The file, once any of them has changed and then all have stayed the same for a moment.
    pub fn saved(&mut self, now: Instant) -> Option<PathBuf> {
        if now < self.next_look {
            return None;
        }
        self.next_look = now + INTERVAL;
        let stamps = self.loaded.keys().map(|file| stamp(file)).collect();
        let is_steady = std::mem::replace(&mut self.seen, stamps) == self.seen;
        let mut pairs = self.loaded.values().zip(&self.seen);
        let is_new = pairs.any(|(loaded, seen)| seen.is_some() && seen != loaded);
        (is_steady && is_new).then(|| {
            (self.loaded.values_mut().zip(&self.seen)).for_each(|(loaded, seen)| *loaded = *seen);
            self.path.clone()
        })
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_reported_once_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.bas");
        std::fs::write(&path, "10 CLS").unwrap();
        let mut watcher = Watcher::new(&path);
        let code = folder.path().join("code.bin");
        std::fs::write(&code, [201]).unwrap();
        watcher.follow(Some(&path), vec![code.clone()]);
        let mut now = Instant::now();
        let mut look = || {
            now += INTERVAL;
            watcher.saved(now).is_some()
        };
        assert_eq!([look(), look()], [false, false]);
        std::fs::remove_file(&path).unwrap();
        assert_eq!([look(), look()], [false, false]);
        std::fs::write(&path, "10 STOP").unwrap();
        assert_eq!([look(), look(), look()], [false, true, false]);
        std::fs::write(&code, [0, 201]).unwrap();
        assert_eq!([look(), look(), look()], [false, true, false]);
    }
}
