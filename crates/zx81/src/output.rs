//! Results go to stdout and to files, messages to stderr.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

/// Writes to stdout. A reader such as `head` may stop early.
pub fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a file that the user asked for by name, if they did.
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
