//! `expect screen` and `expect png`, which compare with a file or, when updating, write it.

use std::path::Path;

use super::run::Halt;
use crate::files::disk::read_text;
use crate::files::outputs::Kind;
use crate::{Border, Disk, Screen, Zx81};

const MOST_PNG_MEGABYTES: usize = 16;

pub fn update(kind: Kind, path: &Path, zx81: &Zx81) -> Result<(), Halt> {
    let bytes = match kind {
        Kind::Png => crate::png(zx81.machine().picture(), Border::Shown),
        _ => zx81.screen().to_string().into_bytes(),
    };
    Ok(super::run::write(path, &bytes)?)
}

pub fn compare(kind: Kind, path: &Path, zx81: &Zx81) -> Result<(), Halt> {
    let name = path.display();
    let what = if kind == Kind::Png {
        "picture"
    } else {
        "screen"
    };
    let (expected, found) = if !path.exists() {
        (format!("the {what} in {name}"), "no such file".into())
    } else if kind == Kind::Png {
        let file = crate::files::read_within(&Disk, path, MOST_PNG_MEGABYTES)?;
        let differences = crate::png_differences(zx81.machine().picture(), &file);
        let differences = differences.map_err(|error| error.in_file(path))?;
        let Some((x, y)) = differences.first() else {
            return Ok(());
        };
        let count = differences.len();
        (
            format!("the picture in {name}"),
            format!("differing pixels: {count}, the first at x {x}, y {y}"),
        )
    } else {
        let screen = zx81.screen();
        let Some((row, wanted)) = first_difference(&screen, &read_text(path)?) else {
            return Ok(());
        };
        (
            format!("row {row} = {wanted:?}, as in {name}"),
            format!("row {row} = {:?}", screen.row(row)),
        )
    };
    Err(Halt::Failed { expected, found })
}

/// Editors trim spaces at the ends of lines and blank lines at the end, so those do not count.
fn first_difference(screen: &Screen, text: &str) -> Option<(usize, String)> {
    let rows = text.lines().count().max(screen.codes().len());
    let wanted = text
        .lines()
        .map(|line| line.trim_end().to_ascii_uppercase())
        .chain(std::iter::repeat(String::new()));
    wanted
        .take(rows)
        .enumerate()
        .find(|(row, wanted)| screen.row(*row) != *wanted)
}
