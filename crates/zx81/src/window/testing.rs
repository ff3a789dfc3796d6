//! Machines for the window's tests.

use zx81_headless::{Options, Rom, Zx81};

/// The project's ROM, or the one that ZX81_TEST_ROM names.
fn options() -> Options {
    let rom = std::env::var_os("ZX81_TEST_ROM").map(|path| Rom::open(path).unwrap());
    Options::default().rom(rom.unwrap_or_default())
}

pub fn boot() -> Zx81 {
    Zx81::boot(&options()).unwrap()
}

pub fn running(listing: &str) -> Zx81 {
    Zx81::from_basic(listing, &options()).unwrap()
}
