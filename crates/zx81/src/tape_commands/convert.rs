use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;

use anyhow::{Result, ensure};
use clap::Args;
use zx81_headless::{Kind, Time};
use zx81_tape::{Format, Program, Tape};

use super::folder;
use super::mix::Mix;
use super::shelf::{Shelf, kept_stem};
use super::waveform::Waveform;
use super::{Source, sounding};
use crate::output::{claim, exit_code, print, tell};

const EXAMPLES: &str = "\
Examples:
  zx81 convert game.bas game.p
  zx81 convert side-a.wav chess.p --program CHESS
  zx81 convert chess.p maze.bas mix.tzx
  zx81 convert take-1.wav take-2.wav mended.tzx
  zx81 convert --all cassettes/ programs/ --to tzx --keep-names";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// Tapes, recordings, listings or zips; with --all, also folders of them. Two takes of a cassette mend each other
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, in the format that its extension names; with --all, a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write each program to a new file of its own
    #[arg(long, conflicts_with = "program")]
    all: bool,
    /// The format for --all [default: p]
    #[arg(long, value_name = "EXTENSION", requires = "all", value_parser = ["bas", "p", "81", "p81", "t81", "tzx", "csw", "wav"])]
    to: Option<String>,
    /// With --all, keep the folders and the files' names, and mark a damaged program in its name
    #[arg(long, requires = "all")]
    keep_names: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    waveform: Waveform,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        let shelf = &mut Shelf::new(&self.output, self.to.as_deref().unwrap_or("p"));
        let is_whole = match (self.all, &self.inputs[..]) {
            (false, _) => self.one_file()?,
            (true, [input]) if !input.is_dir() => {
                claim([input], &[self.waveform.output()])?;
                let (tape, _) = self.source.open(input)?;
                self.each_program(Path::new(""), &tape, shelf)?;
                self.waveform.offer(&tape, &tape.programs)?;
                self.source.is_whole(&tape, &tape.programs)
            }
            (true, _) => self.each_file(shelf)?,
        };
        Ok(exit_code(is_whole))
    }

    fn one_file(&self) -> Result<bool> {
        let format = Format::for_writing(&self.output)?;
        let output = (Some(&*self.output), Kind::Tape(format));
        claim(&self.inputs, &[output, self.waveform.output()])?;
        let (tape, index) = match &self.inputs[..] {
            [input] => self.source.open(input)?,
            _ => self.mix(format)?,
        };
        let mut programs = self.source.chosen(&tape, index);
        if !format.holds_several() {
            self.source.note_others(&tape);
            programs = &programs[..1];
        }
        zx81_tape::write(&self.output, programs, true)?;
        tell_dropped(&self.output, programs);
        if self.inputs.len() == 1 {
            self.waveform.offer(&tape, programs)?;
        }
        Ok(self.source.is_whole(&tape, programs))
    }

    fn mix(&self, format: Format) -> Result<(Tape, usize)> {
        self.waveform.refuse_for_many()?;
        let Mix {
            tape,
            is_one_cassette,
        } = Mix::new(&self.inputs, &self.source)?;
        let output = self.output.display();
        ensure!(
            format.holds_several() || is_one_cassette || self.source.program.is_some(),
            "{output}: a .{format} file holds one program; for a mix tape, end with a .tzx, .p81, .t81, .csw or .wav file"
        );
        ensure!(
            !self.ends_a_wildcard(&tape),
            "{output}: it looks like one more input, and holds a program that would be lost; name the new tape last"
        );
        let index = self.source.choose(&tape)?;
        Ok((tape, index))
    }

    /// Whether the command may have been `convert *.tzx`, with OUT forgotten.
    fn ends_a_wildcard(&self, mix: &Tape) -> bool {
        let output = &self.output;
        let is_like_it = |input: &PathBuf| {
            (input.parent(), input.extension()) == (output.parent(), output.extension())
                && input.as_os_str().to_ascii_lowercase() < output.as_os_str().to_ascii_lowercase()
        };
        let is_lost = |old: &Program| {
            !mix.programs
                .iter()
                .any(|new| new.name == old.name || new.image == old.image)
        };
        self.inputs.iter().all(is_like_it)
            && zx81_tape::open(output, &Default::default())
                .is_ok_and(|old| old.programs.iter().all(is_lost))
    }

    /// `within` is the tape's folder, relative to the one that was named.
    fn each_program(&self, within: &Path, tape: &Tape, shelf: &mut Shelf) -> Result<()> {
        for (index, program) in tape.programs.iter().enumerate() {
            let stem = match self.keep_names {
                true => within.join(kept_stem(tape, index)),
                false => program.name.file_stem().into(),
            };
            let path = shelf.store(&stem, program)?;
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
            tell_dropped(&path, slice::from_ref(program));
        }
        Ok(())
    }

    fn each_file(&self, shelf: &mut Shelf) -> Result<bool> {
        self.waveform.refuse_for_many()?;
        folder::read_each(
            &self.inputs,
            Some(&self.output),
            &self.source,
            |within, tape| (within.to_owned(), tape.clone()),
            |outcome| match outcome {
                Ok((within, tape)) => self.each_program(&within, &tape, shelf),
                Err(reason) => print(&format!("skipped {reason}\n")),
            },
        )
    }
}

/// Says what a file's format could not keep.
fn tell_dropped(path: &Path, programs: &[Program]) {
    let signals = programs
        .iter()
        .flat_map(|program| [&program.before, &program.after]);
    let seconds = Time(signals.map(|signal| sounding(signal).0).sum()).as_seconds();
    if seconds > 0.0 && !Format::from_extension(path).is_some_and(Format::holds_signal) {
        tell(format!(
            "warning: {}: {seconds:.1} s of other signal, such as a fast loader's data, is left out; .tzx, .csw and .wav keep it",
            path.display()
        ));
    }
}
