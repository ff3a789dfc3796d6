use super::*;

const SIGNS: &str = "10 PRINT \"<A>\"\"£▚\"";
const PASSES: &str = "load ../a.bas\nwait report\nexpect text \"<A>\"";
const FAILS: &str = "load ../a.bas\nwait report\nexpect text \"<B>\" # & \u{1}]]>";

#[test]
fn a_folder_runs_in_order_and_a_failure_gives_status_1() {
    let folder = folder(&[
        ("a.bas", SIGNS),
        ("t/1.zxtest", FAILS),
        ("t/2 &.ZXTEST", PASSES),
        ("t/notes.txt", "x"),
    ]);
    let output = zx81(&folder, &["test", "t", "--junit=out.xml"]);
    assert_eq!(output.status, 1);
    let lines: Vec<_> = output
        .stdout
        .lines()
        .filter(|line| line.starts_with("test "))
        .collect();
    assert!(
        lines[0].ends_with("1.zxtest ... FAILED") && lines[1].ends_with("2 &.ZXTEST ... ok"),
        "{lines:?}"
    );
    assert!(lines[2].starts_with("test result: FAILED. 1 passed; 1 failed;"));

    let xml = String::from_utf8(read(&folder, "out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document
        .descendants()
        .find(|node| node.has_tag_name("failure"))
        .unwrap();
    assert!(failure.text().unwrap().contains("|<A>\"£▚"));
    assert_eq!(document.root_element().attribute("failures"), Some("1"));
}

#[test]
fn a_mistake_in_any_script_stops_all_from_running() {
    let folder = folder(&[
        ("1.zxtest", "png ran.png"),
        ("2.zxtest", "run 1s\nwiat input"),
    ]);
    let output = zx81(&folder, &["test", ".", "--junit=out.xml"]);
    assert_eq!((output.status, output.stdout.as_str()), (2, ""));
    assert!(
        output
            .stderr
            .contains("2.zxtest:2: `wiat` is not a command; did you mean `wait`?")
    );
    assert!(!folder.path().join("ran.png").exists());

    let xml = String::from_utf8(read(&folder, "out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let totals = ["tests", "errors", "skipped"].map(|name| document.root_element().attribute(name));
    assert_eq!(totals, [Some("2"), Some("1"), Some("1")]);
}

#[test]
fn many_broken_scripts_are_counted() {
    let names: Vec<_> = (0..25).map(|index| format!("{index}.zxtest")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "wiat")).collect();
    let output = zx81(&folder(&files), &["test", "."]);
    assert_eq!(output.stderr.matches("did you mean").count(), 10);
    assert!(output.stderr.contains("and 15 more"), "{}", output.stderr);
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_what_is_passed_over_is_named() {
    let folder = folder(&[
        ("t/a.zxtest", "boot"),
        ("t/.b.zxtest", "boot"),
        ("t/c.zxtest.txt", "boot"),
        ("other/d.zxtest", "expect text \"NO\""),
    ]);
    for (link, target) in [
        ("t/more", "../other"),
        ("t/again", "."),
        ("t/gone", "nowhere"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let output = zx81(&folder, &["test", "t"]);
    assert!(
        output.stdout.contains("1 passed; 1 failed"),
        "{}",
        output.stdout
    );
    for name in [".b.zxtest", "c.zxtest.txt", "gone"] {
        assert!(
            output.stderr.contains(&format!("{name} is not run")),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn nothing_to_run_and_a_bad_tape_give_status_2() {
    let folder = folder(&[
        ("none/a.txt", ""),
        ("blank.zxtest", "# later"),
        ("bad.p", ""),
        ("bad.zxtest", "load bad.p"),
    ]);
    for path in ["none", "blank.zxtest", "missing.zxtest", "bad.zxtest"] {
        let output = zx81(&folder, &["test", path]);
        assert!(
            output.status == 2 && output.stderr.contains(path),
            "{path}: {}",
            output.stderr
        );
    }
}

#[test]
fn a_script_may_be_saved_as_windows_does() {
    let folder = folder(&[("a.bas", SIGNS), ("t/x", "")]);
    let text = format!(
        "\u{FEFF}{}",
        PASSES
            .replace('\n', "\r\n")
            .replace('/', "\\")
            .replace("wait", "\tWAIT")
    );
    std::fs::write(
        folder.path().join("t/a.zxtest"),
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    assert!(ok(&folder, &["test", "t"]).contains("1 passed"));
}

#[test]
fn the_monkey_prints_a_script_that_replays_its_find() {
    let folder = folder(&[
        ("a.bas", "10 INPUT A$\n20 PRINT CODE A$(2)\n30 RUN"),
        ("b.bas", "10 INPUT A$\n20 RUN"),
    ]);
    let output = zx81(
        &folder,
        &["test", "--monkey=4", "--ram=1k", "--noise=3", "a.bas"],
    );
    assert!(
        output.status == 1 && output.stdout.contains("expect report 3/20"),
        "{}",
        output.stdout
    );
    std::fs::write(folder.path().join("replay.zxtest"), output.stdout).unwrap();
    ok(&folder, &["test", "replay.zxtest"]);
    assert_eq!(
        ok(&folder, &["test", "--monkey=2", "--seconds=5", "b.bas"]),
        ""
    );
}
