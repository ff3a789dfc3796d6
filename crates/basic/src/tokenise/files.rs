//! The files that a listing names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// How much all of a listing's files may hold together.
pub const LARGEST: usize = 0xBF00;
const UNFIT: &str = "not a file that fits in a ZX81's memory";

/// Gives a file's bytes by its name.
pub type Files<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// A file's bytes, which use up some of `room`, or a message.
pub fn fetch(files: Files, name: &str, room: &mut usize) -> Result<Vec<u8>, String> {
    let bytes = files(name).map_err(|cause| format!("{name}: {cause}"))?;
    *room = room
        .checked_sub(bytes.len())
        .ok_or_else(|| format!("{name}: {UNFIT}"))?;
    Ok(bytes)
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
