//! Turns the speakers on when a program first uses a sound board.

use anyhow::Result;
use zx81_machine::{AddOn, Machine};

use crate::Host;

#[derive(Default)]
pub struct Sound {
    tried: bool,
    /// The speakers' samples a second, once they are on.
    rate: Option<u32>,
}

impl Sound {
    /// Call this after each spell of running. It fails at most once.
    pub fn follow(&mut self, machine: &mut Machine, host: &mut dyn Host) -> Result<()> {
        let is_board = |add_on| matches!(add_on, AddOn::Zonx | AddOn::Quicksilva);
        if self.rate.is_some() {
            let samples = machine.take_sound();
            if samples.is_empty() {
                // The machine is new, or has been restored.
                machine.record_sound(self.rate);
            }
            host.play(samples);
        } else if !self.tried && machine.add_ons().any(is_board) {
            self.tried = true;
            self.rate = Some(host.open_speakers()?);
        }
        Ok(())
    }
}
