//! Labels and source lines, from an assembler's or compiler's files.

#[cfg(feature = "disk")]
mod assembly;
#[cfg(feature = "disk")]
mod disk;
#[cfg(feature = "disk")]
mod lengths;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crate::error::suggestion;
use crate::inspect::monitor::is_rom;
use crate::{Error, Result, SourceLine};

const MOST_SYMBOLS: usize = 200_000;

/// Labels, their addresses and source lines, from pasmo's or sjasmplus's symbol file, sjasmplus's
/// `.sld` or z88dk's map file.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    addresses: BTreeMap<String, u16>,
    labels: BTreeMap<u16, String>,
    /// The addresses of the labels that are not local to another.
    routines: BTreeSet<u16>,
    lines: BTreeMap<u16, Code>,
}

/// The code that one line of source made.
#[derive(Clone, Debug)]
struct Code {
    file: Arc<Path>,
    line: usize,
    /// The most bytes that it can be.
    reach: u16,
}

/// What a name stands for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Routine,
    /// A place within a routine.
    Local,
    /// A constant, or a name that a tool made up.
    Value,
}

impl Symbols {
    /// Takes an `.sld` file, or every line such as `start EQU 04082H`, `start: EQU 0x4082` or
    /// `start = $4082 ; addr`.
    pub fn parse(text: &str) -> Result<Self> {
        tables::read(text, &BTreeSet::new())
    }

    /// The address of a label.
    pub fn address(&self, label: &str) -> Result<u16> {
        self.get(label).ok_or_else(|| {
            let hint = suggestion(label, self.names());
            Error::Invalid(format!("no symbol is called `{label}`{hint}"))
        })
    }

    /// The label at exactly this address.
    pub fn label(&self, address: u16) -> Option<&str> {
        self.labels.get(&address).map(String::as_str)
    }

    /// The line of source that made the code at this address.
    pub fn source_line(&self, address: u16) -> Option<SourceLine> {
        let (start, code) = self.lines.range(..=address).next_back()?;
        (address - start < code.reach).then(|| code.source_line())
    }

    /// Where the code of each line of source starts, in order of address.
    #[doc(hidden)]
    pub fn source_lines(&self) -> impl Iterator<Item = (u16, SourceLine)> {
        (self.lines.iter()).map(|(&address, code)| (address, code.source_line()))
    }

    /// The last label at or below `address` that is not local, and its own address.
    #[doc(hidden)]
    pub fn routine(&self, address: u16) -> Option<(u16, &str)> {
        let &start = self.routines.range(..=address).next_back()?;
        Some((start, self.label(start)?))
    }

    /// The last label at or below `address`, and its own address.
    pub(crate) fn containing(&self, address: u16) -> Option<(u16, &str)> {
        let (&start, label) = self.labels.range(..=address).next_back()?;
        Some((start, label))
    }

    /// An address as `draw+3`, or in hex.
    #[doc(hidden)]
    pub fn describe(&self, address: u16) -> String {
        let label = self
            .containing(address)
            .filter(|it| is_rom(it.0) == is_rom(address));
        match label {
            Some((start, label)) if start == address => label.to_owned(),
            Some((start, label)) => format!("{label}+{}", address - start),
            None => format!("${address:04X}"),
        }
    }

    /// The text of an instruction, with a label in place of its address.
    #[doc(hidden)]
    pub fn name_operand(&self, mut text: String) -> String {
        // There is at most one operand of four digits. A small one is a count, as a rule.
        let word = text.find('$').and_then(|at| {
            let value = u16::from_str_radix(text.get(at + 1..at + 5)?, 16).ok()?;
            let is_address = value > 0xFF || !text.contains("LD ");
            Some((at, self.label(value).filter(|_| is_address)?))
        });
        if let Some((at, label)) = word {
            text.replace_range(at..at + 5, label);
        }
        text
    }

    /// As [`address`](Self::address), with no message to make.
    #[doc(hidden)]
    pub fn get(&self, name: &str) -> Option<u16> {
        self.addresses.get(name).copied()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.addresses.keys().map(String::as_str)
    }

    fn define(&mut self, name: &str, address: u16, role: Role) -> Result<()> {
        self.addresses.insert(name.to_owned(), address);
        let is_best = match role {
            Role::Routine => self.routines.insert(address),
            Role::Local => !self.labels.contains_key(&address),
            Role::Value => false,
        };
        if is_best {
            self.labels.insert(address, name.to_owned());
        }
        self.check_count()
    }

    /// Adds those of another file.
    #[doc(hidden)]
    pub fn extend(&mut self, other: Self) -> Result<()> {
        const MOST_NAME_MEGABYTES: usize = 16;
        let names = self.names().chain(other.names());
        if names.map(str::len).sum::<usize>() > MOST_NAME_MEGABYTES << 20 {
            let message =
                format!("the symbols' names are over the limit of {MOST_NAME_MEGABYTES} MB");
            return Err(Error::Invalid(message));
        }
        self.check_count()?;
        self.addresses.extend(other.addresses);
        self.labels.extend(other.labels);
        self.routines.extend(other.routines);
        self.lines.extend(other.lines);
        self.check_count()
    }

    fn check_count(&self) -> Result<()> {
        match self.addresses.len() {
            ..=MOST_SYMBOLS => Ok(()),
            _ => Err(Error::Invalid(format!(
                "there are over {MOST_SYMBOLS} symbols, the limit"
            ))),
        }
    }
}

impl Code {
    fn source_line(&self) -> SourceLine {
        SourceLine {
            path: self.file.to_path_buf(),
            line: self.line,
        }
    }
}

/// Decimal, or hex as `0x4082`, `$4082` or `4082h`.
pub fn parse_integer(text: &str) -> Option<u32> {
    let text = text.to_ascii_lowercase();
    let suffixed = text
        .strip_suffix('h')
        .filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()));
    match text
        .strip_prefix("0x")
        .or(text.strip_prefix('$'))
        .or(suffixed)
    {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}
