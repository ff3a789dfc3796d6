use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use zx81_headless::Kind;
use zx81_tape::{Format, Tape};

use super::Source;
use super::folder::{self, LeftOut};
use super::shelf::Shelf;
use super::waveform::Waveform;
use crate::output::{claim, exit_code, print, tell};

const EXAMPLES: &str = "\
Examples:
  zx81 convert game.bas game.p
  zx81 convert side-a.wav chess.p --program CHESS
  zx81 convert --all cassettes/ programs/ --to tzx";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A tape, a recording, a listing or a zip; with --all, also a folder of them
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, in the format that its extension names; with --all, a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write each program to a new file of its own
    #[arg(long, conflicts_with = "program")]
    all: bool,
    /// The format for --all [default: p]
    #[arg(long, value_name = "EXTENSION", requires = "all", value_parser = ["bas", "p", "81", "p81", "t81", "tzx", "wav"])]
    to: Option<String>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    waveform: Waveform,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        let shelf = &mut Shelf::new(&self.output, self.to.as_deref().unwrap_or("p"));
        let is_whole = match (self.all, self.input.is_dir()) {
            (false, _) => self.one_file()?,
            (true, false) => {
                claim([&self.input], &[self.waveform.output()])?;
                self.each_program(&self.source.open(&self.input)?.0, shelf)?
            }
            (true, true) => self.each_file(shelf)?,
        };
        Ok(exit_code(is_whole))
    }

    fn one_file(&self) -> Result<bool> {
        let format = Format::for_writing(&self.output)?;
        let output = (Some(&*self.output), Kind::Tape(format));
        claim([&self.input], &[output, self.waveform.output()])?;
        let (tape, index) = self.source.open(&self.input)?;
        let mut programs = self.source.chosen(&tape, index);
        if !format.holds_several() {
            self.source.note_others(&tape);
            programs = &programs[..1];
        }
        zx81_tape::write(&self.output, programs, true)?;
        self.waveform.offer(&tape, programs)?;
        Ok(self.source.is_whole(&tape, programs))
    }

    fn each_program(&self, tape: &Tape, shelf: &mut Shelf) -> Result<bool> {
        for program in &tape.programs {
            let path = shelf.store(program)?;
            let damaged = if program.damage.is_empty() {
                ""
            } else {
                " (damaged)"
            };
            print(&format!(
                "{} -> {}{damaged}\n",
                tape.path.display(),
                path.display()
            ))?;
        }
        self.waveform.offer(tape, &tape.programs)?;
        Ok(self.source.is_whole(tape, &tape.programs))
    }

    /// A file that cannot be read does not stop the rest.
    fn each_file(&self, shelf: &mut Shelf) -> Result<bool> {
        ensure!(
            !self.waveform.is_wanted(),
            "--waveform takes one recording, not a folder"
        );
        let (mut tapes, mut is_whole) = (0, true);
        // Listed first, since the new files may land in the same folder.
        for found in folder::files(&self.input, &self.output) {
            match found.and_then(|path| Ok(self.source.open_among_others(&path)?)) {
                Ok(tape) => {
                    is_whole &= self.each_program(&tape, shelf)?;
                    tapes += 1;
                }
                Err(LeftOut::Harmless(reason)) => print(&format!("skipped {reason}\n"))?,
                Err(LeftOut::Lost(reason)) => {
                    tell(format!("warning: {reason}"));
                    is_whole = false;
                }
            }
        }
        ensure!(
            tapes > 0,
            "{}: there is no ZX81 program in this folder",
            self.input.display()
        );
        Ok(is_whole)
    }
}
