//! Results go to stdout and to files, messages to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use zx81_headless::{Kind, Outputs};

/// Writes to stdout. A reader such as `head` may stop early.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout();
    let written = stdout.write_all(printable(text).as_bytes());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

/// Writes a line to stderr. The work goes on though no one is there to read it.
pub fn tell(message: impl Display) {
    let line = printable(&format!("{message}\n"));
    std::io::stderr().write_all(line.as_bytes()).ok();
}

/// The text with its control codes spelt out, so that no file can command the terminal. The
/// spelling is JSON's, so JSON keeps its meaning.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}

/// Checks, before any work, that the outputs that were asked for can be written and destroy nothing.
pub fn claim(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    wanted: &[(Option<&Path>, Kind)],
) -> Result<()> {
    let mut outputs = Outputs::beside(inputs);
    let mut asked = wanted
        .iter()
        .filter_map(|&(path, kind)| Some((path?, kind)));
    Ok(asked.try_for_each(|(path, kind)| outputs.claim(path, kind))?)
}

/// Writes a file that was claimed, if it was asked for.
pub fn write(path: Option<&Path>, bytes: impl FnOnce() -> Vec<u8>) -> Result<()> {
    Ok(path.map_or(Ok(()), |path| zx81_tape::write_file(path, &bytes(), true))?)
}

pub fn exit_code(all_well: bool) -> ExitCode {
    if all_well {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Text as a `.zxtest` script writes it.
pub fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n");
    format!("\"{escaped}\"")
}

/// The whole path, so that a script runs from anywhere.
pub fn quoted_path(path: &Path) -> Result<String> {
    Ok(quoted(&std::path::absolute(path)?.to_string_lossy()))
}
