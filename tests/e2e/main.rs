//! End-to-end tests, in one binary so that they link once.

mod check;
mod desktops;
mod games;
mod hardware;
mod headless;
mod rom;
mod tapes;
mod window;

use zx81_headless::{Options, Rom};

/// A machine with the project's ROM, or with the one that ZX81_TEST_ROM names.
fn options() -> Options {
    let rom = std::env::var_os("ZX81_TEST_ROM").map(|path| Rom::open(path).unwrap());
    Options::default().rom(rom.unwrap_or_default())
}
