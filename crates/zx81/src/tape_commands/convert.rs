use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, Result, ensure};
use clap::Args;
use walkdir::WalkDir;
use zx81_tape::{Format, Tape};

use super::Source;
use super::waveform::Waveform;
use crate::output::{exit_code, print};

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
        let is_whole = match (self.all, self.input.is_dir()) {
            (false, _) => self.one_file()?,
            (true, false) => self.each_program(&self.source.open(&self.input)?.0)?,
            (true, true) => self.each_file()?,
        };
        Ok(exit_code(is_whole))
    }

    fn one_file(&self) -> Result<bool> {
        let format = Format::for_writing(&self.output)?;
        let [input, output] = [&self.input, &self.output].map(|path| fs::canonicalize(path).ok());
        ensure!(
            input.is_none() || input != output,
            "{}: IN and OUT are the same file",
            self.output.display()
        );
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

    fn each_program(&self, tape: &Tape) -> Result<bool> {
        let extension = self.to.as_deref().unwrap_or("p");
        let format = Format::for_writing(&Path::new("program").with_extension(extension))?;
        fs::create_dir_all(&self.output)
            .with_context(|| format!("{}: cannot make the folder", self.output.display()))?;
        for program in &tape.programs {
            let bytes = format
                .encode(std::slice::from_ref(program))
                .map_err(Error::msg)?;
            let path =
                zx81_tape::save_new(&self.output, &program.name.file_stem(), extension, &bytes)?;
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
    fn each_file(&self) -> Result<bool> {
        ensure!(
            !self.waveform.is_wanted(),
            "--waveform takes one recording, not a folder"
        );
        let output = fs::canonicalize(&self.output).ok();
        let is_output = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && output.is_some() && fs::canonicalize(entry.path()).ok() == output
        };
        // Listed first, since the new files may land in the same folder.
        let entries: Vec<_> = WalkDir::new(&self.input)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_output(entry))
            .collect();
        let (mut tapes, mut is_whole) = (0, true);
        for entry in entries {
            let opened = match entry {
                Ok(entry) if !entry.path().is_file() => continue,
                Ok(entry) => match self.source.open(entry.path()) {
                    // Instructions, pictures and the like.
                    Err(_) if Format::from_extension(entry.path()).is_none() => continue,
                    opened => opened,
                },
                Err(error) => Err(error.into()),
            };
            match opened {
                Ok((tape, _)) => {
                    is_whole &= self.each_program(&tape)?;
                    tapes += 1;
                }
                Err(error) => {
                    eprintln!("warning: {error}");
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
