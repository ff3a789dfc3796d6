//! Programs as files to download.

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use zx81_headless::Program;
use zx81_player::Player;
use zx81_tape::Name;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    P,
    Bas,
    Tzx,
    Wav,
}

impl Format {
    pub fn encode(self, programs: &[Program]) -> Result<Vec<u8>> {
        let format = match self {
            Self::P => zx81_tape::Format::P,
            Self::Bas => zx81_tape::Format::Bas,
            Self::Tzx => zx81_tape::Format::Tzx,
            Self::Wav => zx81_tape::Format::Wav,
        };
        format.encode(programs).map_err(|cause| anyhow!(cause))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Memory,
    Tape,
    Program(usize),
}

impl Part {
    pub fn of(self, player: &Player) -> Result<Vec<Program>> {
        let tape = player.zx81().tape();
        Ok(match self {
            Self::Tape => tape.to_vec(),
            Self::Program(place) => vec![tape.get(place).context("it has left the tape")?.clone()],
            Self::Memory => {
                let stem = player.file().and_then(|file| file.file_stem()?.to_str());
                let name = Name::from_text(stem.unwrap_or("program"));
                vec![Program::new(name, player.zx81().image()?)]
            }
        })
    }
}
