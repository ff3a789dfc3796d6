//! BREAK and CONT, at any moment, leave a 16K game as it would have been.

use super::*;

fn interrupt(zx81: &mut Zx81) {
    zx81.press(Key::Space);
    assert_eq!(report(zx81), 'D');
    zx81.release_all();
    key(zx81, "C\n");
}

/// Interrupts the game at moments spread over `seconds` after `keys`. Each time it must come to the same screen.
fn comes_to_the_same(name: &str, before: &str, keys: &str, seconds: f64) {
    const MOMENTS: u32 = 12;
    let mut game = start(name);
    key(&mut game, before);
    wait(&mut game, Until::Poll);
    for letter in keys.chars() {
        let chord = zx81_headless::Chord::for_char(letter).unwrap();
        game.run(Time::millis(500));
        game.tap(chord, Time::millis(200));
    }
    // By now the game has taken the last key, and seeded itself.
    game.run(Time::millis(200));
    let mut undisturbed = game.clone();
    undisturbed.run(Time::seconds(seconds + 3.0));
    let expected = undisturbed.screen().to_string();
    for _ in 0..MOMENTS {
        let mut zx81 = game.clone();
        interrupt(&mut zx81);
        let is_back = |zx81: &Zx81| zx81.screen().to_string() == expected;
        let patience = Time::seconds(seconds + 15.0);
        assert!(zx81.wait_for(is_back, patience), "{expected}\n{zx81:?}");
        game.run(Time::seconds(seconds / f64::from(MOMENTS)));
    }
}

#[test]
fn at_the_title_and_in_a_half_typed_answer() {
    for name in ["escape", "alien-snipers", "death-valley"] {
        comes_to_the_same(name, "", "A", 0.5);
        comes_to_the_same(name, "\n", "4", 0.5);
    }
}

#[test]
fn in_escape() {
    comes_to_the_same("escape", "BC\n2\n999\n2\n500\n1", "\n", 4.0);
}

#[test]
fn in_alien_snipers() {
    comes_to_the_same("alien-snipers", "A\n1", "\n", 40.0);
}

#[test]
fn in_death_valley() {
    comes_to_the_same("death-valley", "B\n3", "\n", 20.0);
}
