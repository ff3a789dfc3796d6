//! .p and .p81, which have no signature: only their system variables can tell them from other bytes.

use std::path::Path;

use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, E_LINE, NXTLIN, PROGRAM, VARS, VERSN};
use zx81_basic::{Image, ImageError};

use super::{foreign, name_of_file};
use crate::{Error, Format, Name, Position, Program, Tape};

/// How much some bytes look like an image.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Likeness {
    None,
    /// The pointers are in order, but there is too little to be sure.
    CutOff,
    /// The pointers are put to other uses, as some machine code does, but it starts itself.
    Odd,
    Sound,
}

pub fn likeness(bytes: &[u8]) -> Likeness {
    let at = |address: u16| {
        bytes
            .get(usize::from(address - VERSN)..)
            .unwrap_or_default()
    };
    let word = |address: u16| {
        at(address)
            .first_chunk()
            .map_or(0, |&word| u16::from_le_bytes(word))
    };
    let (display, variables, end) = (word(D_FILE), word(VARS), word(E_LINE));
    let in_order = PROGRAM <= display && display < variables && variables < end;
    match in_order.then(|| at(display).first()) {
        Some(Some(&NEWLINE)) => Likeness::Sound,
        _ if (VERSN..end).contains(&word(NXTLIN))
            && !at(end - 1).is_empty()
            && at(end).len() < 256 =>
        {
            Likeness::Odd
        }
        Some(None) => Likeness::CutOff,
        _ => Likeness::None,
    }
}

/// The name, unless the bytes look more like a bare image, and the rest.
pub fn split_name(bytes: &[u8]) -> (Option<Name>, &[u8]) {
    match Name::split(bytes) {
        Some((name, image)) if likeness(image) > likeness(bytes) => (Some(name), image),
        _ => (None, bytes),
    }
}

pub fn read(path: &Path, bytes: &[u8]) -> Result<Tape, Error> {
    let (name, image) = split_name(bytes);
    if likeness(image) < Likeness::Sound
        && let Some(kind) = foreign::identify(path, bytes)
    {
        return Err(Error::new(
            path,
            format!("this is {kind}, not a ZX81 program"),
        ));
    }
    if likeness(image) == Likeness::None {
        return Err(match (Format::from_extension(path), Image::new(image)) {
            (Some(Format::P | Format::P81), Err(error @ ImageError::NoLength(_))) => {
                Error::new(path, error)
            }
            (Some(Format::Bas), _) => Error::new(
                path,
                "not a listing: it holds a zero byte, so it is not text",
            ),
            _ => Error::new(path, "not a ZX81 tape, recording or listing"),
        });
    }
    let mut tape = Tape::new(
        path,
        if name.is_some() {
            Format::P81
        } else {
            Format::P
        },
    );
    let outcome = match name {
        Some(_) => read_named(bytes, &mut tape),
        None => Image::new(bytes)
            .map(|image| tape.programs.push(Program::new(name_of_file(path), image)))
            .map_err(|error| error.to_string()),
    };
    tape.finish(outcome)
}

fn read_named(bytes: &[u8], tape: &mut Tape) -> Result<(), String> {
    // Real files end with up to a few dozen stray bytes.
    const MOST_STRAY_BYTES: usize = 128;
    let mut offset = 0;
    while let Some((name, rest)) =
        Name::split(&bytes[offset..]).filter(|(_, rest)| likeness(rest) > Likeness::None)
    {
        let image = Image::new(rest)
            .map_err(|error| format!("\"{name}\", at byte {offset}, is {error}"))?;
        let length = name.codes().len() + image.bytes().len();
        tape.programs
            .push(Program::new(name, image).at(Position::Byte(offset)));
        offset += length;
    }
    if bytes.len() - offset > MOST_STRAY_BYTES {
        tape.warn(format!(
            "the {} bytes from byte {offset} on are not a program",
            bytes.len() - offset
        ));
    }
    Ok(())
}
