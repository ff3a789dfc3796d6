//! The ROM to run, and how much is known about it.

mod build;

use std::fmt;
use std::sync::Arc;

use zx81_machine::{Machine, ROM_EXTENSION_SIZE, ROM_SIZE};

use crate::{Error, Result};
pub(crate) use build::Build;

/// The SHA-1s of ROMs that have Sinclair's tape routines and font where the third edition does.
const SINCLAIRS: [&str; 5] = [
    "a0ade36540561cc1691bb6f0c42ceae12484a102", // the first edition
    "c6d8e06cb936989f6e1cc7a56d1f092da854a515", // the second
    "7b143ee964e9ada89d1f9e88f0bd48d919184cfc", // the third
    "3eb437359221b4406d236085ec66fa02278e7495", // the TS1500's
    "73e4908090ecb0ef17be10bb7456208e617ecc3e", // the first 8K of the TK85's
];

/// A ROM image of 8K, or of 10K as the TK85 has. The default is this project's free ROM.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    image: Arc<[u8; ROM_SIZE]>,
    extension: Option<Arc<[u8; ROM_EXTENSION_SIZE]>>,
    is_known: bool,
}

impl Rom {
    /// The image that a file holds.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (longer, size) = (ROM_SIZE + ROM_EXTENSION_SIZE, bytes.len());
        match bytes.split_first_chunk::<ROM_SIZE>() {
            Some((image, rest)) if rest.is_empty() || size == longer => Ok(Self {
                extension: rest.try_into().ok().map(Arc::new),
                ..Self::from(image)
            }),
            _ => Err(Error::Invalid(format!(
                "a ROM has {ROM_SIZE} bytes, or {longer} for a TK85, but this has {size}"
            ))),
        }
    }

    /// What [`from_bytes`](Self::from_bytes) was given.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let extension = self.extension.iter().flat_map(|bytes| bytes.iter());
        self.image.iter().chain(extension).copied().collect()
    }

    pub(crate) fn image(&self) -> &[u8; ROM_SIZE] {
        &self.image
    }

    /// Puts the whole of it in the machine.
    pub(crate) fn fit(&self, machine: &mut Machine) {
        machine.set_rom(&self.image);
        machine.set_rom_extension(self.extension.as_deref());
    }

    pub(crate) fn sha1(&self) -> String {
        sha1_smol::Sha1::from(self.to_bytes()).hexdigest()
    }

    /// Which build of the project's ROM this is, if any.
    pub(crate) fn build(&self) -> Option<Build> {
        Build::of(&self.image).filter(|_| self.extension.is_none())
    }

    /// Whether its first 8K is the project's or one of Sinclair's, so that LOAD and SAVE pass through the documented
    /// addresses.
    pub(crate) fn is_known(&self) -> bool {
        self.is_known
    }
}

impl From<&[u8; ROM_SIZE]> for Rom {
    fn from(image: &[u8; ROM_SIZE]) -> Self {
        let is_sinclairs = || SINCLAIRS.contains(&&*sha1_smol::Sha1::from(image).hexdigest());
        Self {
            image: Arc::new(*image),
            extension: None,
            is_known: Build::of(image).is_some() || is_sinclairs(),
        }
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
