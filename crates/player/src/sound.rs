//! Turns the speakers on when a program first uses a sound board, or makes music through MIC.

use anyhow::Result;
use zx81_headless::{AddOn, Zx81};

use crate::{Host, Speed};

/// Until the speakers are on, the machine makes just enough samples to show whether it is silent.
const LISTENING_RATE: u32 = 4000;

#[derive(Default)]
pub struct Sound {
    tried: bool,
    /// Whether the last spell had sound in it.
    heard: bool,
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
        } else if !self.tried {
            let samples = zx81.take_sound();
            // A loader's stripes make a click before the tape starts, which may be in the next spell.
            let is_loading = zx81.tape_position().is_some();
            let is_heard = !is_loading && samples.iter().any(|&sample| sample != 0);
            let is_music = std::mem::replace(&mut self.heard, is_heard) && !is_loading;
            if is_music || zx81.machine().add_ons().any(is_board) {
                self.tried = true;
                zx81.record_sound(None);
                self.rate = Some(host.open_speakers()?);
            } else if samples.is_empty() || is_loading {
                zx81.record_sound(Some(LISTENING_RATE));
            }
        }
        Ok(())
    }
}
