//! Turns the speakers on when a program first uses a sound board.

use anyhow::Result;
use zx81_machine::{AddOn, Machine};

#[cfg(feature = "sound")]
mod speaker;

#[derive(Default)]
pub struct Sound {
    tried: bool,
    #[cfg(feature = "sound")]
    speaker: Option<speaker::Speaker>,
}

impl Sound {
    /// Call this after each spell of running. It fails at most once.
    pub fn follow(&mut self, machine: &mut Machine) -> Result<()> {
        #[cfg(feature = "sound")]
        if let Some(speaker) = &mut self.speaker {
            speaker.play(machine);
        }
        if self.tried
            || !machine
                .add_ons()
                .any(|add_on| matches!(add_on, AddOn::Zonx | AddOn::Quicksilva))
        {
            return Ok(());
        }
        self.tried = true;
        self.open()
    }

    #[cfg(feature = "sound")]
    fn open(&mut self) -> Result<()> {
        self.speaker = Some(speaker::Speaker::open()?);
        Ok(())
    }

    #[cfg(not(feature = "sound"))]
    fn open(&mut self) -> Result<()> {
        anyhow::bail!("zx81 was built without `--features sound`")
    }
}
