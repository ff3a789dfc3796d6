//! Which ZX81 to build.

use crate::add_ons::{AddOn, AddOnSet};

/// How much RAM there is from 4000 up. 56K also fills 2000-3FFF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "each is its size")]
pub enum Ram {
    K1,
    K2,
    #[default]
    K16,
    K32,
    K48,
    K56,
}

impl Ram {
    /// Every size, smallest first.
    pub const ALL: [Ram; 6] = [Ram::K1, Ram::K2, Ram::K16, Ram::K32, Ram::K48, Ram::K56];

    /// The size in units of 1,024 bytes.
    pub const fn kilobytes(self) -> u32 {
        [1, 2, 16, 32, 48, 56][self as usize]
    }
}

/// The setting of the 50/60 Hz link, and the TV that goes with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Tv {
    /// 50 Hz.
    #[default]
    Pal,
    /// 60 Hz.
    Ntsc,
}

impl Tv {
    /// T-states in the standard SLOW frame. Software times the frame, so programs may differ.
    pub const fn frame_time(self) -> u64 {
        match self {
            Tv::Pal => 64_170,
            Tv::Ntsc => 54_234,
        }
    }
}

/// Whether the machine has an add-on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// From the moment the program tries to use it: see [`AddOn::reason`].
    Auto,
    /// From power-on.
    On,
    /// Never.
    Off,
}

/// The machine at power-on.
///
/// The default is 16K at 50 Hz, with every add-on at [`Fit::Auto`] except [`AddOn::HighRam`], which is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        into = "crate::stored::format1::Config",
        try_from = "crate::stored::format1::Config"
    )
)]
pub struct Config {
    /// The RAM size.
    pub ram: Ram,
    /// The TV standard.
    pub tv: Tv,
    pub(crate) on: AddOnSet,
    pub(crate) off: AddOnSet,
}

impl Default for Config {
    fn default() -> Self {
        Config::new(Ram::default(), Tv::default())
    }
}

impl Config {
    /// This RAM and TV, with the default add-ons.
    pub fn new(ram: Ram, tv: Tv) -> Config {
        let (on, off) = Default::default();
        Config { ram, tv, on, off }.with(AddOn::HighRam, Fit::Off)
    }

    /// The same machine, with this rule for one add-on.
    #[must_use]
    pub fn with(mut self, add_on: AddOn, fit: Fit) -> Config {
        self.on.set(add_on, fit == Fit::On);
        self.off.set(add_on, fit == Fit::Off);
        self
    }

    /// The rule for an add-on.
    pub fn fit(&self, add_on: AddOn) -> Fit {
        match (self.on.has(add_on), self.off.has(add_on)) {
            (true, _) => Fit::On,
            (_, true) => Fit::Off,
            _ => Fit::Auto,
        }
    }
}
