//! The files that a script reads and writes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Script;
use super::command::{Command, Line};
use crate::Result;
use crate::files::outputs::{Kind, Outputs};

/// Checks where a script will write, before it runs.
pub fn check(script: &Script, update: bool) -> Result<()> {
    let mut inputs: Vec<&Path> = script.read.iter().map(AsRef::as_ref).collect();
    let (mut written, mut in_order) = (HashMap::new(), Vec::new());
    for line in every_line(&script.lines) {
        let (path, kind) = match &line.command {
            Command::Png(path) => (path, Some(Kind::Png)),
            Command::Snapshot(path) => (path, Some(Kind::Snapshot)),
            Command::ExpectFile(kind, path) => (path, update.then_some(*kind)),
            Command::Load { path, .. } => (path, None),
            _ => continue,
        };
        // A script may read back what it wrote, and write it again.
        match kind {
            None if !written.contains_key(path) => inputs.push(path),
            Some(kind) if written.insert(path, kind) != Some(kind) => {
                in_order.push((line, path, kind))
            }
            _ => {}
        }
    }
    let mut outputs = Outputs::beside(inputs);
    in_order.into_iter().try_for_each(|(line, path, kind)| {
        let claimed = outputs.claim(path, kind);
        claimed.map_err(|error| script.mistake(line, &error))
    })
}

/// The files whose change could change the script's result, and those that it writes itself.
pub fn read_and_written(script: &Script) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (mut read, mut written) = (script.read.clone(), Vec::new());
    for line in every_line(&script.lines) {
        match &line.command {
            Command::ExpectFile(_, path) | Command::Load { path, .. } => read.push(path.clone()),
            Command::Png(path) | Command::Snapshot(path) => written.push(path.clone()),
            _ => {}
        }
    }
    (read, written)
}

fn every_line(lines: &[Line]) -> Vec<&Line> {
    let within = |line| match line {
        &Line {
            command: Command::Repeat(_, ref body),
            ..
        } => every_line(body),
        line => vec![line],
    };
    lines.iter().flat_map(within).collect()
}
