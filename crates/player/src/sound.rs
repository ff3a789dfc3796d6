//! Turns the speakers on when a program first uses a sound board.

use anyhow::Result;
use zx81_headless::{AddOn, Zx81};

use crate::{Host, Speed};

#[derive(Default)]
pub struct Sound {
    tried: bool,
    /// The speakers' samples a second, once they are on.
    rate: Option<u32>,
    speed: Speed,
}

impl Sound {
    /// Call this after each spell of running. It fails at most once.
    pub fn follow(&mut self, zx81: &mut Zx81, speed: Speed, host: &mut dyn Host) -> Result<()> {
        let is_board = |add_on| matches!(add_on, AddOn::Zonx | AddOn::Quicksilva);
        if let Some(rate) = self.rate {
            let samples = zx81.take_sound();
            // A machine that has made none is new, or has been restored.
            if std::mem::replace(&mut self.speed, speed) != speed || samples.is_empty() {
                zx81.record_sound(Some(speed.sample_rate(rate)));
            }
            host.play(samples);
        } else if !self.tried && zx81.machine().add_ons().any(is_board) {
            self.tried = true;
            self.rate = Some(host.open_speakers()?);
        }
        Ok(())
    }
}
