//! Snapshots that the first release wrote. `format1/make` says how.

use std::collections::BTreeSet;

use zx81_headless::{AddOn, Notice, TapeSpeed};

use super::snapshot_damage::{decode, field, paths};
use super::*;

const NAMES: [&str; 9] = [
    "hi-res", "colour", "zonx", "printer", "boards", "qs", "loading", "saving", "typing",
];

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("e2e/headless/format1/{name}.z81s")).unwrap()
}

/// The release did not store the tape speed.
fn open(name: &str) -> Zx81 {
    let speed = match name {
        "loading" | "saving" => TapeSpeed::Real,
        _ => TapeSpeed::Instant,
    };
    Zx81::restore(&read(name), &Options::default().tape_speed(speed)).unwrap()
}

/// The files' own values are compared, so that a key which we misread in both cannot hide.
fn assert_stores_as_the_release(zx81: &Zx81, name: &str) {
    let (mut ours, mut released) = (decode(&zx81.snapshot()), decode(&read(name)));
    for path in paths(&released) {
        // The same edges are now in `deck.mic`. The last test here shows that they are whole.
        let is_compared =
            !path.starts_with("deck.recording") && !field(&mut released, &path).is_map();
        assert!(
            !is_compared || field(&mut ours, &path) == field(&mut released, &path),
            "{name}: {path}"
        );
    }
}

#[test]
fn each_opens_and_runs_on_exactly_as_on_the_release() {
    for name in NAMES {
        let mut zx81 = open(name);
        assert_stores_as_the_release(&zx81, name);
        zx81.machine_mut().record_sound(Some(44_100));
        zx81.run(Time::seconds(2.0));
        assert_stores_as_the_release(&zx81, &format!("{name}.later"));
    }
}

#[test]
fn between_them_they_have_every_add_on_of_the_release() {
    let fitted = NAMES
        .into_iter()
        .flat_map(|name| open(name).machine().add_ons());
    let released = AddOn::ALL.iter().copied().filter(|&it| it <= AddOn::TopRam);
    assert_eq!(BTreeSet::from_iter(fitted), BTreeSet::from_iter(released));
}

/// It is `10 FOR I=1 TO 200`, `20 NEXT I`, `30 PRINT I` after `zx81 run --seconds 1`.
#[test]
fn a_program_runs_to_its_end() {
    assert_eq!(finish(&mut open("counting")), ("0/30".into(), "201".into()));
}

#[test]
fn queued_keys_are_typed() {
    let mut zx81 = open("typing");
    assert!(zx81.is_typing());
    zx81.wait(Until::Line(30), LONG).unwrap();
    assert_eq!(zx81.screen().row(0), "QUEUED+");
}

#[test]
fn a_load_and_a_save_go_on_to_their_ends() {
    let mut loading = open("loading");
    assert!(loading.machine().tape_position() > Some(100));
    loading.wait(Until::Ready, LONG).unwrap();
    loading.type_text("R\n").unwrap();
    assert_eq!(top_row(&mut loading), "LOADED");

    let mut saving = open("saving");
    saving.wait(Until::Report, LONG).unwrap();
    let notices = saving.take_notices();
    assert!(matches!(notices[..], [Notice::Saved { .. }]), "{notices:?}");
    let mut reloaded = Zx81::load(saving.tape(), 1, &Options::default()).unwrap();
    assert_eq!(finish(&mut reloaded).0, "0/10");
}
