//! Names that stand for files, as in sz81, picozx81 and ZXpand: `GAME.P`, `FILE;ADDRESS` and `FILE;ADDRESS,LENGTH`.

use std::path::{Path, PathBuf};

use zx81_tape::Name;

use super::Files;

/// A name that asks for bytes of memory in place of a program.
pub(crate) struct Block {
    pub file: Name,
    /// Either may be out of range.
    pub address: u64,
    pub length: Option<u64>,
}

impl Block {
    pub fn named(name: &Name) -> Option<Self> {
        let text = name.to_string();
        let (file, numbers) = text.rsplit_once(';')?;
        let number = |digits: &str| {
            let digits = digits.trim();
            let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(u64::MAX))
        };
        let (address, length) = match numbers.split_once(',') {
            Some((address, length)) => (number(address)?, Some(number(length)?)),
            None => (number(numbers)?, None),
        };
        let file = Name::from_text(file);
        Some(Self {
            file,
            address,
            length,
        })
    }
}

/// A program's name without `.P`, or the `;X` that turns ZXpand's ROM off.
pub(crate) fn bare(name: &Name) -> Name {
    [";X", ".P"].into_iter().fold(name.clone(), |name, ending| {
        match name.codes().strip_suffix(Name::from_text(ending).codes()) {
            Some(start @ [_, ..]) => Name::from_codes(start),
            _ => name,
        }
    })
}

/// The stem and the extension, which may be empty, of the file that bytes of this name are saved in.
pub(super) fn stem_and_extension(name: &Name) -> (String, String) {
    let text = name.to_string();
    let is_extension = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_alphanumeric());
    match text.rsplit_once('.') {
        Some((stem, extension)) if is_extension(extension) => {
            (Name::from_text(stem).file_stem(), extension.into())
        }
        _ => (name.file_stem(), String::new()),
    }
}

/// The file of this name in a folder or, after a `/`, in one below it. Case does not count, and a dash stands for any
/// character that the ZX81 lacks. Only what a folder lists can match, so `..` never does.
pub(super) fn find(files: &dyn Files, folder: &Path, name: &str) -> Option<PathBuf> {
    let step = |folder: PathBuf, part: &str| {
        let wanted = Name::from_text(part);
        let spelling = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let alike = files
            .list(&folder)
            .into_iter()
            .filter(|path| Name::from_text(&spelling(path)) == wanted);
        alike.min_by_key(|path| (!spelling(path).eq_ignore_ascii_case(part), spelling(path)))
    };
    (name.split('/').try_fold(folder.to_owned(), step)).filter(|path| files.is_file(path))
}
