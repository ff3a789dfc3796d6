//! The files that SAVE makes: `NAME.p`, then `NAME-2.p` and so on. The highest number is the latest.
//!
//! A .p file holds no name, and its file name may be ambiguous: `A_B.p` is for both "A/B" and "A*B",
//! and `A-2.p` for both "A-2" and the second "A". Such a name goes in a label after the image.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use zx81_tape::Name;
use zx81_tape::signal::{self, Pulse};

use super::Files;
use super::names::{bare, stem_and_extension};
use crate::{Image, Notice, Program, Result};

/// The last byte is the label's version. The name follows, as it is on tape.
const LABEL: &[u8] = b"ZX81NAME\x01";
/// No image is longer, with its label.
const LONGEST_FILE: usize = 0x1_0000;

/// Writes what a notice brings into `folder`, with a SAVE's signal only if that is wanted. Gives the paths: none for a
/// notice that only tells something.
pub fn store_notice(
    files: &dyn Files,
    folder: &Path,
    notice: &Notice,
    wants_signal: bool,
) -> Result<Vec<PathBuf>> {
    Ok(match notice {
        Notice::Saved { program, signal } if wants_signal => {
            store_save(files, folder, program, signal)?
        }
        Notice::Saved { program, .. } => store_save(files, folder, program, &[])?,
        Notice::Sent { follows, signal } if wants_signal => {
            vec![store_sent(files, folder, follows.as_ref(), signal)?]
        }
        Notice::SavedBytes { name, bytes } => vec![store_bytes(files, folder, name, bytes)?],
        _ => Vec::new(),
    })
}

/// Writes a SAVE into `folder` as the latest of its name, and any signal beside it as a WAV.
/// Nothing is overwritten. Gives the paths.
pub fn store_save(
    files: &dyn Files,
    folder: &Path,
    program: &Program,
    signal: &[Pulse],
) -> Result<Vec<PathBuf>> {
    let name = &bare(&program.name);
    let stem = name.file_stem();
    let mut bytes = program.image.bytes().to_vec();
    if is_ambiguous(name) {
        bytes.extend([LABEL, name.codes()].concat());
    }
    let latest = versions(files, folder, name).next();
    let first = latest.as_ref().map_or(1, Version::next_number);
    let mut paths = vec![store_from(first, files, folder, &stem, "p", &bytes)?];
    if !signal.is_empty() {
        let wav = signal::wav(signal.iter().copied());
        paths.push(store_latest(files, folder, &stem, "wav", &wav)?);
    }
    Ok(paths)
}

/// Writes the bytes of `SAVE "FILE;ADDRESS,LENGTH"` into `folder` as the latest of that name. Nothing is overwritten.
fn store_bytes(files: &dyn Files, folder: &Path, name: &Name, bytes: &[u8]) -> Result<PathBuf> {
    let (stem, extension) = stem_and_extension(name);
    store_latest(files, folder, &stem, &extension, bytes)
}

/// Adds the pulses that a program sent itself to the WAV of the SAVE that they follow, or else makes a new one. Gives the path.
fn store_sent(
    files: &dyn Files,
    folder: &Path,
    follows: Option<&Name>,
    signal: &[Pulse],
) -> Result<PathBuf> {
    let stem = follows.map_or("PULSES".into(), |name| bare(name).file_stem());
    let pulses = || signal.iter().copied();
    let latest = follows.and_then(|_| numbered(files, folder, &stem, "wav").into_iter().next());
    if let Some(Version { path, .. }) = latest
        && let Ok(wav) = files.read(&path, signal::LONGEST_WAV)
        && let Some(longer) = signal::wav_after(wav, pulses())
        && files.replace(&path, &longer)?
    {
        return Ok(path);
    }
    store_latest(files, folder, &stem, "wav", &signal::wav(pulses()))
}

/// As [`store_new`], but with a number above all that are there.
fn store_latest(
    files: &dyn Files,
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    let first = numbered(files, folder, stem, extension)
        .first()
        .map_or(1, Version::next_number);
    store_from(first, files, folder, stem, extension, bytes)
}

