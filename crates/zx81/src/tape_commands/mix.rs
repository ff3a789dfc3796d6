//! Makes one tape of several files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx81_tape::{Copies, Position, Program, Tape};

use super::Source;
use super::source::tell_faults;
use crate::output::tell;

pub struct Mix {
    /// It has the first file's path.
    pub tape: Tape,
    /// Whether the later files added no program, as further takes of one cassette do not.
    pub is_one_cassette: bool,
}

impl Mix {
    pub fn new(paths: &[PathBuf], source: &Source) -> Result<Self> {
        let copies = Copies::default();
        let read = |path: &Path| source.read_with_progress(path, Some(&copies));
        let mut tapes = paths
            .iter()
            .map(|path| read(path))
            .collect::<Result<Vec<Tape>, _>>()?;
        // Each has been mended from those before it. Now it can be from those after.
        for tape in tapes.iter_mut().rev().skip(1) {
            if !tape.losses.is_empty() || tape.programs.iter().any(|it| !it.damage.is_empty()) {
                *tape = read(&tape.path.clone())?;
            }
        }
        tapes
            .iter()
            .for_each(|tape| tell_faults(tape, &tape.programs));
        let mut tape = tapes.remove(0);
        let own = tape.programs.len();
        for later in tapes {
            add(&mut tape, later);
        }
        Ok(Self {
            is_one_cassette: tape.programs.len() == own,
            tape,
        })
    }
}

/// Of two takes of one program, the better is kept.
fn add(tape: &mut Tape, later: Tape) {
    let mut unmatched: Vec<usize> = (0..tape.programs.len())
        .filter(|&it| is_recorded(&tape.programs[it]))
        .collect();
    tape.losses.extend(later.losses);
    for program in later.programs {
        let Some(found) = unmatched
            .iter()
            .position(|&it| is_take_of(&program, &tape.programs[it]))
        else {
            tape.programs.push(program);
            continue;
        };
        let (path, kept) = (
            later.path.display(),
            &mut tape.programs[unmatched.remove(found)],
        );
        tell(format!(
            "note: {path} has another take of \"{}\", and only one is kept",
            program.name
        ));
        if program.damage.len() < kept.damage.len() {
            *kept = program;
        }
    }
}

fn is_recorded(program: &Program) -> bool {
    matches!(program.position, Position::Time(..))
}

fn is_take_of(program: &Program, other: &Program) -> bool {
    let is_sound = program.damage.is_empty() && other.damage.is_empty();
    is_recorded(program)
        && program.name == other.name
        && program.image.end() == other.image.end()
        && (!is_sound || program.image == other.image)
}
