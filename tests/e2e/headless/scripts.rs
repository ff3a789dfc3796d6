use std::path::Path;

use tempfile::TempDir;
use zx81_headless::{Error, Outcome, Script};

use super::*;

const GAME: &str = "10 DIM A(2)\n20 INPUT N\n30 LET A(2)=N/10\n40 LET N$=\"BOB\"\n50 FOR I=1 TO 9\n\
                    60 IF INKEY$=\"Q\" THEN GOTO 90\n70 NEXT I\n80 STOP\n90 PRINT \"HIT\";N";
const PLAY: &str = "load game.bas\nwait input\ntype \"1\\n\"\nwait line 50\n";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("game.bas", GAME);
    write(
        "my code.bas",
        &with_code(&machine_code::ADD, "10 FAST\n20 RAND USR 16514"),
    );
    write("code.sym", "add EQU 04082H\ntotal EQU 0407BH\n");
    folder
}

fn run_in(folder: &TempDir, text: &str) -> Outcome {
    let script = Script::parse(text, folder.path().join("a.zxtest"))
        .unwrap_or_else(|error| panic!("{error}"));
    script.run(&options()).unwrap()
}

fn assert_passes(outcome: &Outcome) {
    assert!(
        outcome.failure.is_none(),
        "{}",
        outcome.failure.as_ref().unwrap()
    );
}

fn assert_file_passes(path: &Path) {
    assert_passes(&Script::open(path).unwrap().run(&options()).unwrap());
}

#[test]
fn the_tutorial_shows_its_files_and_they_pass() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let page = std::fs::read_to_string(docs.join("tutorial.md")).unwrap();
    for name in ["draw.bas", "win.zxtest", "timing.zxtest"] {
        let path = docs.join("tutorial").join(name);
        assert!(
            page.contains(&std::fs::read_to_string(&path).unwrap()),
            "{name}"
        );
        if name.ends_with("zxtest") {
            assert_file_passes(&path);
        }
    }
}

#[test]
fn the_joystick_closes_just_the_switches_named() {
    let folder = folder();
    // IN A,($1F) / LD C,A / LD B,0 / RET
    let listing = with_code(&[219, 31, 79, 6, 0, 201], "10 LET J=USR 16514\n20 GOTO 10");
    std::fs::write(folder.path().join("stick.bas"), listing).unwrap();
    let script = "load stick.bas\njoystick LEFT fire\nwait var J = 18\njoystick up\nwait var J = 8\n\
                  joystick none\nwait var J = 0";
    assert_passes(&run_in(&folder, script));
}

#[test]
fn every_expectation_can_pass_and_can_fail() {
    let folder = folder();
    let setting = format!("{PLAY}press Q\nwait report\npoke 16507, 1, 2\nmark m\nrun 2 frames\n");
    for (true_one, false_one, found) in [
        ("text \"hit1\"", "text \"HIT2\"", "no such text"),
        ("no text \"MISS\"", "no text \"HIT\"", "that text"),
        ("row 0 = \"HIT1\"", "row 0 = \"HIT\"", "row 0 = \"HIT1\""),
        ("report 0/90", "report 9/80", "report 0/90"),
        ("var A(2) = 0.1", "var A(2) = 0.10000001", "A(2) = 0.1"),
        ("var N>=1", "var N <> 1", "N = 1"),
        ("var N$ = \"BOB\"", "var Z$ = \"\"", "no variable Z$"),
        ("peek 16507+1 = 2", "peek 0x407B > 1", "peek 16507 = 1"),
        ("word $407B = 0201h", "word 16507 < 513", "word 16507 = 513"),
        ("reg iy = 0x4000", "reg iy = 0", "reg iy = 16384"),
        (
            "elapsed m between 128340T and 128340T",
            "elapsed m between 40ms and 1s",
            "128340T",
        ),
    ] {
        let failure = run_in(
            &folder,
            &format!("{setting}expect {true_one}\nexpect {false_one}"),
        )
        .failure
        .unwrap();
        assert_eq!(failure.line, 11, "{failure}");
        assert!(failure.found.contains(found), "{failure}");
    }
}

#[test]
fn a_failure_shows_where_when_the_screen_and_the_last_instructions() {
    let text = "symbols code.sym\nload my code.bas\nwait write total\nexpect peek 0 > 255";
    let shown = run_in(&folder(), text).failure.unwrap().to_string();
    for part in [
        "a.zxtest:4: expect peek",
        "expected: peek 0 > 255",
        "time: ",
        "23 |",
        "4082  ADD HL,DE",
        "; add",
    ] {
        assert!(shown.contains(part), "{part} in {shown}");
    }
}

#[test]
fn a_measured_deadline_is_proved_either_side() {
    let text = format!(
        "{PLAY}measure last = deadline Q gives line 90 within 2s\nmeasure least = tap Q gives var I < 0 within 1s"
    );
    assert!(
        run_in(&folder(), &text)
            .failure
            .unwrap()
            .found
            .contains("no such effect")
    );
    let text = format!(
        "{PLAY}save loop\nmeasure last = deadline Q gives line 90 within 2s\nmeasure least = tap Q gives text \"HIT\" within 2s\n\
         expect measure least between 20ms and 100ms\n\
         run last\ntap Q for least\nwait report\nexpect report 0/90\n\
         restore loop\nrun last + 1T\npress Q\nwait report\nexpect report 9/80"
    );
    let outcome = run_in(&folder(), &text);
    assert_passes(&outcome);
    assert_eq!(outcome.measures.len(), 2);
}

