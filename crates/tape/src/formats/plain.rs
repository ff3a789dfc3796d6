//! .p and .p81, which have no signature: only their system variables can tell them from other bytes.

use std::fmt;

use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, E_LINE, MEM, MEMBOT, NXTLIN, PROGRAM, VARS, VERSN};
use zx81_basic::{Image, ImageError};

use super::{foreign, name_of_file};
use crate::reading::Reading;
use crate::{Error, Format, Name, Position, Program};

/// The last byte of nearly every program.
pub const END_MARKER: u8 = 0x80;
/// Real files end with up to a few dozen stray bytes.
pub const MOST_STRAY_BYTES: usize = 128;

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

impl Likeness {
    /// Of `length` bytes, which are given by their offsets.
    pub fn of(length: usize, byte: impl Fn(usize) -> u8) -> Self {
        let offset = |address: u16| usize::from(address - VERSN);
        let at = |offset: usize| (offset < length).then(|| byte(offset));
        let word = |address: u16| {
            let bytes = at(offset(address)).zip(at(offset(address) + 1));
            bytes.map_or(0, |(low, high)| u16::from_le_bytes([low, high]))
        };
        let (display, variables, end) = (word(D_FILE), word(VARS), word(E_LINE));
        let in_order = PROGRAM <= display && display < variables && variables < end;
        match in_order.then(|| at(offset(display))) {
            Some(Some(NEWLINE)) => Self::Sound,
            _ if (VERSN..end).contains(&word(NXTLIN))
                && (offset(end)..offset(end) + 256).contains(&length) =>
            {
                Self::Odd
            }
            Some(None) => Self::CutOff,
            _ => Self::None,
        }
    }
}

pub fn likeness(bytes: &[u8]) -> Likeness {
    Likeness::of(bytes.len(), |offset| bytes[offset])
}

/// Whether the start of an image can be told from other data, such as the middle of a program.
pub fn is_unmistakable(bytes: &[u8]) -> bool {
    let memory = bytes.get(usize::from(MEM - VERSN)..);
    memory.is_some_and(|rest| rest.starts_with(&MEMBOT.to_le_bytes()))
        && likeness(bytes) > Likeness::None
}

/// The name, unless the bytes look more like a bare image, and the rest.
pub fn split_name(bytes: &[u8]) -> (Option<Name>, &[u8]) {
    // An image usually starts with a zero, which decides when too little of it is left.
    let evidence = |bytes: &[u8]| {
        let likeness = likeness(bytes);
        let is_cut_at_zero = likeness == Likeness::CutOff && bytes[0] == 0;
        (is_unmistakable(bytes), likeness, is_cut_at_zero)
    };
    match Name::split(bytes) {
        Some((name, image)) if evidence(image) > evidence(bytes) => (Some(name), image),
        _ => (None, bytes),
    }
}

/// Why a part of a tape gives no program. It displays as what that part "is".
pub enum Fault {
    Broken(ImageError),
    Zx80,
    Other,
}

impl Fault {
    /// Whether these bytes were meant for a program. One in ten of a loader's blocks starts like an image by chance.
    pub fn is_loss(&self, bytes: &[u8], reading: &Reading) -> bool {
        match self {
            Self::Broken(_) => is_unmistakable(split_name(bytes).1) || !reading.follows_loader(),
            Self::Zx80 => true,
            Self::Other => false,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Broken(error) => write!(f, "is {error}"),
            Self::Zx80 => write!(f, "is {}, not a ZX81 program", foreign::ZX80),
            Self::Other => f.write_str("is not a program"),
        }
    }
}

