//! Writes play as a `.zxtest` script, which starts from a snapshot and repeats each key to the T-state.

use std::path::Path;

use zx81_headless::{Joystick, Time, Zx81};

use crate::playback::SLICE;

/// Replays the machine's history since `start`. Gives the snapshot, and the commands that follow it.
pub fn record(zx81: &Zx81, start: Time) -> (Vec<u8>, String) {
    let mut replay = zx81.clone();
    replay.go_back(start);
    // The snapshot and the script would both press a key that is still queued.
    while replay.is_typing() && replay.now() < zx81.now() {
        replay.run(SLICE.min(zx81.now() - replay.now()));
    }
    let (snapshot, mut now) = (replay.snapshot(), replay.now());
    replay.log_keys(true);
    replay.run(zx81.now() - now);

    let keys = replay.take_key_log().into_iter().map(|(at, key, down)| {
        (
            at,
            format!("{} {key}", if down { "press" } else { "release" }),
        )
    });
    let has_add_on = zx81.machine().add_ons().next().is_some();
    let moves = zx81
        .joystick_moves()
        .filter(|&(at, _)| has_add_on && at >= now);
    let moves = moves.map(|(at, joystick)| (at, joystick_command(joystick)));
    let mut commands: Vec<_> = keys.chain(moves).collect();
    commands.sort_by_key(|&(at, _)| at);
    let screen = zx81.screen();
    commands.extend((0..screen.codes().len()).map(|row| {
        (
            zx81.now(),
            format!("expect row {row} = {}", quoted(&screen.row(row))),
        )
    }));

    let mut text = String::new();
    for (at, command) in commands {
        if at > now {
            text += &format!("run {}T\n", (at - now).0);
            now = at;
        }
        text += &(command + "\n");
    }
    (snapshot, text)
}

/// The script's first lines. `rom` is the ROM's file, if it is the user's.
pub fn preamble(rom: Option<&Path>, snapshot: &Path) -> String {
    let rom = rom.map(|rom| format!("rom {}\n", quoted(&rom.to_string_lossy())));
    let name = snapshot.file_name().unwrap_or_default().to_string_lossy();
    format!("{}load {}\n", rom.unwrap_or_default(), quoted(&name))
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
