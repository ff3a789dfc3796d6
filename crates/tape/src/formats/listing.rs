//! BASIC as text, and how to tell it from instructions that quote some.

use std::path::Path;

use super::name_of_file;
use crate::reading::Reading;
use crate::{Error, Format, Program};

const DOCUMENT_EXTENSIONS: [&str; 7] = ["md", "markdown", "nfo", "diz", "htm", "html", "rtf"];
const DOCUMENT_WORDS: [&str; 8] = [
    "readme",
    "read me",
    "read_me",
    "read.me",
    "instruct",
    "manual",
    "licen",
    "changelog",
];
/// A listing has at most one line of prose, such as a title, to this many of BASIC.
const LINES_TO_A_TITLE: usize = 5;

pub fn as_text(bytes: &[u8]) -> Option<String> {
    Some(zx81_basic::decode_text(bytes)).filter(|text| !text.contains('\0'))
}

pub fn read(text: &str, reading: &mut Reading) -> Result<(), Error> {
    let path = reading.path;
    let may_be_prose = reading.options.among_others && Format::from_extension(path).is_none();
    let prose = || {
        reading
            .error("it reads as instructions, not as a listing")
            .judged_by_name()
    };
    if may_be_prose && is_document(path) {
        return Err(prose());
    }
    let mut options = zx81_basic::Options::default();
    options.dialect = reading.options.dialect;
    options.folder = reading.folder.map(Into::into);
    let listing = match reading.options.files {
        Some(files) => {
            let folder = path.parent().unwrap_or(path);
            zx81_basic::tokenise_with(text, &options, |name| files(&folder.join(name)))
        }
        None => zx81_basic::tokenise(text, &options),
    }
    .map_err(|errors| Error::listing(path, errors).judged_by_name())?;
    if may_be_prose && has_much_prose(text, listing.image.lines().count()) {
        return Err(prose());
    }
    for warning in &listing.warnings {
        reading
            .warnings
            .push(|| format!("{}:{warning}", path.display()));
    }
    reading.listing = Some(listing.listing);
    reading.add(Program::new(name_of_file(path), listing.image))
}

/// Whether a file's name says that it is for reading.
pub fn is_document(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    Format::from_extension(path).is_none()
        && (DOCUMENT_EXTENSIONS.contains(&extension)
            || DOCUMENT_WORDS.iter().any(|word| name.contains(word)))
}

fn has_much_prose(text: &str, basic_lines: usize) -> bool {
    // Comments, labels, and lines that go on in the next are neither prose nor lines of their own.
    let counts =
        |line: &&str| !(line.is_empty() || line.starts_with(['#', '@']) || line.ends_with('\\'));
    let lines = text.lines().map(str::trim).filter(counts).count();
    lines.saturating_sub(basic_lines) * LINES_TO_A_TITLE > basic_lines
}
