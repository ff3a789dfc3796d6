//! Plays each game to each of its endings as a person would: by reading the screen and pressing keys.

mod alien_snipers;
mod death_valley;
mod escape;
mod interrupted;

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zx81_basic::sysvar;
use zx81_headless::{Key, Program, Ram, Time, Until, Zx81};
use zx81_tapes::GAMES;

const PATIENCE: Time = Time::seconds(30.0);

/// The game on the least RAM that it claims.
fn start(name: &str) -> Zx81 {
    let game = zx81_tapes::find(name).unwrap();
    let ram = Ram::ALL
        .into_iter()
        .find(|ram| ram.kilobytes() == game.ram_kb)
        .unwrap();
    let options = crate::options().ram(ram);
    let image = zx81_basic::Image::new(game.image).unwrap();
    Zx81::load(
        &[Program::new(zx81_tape::Name::from_text(name), image)],
        0,
        &options,
    )
    .unwrap()
}

#[track_caller]
fn wait(zx81: &mut Zx81, until: Until) {
    if let Err(error) = zx81.wait(until, PATIENCE) {
        panic!("{error}\n{zx81:?}");
    }
}

#[track_caller]
fn see(zx81: &mut Zx81, text: &str) {
    wait(zx81, Until::text(text));
}

#[track_caller]
fn report(zx81: &mut Zx81) -> char {
    wait(zx81, Until::Report);
    zx81.report().unwrap().code
}

fn key(zx81: &mut Zx81, text: &str) {
    zx81.type_text(text).unwrap();
}

/// A 16K game past its title, with the challenges of these letters on.
fn start_with(name: &str, challenges: &str) -> Zx81 {
    let mut zx81 = start(name);
    see(&mut zx81, "PRESS NEWLINE TO START");
    key(&mut zx81, challenges);
    key(&mut zx81, "\n");
    zx81
}

#[test]
fn each_tape_is_built_from_its_listing_and_starts_itself() {
    for game in GAMES {
        let listing =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tapes/{}.bas", game.name));
        let text = std::fs::read_to_string(listing).unwrap();
        let built = zx81_basic::tokenise(&text, &zx81_basic::Options::default()).unwrap();
        assert!(
            built.warnings.is_empty(),
            "{}: {:?}",
            game.name,
            built.warnings
        );
        assert!(
            built.image.bytes() == game.image,
            "{}.p is out of date",
            game.name
        );
        assert!(built.image.autorun(), "{}", game.name);
    }
}

#[test]
fn the_moment_of_the_first_key_changes_each_game() {
    for game in GAMES {
        let seeds = [2000, 2100].map(|millis| {
            let mut zx81 = start(game.name);
            zx81.run(Time::millis(millis));
            key(&mut zx81, if game.ram_kb == 1 { "9\n" } else { "\n9\n" });
            zx81.run(Time::seconds(5.0));
            zx81.machine().peek_word(sysvar::SEED)
        });
        assert_ne!(seeds[0], seeds[1], "{}", game.name);
    }
}

/// SPACE is left out because it is BREAK, and N because it ends the game.
#[test]
fn no_keys_bring_a_16k_game_to_a_report() {
    let mut keys: Vec<Key> = Key::ALL
        .into_iter()
        .filter(|key| ![Key::Space, Key::N].contains(key))
        .collect();
    keys.extend(
        [
            [Key::Newline; 3],
            [Key::N1, Key::N3, Key::Y],
            [Key::A, Key::B, Key::C],
        ]
        .repeat(4)
        .concat(),
    );
    let mut random = Xoshiro256PlusPlus::seed_from_u64(81);
    for game in GAMES.iter().filter(|game| game.ram_kb == 16) {
        let mut zx81 = start(game.name);
        for _ in 0..400 {
            let chord = zx81_headless::Chord::from(*keys.choose(&mut random).unwrap());
            let chord = if random.random_ratio(1, 6) {
                chord.with(Key::Shift)
            } else {
                chord
            };
            zx81.tap(chord, Time::millis(120));
            zx81.run(Time::millis(180));
            assert_eq!(zx81.report(), None, "{zx81:?}");
        }
    }
}

#[test]
fn a_16k_game_goes_again_or_to_its_menu_or_ends() {
    for (name, moves, first_screen) in [
        ("escape", "BC\n2\n10\n1\n1\n1\n", "FREQUENCY (1 TO 10)?"),
        ("alien-snipers", "A\n1\n", "DIFFICULTY (1 TO 10)?"),
        ("death-valley", "\n3\n", "HOW WIDE (3 TO 9)?"),
    ] {
        let mut over = start(name);
        key(&mut over, moves);
        over.wait(Until::text("PLAY AGAIN?"), Time::seconds(90.0))
            .unwrap();
        for (answer, next) in [
            ("Y", first_screen),
            ("M", "CHALLENGES"),
            ("N", "THANKS FOR PLAYING"),
        ] {
            let mut zx81 = over.clone();
            key(&mut zx81, answer);
            see(&mut zx81, next);
            assert!(answer != "N" || report(&mut zx81) == '0');
        }
    }
}
