//! Opening files, LOAD by name and SAVE, with no disk.

use std::path::Path;
use std::sync::Arc;

use zx81_headless::{Files, Key, MemoryFiles, Notice, Opening, store_save};

use super::*;

/// Files in memory, with `saves` as the save folder.
struct Host {
    files: Arc<MemoryFiles>,
    options: Options,
}

impl Host {
    fn new() -> Self {
        let (files, mut options) = (Arc::new(MemoryFiles::default()), options());
        options.files = files.clone();
        options.folders.push("saves".into());
        Self { files, options }
    }

    fn put(&self, path: &str, shown: &str) {
        self.files.insert(path, printing("X", shown).image.bytes());
    }

    /// Gives the file's name.
    fn save(&self, name: &str, shown: &str) -> String {
        let paths = store_save(&*self.files, "saves".as_ref(), &printing(name, shown), &[]);
        let name = paths.unwrap()[0].file_name().unwrap().to_owned();
        name.into_string().unwrap()
    }

    fn start(&self, path: &str, listing: &str) -> Zx81 {
        let opening = Opening::new(path).bytes(listing.as_bytes());
        opening.start(&self.options).unwrap()
    }

    fn load(&self, name: &str) -> String {
        top_row(&mut self.start("tapes/loader.bas", &format!("10 LOAD \"{name}\"")))
    }
}

fn printing(name: &str, shown: &str) -> Program {
    program(name, &format!("#!autorun\n10 PRINT \"{shown}\""))
}

#[test]
fn every_kind_of_file_opens_from_memory() {
    let host = Host::new();
    host.files.insert("tapes/code.bin", [0x01, 42, 0, 0xC9]); // LD BC,42 / RET
    host.files
        .insert("tapes/a.bas", "#!binary 1 code.bin\n10 PRINT USR 16514");
    let mut zx81 = Zx81::open("tapes/a.bas", &host.options).unwrap();
    host.files.insert("a.z81s", zx81.snapshot());
    assert_eq!(top_row(&mut zx81), "42");
    assert_eq!(
        top_row(&mut Zx81::open("a.z81s", &host.options).unwrap()),
        "42"
    );

    let tape = [printing("A", "FIRST"), printing("B", "SECOND")].map(|it| it.to_bytes());
    let tape = tape.concat();
    let second = Opening::new("two.p81").bytes(&tape).program(Some("b"));
    assert_eq!(top_row(&mut second.start(&host.options).unwrap()), "SECOND");
    assert_eq!(
        second
            .live(true)
            .start(&host.options)
            .unwrap()
            .screen()
            .row(23),
        "K"
    );
}

#[test]
fn a_shipped_game_opens_by_name_unless_a_file_has_that_name() {
    let host = Host::new();
    let game = Zx81::open("escape", &host.options).unwrap();
    assert_eq!(
        game.tape()[0].image.bytes(),
        zx81_tapes::find("escape").unwrap().image
    );
    host.put("escape", "MINE");
    assert_eq!(
        top_row(&mut Zx81::open("escape", &host.options).unwrap()),
        "MINE"
    );
}

#[test]
fn load_takes_the_highest_number_and_says_so() {
    let host = Host::new();
    for version in 1..=11 {
        host.save("HI", &version.to_string());
    }
    let mut zx81 = host.start("a.bas", "10 LOAD \"HI\"");
    assert_eq!(top_row(&mut zx81), "11");
    let [Notice::Loaded { path, .. }] = &zx81.take_notices()[..] else {
        panic!("LOAD named no file")
    };
    assert_eq!(path, Path::new("saves/HI-11.p"));
    assert_eq!(host.load("HI-2"), "2");
}

#[test]
fn a_save_comes_after_every_file_of_its_name() {
    for (there, next) in [("HI-3.p", "HI-4.p"), ("hi.P", "HI.p"), ("Hi-7.p", "HI-7.p")] {
        let host = Host::new();
        host.put(&format!("saves/{there}"), "OLD");
        assert_eq!(host.load("HI"), "OLD");
        assert_eq!(host.save("HI", "NEW"), next);
        assert_eq!(host.load("HI"), "NEW");
    }
}

#[test]
fn names_that_share_a_file_name_keep_their_own_saves() {
    for names in [
        ["HI", "HI-2", "HI"],
        ["HI", "HI", "HI-2"],
        ["A/B", "A*B", "A/B"],
        ["A.", "A", "A"],
    ] {
        let host = Host::new();
        for (index, name) in names.iter().enumerate() {
            host.save(name, &index.to_string());
            for name in &names[..=index] {
                let latest = names[..=index].iter().rposition(|other| other == name);
                assert_eq!(host.load(name), latest.unwrap().to_string(), "{names:?}");
            }
        }
    }
}

#[test]
fn a_labelled_file_can_be_renamed() {
    let host = Host::new();
    let path = Path::new("saves").join(host.save("A/B", "MOVED"));
    host.files
        .insert("saves/C.p", host.files.read(&path, usize::MAX).unwrap());
    assert_eq!(host.load("C"), "MOVED");
}

#[test]
fn beside_a_tape_a_number_means_another_part() {
    let host = Host::new();
    host.put("tapes/game.p", "ONE");
    host.put("tapes/game-2.p", "TWO");
    assert_eq!([host.load("GAME"), host.load("GAME-2")], ["ONE", "TWO"]);
}

#[test]
fn a_save_outdates_a_program_that_has_played_but_not_one_to_come() {
    let host = Host::new();
    host.save("GAME", "SAVED");
    assert_eq!(
        top_row(&mut host.start("game.bas", "10 LOAD \"GAME\"")),
        "SAVED"
    );
    let tape = [
        program("GAME", "10 LOAD \"GAME\""),
        printing("GAME", "TAPE"),
    ];
    assert_eq!(
        top_row(&mut Zx81::load(&tape, 0, &host.options).unwrap()),
        "TAPE"
    );
}

#[test]
fn forks_load_the_same_whatever_becomes_of_the_files() {
    let host = Host::new();
    let mut first = host.start("a.bas", "10 LOAD \"X\"");
    let mut replay = first.clone();
    first.run(SECOND);
    host.put("saves/X.p", "FOUND");
    replay.run(SECOND);
    assert_eq!(replay.machine(), first.machine());

    first.tap(Key::Space, Time::millis(100));
    let mut fork = first.clone();
    for zx81 in [&mut first, &mut fork] {
        zx81.type_text("R\n").unwrap();
        assert_eq!(top_row(zx81), "FOUND");
        host.put("saves/X.p", "CHANGED");
    }
}

#[test]
fn the_disk_is_the_default() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), options());
    options.folders.push(folder.path().to_owned());
    let mut zx81 = Zx81::from_basic("10 LOAD \"NEXT\"", &options).unwrap();
    std::fs::write(
        folder.path().join("next.p"),
        printing("X", "7").image.bytes(),
    )
    .unwrap();
    assert_eq!(top_row(&mut zx81), "7");
}
