//! Programs that read or write the tape themselves, and files by name.

use std::fs;

use tempfile::TempDir;
use zx81_tape::signal::Pulse;

use crate::{folder, ok, read, zx81};

/// Waits for 200 rises of EAR.
const COUNTER: [u8; 15] = [
    0x06, 200, 0xDB, 0xFE, 0x17, 0x38, 0xFB, 0xDB, 0xFE, 0x17, 0x30, 0xFB, 0x10, 0xF4, 0xC9,
];
/// Sends 200 pulses.
const SENDER: [u8; 18] = [
    0x0E, 200, 0xDB, 0xFE, 0x06, 40, 0x10, 0xFE, 0xD3, 0xFF, 0x06, 40, 0x10, 0xFE, 0x0D, 0x20,
    0xF1, 0xC9,
];

fn with_code(code: &[u8], lines: &str) -> TempDir {
    let folder = folder(&[("a.bas", &format!("#!binary 1 code.bin\n{lines}"))]);
    fs::write(folder.path().join("code.bin"), code).unwrap();
    folder
}

/// `a.tzx`: a loader that reads two blocks of 200 pulses with a long rest between, and those blocks.
fn two_blocks() -> TempDir {
    let lines = "10 FOR N=1 TO 2\n20 FAST\n30 RAND USR 16514\n40 SLOW\n50 PRINT \"BLOCK \";N\n60 PAUSE 150\n70 NEXT N";
    let folder = with_code(&COUNTER, lines);
    let mut tape = zx81_tape::open(&folder.path().join("a.bas"), &Default::default()).unwrap();
    let pulse = |high, length| Pulse { high, length };
    // Each lasts longer than the deck hands over at once.
    let block = [pulse(true, 20_000), pulse(false, 20_000)].repeat(200);
    let silence = [pulse(false, 1_000_000)];
    tape.programs[0].after = [&silence[..], &block, &silence, &block]
        .concat()
        .into_iter()
        .collect();
    zx81_tape::write(&folder.path().join("a.tzx"), &tape.programs, false).unwrap();
    folder
}

#[test]
fn a_loader_hears_each_block_when_it_listens() {
    let folder = two_blocks();
    for speed in ["instant", "real"] {
        let screen = ok(
            &folder,
            &["run", "a.tzx", "--seconds", "16", "--tape-speed", speed],
        );
        assert!(
            screen.contains("BLOCK 2") && screen.contains("0/70"),
            "{screen}"
        );
    }
}

#[test]
fn a_snapshot_in_mid_signal_runs_on_exactly() {
    let folder = two_blocks();
    ok(
        &folder,
        &["run", "a.tzx", "--seconds", "9", "--snapshot", "whole.z81s"],
    );
    ok(
        &folder,
        &["run", "a.tzx", "--seconds", "2", "--snapshot", "start.z81s"],
    );
    ok(
        &folder,
        &[
            "run",
            "start.z81s",
            "--seconds",
            "7",
            "--snapshot",
            "rest.z81s",
        ],
    );
    assert!(read(&folder, "whole.z81s") == read(&folder, "rest.z81s"));
}

#[test]
fn convert_says_what_a_format_drops() {
    let folder = two_blocks();
    assert_eq!(zx81(&folder, &["convert", "a.tzx", "b.csw"]).stderr, "");
    let dropped = zx81(&folder, &["convert", "b.csw", "c.p"]);
    assert!(
        dropped.status == 0 && dropped.stderr.contains("s of other signal"),
        "{}",
        dropped.stderr
    );
}

#[test]
fn pulses_after_a_save_join_its_recording() {
    let folder = with_code(
        &SENDER,
        "10 SAVE \"SV\"\n20 FAST\n30 RAND USR 16514\n40 SLOW",
    );
    ok(&folder, &["run", "a.bas", "--save-wav", "--seconds", "30"]);
    let tape = zx81_tape::open(&folder.path().join("SV.wav"), &Default::default()).unwrap();
    let highs = tape.programs[0].after.pulses().filter(|pulse| pulse.high);
    assert_eq!(highs.filter(|pulse| pulse.length < 1000).count(), 199);
}

#[test]
fn bytes_are_saved_and_the_latest_are_loaded() {
    let save = "10 FOR N=1 TO 2\n20 POKE 30001,N\n30 SAVE \"DATA.BIN;30000,3\"\n40 NEXT N\n50 LOAD \"DATA.BIN;8192\"\n60 PRINT PEEK 8193";
    let folder = folder(&[
        ("save.bas", save),
        (
            "load.bas",
            "10 LOAD \"DATA.BIN;30000\"\n20 PRINT PEEK 30001",
        ),
    ]);
    assert!(ok(&folder, &["run", "save.bas"]).starts_with('2'));
    assert_eq!(
        [read(&folder, "DATA.BIN"), read(&folder, "DATA-2.BIN")],
        [[0, 1, 0], [0, 2, 0]]
    );
    assert!(ok(&folder, &["run", "load.bas"]).starts_with('2'));
}

#[test]
fn a_program_is_loaded_by_its_files_name() {
    let folder = folder(&[
        ("game/a.bas", "10 LOAD \"PARTS/TWO.BAS\""),
        (
            "game/parts/two.bas",
            "#!autorun\n10 SAVE \"THREE.P\"\n20 PRINT \"SAVED\"",
        ),
        ("again.bas", "10 LOAD \"THREE.P\""),
    ]);
    assert!(ok(&folder, &["run", "game/a.bas"]).starts_with("SAVED"));
    assert!(folder.path().join("THREE.p").exists());
    assert!(ok(&folder, &["run", "again.bas"]).starts_with("SAVED"));
}

#[test]
fn a_block_that_cannot_be_had_ends_with_a_report() {
    let folder = folder(&[("secret.bin", "AB"), ("in/two.bin", "AB")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret.bin", folder.path().join("in/link.bin")).unwrap();
    for (command, report) in [
        ("LOAD \"../SECRET.BIN;30000\"", "D/10"),
        ("LOAD \"LINK.BIN;30000\"", "D/10"),
        ("LOAD \"TWO.BIN;65535\"", "B/10"),
        ("SAVE \"X;99999,1\"", "B/10"),
    ] {
        fs::write(
            folder.path().join("in/a.bas"),
            format!("10 {command}\n20 PRINT 1"),
        )
        .unwrap();
        let output = zx81(&folder, &["run", "in/a.bas", "--save-dir", "saves"]);
        assert!(
            output.stdout.contains(report) && output.stderr.contains("failed"),
            "{command}: {}",
            output.stdout
        );
    }
}

#[test]
fn zxpands_joystick_call_returns_the_switches() {
    let script = "load a.bas\njoystick left\nwait text \"223\" within 1s\n";
    let folder = folder(&[
        ("a.bas", "10 PRINT AT 0,0;USR 8190\n20 GOTO 10"),
        ("a.zxtest", script),
    ]);
    ok(&folder, &["test", "a.zxtest"]);
}
