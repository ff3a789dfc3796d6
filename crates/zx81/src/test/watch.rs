//! `zx81 test --watch`: waits for a save.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

const INTERVAL: Duration = Duration::from_millis(100);

/// Each file's time and size. One that is missing, as it is midway through some editors' saves, is left out.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

/// Returns once one of `files`, or a script in one of `folders`, has changed since the run that began
/// at `started`, and has then stayed the same for a moment.
pub fn until_saved(
    folders: &[PathBuf],
    files: &BTreeSet<PathBuf>,
    started: SystemTime,
    written: &BTreeSet<PathBuf>,
) {
    let look = || -> Stamps {
        let found = folders
            .iter()
            .flat_map(|it| WalkDir::new(it).follow_links(true));
        let scripts = found
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(|it| super::find::is_script(it));
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some((path, (metadata.modified().ok()?, metadata.len())))
        };
        let all = scripts.chain(files.difference(written).cloned());
        all.filter_map(stamp).collect()
    };
    let first = look();
    let during_run = started..SystemTime::now();
    let was_saved = first.values().any(|(time, _)| during_run.contains(time));
    let mut before = first.clone();
    loop {
        sleep(INTERVAL);
        let now = look();
        if now == before && (was_saved || now != first) {
            return;
        }
        before = now;
    }
}
