//! Files and recordings, to and from programs.

mod audio;
mod cassette;
mod damage;
mod files;
mod formats;
mod fuzz;
mod odd;
mod recordings;
mod rescue;
mod signal;
mod zips;

use std::path::Path;

use zx81_tape::{Error, Name, Program, Tape};

/// A program of about 50 bytes a line, from line 10 in steps of 10.
fn program(name: &str, lines: usize) -> Program {
    let text: String = (1..=lines)
        .map(|n| {
            format!(
                "{n}0 PRINT AT {n},{};\"LINE {} OF {name}\"\n",
                n * 7 % 32,
                n * 7919
            )
        })
        .collect();
    let image = zx81_basic::tokenise(&text, &Default::default())
        .unwrap()
        .image;
    Program::new(Name::from_text(name), image)
}

fn read(bytes: &[u8]) -> Result<Tape, Error> {
    zx81_tape::read(Path::new("tape.dat"), bytes, &Default::default())
}

fn error(bytes: &[u8]) -> String {
    read(bytes).unwrap_err().to_string()
}

/// The names and images, as on tape.
fn contents(programs: &[Program]) -> Vec<Vec<u8>> {
    programs.iter().map(Program::to_bytes).collect()
}

/// Asserts that a file holds just these programs, with nothing to complain of.
#[track_caller]
fn assert_holds(bytes: &[u8], programs: &[Program], case: &str) {
    let tape = read(bytes).unwrap_or_else(|error| panic!("{case}: {error}"));
    let damage: Vec<_> = tape
        .programs
        .iter()
        .flat_map(|program| &program.damage)
        .collect();
    assert!(
        damage.is_empty() && tape.losses.is_empty(),
        "{case}: {damage:?} {:?}",
        tape.losses
    );
    assert!(
        contents(&tape.programs) == contents(programs),
        "{case}: other bytes"
    );
}
