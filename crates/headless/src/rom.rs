//! The ROM to run, and how much is known about it.

use std::fmt;
use std::sync::Arc;

use zx81_machine::ROM_SIZE;

use crate::{Error, Result};

const ORIGINAL_SHA1: &str = "7b143ee964e9ada89d1f9e88f0bd48d919184cfc";
const FREE_MARK_AT: usize = 0x1DFC;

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

    /// Whether this is some build of the project's ROM.
    pub(crate) fn is_free(&self) -> bool {
        self.image[FREE_MARK_AT..].starts_with(b"free")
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
        rom.has_tape_entries = rom.is_free() || rom.sha1() == ORIGINAL_SHA1;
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
