//! The commands that work on files: convert, list, info and check.

mod convert;
mod folder;
mod info;
mod mix;
mod shelf;
mod source;
mod waveform;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use zx81_basic::{Finding, Image, Listing};
use zx81_headless::Time;
use zx81_tape::signal::Signal;

use crate::output::{exit_code, print};
pub use source::{Source, with_progress};

#[derive(Subcommand)]
pub enum TapeCommand {
    /// Convert between .bas, .p, .81, .p81, .t81, .tzx, .csw and .wav, or join tapes into one
    Convert(convert::Convert),
    /// Print a program's BASIC listing, as text that converts back
    List(OneProgram),
    /// Show what is on a tape and what machine it needs, or catalogue many
    Info(info::Info),
    /// Find likely slips in a BASIC program; exit 1 if there are any
    Check(OneProgram),
}

#[derive(Args)]
pub struct OneProgram {
    /// A tape, a recording, a listing or a shipped game's name
    file: PathBuf,
    #[command(flatten)]
    source: Source,
}

impl TapeCommand {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Convert(convert) => convert.run(),
            Self::Info(info) => info.run(),
            Self::List(program) => {
                let (image, _, is_whole) = program.open()?;
                print(&zx81_basic::list(&image))?;
                Ok(exit_code(is_whole))
            }
            Self::Check(program) => {
                let (image, listing, is_whole) = program.open()?;
                let findings = zx81_basic::check(&image);
                let file = program.file.display();
                let placed = |finding: &Finding| match listing.text_line(finding.line) {
                    Some(line) => format!("{file}:{line}: {finding}\n"),
                    None => format!("{file}: {finding}\n"),
                };
                print(&findings.iter().map(placed).collect::<String>())?;
                Ok(exit_code(is_whole && findings.is_empty()))
            }
        }
    }
}

/// How long a signal lasts, less the silence that it starts with.
fn sounding(signal: &Signal) -> Time {
    Time(
        signal
            .highs_after(0)
            .next()
            .map_or(0, |first| signal.length() - first.start),
    )
}

impl OneProgram {
    /// The image, its lines of text if it has any, and whether it was read without damage.
    fn open(&self) -> Result<(Image, Listing, bool)> {
        let (tape, index) = self.source.open(&self.file)?;
        self.source.note_others(&tape);
        let is_whole = self.source.is_whole(&tape, &tape.programs[index..=index]);
        let image = tape.programs[index].image.clone();
        Ok((image, tape.listing.unwrap_or_default(), is_whole))
    }
}
