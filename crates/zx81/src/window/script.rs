//! Records play as a `.zxtest` script, which starts from a snapshot and repeats each key to the T-state.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Time, Zx81};

pub struct Script {
    snapshot: Vec<u8>,
    start: Time,
}

impl Script {
    /// `None` while a queued key is pending, which the snapshot and the script would both press.
    pub fn start(zx81: &mut Zx81) -> Option<Self> {
        (!zx81.is_typing()).then(|| {
            zx81.log_keys(true);
            Self {
                snapshot: zx81.snapshot(),
                start: zx81.now(),
            }
        })
    }

    /// Writes the script and its snapshot into `folder`. `rom` is the ROM's file, if it is the user's.
    pub fn finish(
        self,
        zx81: &mut Zx81,
        folder: &Path,
        stem: &str,
        rom: Option<&Path>,
    ) -> Result<PathBuf> {
        let keys = zx81.take_key_log();
        zx81.log_keys(false);
        let snapshot = zx81_tape::save_new(folder, stem, "z81s", &self.snapshot)?;
        let name = snapshot.file_name().context("the snapshot has no name")?;

        let mut lines = Vec::new();
        if let Some(rom) = rom {
            lines.push(format!(
                "rom {}",
                quoted(&std::path::absolute(rom)?.to_string_lossy())
            ));
        }
        lines.push(format!("load {}", quoted(&name.to_string_lossy())));
        let mut now = self.start;
        let mut run_to = |at: Time| {
            let time = at - std::mem::replace(&mut now, at);
            (time > Time(0)).then(|| format!("run {}T", time.0))
        };
        for (at, key, down) in keys {
            lines.extend(run_to(at));
            lines.push(format!("{} {key}", if down { "press" } else { "release" }));
        }
        lines.extend(run_to(zx81.now()));
        let screen = zx81.screen();
        let rows = (0..screen.codes().len()).map(|row| (row, screen.row(row)));
        lines.extend(rows.map(|(row, text)| format!("expect row {row} = {}", quoted(&text))));

        Ok(zx81_tape::save_new(
            folder,
            stem,
            "zxtest",
            (lines.join("\n") + "\n").as_bytes(),
        )?)
    }
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
    )
}
