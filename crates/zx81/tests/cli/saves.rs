//! SAVE and LOAD across runs, and the flags that notes suggest.

use super::*;

const LOOP: &str =
    "10 FAST\n20 FOR I=1 TO 120\n30 SAVE \"X\"\n40 IF I<120 THEN NEXT I\n50 SLOW\n60 PRINT I";

#[test]
fn a_loop_of_saves_meets_the_limit_and_a_later_run_loads_the_last() {
    let folder = folder(&[
        ("loop.bas", LOOP),
        ("load.bas", "10 LOAD \"X\""),
        ("a.zxtest", "load loop.bas\nwait report"),
    ]);
    for (command, file) in [
        ("run", "loop.bas"),
        ("profile", "loop.bas"),
        ("test", "a.zxtest"),
    ] {
        let saving = zx81(&folder, &[command, file, "--save-dir", command]);
        let said = saving.stdout + &saving.stderr;
        assert!(said.contains("SAVEs that were not kept: 29"), "{said}");
        assert_eq!(folder.path().join(command).read_dir().unwrap().count(), 91);

        // An earlier SAVE would go on with the loop, and save again.
        let loading = zx81(&folder, &["run", "load.bas", "--save-dir", command]);
        assert!(loading.stdout.starts_with("120\n"), "{}", loading.stdout);
        let file = std::path::Path::new(command).join("X-91.p");
        assert_eq!(
            loading.stderr,
            format!("note: LOAD \"X\" took {}\n", file.display())
        );
    }
}

#[test]
fn messages_name_the_flag_that_helps() {
    let folder = folder(&[
        ("variables.bas", "#!variables 66 81 00 00 00 00\n10 REM"),
        ("borrows.bas", "10 PRINT PEEK 3000"),
        ("a.zxtest", "load escape\nexpect screen title.txt"),
        ("other.rom", &"\0".repeat(8192)),
    ]);
    ok(
        &folder,
        &[
            "run",
            "--rom",
            "other.rom",
            "--seconds",
            "0",
            "--snapshot",
            "other.z81s",
        ],
    );
    for (args, flag) in [
        (["run", "variables.bas"], "--goto LINE"),
        (["run", "borrows.bas"], "--rom FILE"),
        (["run", "other.z81s"], "--rom FILE"),
        (["test", "a.zxtest"], "--update"),
    ] {
        let output = zx81(&folder, &args);
        let said = output.stdout + &output.stderr;
        assert!(said.contains(flag), "{said}");
    }
}
