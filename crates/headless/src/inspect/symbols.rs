//! Labels from an assembler's symbol file.

use std::collections::BTreeMap;

use crate::error::suggestion;
use crate::{Error, Result};

const MOST_SYMBOLS: usize = 200_000;

/// Labels and their addresses, from pasmo's or sjasmplus's symbol file or z88dk's map file.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    addresses: BTreeMap<String, u16>,
    labels: BTreeMap<u16, String>,
}

impl Symbols {
    /// Takes every line such as `start EQU 04082H`, `start: EQU 0x4082` or `start = $4082 ; addr`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut symbols = Self::default();
        for line in text.lines() {
            let (definition, remark) = line.split_once(';').unwrap_or((line, ""));
            let definition = definition.replace('=', " equ ");
            if let [name, equ, value] =
                definition.split_whitespace().take(4).collect::<Vec<_>>()[..]
                && equ.eq_ignore_ascii_case("equ")
                && let Some(value) = parse_integer(value)
            {
                // z88dk keeps a bank number above the address, and says which symbols are constants.
                let (name, address) = (name.trim_end_matches(':'), value as u16);
                symbols.addresses.insert(name.to_owned(), address);
                if !remark.trim_start().starts_with("const") {
                    symbols
                        .labels
                        .entry(address)
                        .or_insert_with(|| name.to_owned());
                }
                symbols.check_count()?;
            }
        }
        match symbols.addresses.is_empty() {
            true => Err(Error::Invalid(
                "no symbols, such as `start EQU 04082H`, were found".into(),
            )),
            false => Ok(symbols),
        }
    }

    /// The address of a label.
    pub fn address(&self, label: &str) -> Result<u16> {
        self.addresses.get(label).copied().ok_or_else(|| {
            let hint = suggestion(label, self.addresses.keys().map(String::as_str));
            Error::Invalid(format!("no symbol is called `{label}`{hint}"))
        })
    }

    /// The last label at or below `address`, and its own address.
    pub(crate) fn containing(&self, address: u16) -> Option<(u16, &str)> {
        let (&start, label) = self.labels.range(..=address).next_back()?;
        Some((start, label))
    }

    /// The label at exactly this address.
    pub fn label(&self, address: u16) -> Option<&str> {
        self.labels.get(&address).map(String::as_str)
    }

    #[cfg(feature = "scripts")]
    pub(crate) fn extend(&mut self, other: Self) -> Result<()> {
        const MOST_NAME_MEGABYTES: usize = 16;
        self.check_count()?;
        let symbols = || self.addresses.keys().chain(other.addresses.keys());
        if symbols().map(String::len).sum::<usize>() > MOST_NAME_MEGABYTES << 20 {
            let message =
                format!("the symbols' names are over the limit of {MOST_NAME_MEGABYTES} MB");
            return Err(Error::Invalid(message));
        }
        self.addresses.extend(other.addresses);
        self.labels.extend(other.labels);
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

/// Decimal, or hex as `0x4082`, `$4082` or `4082h`.
pub(crate) fn parse_integer(text: &str) -> Option<u32> {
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