/// Writes `STEM.EXTENSION` in a folder or, if that exists, `STEM-2.EXTENSION` and so on. Gives the path.
pub fn store_new(
    files: &dyn Files,
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    store_from(1, files, folder, stem, extension, bytes)
}

fn store_from(
    mut number: u64,
    files: &dyn Files,
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    loop {
        let path = folder.join(file_name(stem, number, extension));
        if files.create(&path, bytes)? {
            return Ok(path);
        }
        number += 1;
    }
}

/// A file that may hold a SAVE of some name.
pub(super) struct Version {
    pub path: PathBuf,
    /// 1 for `NAME.p`.
    pub number: u64,
    /// False if its file name is in another case.
    pub as_save_spells_it: bool,
    /// Whether its label has that very name.
    pub is_labelled: bool,
}

impl Version {
    /// A gap that a deletion left is not filled, or an older SAVE would pass for the latest.
    fn next_number(&self) -> u64 {
        self.number + u64::from(self.as_save_spells_it)
    }
}

/// The files that [`file_name`] could have named, the latest first.
pub(super) fn numbered(
    files: &dyn Files,
    folder: &Path,
    stem: &str,
    extension: &str,
) -> Vec<Version> {
    let version = |path: PathBuf| {
        let number = number_in(&path, stem, extension).filter(|_| files.is_file(&path))?;
        Some(Version {
            as_save_spells_it: path.ends_with(file_name(stem, number, extension)),
            is_labelled: false,
            number,
            path,
        })
    };
    let mut found: Vec<Version> = files.list(folder).into_iter().filter_map(version).collect();
    found.sort_by_key(|it| Reverse((it.number, it.as_save_spells_it, it.path.clone())));
    found
}

/// The latest first. Files labelled for another name are left out, unless `name` is just what the
/// user sees in the folder, as "X" is for the `X.p` of "../X".
pub(super) fn versions<'a>(
    files: &'a dyn Files,
    folder: &Path,
    name: &'a Name,
) -> impl Iterator<Item = Version> + use<'a> {
    let found = numbered(files, folder, &name.file_stem(), "p");
    found.into_iter().filter_map(move |version| {
        let label = label(files, &version.path);
        let is_labelled = label.as_ref() == Some(name);
        let is_spelt_out = version.number == 1 && !is_ambiguous(name);
        (is_labelled || is_spelt_out || label.is_none()).then_some(Version {
            is_labelled,
            ..version
        })
    })
}

/// Whether the file name alone would not tell this name from another.
pub(super) fn is_ambiguous(name: &Name) -> bool {
    let stem = name.file_stem();
    Name::from_text(&stem) != *name || split_number(&stem).is_some()
}

/// The name in a file's label, unless the file has since been renamed for another.
fn label(files: &dyn Files, path: &Path) -> Option<Name> {
    let bytes = files.read(path, LONGEST_FILE).ok()?;
    let after_image = bytes.get(Image::new(&bytes).ok()?.bytes().len()..)?;
    let name = Name::from_codes(after_image.strip_prefix(LABEL)?);
    number_in(path, &name.file_stem(), "p").map(|_| name)
}

fn file_name(stem: &str, number: u64, extension: &str) -> String {
    let dot = if extension.is_empty() { "" } else { "." };
    match number {
        1 => format!("{stem}{dot}{extension}"),
        _ => format!("{stem}-{number}{dot}{extension}"),
    }
}

/// Undoes [`file_name`] in any case.
fn number_in(path: &Path, stem: &str, extension: &str) -> Option<u64> {
    let its_own = path.extension().unwrap_or_default();
    its_own.eq_ignore_ascii_case(extension).then_some(())?;
    let whole = path.file_stem()?.to_str()?;
    let mut readings = [(whole, 1)].into_iter().chain(split_number(whole));
    readings.find_map(|(start, number)| start.eq_ignore_ascii_case(stem).then_some(number))
}

fn split_number(stem: &str) -> Option<(&str, u64)> {
    let (start, digits) = stem.rsplit_once('-')?;
    let number: u32 = digits.parse().ok()?;
    (number >= 2 && number.to_string() == digits).then_some((start, number.into()))
}
