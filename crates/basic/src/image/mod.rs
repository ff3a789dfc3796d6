mod layout;

use std::collections::HashSet;
use std::iter;

use crate::charset::NEWLINE;
use crate::sysvar::*;
use crate::variables::{self, Variable};
pub(crate) use layout::{Layout, collapses_by_default};

pub(crate) const ROWS: usize = 24;
pub(crate) const COLUMNS: usize = 32;
const FULL_DISPLAY: usize = 1 + ROWS * (COLUMNS + 1);
const SLOW_MODE: u8 = 0x40;
/// A line number's high byte is below this; anything else ends the program.
const END_OF_LINES: u8 = 0x40;

/// What SAVE writes and a .p file holds: memory from VERSN up to E_LINE.
///
/// Real programs bend every rule of the layout, so only the length is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(Vec<u8>);

/// Why some bytes are not an [`Image`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The bytes end before E_LINE itself.
    #[error("cut off inside the system variables, after {0} bytes")]
    NoLength(usize),
    /// E_LINE cannot be the end of a program.
    #[error("not a ZX81 program: its end address (E_LINE) is {0}")]
    BadEnd(u16),
    /// There are fewer bytes than E_LINE asks for.
    #[error("cut off: the program has {found} of its {expected} bytes")]
    CutOff {
        /// The length that E_LINE gives.
        expected: usize,
        /// The bytes present.
        found: usize,
    },
}

/// One line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// The line number.
    pub number: u16,
    /// Where the line starts in memory.
    pub address: u16,
    /// Its codes, without the number, the length and the closing NEWLINE.
    pub text: &'a [u8],
}

impl Line<'_> {
    /// The address just past the line.
    pub fn end(&self) -> u16 {
        self.address + self.text.len() as u16 + 5
    }
}

impl Image {
    /// Takes the image at the start of `bytes`, and drops what follows it.
    pub fn new(bytes: &[u8]) -> Result<Self, ImageError> {
        let (expected, found) = (Self::length(bytes)?, bytes.len());
        let image = bytes
            .get(..expected)
            .ok_or(ImageError::CutOff { expected, found })?;
        Ok(Self(image.to_vec()))
    }

    /// The length of the image that starts with these bytes.
    pub fn length(start: &[u8]) -> Result<usize, ImageError> {
        match word_at(start, E_LINE) {
            None => Err(ImageError::NoLength(start.len())),
            Some(end) if end < CH_ADD => Err(ImageError::BadEnd(end)),
            Some(end) => Ok(usize::from(end - VERSN)),
        }
    }

    /// An image of these lines and variables, as bytes, with a blank screen. `None` if it is over 48K.
    pub fn from_parts(program: &[u8], variables: &[u8]) -> Option<Self> {
        Self::build(&Layout {
            program: program.to_vec(),
            variables: variables.to_vec(),
            ..Layout::default()
        })
    }

    /// This program and its variables, with the lines of `other` entered as if typed. `None` if it is over 48K.
    pub fn with_lines_of(&self, other: &Self) -> Option<Self> {
        let replaced: HashSet<u16> = other.lines().map(|line| line.number).collect();
        let kept = self
            .stored_lines()
            .filter(|(number, _)| !replaced.contains(number));
        let mut lines: Vec<_> = kept.chain(other.stored_lines()).collect();
        lines.sort_by_key(|&(number, _)| number);
        let program: Vec<u8> = lines
            .into_iter()
            .flat_map(|(_, bytes)| bytes)
            .copied()
            .collect();
        Self::from_parts(&program, self.variable_bytes())
    }

    /// Each line's number, and all its bytes.
    fn stored_lines(&self) -> impl Iterator<Item = (u16, &[u8])> {
        self.lines()
            .map(|line| (line.number, self.between(line.address, line.end())))
    }

    /// The bytes of the .p file.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// E_LINE: the address just past the image.
    pub fn end(&self) -> u16 {
        VERSN + self.0.len() as u16
    }

    /// The little-endian word at an address, if the image holds it.
    pub fn word(&self, address: u16) -> Option<u16> {
        word_at(&self.0, address)
    }

    /// As much of a range of addresses as the image holds.
    fn between(&self, start: u16, end: u16) -> &[u8] {
        let offset = |address: u16| usize::from(address.clamp(VERSN, self.end()) - VERSN);
        self.0.get(offset(start)..offset(end)).unwrap_or_default()
    }

    fn pointer(&self, address: u16) -> u16 {
        self.word(address).unwrap_or_default()
    }

    /// The program area, which ends at the display file.
    pub fn program(&self) -> &[u8] {
        self.between(PROGRAM, self.pointer(D_FILE))
    }

    /// The lines in memory order, up to the first that is not well formed.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        iter::successors(self.line_at(PROGRAM), |line| self.line_at(line.end()))
    }

    fn line_at(&self, address: u16) -> Option<Line<'_>> {
        let rest = self.between(address, self.pointer(D_FILE));
        let (&[high, low, length @ ..], rest) = rest.split_first_chunk::<4>()?;
        let text = rest
            .get(..usize::from(u16::from_le_bytes(length)))?
            .strip_suffix(&[NEWLINE])?;
        let number = u16::from_be_bytes([high, low]);
        (high < END_OF_LINES).then_some(Line {
            number,
            address,
            text,
        })
    }

    /// What is left of the program area after its [`lines`](Self::lines).
    pub fn after_lines(&self) -> &[u8] {
        let end = self.lines().last().map_or(PROGRAM, |line| line.end());
        self.between(end, self.pointer(D_FILE))
    }

    /// Whether the program starts itself after loading.
    pub fn autorun(&self) -> bool {
        self.start_line().is_some()
    }

    /// The number of the line at which the program starts itself.
    pub fn start_line(&self) -> Option<u16> {
        let number = self.word(self.word(NXTLIN)?)?.swap_bytes();
        (number >> 8 < u16::from(END_OF_LINES)).then_some(number)
    }

    /// Whether it was saved in FAST mode.
    pub(crate) fn is_fast(&self) -> bool {
        self.word(CDFLAG)
            .is_some_and(|flags| flags as u8 & SLOW_MODE == 0)
    }

    /// The display file.
    pub fn display(&self) -> &[u8] {
        self.between(self.pointer(D_FILE), self.pointer(VARS))
    }

    /// Whether the display file is less than full size, as on a machine with little RAM.
    pub fn is_collapsed(&self) -> bool {
        self.display().len() < FULL_DISPLAY
    }

    /// The variables area, without its end marker.
    pub(crate) fn variable_bytes(&self) -> &[u8] {
        match self.pointer(VARS) {
            start @ PROGRAM.. => self.between(start, self.end() - 1),
            _ => &[],
        }
    }

    /// Whether anything was saved in the variables area, which RUN would clear.
    pub fn has_variables(&self) -> bool {
        !self.variable_bytes().is_empty()
    }

    /// The variables, up to the first that is not well formed.
    pub fn variables(&self) -> Vec<Variable> {
        let mut rest = self.variable_bytes();
        iter::from_fn(|| variables::read(&mut rest)).collect()
    }
}

fn word_at(image: &[u8], address: u16) -> Option<u16> {
    let bytes = image.get(usize::from(address.checked_sub(VERSN)?)..)?;
    bytes.first_chunk().copied().map(u16::from_le_bytes)
}
