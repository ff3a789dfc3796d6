//! The files that `LOAD "NAME"` can take.
//!
//! A machine and all its forks share one shelf. It asks the host for a name once and keeps the
//! answer, so forks and replays load what the first did, whatever has become of the files.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use zx81_tape::Name;

use super::Files;
use super::saves::{Version, is_ambiguous, versions};
use crate::{Options, Program};

/// A file and its program, or why it cannot be read.
pub(crate) type Found = Result<(PathBuf, Program), String>;

/// Which files will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wanted {
    /// Only what SAVE wrote, since the tape has the name too.
    Save,
    /// Also a file that was put there by other means.
    AnyFile,
}

#[derive(Debug)]
pub(crate) struct Shelf {
    files: Arc<dyn Files>,
    save_folders: Vec<PathBuf>,
    tape_folder: Option<PathBuf>,
    answers: Mutex<HashMap<(Vec<u8>, Wanted), Searches>>,
}

/// The T-state of each search for one name, in order, and what it gave.
type Searches = Vec<(u64, Option<Found>)>;

impl Shelf {
    pub fn new(options: &Options) -> Self {
        Self {
            files: options.files.clone(),
            save_folders: options.folders.clone(),
            tape_folder: options.tape_folder.clone(),
            answers: Mutex::default(),
        }
    }

    /// What a LOAD at this T-state gets.
    pub fn take(&self, name: &Name, wanted: Wanted, now: u64) -> Option<Found> {
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let searches = answers.entry((name.codes().to_vec(), wanted)).or_default();
        // A user whose LOAD got nothing may put the file in place and try again, later on.
        let may_change = |(at, found): &(u64, Option<Found>)| {
            wanted == Wanted::AnyFile && *at < now && !matches!(found, Some(Ok(_)))
        };
        if searches.last().is_none_or(may_change) {
            searches.push((now, self.search(name, wanted)));
        }
        let then = searches.partition_point(|&(at, _)| at < now);
        searches[then.min(searches.len() - 1)].1.clone()
    }

    fn search(&self, name: &Name, wanted: Wanted) -> Option<Found> {
        let saved = self.save_folders.iter().find_map(|folder| {
            let versions = versions(&*self.files, folder, name);
            best(
                name,
                versions.filter(|it| it.as_save_spells_it || wanted == Wanted::AnyFile),
            )
        });
        // Beside a tape, `GAME-2.p` is more likely its second part than a SAVE.
        let beside = || {
            let folder = self
                .tape_folder
                .as_ref()
                .filter(|_| wanted == Wanted::AnyFile)?;
            let versions = versions(&*self.files, folder, name);
            best(name, versions.filter(|it| it.number == 1 || it.is_labelled))
        };
        let path = saved.or_else(beside)?.path;
        Some(match self.files.tape(&path, &Default::default()) {
            Ok(mut tape) => Ok((
                path,
                Program::new(name.clone(), tape.programs.remove(0).image),
            )),
            Err(error) => Err(error.to_string()),
        })
    }
}

/// The latest, but for an ambiguous name any that is labelled comes before any that is not.
fn best(name: &Name, mut versions: impl Iterator<Item = Version>) -> Option<Version> {
    match is_ambiguous(name) {
        true => versions.min_by_key(|version| !version.is_labelled),
        false => versions.next(),
    }
}
