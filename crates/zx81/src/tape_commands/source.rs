use std::path::Path;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use zx81_basic::Dialect;
use zx81_tape::{Copies, Options, Program, Tape};

use crate::output::tell;

const MOST_DAMAGE_SHOWN: usize = 20;

// How to read a FILE argument.
#[derive(Args, Clone, Default)]
pub struct Source {
    /// Which program of a tape: its name, or its number from 1
    #[arg(long, value_name = "NAME|NUMBER")]
    pub program: Option<String>,
    /// How a listing writes inverse and graphics: zxtext2p, eightyone or zmakebas [default: detected]
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<Dialect>,
}

impl Source {
    /// Opens a file or a shipped game, with progress and warnings on stderr. Gives the index of the chosen program too.
    pub fn open(&self, path: &Path) -> Result<(Tape, usize)> {
        let tape = self.read_with_progress(path, None)?;
        let index = self.choose(&tape)?;
        tell_faults(&tape, self.chosen(&tape, index));
        Ok((tape, index))
    }

    /// The index of the program that was asked for, or else 0.
    pub(super) fn choose(&self, tape: &Tape) -> Result<usize, zx81_tape::Error> {
        (self.program.as_deref()).map_or(Ok(0), |program| tape.find(program))
    }

    pub(super) fn read_with_progress(
        &self,
        path: &Path,
        copies: Option<&Copies>,
    ) -> Result<Tape, zx81_tape::Error> {
        with_progress(|progress| {
            let mut options = Options::default();
            (options.progress, options.copies) = (Some(progress), copies);
            self.read(path, options)
        })
    }

    pub(super) fn read(&self, path: &Path, mut options: Options) -> Result<Tape, zx81_tape::Error> {
        options.dialect = self.dialect;
        match path.to_str().and_then(zx81_tapes::find) {
            Some(game) if !path.is_file() => zx81_tape::read(path, game.image, &options),
            _ => zx81_tape::open(path, &options),
        }
    }

    /// The program that was asked for, or else all of them.
    pub(super) fn chosen<'a>(&self, tape: &'a Tape, index: usize) -> &'a [Program] {
        if self.program.is_some() {
            &tape.programs[index..=index]
        } else {
            &tape.programs
        }
    }

    /// For a command that takes one program only.
    pub(super) fn note_others(&self, tape: &Tape) {
        if self.program.is_none() && tape.programs.len() > 1 {
            let (path, count) = (tape.path.display(), tape.programs.len());
            tell(format!(
                "note: {path} holds {count} programs and this is the first; --program picks another"
            ));
        }
    }

    /// Whether nothing that was asked for is damaged or lost.
    pub(super) fn is_whole(&self, tape: &Tape, used: &[Program]) -> bool {
        (self.program.is_some() || tape.losses.is_empty())
            && used.iter().all(|program| program.damage.is_empty())
    }
}

/// Tells of a tape's warnings and losses, and of the damage in some of its programs.
pub fn tell_faults(tape: &Tape, programs: &[Program]) {
    for warning in tape.warnings.iter().chain(&tape.losses) {
        tell(format!("warning: {warning}"));
    }
    let path = tape.path.display();
    let mut places = programs
        .iter()
        .flat_map(|program| program.damage.iter().map(|damage| (&program.name, damage)));
    for (name, damage) in places.by_ref().take(MOST_DAMAGE_SHOWN) {
        tell(format!("warning: {path}: \"{name}\" is damaged {damage}"));
    }
    if let others @ 1.. = places.count() {
        let all = MOST_DAMAGE_SHOWN + others;
        tell(format!(
            "warning: {path} is damaged in {all} places in all; `zx81 info --json` lists them"
        ));
    }
}

/// Shows a bar on stderr while `work` reports its progress with a recording.
pub fn with_progress<T>(work: impl FnOnce(&dyn Fn(u64, u64)) -> T) -> T {
    let style = ProgressStyle::with_template("Listening {wide_bar} {percent}%")
        .expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    let progress = |done: u64, total: u64| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let result = work(&progress);
    bar.finish_and_clear();
    result
}
