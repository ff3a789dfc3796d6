//! Internal to zx81, with no stable API: turns a recording, a zip or a listing into a tape that the player can read.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::{Value, json};
use zx81_tape::{Format, Options, Position, Program};
use zx81_web_bridge::{Reply, ask};

#[derive(Deserialize)]
struct Request {
    name: PathBuf,
    size: usize,
}

/// Answers the script's request.
#[expect(unsafe_code, reason = "the script calls it by this name")]
#[unsafe(no_mangle)]
pub extern "C" fn decoder() {
    zx81_web_bridge::serve(decode);
}

fn decode(request: Request) -> Result<Reply> {
    let bytes = fetch(request.size).with_context(|| request.name.display().to_string())?;
    let progress = |done: u64, total: u64| drop(ask("progress", (done, total), &[]));
    let mut options = Options::default();
    options.progress = Some(&progress);
    let tape = zx81_tape::read(&request.name, &bytes, &options)?;
    let programs: Vec<_> = tape.programs.iter().map(describe).collect();
    Ok(Reply {
        value: json!({ "programs": programs, "warnings": ([tape.losses, tape.warnings].concat()) }),
        bytes: (Format::Tzx.encode(&tape.programs)).map_err(|cause| anyhow!(cause))?,
    })
}

/// It comes in pieces, so that a whole cassette is in memory only once.
fn fetch(size: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (bytes.try_reserve_exact(size).ok()).context("it is too large for this browser's memory")?;
    while bytes.len() < size {
        let piece = ask("piece", bytes.len(), &[]).filter(|piece| !piece.is_empty());
        bytes.extend(piece.context("the browser cannot read it")?);
    }
    Ok(bytes)
}

fn describe(program: &Program) -> Value {
    let clock = |seconds: f64| format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60);
    let place = match &program.position {
        Position::Time(start, end) => format!("{} to {}", clock(*start), clock(*end)),
        Position::Entry(path) => path.display().to_string(),
        _ => String::new(),
    };
    let damage: Vec<_> = program.damage.iter().map(ToString::to_string).collect();
    json!({ "place": place, "damage": damage })
}