/// The program in a part of a tape, with its name if it has one.
pub fn program_in(bytes: &[u8]) -> Result<(Option<Name>, Image), Fault> {
    let (name, image) = split_name(bytes);
    match likeness(image) {
        Likeness::None | Likeness::CutOff if foreign::is_zx80(bytes) => Err(Fault::Zx80),
        Likeness::None => Err(Fault::Other),
        _ => Ok((name, Image::new(image).map_err(Fault::Broken)?)),
    }
}

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Format, Error> {
    let (path, (name, image)) = (reading.path, split_name(bytes));
    let refusal = |cause: &dyn fmt::Display| Err(Error::new(path, cause).judged_by_name());
    if likeness(image) < Likeness::Sound
        && let Some(kind) = foreign::identify(path, bytes)
    {
        return refusal(&format!("this is {kind}, not a ZX81 program"));
    }
    let expected = Format::from_extension(path);
    // Among many pictures, one would pass for an image by chance.
    let needs_proof =
        reading.options.among_others && expected.is_none() && path.extension().is_some();
    let is_image = if needs_proof {
        is_unmistakable(image)
    } else {
        likeness(image) > Likeness::None
    };
    let has_damaged_start =
        !is_image && expected == Some(Format::P81) && next_image(bytes, 0).is_some();
    if is_image && name.is_some() || has_damaged_start {
        return read_named(bytes, reading).map(|()| Format::P81);
    }
    match (Image::new(bytes), expected) {
        (Ok(image), _) if is_image => {
            let length = image.bytes().len();
            if next_image(bytes, length).is_some() {
                reading.lose(format!(
                    "another program follows from byte {length} on, and a .p file holds only one"
                ));
            }
            reading.add(Program::new(name_of_file(path), image))?;
            Ok(Format::P)
        }
        (Err(error), _) if is_image => Err(reading.error(error)),
        (Err(error @ ImageError::NoLength(_)), Some(Format::P | Format::P81)) => refusal(&error),
        (_, Some(Format::Bas)) => {
            refusal(&"not a listing: it holds a zero byte, so it is not text")
        }
        _ => refusal(&"not a ZX81 tape, recording or listing"),
    }
}

fn next_image(bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len()).find(|&offset| is_unmistakable(&bytes[offset..]))
}

/// The offset of the first name in `bytes` that is followed by an image.
fn next_name(bytes: &[u8], within: usize) -> Option<usize> {
    const FIRST_KEYWORD: u8 = 0x40;
    let last = (0..within).find(|&at| bytes[at] >= 0x80 && is_unmistakable(&bytes[at + 1..]))?;
    // Nothing marks where a name starts, and padding would read as spaces.
    let letters = bytes[..last]
        .iter()
        .rev()
        .take(126)
        .take_while(|&&code| code < FIRST_KEYWORD);
    (last - letters.count()..=last).find(|&at| bytes[at] != 0)
}

fn read_named(bytes: &[u8], reading: &mut Reading) -> Result<(), Error> {
    let mut offset = 0;
    while offset < bytes.len() {
        let rest = &bytes[offset..];
        let Some((name, data)) =
            Name::split(rest).filter(|(_, data)| likeness(data) > Likeness::None)
        else {
            let length = next_name(rest, rest.len()).map_or(rest.len(), |next| next.max(1));
            let message = format!("the {length} bytes from byte {offset} on are not a program");
            if next_image(&rest[..length], 0).is_some() || offset == 0 {
                reading.lose(message);
            } else if length < rest.len() || length > MOST_STRAY_BYTES {
                reading.warn(message);
            }
            offset += length;
            continue;
        };
        let length = Image::length(data).map_or(data.len(), |length| length.min(data.len()));
        // One that was cut off would take in the start of the next, and then seldom end as it should.
        let is_whole = likeness(data) == Likeness::Sound
            && data[length - 1] == END_MARKER
            && Image::length(data) == Ok(length);
        let length = if is_whole {
            length
        } else {
            next_name(data, length).unwrap_or(length)
        };
        let next = offset + name.codes().len() + length;
        match Image::new(&data[..length]) {
            Ok(image) => reading.add(Program::new(name, image).at(Position::Byte(offset)))?,
            Err(error) => reading.lose(format!("\"{name}\", at byte {offset}, is {error}")),
        }
        offset = next;
    }
    Ok(())
}
