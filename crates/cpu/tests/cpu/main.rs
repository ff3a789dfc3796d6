//! Tests of the CPU, in one binary so that they link once.

mod differential;
mod disassembler;
mod exercisers;
mod flat;
mod interrupts;
mod recorder;
mod threaded;
mod uncovered;
mod vectors;

use std::io::Write;
use std::path::Path;

/// The SingleStepTests vectors, from the file that ZX81_SINGLESTEP names.
#[test]
fn singlestep() {
    match std::env::var_os("ZX81_SINGLESTEP") {
        // Cargo runs tests in the crate's folder, and a relative path is meant from the project's.
        Some(path) => vectors::check_all(&Path::new("../..").join(path)),
        // Unlike `eprintln!`, this is not captured.
        None => writeln!(
            std::io::stderr(),
            "singlestep: SKIPPED, as ZX81_SINGLESTEP is not set"
        )
        .unwrap(),
    }
}
