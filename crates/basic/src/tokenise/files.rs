//! The files and blocks of zeros that a listing names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place};

/// How much all of a listing's inserts may hold together.
pub const LARGEST: usize = 0xBF00;
const UNFIT: &str = "not a file that fits in a ZX81's memory";

/// Gives a file's bytes by its name.
pub type Files<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Bytes that a line names but does not spell. They are fetched once, after a dialect is chosen.
pub struct Insert {
    /// How many of the line's codes come before it.
    pub at: usize,
    pub content: Content,
    pub range: Range<Place>,
}

pub enum Content {
    File(String),
    Zeros(u16),
}

/// A line's codes with its inserts, which use up some of `room`.
pub fn splice(
    codes: &[u8],
    inserts: &[Insert],
    files: Files,
    room: &mut usize,
) -> Result<Vec<u8>, Diagnostic> {
    let mut whole = Vec::new();
    let mut done = 0;
    for insert in inserts {
        let error = |message: String| Diagnostic::new(insert.range.clone(), message);
        let (bytes, unfit) = match &insert.content {
            Content::File(name) => (
                files(name).map_err(|cause| error(format!("{name}: {cause}")))?,
                format!("{name}: {UNFIT}"),
            ),
            &Content::Zeros(length) => (
                vec![0; length.into()],
                "this block does not fit in a ZX81's memory".into(),
            ),
        };
        *room = room.checked_sub(bytes.len()).ok_or_else(|| error(unfit))?;
        whole.extend(&codes[done..insert.at]);
        whole.extend(bytes);
        done = insert.at;
    }
    whole.extend(&codes[done..]);
    Ok(whole)
}

pub fn read(folder: Option<&Path>, name: &str) -> io::Result<Vec<u8>> {
    let path = folder
        .ok_or_else(|| {
            io::Error::other("#!binary works only in a listing that is a file of its own")
        })?
        .join(name);
    // Opening a pipe could wait for ever.
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other(UNFIT));
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
