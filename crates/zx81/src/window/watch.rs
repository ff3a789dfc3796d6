//! Notices when a file has been saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(100);

/// A file's time and size. `None` while it is missing, as it is midway through some editors' saves.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    path: PathBuf,
    loaded: Stamp,
    seen: Stamp,
    next_look: Instant,
}

impl Watcher {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            loaded: stamp(path),
            seen: None,
            next_look: Instant::now(),
        }
    }

    /// Turns to another file that the user has opened.
    pub fn follow(&mut self, path: Option<&Path>) {
        if let Some(path) = path.filter(|&path| path != self.path) {
            *self = Self::new(path);
        }
    }

    /// The file, once it has changed and then stayed the same for a moment.
    pub fn saved(&mut self, now: Instant) -> Option<PathBuf> {
        if now < self.next_look {
            return None;
        }
        self.next_look = now + INTERVAL;
        let before = std::mem::replace(&mut self.seen, stamp(&self.path));
        (self.seen.is_some() && self.seen == before && self.seen != self.loaded).then(|| {
            self.loaded = self.seen;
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
    }
}
