//! The files that `LOAD "NAME"` can take.
//!
//! A machine and all its forks share one shelf. It asks the host for a name once and keeps the
//! answer, so forks and replays load what the first did, whatever has become of the files.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use zx81_tape::Name;

use super::Files;
use super::names::{self, bare, stem_and_extension};
use super::saves::{Version, is_ambiguous, numbered, versions};
use crate::{Error, Options, Program};

pub(crate) const MEMORY_SIZE: usize = 0x1_0000;

/// A file and what it holds, or why it cannot be read.
pub(crate) type Found = Result<(PathBuf, Content), String>;

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Program(Program),
    /// If there are more than the memory holds, just one more.
    Bytes(Arc<[u8]>),
}

/// Which files will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wanted {
    /// Only what SAVE wrote, since the tape has the name too.
    Save,
    /// Also a file that was put there by other means.
    AnyFile,
    /// Any file, for its bytes.
    Bytes,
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
            wanted != Wanted::Save && *at < now && !matches!(found, Some(Ok(_)))
        };
        if searches.last().is_none_or(may_change) {
            searches.push((now, self.search(name, wanted)));
        }
        let then = searches.partition_point(|&(at, _)| at < now);
        searches[then.min(searches.len() - 1)].1.clone()
    }

    fn search(&self, name: &Name, wanted: Wanted) -> Option<Found> {
        let path = match wanted {
            Wanted::Bytes => self.data_file(name),
            Wanted::Save => self.program_file(&bare(name), wanted),
            Wanted::AnyFile => {
                // SAVE "A.P" once made `A_P.p`.
                let mut names = [bare(name), name.clone()].into_iter();
                names
                    .find_map(|name| self.program_file(&name, wanted))
                    .or_else(|| self.named_file(name))
            }
        }?;
        // A file that is asked for as a file may not be a link to somewhere else.
        if bare(name) != *name && !self.files.stays_inside(&path, path.parent()?) {
            return None;
        }
        let content = match wanted {
            Wanted::Bytes => (self.files.read(&path, MEMORY_SIZE + 1))
                .map(|bytes| Content::Bytes(bytes.into()))
                .map_err(|error| Error::Io(error).in_file(&path)),
            _ => self.files.tape(&path, &Default::default()).map(|mut tape| {
                let mut program = tape.programs.remove(0);
                program.name = name.clone();
                Content::Program(program)
            }),
        };
        Some(
            content
                .map(|content| (path, content))
                .map_err(|error| error.to_string()),
        )
    }

    fn program_file(&self, name: &Name, wanted: Wanted) -> Option<PathBuf> {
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
        Some(saved.or_else(beside)?.path)
    }

    /// The latest SAVE of that name, or else any file of it.
    fn data_file(&self, name: &Name) -> Option<PathBuf> {
        let (stem, extension) = stem_and_extension(name);
        let saved = self.save_folders.iter().find_map(|folder| {
            let versions = numbered(&*self.files, folder, &stem, &extension).into_iter();
            let mut saves = versions
                .filter(|it| it.as_save_spells_it && self.files.stays_inside(&it.path, folder));
            Some(saves.next()?.path)
        });
        saved.or_else(|| self.named_file(name))
    }

    /// The file of just that name, or else of that with `.P`.
    fn named_file(&self, name: &Name) -> Option<PathBuf> {
        let in_any_folder = |name: String| {
            let mut folders = self.save_folders.iter().chain(&self.tape_folder);
            folders.find_map(|folder| {
                names::find(&*self.files, folder, &name)
                    .filter(|path| self.files.stays_inside(path, folder))
            })
        };
        in_any_folder(name.to_string()).or_else(|| in_any_folder(format!("{name}.P")))
    }
}

/// The latest, but for an ambiguous name any that is labelled comes before any that is not.
fn best(name: &Name, mut versions: impl Iterator<Item = Version>) -> Option<Version> {
    match is_ambiguous(name) {
        true => versions.min_by_key(|version| !version.is_labelled),
        false => versions.next(),
    }
}
