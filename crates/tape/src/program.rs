use std::fmt;
use std::path::PathBuf;

use zx81_basic::{Image, ImageError};

use crate::name::Name;
use crate::signal::Signal;

/// One program on a tape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Program {
    /// Its name; for a format that stores none, the file's.
    pub name: Name,
    /// What LOAD puts in memory.
    pub image: Image,
    /// Where it was found.
    pub position: Position,
    /// The places where a recording could not be read for certain.
    pub damage: Vec<Damage>,
    /// For a tape's first program, any other signal that comes before it.
    pub before: Signal,
    /// Any other signal between it and the next program, which its own loader may read.
    pub after: Signal,
}

/// Where a [`Program`] is in its file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Position {
    /// The offset of its first byte.
    Byte(usize),
    /// The seconds into a recording at which it starts and ends.
    Time(f64, f64),
    /// The file that holds it in a zip.
    Entry(PathBuf),
}

/// A place where a program read from audio may be wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// Seconds into the recording.
    pub time: f64,
    /// The BASIC line that it falls in.
    pub line: Option<u16>,
    /// What is wrong, and in which part of the program.
    pub message: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at {:.3} s, {}", self.time, self.message)
    }
}

impl Program {
    /// An undamaged program.
    pub fn new(name: Name, image: Image) -> Self {
        Self {
            name,
            image,
            position: Position::Byte(0),
            damage: Vec::new(),
            before: Signal::default(),
            after: Signal::default(),
        }
    }

    /// Reads a name and then an image, and drops what follows.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ImageError> {
        let (name, rest) = Name::split(bytes).ok_or(ImageError::NoLength(0))?;
        Ok(Self::new(name, Image::new(rest)?))
    }

    /// The name and then the image, as SAVE sends them.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.name.codes(), self.image.bytes()].concat()
    }

    /// Whether it runs or is machine code, and so may be a loader or bend the rules of BASIC.
    pub(crate) fn has_machine_code(&self) -> bool {
        const USR: u8 = 212;
        let mut lines = self.image.lines().peekable();
        lines.peek().is_none() || lines.any(|line| line.text.contains(&USR))
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }
}