#[test]
fn machine_code_is_tested_by_label() {
    assert_passes(&run_in(
        &folder(),
        "symbols code.sym\nload \"my code.bas\"\nwait pc add\nexpect reg bc = add\nwait report\n\
         call add with hl=0xFFFF, de=3\nexpect reg hl = 2\nexpect reg carry = 1\nexpect word total = 2\n\
         expect call between 37T and 37T",
    ));
}

#[test]
fn screens_are_written_by_update_and_then_compared() {
    let folder = folder();
    let text = format!(
        "{PLAY}press Q\nwait report\nexpect screen end.txt\npng end.png\nsnapshot end.z81s\nload end.z81s\nexpect var N = 1"
    );
    assert!(run_in(&folder, &text).failure.unwrap().updatable);
    assert_passes(
        &Script::parse(&text, folder.path().join("a.zxtest"))
            .unwrap()
            .update(&options())
            .unwrap(),
    );
    assert!(
        std::fs::read(folder.path().join("end.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );

    let path = folder.path().join("end.txt");
    let saved = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("\u{FEFF}{}", saved.replace('\n', "  \r\n"))).unwrap();
    assert_passes(&run_in(&folder, &text));
    std::fs::write(&path, saved.replace("HIT1", "HIT2")).unwrap();
    assert!(
        run_in(&folder, &text)
            .failure
            .unwrap()
            .expected
            .starts_with("row 0 = \"HIT2\"")
    );
}

#[test]
fn repeats_nest() {
    let text = "mark a\nrepeat 3\n  repeat 4 # inner\n    run 10T\n  end\n  run 1T\nend\nexpect elapsed a between 123T and 123T";
    assert_passes(&run_in(&folder(), text));
}

#[test]
fn mistakes_are_found_before_anything_runs() {
    let folder = folder();
    for (text, message) in [
        ("wiat input", "did you mean `wait`?"),
        ("wait imput", "did you mean `input`?"),
        ("wait line 10 withn 2s", "did you mean `within`?"),
        ("load gane.bas", "did you mean `game.bas`?"),
        (
            "mark shown\nexpect elapsed show between 1s and 2s",
            "did you mean `shown`?",
        ),
        ("symbols code.sym\nwait pc ad", "did you mean `add`?"),
        ("run 5", "expected a unit of time"),
        ("run 1.5T", "whole numbers"),
        ("run 99999999999999999999s", "24 hours"),
        ("press ENTER", "no key is called `ENTER`"),
        ("type \"!\"", "no ZX81 key types '!'"),
        ("expect no text \"IT'S\"", "cannot show"),
        ("expect text \"HI", "no closing quote"),
        ("expect var A$ = 1", "double quotes"),
        ("poke 16514, 256", "over 255"),
        ("repeat 2\nrun 1s", "has no `end`"),
        ("end", "has no `repeat`"),
        ("load game.bas\nram 1k", "before `load`"),
        ("rom game.bas", "a ROM has 8192 bytes"),
    ] {
        let Err(Error::Script(mistakes)) = Script::parse(text, folder.path().join("a.zxtest"))
        else {
            panic!("{text} has a mistake");
        };
        assert!(
            mistakes[0].message.contains(message),
            "{text}: {}",
            mistakes[0]
        );
    }
}

#[test]
fn no_jumble_of_words_panics_the_parser() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    let words: Vec<_> = "wait expect var row peek reg call with measure deadline gives tap for run load program repeat end \
                         poke text no within a A$( 1 0x 1e9 1.5 T s + - = <> , \" \\ # é “ ( )"
        .split(' ')
        .chain(["\n", " ", " ", " "])
        .collect();
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refused = 0;
    for _ in 0..5000 {
        let gap = if random.random_bool(0.8) { " " } else { "" };
        let text = (0..6)
            .map(|_| *words.choose(&mut random).unwrap())
            .collect::<Vec<_>>()
            .join(gap);
        refused += u32::from(Script::parse(&text, "nowhere/a.zxtest").is_err());
    }
    assert!(refused > 4000);
}

#[test]
fn a_monkeys_crash_replays_as_a_script() {
    let folder = folder();
    let listing =
        "10 INPUT N$\n20 IF INKEY$=\"\" THEN GOTO 20\n30 IF RND>.2 THEN GOTO 10\n40 PRINT 1/0";
    std::fs::write(folder.path().join("bug.bas"), listing).unwrap();
    let zx81 = start(listing);
    let crashes: Vec<_> = (0..5).filter_map(|seed| zx81.monkey(seed, LONG)).collect();
    assert!(crashes.len() >= 3);
    for crash in crashes {
        assert_eq!(crash.report.to_string(), "6/40");
        assert_passes(&run_in(
            &folder,
            &format!("load bug.bas\n{}", crash.commands),
        ));
    }
    assert!(start("10 PAUSE 40000\n20 STOP").monkey(0, LONG).is_none());
}
