//! Stands in for the speakers in a build without sound.

use anyhow::{Result, bail};

pub enum Speaker {}

impl Speaker {
    pub fn open() -> Result<Self> {
        bail!("zx81 was built without `--features sound`")
    }

    pub fn rate(&self) -> u32 {
        match *self {}
    }

    pub fn play(&mut self, _: Vec<i16>) {}
}
