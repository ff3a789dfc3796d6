//! Reads many files and folders, so that everything in them is accounted for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use walkdir::WalkDir;
use zx81_tape::{Options, Tape};

use super::Source;
use super::source::tell_faults;
use crate::output::tell;
use crate::test::parallel;

struct File {
    path: PathBuf,
    /// The folder that it was found in. One that was named itself is surely meant as a tape.
    root: Option<PathBuf>,
}

/// Something that gave no program, with a line that names it and says why.
#[derive(Clone)]
enum LeftOut {
    /// Instructions, a picture or the like.
    Harmless(String),
    /// It may hold a program.
    Lost(String),
}

impl From<zx81_tape::Error> for LeftOut {
    fn from(error: zx81_tape::Error) -> Self {
        let reason = error.to_string();
        if error.is_loss() {
            Self::Lost(reason)
        } else {
            // Prose has an error on every line.
            Self::Harmless(reason.lines().take(1).collect())
        }
    }
}

/// Reads the files, and those under the folders but not under `except`, on every core and with a bar on stderr.
///
/// `work` gets each tape, and the folder that it is in relative to the one named. `each` gets the results in order, or
/// a line for a file that is no tape. Faults are told, and do not stop the rest. Gives whether there were none.
pub fn read_each<T: Send>(
    paths: &[PathBuf],
    except: Option<&Path>,
    source: &Source,
    work: impl Fn(&Path, &Tape) -> T + Sync,
    mut each: impl FnMut(Result<T, String>) -> Result<()>,
) -> Result<bool> {
    let mut entered = HashSet::new();
    // Listed first, since new files may land among them.
    let found = paths.iter().flat_map(|path| match path.is_dir() {
        true => files(path, except, &mut entered),
        false => vec![Ok(File {
            path: path.clone(),
            root: None,
        })],
    });
    let found: Vec<_> = found.collect();
    let style = ProgressStyle::with_template("Reading {wide_bar} {pos} of {len} files");
    let bar =
        ProgressBar::new(found.len() as u64).with_style(style.expect("the template is valid"));
    let read = |index: usize| -> Result<(T, Tape), LeftOut> {
        let File { path, root } = found[index].as_ref().map_err(Clone::clone)?;
        let tick = |_, _| bar.tick();
        let mut options = Options::default();
        options.among_others = root.is_some();
        options.progress = Some(&tick);
        let tape = source.read(path, options).map_err(|error| match root {
            Some(_) => error.into(),
            None => LeftOut::Lost(error.to_string()),
        })?;
        let within = root
            .as_ref()
            .and_then(|root| path.parent()?.strip_prefix(root).ok());
        Ok((work(within.unwrap_or(Path::new("")), &tape), tape))
    };
    let (mut tapes, mut is_whole) = (0, true);
    let outcome = parallel::in_order(found.len(), read, |outcome| {
        bar.inc(1);
        bar.suspend(|| match outcome {
            Ok((result, tape)) => {
                tell_faults(&tape, &tape.programs);
                is_whole &= source.is_whole(&tape, &tape.programs);
                tapes += 1;
                each(Ok(result))
            }
            Err(LeftOut::Harmless(reason)) => each(Err(reason)),
            Err(LeftOut::Lost(reason)) => {
                tell(format!("warning: {reason}"));
                is_whole = false;
                Ok(())
            }
        })
    });
    bar.finish_and_clear();
    outcome?;
    match paths {
        [only] => ensure!(
            tapes > 0,
            "{}: there is no ZX81 program in this folder",
            only.display()
        ),
        _ => ensure!(tapes > 0, "there is no ZX81 program in any of these"),
    }
    Ok(is_whole)
}

/// The files under `root` in order, but not those under `except`. Links are followed, and each folder is entered once.
fn files(
    root: &Path,
    except: Option<&Path>,
    entered: &mut HashSet<PathBuf>,
) -> Vec<Result<File, LeftOut>> {
    let harmless =
        |path: &Path, why: &str| Err(LeftOut::Harmless(format!("{}: {why}", path.display())));
    let except = except.and_then(|except| fs::canonicalize(except).ok());
    let mut walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let mut found = Vec::new();
    while let Some(entry) = walk.next() {
        found.push(match entry {
            Ok(entry) if entry.file_type().is_file() => Ok(File {
                path: entry.into_path(),
                root: Some(root.into()),
            }),
            Ok(entry) if entry.file_type().is_dir() => {
                let real = fs::canonicalize(entry.path()).unwrap_or_else(|_| entry.path().into());
                let why = if entry.depth() > 0 && Some(&real) == except.as_ref() {
                    "it is the folder being written"
                } else if entered.insert(real) {
                    continue;
                } else {
                    "this folder was read under another name"
                };
                walk.skip_current_dir();
                harmless(entry.path(), why)
            }
            Ok(entry) => harmless(entry.path(), "it is not an ordinary file"),
            Err(error) => {
                let path = error.path().unwrap_or(root);
                match error.io_error() {
                    Some(cause) => Err(LeftOut::Lost(format!(
                        "{}: cannot read it: {cause}",
                        path.display()
                    ))),
                    None => harmless(path, "it links to a folder that holds it"),
                }
            }
        });
    }
    found
}
