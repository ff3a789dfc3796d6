use std::path::Path;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use zx81_basic::Dialect;
use zx81_tape::{Options, Program, Tape};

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
        let tape = self.read(path, false)?;
        let index = (self.program.as_deref()).map_or(Ok(0), |program| tape.find(program))?;
        tell_damage(path, self.chosen(&tape, index));
        Ok((tape, index))
    }

    /// Opens one of a folder's files, which may well be no tape.
    pub(super) fn open_among_others(&self, path: &Path) -> Result<Tape, zx81_tape::Error> {
        let tape = self.read(path, true)?;
        tell_damage(path, &tape.programs);
        Ok(tape)
    }

    fn read(&self, path: &Path, among_others: bool) -> Result<Tape, zx81_tape::Error> {
        let tape = with_progress(|progress| {
            let mut options = Options::default();
            options.dialect = self.dialect;
            options.progress = Some(progress);
            options.among_others = among_others;
            match path.to_str().and_then(zx81_tapes::find) {
                Some(game) if !path.is_file() => zx81_tape::read(path, game.image, &options),
                _ => zx81_tape::open(path, &options),
            }
        })?;

        for warning in tape.warnings.iter().chain(&tape.losses) {
            tell(format!("warning: {warning}"));
        }
        Ok(tape)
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

fn tell_damage(path: &Path, programs: &[Program]) {
    let path = path.display();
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
