//! Writes each character's spelling in ASCII, for `tokenise/look_alike.rs`.
//!
//! Calling deunicode at run time would add 160 KB, compressed, to a web page.

use std::ops::Range;
use std::path::Path;
use std::{env, fs, io};

const WIDTH: usize = 3;
/// A browser goes without the scripts from Armenian to Vedic, and without the East Asian ones that end the table.
const NOT_IN_A_BROWSER: Range<char> = '\u{530}'..'\u{1D00}';
const END_IN_A_BROWSER: char = '\u{2E80}';
/// Where deunicode's own table ends.
const END: char = '\u{222DE}';

fn main() -> io::Result<()> {
    let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    let end = if is_wasm { END_IN_A_BROWSER } else { END };
    let mut table = String::new();
    for point in 0..u32::from(end) {
        // A longer spelling is a description, such as an emoji's name.
        let spelling = char::from_u32(point)
            .filter(|it| !(is_wasm && NOT_IN_A_BROWSER.contains(it)))
            .and_then(deunicode::deunicode_char)
            .map(str::trim)
            .filter(|spelling| spelling.len() <= WIDTH);
        table += &format!("{:WIDTH$}", spelling.unwrap_or("?"));
    }
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&folder).join("ascii.txt"), table)
}
