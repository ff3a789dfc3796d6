//! Records play as a `.zxtest` script, which starts from a snapshot and repeats each key to the T-state.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{AddOn, Joystick, Time, Zx81};

pub struct Script {
    snapshot: Vec<u8>,
    start: Time,
    moves: Vec<(Time, Joystick)>,
}

impl Script {
    /// `None` while a queued key is pending, which the snapshot and the script would both press.
    pub fn start(zx81: &mut Zx81) -> Option<Self> {
        (!zx81.is_typing()).then(|| {
            zx81.log_keys(true);
            Self {
                snapshot: zx81.snapshot(),
                start: zx81.now(),
                moves: Vec::new(),
            }
        })
    }

    pub fn note_joystick(&mut self, now: Time, joystick: Joystick) {
        if self.moves.last().is_none_or(|&(_, last)| last != joystick) {
            self.moves.push((now, joystick));
        }
    }

    /// Writes the script and its snapshot with `save`, which takes an extension. `rom` is the ROM's file, if it is the user's.
    pub fn finish(
        self,
        zx81: &mut Zx81,
        rom: Option<&Path>,
        mut save: impl FnMut(&str, &[u8]) -> Result<PathBuf>,
    ) -> Result<PathBuf> {
        let commands = self.commands(zx81);
        let snapshot = save("z81s", &self.snapshot)?;
        let name = snapshot.file_name().context("the snapshot has no name")?;

        let mut lines = Vec::new();
        if let Some(rom) = rom {
            lines.push(format!("rom {}", quoted(&rom.to_string_lossy())));
        }
        lines.push(format!("load {}", quoted(&name.to_string_lossy())));
        let mut now = self.start;
        let mut run_to = |at: Time| {
            let time = at - std::mem::replace(&mut now, at);
            (time > Time(0)).then(|| format!("run {}T", time.0))
        };
        for (at, command) in commands {
            lines.extend(run_to(at));
            lines.push(command);
        }
        lines.extend(run_to(zx81.now()));
        let screen = zx81.screen();
        let rows = (0..screen.codes().len()).map(|row| (row, screen.row(row)));
        lines.extend(rows.map(|(row, text)| format!("expect row {row} = {}", quoted(&text))));

        save("zxtest", (lines.join("\n") + "\n").as_bytes())
    }

    /// Ends the log of keys, and gives each change with its time.
    fn commands(&self, zx81: &mut Zx81) -> Vec<(Time, String)> {
        let keys = (zx81.take_key_log().into_iter()).map(|(at, key, down)| {
            (
                at,
                format!("{} {key}", if down { "press" } else { "release" }),
            )
        });
        zx81.log_keys(false);
        let mut commands: Vec<_> = keys.collect();
        if zx81
            .machine()
            .add_ons()
            .any(|add_on| add_on == AddOn::Kempston)
        {
            commands.extend(
                self.moves
                    .iter()
                    .map(|&(at, joystick)| (at, joystick_command(joystick))),
            );
            commands.sort_by_key(|&(at, _)| at);
        }
        commands
    }
}

fn joystick_command(joystick: Joystick) -> String {
    let switches = [
        (joystick.left, " left"),
        (joystick.down, " down"),
        (joystick.up, " up"),
        (joystick.right, " right"),
        (joystick.fire, " fire"),
        (joystick == Joystick::default(), " none"),
    ];
    let closed = switches.into_iter().filter(|switch| switch.0);
    closed.fold("joystick".into(), |command, (_, name)| command + name)
}

/// Text as a `.zxtest` script writes it.
fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n");
    format!("\"{escaped}\"")
}
