use super::*;

const ECHO: &str = "10 INPUT A$\n20 PRINT A$;\"▚\"";
const COUNT: &str = "10 FOR I=1 TO 1E9\n20 PRINT AT 0,0;I;INKEY$\n30 NEXT I";

#[test]
fn keys_go_in_and_the_screen_comes_out_as_text_or_hex() {
    let folder = folder(&[("a.bas", ECHO)]);
    let args = ["run", "a.bas", "--keys", "h wait:0.5 SHIFT+K NEWLINE"];
    assert_eq!(ok(&folder, &args), format!("H+▚{}0/20\n", "\n".repeat(23)));
    let hex = ok(&folder, &[&args[..], &["--screen", "hex"]].concat());
    assert_eq!((hex.len(), &hex[..8]), (24 * 65, "2D158600"));
}

#[test]
fn the_first_key_is_down_from_1_s_for_100_ms_and_the_next_400_ms_later() {
    let folder = folder(&[(
        "a.bas",
        "10 FAST\n20 PRINT AT 0,0;INKEY$;\"  \"\n30 GOTO 20",
    )]);
    for (seconds, shown) in [
        ("0.99", ""),
        ("1.09", "A"),
        ("1.2", ""),
        ("1.39", ""),
        ("1.49", "B"),
    ] {
        let screen = ok(
            &folder,
            &["run", "a.bas", "--keys", "A B", "--seconds", seconds],
        );
        assert_eq!(screen.lines().next(), Some(shown), "at {seconds}");
    }
}

#[test]
fn a_shipped_game_runs_by_name() {
    assert!(ok(&folder(&[]), &["run", "death-valley"]).contains("VALLEY"));
}

#[test]
fn a_snapshot_continues_the_run() {
    let folder = folder(&[("a.bas", COUNT)]);
    ok(
        &folder,
        &["run", "a.bas", "--seconds", "1.234", "--snapshot", "half"],
    );
    ok(
        &folder,
        &["run", "half", "--seconds", "1", "--snapshot", "resumed"],
    );
    ok(
        &folder,
        &["run", "a.bas", "--seconds", "2.234", "--snapshot", "whole"],
    );
    assert_eq!(read(&folder, "resumed"), read(&folder, "whole"));
}

#[test]
fn each_output_is_a_file_of_its_kind() {
    let folder = folder(&[("a.bas", "10 LPRINT \"HI\"")]);
    ok(
        &folder,
        &[
            "run",
            "a.bas",
            "--seconds=2",
            "--png=a",
            "--gif=b",
            "--sound=c",
            "--printer=d",
            "--trace=e",
        ],
    );
    for (name, start) in [
        ("a", &b"\x89PNG"[..]),
        ("b", b"GIF89a"),
        ("c", b"RIFF"),
        ("d", b"\x89PNG"),
    ] {
        assert!(read(&folder, name).starts_with(start), "{name}");
    }
    let trace = String::from_utf8(read(&folder, "e")).unwrap();
    assert!(trace.contains("CALL") && !trace.contains("(NMI)"));
    assert!(
        ok(
            &folder,
            &[
                "run",
                "a.bas",
                "--seconds=0.03",
                "--trace",
                "--trace-display"
            ]
        )
        .contains("(NMI)")
    );
}

#[test]
fn save_stays_in_its_folder_overwrites_nothing_and_can_be_loaded_by_name() {
    let folder = folder(&[
        ("a.bas", "10 SAVE \"../X\"\n20 PRINT 5"),
        ("b.bas", "10 LOAD \"X\""),
    ]);
    ok(&folder, &["run", "a.bas", "--save-dir=out"]);
    ok(
        &folder,
        &[
            "run",
            "a.bas",
            "--save-dir=out",
            "--save-wav",
            "--ram=1k",
            "--seconds=20",
        ],
    );
    let mut names: Vec<_> = folder
        .path()
        .join("out")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    names.sort();
    assert_eq!(names, ["X-2.p", "X.p", "X.wav"]);
    assert!(ok(&folder, &["run", "out/X.wav"]).starts_with("5\n"));
    assert!(ok(&folder, &["run", "b.bas", "--save-dir=out"]).starts_with("5\n"));
}

#[test]
fn bad_input_gets_one_line_with_the_file_and_the_cause() {
    let big = format!("10 REM {}", "X".repeat(1200));
    let folder = folder(&[
        ("empty.p", ""),
        ("big.bas", &big),
        ("snap", "ZX81SNAP\u{1}\0"),
    ]);
    ok(&folder, &["convert", "big.bas", "big.p"]);
    std::fs::write(folder.path().join("cut.p"), &read(&folder, "big.p")[..500]).unwrap();
    for (args, cause) in [
        (&["none.p"][..], "none.p: no such file"),
        (&["empty.p"], "empty"),
        (&["cut.p"], "cut off"),
        (&["big.p", "--ram=1k"], "too big for 1K"),
        (&["--rom", "big.p"], "big.p: a ROM has 8192 bytes"),
        (&["snap"], "snap: the snapshot is damaged"),
    ] {
        let output = zx81(&folder, &[&["run"], args].concat());
        assert_eq!(
            (
                output.status,
                output.stdout.as_str(),
                output.stderr.lines().count()
            ),
            (2, "", 1),
            "{args:?}"
        );
        let file = args.iter().find(|arg| !arg.starts_with('-')).unwrap();
        assert!(
            output.stderr.contains(cause) && output.stderr.contains(file),
            "{}",
            output.stderr
        );
    }
    for option in [
        "--seconds=-1",
        "--seconds=nan",
        "--keys=ENTER",
        "--keys=wait:x",
        "--ram=3k",
        "--goto=99999",
    ] {
        assert_eq!(zx81(&folder, &["run", option]).status, 2, "{option}");
    }
}

#[test]
fn a_profile_comes_as_a_table_as_json_and_as_a_picture() {
    let folder = folder(&[("a.bas", COUNT)]);
    let args = ["profile", "a.bas", "--seconds=2", "--keys=Q"];
    let json: serde_json::Value =
        serde_json::from_str(&ok(&folder, &[&args[..], &["--json"]].concat())).unwrap();
    assert_eq!(
        (&json["t_states"], &json["lines"][2]["text"]),
        (&6_500_000.into(), &"30 NEXT I".into())
    );
    assert_eq!(
        json["presses"],
        serde_json::json!([{ "at": 3_250_000, "key": "Q" }])
    );

    let table = ok(&folder, &[&args[..], &["--timeline=t.png"]].concat());
    assert!(table.contains(&format!(" {} ", json["lines"][1]["t_states"])));
    assert!(table.contains(&format!("({}T)", json["polls"]["greatest"])));
    assert!(read(&folder, "t.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_mistyped_command_or_game_gets_a_suggestion() {
    let folder = folder(&[]);
    for (args, meant) in [
        (&["rnu", "game.p"][..], "`run`?"),
        (&["death-vally"], "`death-valley`?"),
    ] {
        let output = zx81(&folder, args);
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains(meant), "{}", output.stderr);
    }
    assert!(ok(&folder, &["help", "run"]).contains("--seconds"));
}
