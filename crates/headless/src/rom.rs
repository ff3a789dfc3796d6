//! The ROM to run, and how much is known about it.

mod build;

use std::fmt;
use std::sync::Arc;

use zx81_machine::ROM_SIZE;

use crate::{Error, Result};
pub(crate) use build::Build;

const ORIGINAL_SHA1: &str = "7b143ee964e9ada89d1f9e88f0bd48d919184cfc";

/// An 8K ROM image. The default is this project's free ROM.
#[derive(Clone)]
pub struct Rom {
    image: Arc<[u8; ROM_SIZE]>,
    has_tape_entries: bool,
}

impl Rom {
    /// The image that a file holds.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let size = bytes.len();
        let wrong = |_| Error::Invalid(format!("a ROM has {ROM_SIZE} bytes, but this has {size}"));
        <&[u8; ROM_SIZE]>::try_from(bytes)
            .map(Self::from)
            .map_err(wrong)
    }

    pub(crate) fn image(&self) -> &[u8; ROM_SIZE] {
        &self.image
    }

    pub(crate) fn sha1(&self) -> String {
        sha1_smol::Sha1::from(self.image()).hexdigest()
    }

    /// Which build of the project's ROM this is, if any.
    pub(crate) fn build(&self) -> Option<Build> {
        Build::of(&self.image)
    }

    /// Whether LOAD and SAVE pass through the documented addresses.
    pub(crate) fn has_tape_entries(&self) -> bool {
        self.has_tape_entries
    }
}

impl From<&[u8; ROM_SIZE]> for Rom {
    fn from(image: &[u8; ROM_SIZE]) -> Self {
        let mut rom = Self {
            image: Arc::new(*image),
            has_tape_entries: false,
        };
        rom.has_tape_entries = rom.build().is_some() || rom.sha1() == ORIGINAL_SHA1;
        rom
    }
}

impl Default for Rom {
    fn default() -> Self {
        Self::from(zx81_rom::IMAGE)
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rom").field(&self.sha1()).finish()
    }
}
