use super::*;

/// The game, ready for its first guess, and the frequency. Losing on a fork of the machine reveals it.
struct Round {
    zx81: Zx81,
    frequency: u32,
}

impl Round {
    fn new(zx81: Zx81) -> Option<Self> {
        let mut fork = zx81.clone();
        for _ in 0..5 {
            if !["IT WAS", "FREE"]
                .iter()
                .any(|text| fork.screen().contains(text))
            {
                guess(&mut fork, 10);
                // A robot that falls takes its guesses with it.
                fork.screen().contains("10 ").then_some(())?;
            }
        }
        let screen = fork.screen().to_string();
        let rest = screen.split_once("IT WAS ")?.1;
        let frequency = rest.split(['.', '\n']).next().unwrap().parse().unwrap();
        Some(Self { zx81, frequency })
    }

    /// Dawdles longer and longer at the start, until the frequency is one of these.
    fn find(name: &str, keys: &str, frequencies: std::ops::RangeInclusive<u32>) -> Self {
        let mut title = start(name);
        let rounds = (0..60).filter_map(|_| {
            title.run(Time::millis(520));
            let mut zx81 = title.clone();
            key(&mut zx81, keys);
            Self::new(zx81)
        });
        { rounds }
            .find(|round| frequencies.contains(&round.frequency))
            .unwrap()
    }

    /// The screen after guesses this far from the frequency.
    #[track_caller]
    fn expect(&self, offsets: &[i32], texts: &[&str]) -> Zx81 {
        let mut zx81 = self.zx81.clone();
        for &offset in offsets {
            assert!(!zx81.screen().contains("IT WAS"), "{zx81:?}");
            guess(
                &mut zx81,
                self.frequency.checked_add_signed(offset).unwrap(),
            );
        }
        for text in texts {
            assert!(
                zx81.screen().contains(text),
                "no {text:?} after {offsets:?}\n{zx81:?}"
            );
        }
        zx81
    }
}

/// Guesses, and waits until the game wants the next key.
fn guess(zx81: &mut Zx81, number: u32) {
    key(zx81, &format!("{number}\n"));
    if zx81.activity() == zx81_headless::Activity::Running {
        zx81.run(Time::millis(200));
        wait(zx81, Until::Poll);
    }
}

/// Far enough from both ends to guess 41 too low or too high.
const MIDDLING: std::ops::RangeInclusive<u32> = 42..=59;

#[test]
fn every_ending_on_16k() {
    let round = Round::find("escape", "\n", MIDDLING);
    let reveal = format!("OUT OF GUESSES. IT WAS {}.", round.frequency);
    round.expect(&[4], &["YOU ARE FREE"]);
    round.expect(&[5, -5, 40, -40, -4], &["NO NOTICE", "YOU ARE FREE"]);
    round.expect(
        &[-41, 41, 40, -40, 5],
        &["WALLS SHAKE", "EARS RING", &reveal],
    );
    round.expect(&[-41, 20, -41], &["THE ROOF FALLS IN"]);
    round.expect(&[41, 41], &["HEADACHE"]);
}

#[test]
fn every_ending_on_1k() {
    // The first guess starts the game, so each round here has used one.
    let round = Round::find("escape-1k", "30\n", MIDDLING);
    let reveal = format!("IT WAS {}", round.frequency);
    for (offsets, texts) in [
        (&[-4][..], &["YOU ARE FREE"][..]),
        (&[5, 40, -40, 4], &["NO EFFECT", "YOU ARE FREE"]),
        (&[-41, 41, -5, 40], &["TOO LOW", "TOO HIGH", &reveal]),
        (&[-41, 10, 10, -41], &["THE ROOF FALLS", &reveal]),
        (&[41, 41], &["HEADACHE", &reveal]),
    ] {
        assert_eq!(report(&mut round.expect(offsets, texts)), '0');
    }
}

#[test]
fn a_guess_out_of_range_is_not_counted() {
    let mut zx81 = start_with("escape", "");
    key(&mut zx81, "0\n101\nX.\n");
    see(&mut zx81, "OUT OF RANGE");
    assert!(zx81.screen().contains("GUESSES█LEFT█5"));

    let mut zx81 = start("escape-1k");
    key(&mut zx81, "0\n101\nX.\n\n");
    assert_eq!(zx81.screen().row(1), "");
}

#[test]
fn three_guesses() {
    Round::find("escape", "A\n", 20..=90).expect(&[9, 9, 9], &["OUT OF GUESSES"]);
}

#[test]
fn several_robots_each_have_a_frequency() {
    let first = Round::find("escape", "B\n2\n", 20..=100);
    let between = first.expect(&[0], &["GUESSES█LEFT█5"]);
    assert!(!between.screen().contains("FREE"));
    let second = Round::new(between).unwrap();
    assert_ne!(first.frequency, second.frequency);
    second.expect(&[0], &["YOU ARE FREE"]);
}

#[test]
fn the_players_own_range_and_guesses() {
    let round = Round::find("escape", "C\n800\n2\n", 350..=750);
    round.expect(&[39], &["YOU ARE FREE"]);
    round.expect(&[40, -321], &["NO NOTICE", "WALLS SHAKE", "OUT OF GUESSES"]);
}
