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

use std::path::Path;

/// The SingleStepTests vectors.
#[test]
#[ignore = "needs ZX81_SINGLESTEP"]
fn singlestep() {
    let path = std::env::var_os("ZX81_SINGLESTEP").expect("set ZX81_SINGLESTEP");
    // Cargo runs tests in the crate's folder, and a relative path is meant from the project's.
    vectors::check_all(&Path::new("../..").join(path));
}
