//! The headless library, on the project's ROM or on the one that ZX81_TEST_ROM names.

mod crashes;
mod deck;
mod files;
mod history;
mod keys;
mod limits;
mod loading;
mod machine_code;
mod profile;
mod scripts;
mod snapshot_damage;
mod snapshot_fixtures;
mod snapshots;
mod sources;
mod timing;

use zx81_headless::{Options, Program, Rom, Time, Until, Zx81};
use zx81_tape::Name;

use crate::options;

const SECOND: Time = Time::seconds(1.0);
const LONG: Time = Time::seconds(30.0);
/// The first byte of a REM in the first line.
const CODE: u16 = 16514;

fn start(listing: &str) -> Zx81 {
    Zx81::from_basic(listing, &options()).unwrap()
}

fn program(name: &str, listing: &str) -> Program {
    let image = zx81_basic::tokenise(listing, &Default::default())
        .unwrap()
        .image;
    Program::new(Name::from_text(name), image)
}

/// A listing whose first line holds machine code at [`CODE`].
fn with_code(code: &[u8], rest: &str) -> String {
    let escapes: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("1 REM {escapes}\n{rest}")
}

/// Runs to the report, and gives that and the top row.
fn finish(zx81: &mut Zx81) -> (String, String) {
    zx81.wait(Until::Report, LONG)
        .unwrap_or_else(|error| panic!("{error}\n{zx81:?}"));
    (zx81.report().unwrap().to_string(), zx81.screen().row(0))
}

fn top_row(zx81: &mut Zx81) -> String {
    finish(zx81).1
}
