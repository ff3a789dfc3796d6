use super::*;

/// The letter and number on show.
fn sniper(zx81: &Zx81) -> Option<(u8, u8)> {
    let screen = zx81.screen().to_string();
    let mut rows = screen.lines().filter(|row| !row.contains("PRESS"));
    let (left, right) = rows.find_map(|row| row.split_once(" + "))?;
    Some((*left.as_bytes().last()?, right.trim().parse().ok()?))
}

/// Runs to the first poll after the next sniper appears, and returns the key that hits it.
fn next_sniper(zx81: &mut Zx81, difficulty: u8) -> char {
    assert!(zx81.wait_for(|zx81| sniper(zx81).is_none(), PATIENCE));
    while sniper(zx81).is_none() {
        wait(zx81, Until::Poll);
        assert!(!zx81.screen().contains("PLAY AGAIN"));
    }
    let (letter, number) = sniper(zx81).unwrap();
    assert!(
        (1..=difficulty).contains(&number) && letter >= b'A' && letter + number <= b'Z',
        "{zx81:?}"
    );
    char::from(letter + number)
}

fn fire(zx81: &mut Zx81, letter: char) {
    zx81.tap(
        zx81_headless::Chord::for_char(letter).unwrap(),
        Time::millis(120),
    );
}

/// Hits the first snipers. Of the rest, one in two gets a wrong key before the right one, and the other none.
fn play_round(zx81: &mut Zx81, difficulty: u8, hits: u32) {
    for turn in 0..10 {
        let answer = next_sniper(zx81, difficulty);
        if turn < hits {
            fire(zx81, answer);
        } else if turn % 2 == 0 {
            fire(zx81, 'A');
            fire(zx81, answer);
        }
    }
    see(zx81, &format!("YOU HIT {hits}/10"));
}

/// The polls that an unanswered sniper allows, and the T-states from the first to the last.
fn time_loop(zx81: &mut Zx81, difficulty: u8) -> (u64, u64) {
    next_sniper(zx81, difficulty);
    let (first, mut last, mut polls) = (zx81.now(), zx81.now(), 1);
    while zx81.wait(Until::Poll, Time::millis(200)).is_ok() {
        (last, polls) = (zx81.now(), polls + 1);
    }
    (polls, (last - first).0)
}

fn start_at(name: &str, keys: &str, difficulty: u8) -> Zx81 {
    let mut zx81 = start(name);
    key(&mut zx81, &format!("{keys}{difficulty}\n"));
    zx81
}

const VERSIONS: [(&str, &str); 2] = [("alien-snipers", "\n"), ("alien-snipers-1k", "")];

#[test]
fn the_score_counts_first_keys_that_hit() {
    for (name, keys) in VERSIONS {
        for (difficulty, hits) in [(1, 0), (4, 6), (10, 10)] {
            let mut zx81 = start_at(name, keys, difficulty);
            play_round(&mut zx81, difficulty, hits);
            match name {
                "alien-snipers" => see(&mut zx81, "PLAY AGAIN"),
                _ => assert_eq!(report(&mut zx81), '0'),
            }
        }
    }
}

#[test]
fn any_other_difficulty_is_asked_again() {
    for (name, keys) in VERSIONS {
        let mut zx81 = start_at(name, &format!("{keys}0\n11\nX\n\n2.5\n"), 2);
        assert_eq!(time_loop(&mut zx81, 2).0, 30, "{name}");
    }
}

/// The expected times are the original ROM's.
#[test]
fn the_inkey_loop_has_its_passes_and_its_time() {
    for ((name, keys), times) in VERSIONS.into_iter().zip([
        [7_090_000, 13_070_000, 20_570_000],
        [7_030_000, 12_810_000, 20_060_000],
    ]) {
        for (difficulty, expected) in [1, 5, 10].into_iter().zip(times) {
            let (polls, time) = time_loop(&mut start_at(name, keys, difficulty), difficulty);
            assert_eq!(polls, 20 + 5 * u64::from(difficulty));
            assert!(
                time.abs_diff(expected) < expected / 10,
                "{name} at {difficulty}: {time} T"
            );
        }
    }
}

#[test]
fn less_time() {
    assert_eq!(time_loop(&mut start_at("alien-snipers", "A\n", 5), 5).0, 30);
}

#[test]
fn points_grow_with_difficulty() {
    let mut zx81 = start_at("alien-snipers", "B\n", 4);
    play_round(&mut zx81, 4, 8);
    see(&mut zx81, "POINTS: 32");
}

#[test]
fn seven_hits_lead_to_the_next_level_and_past_the_last() {
    let mut first = start_at("alien-snipers", "BC\n", 9);
    play_round(&mut first, 9, 7);
    key(&mut first, "\n");
    see(&mut first, "DIFFICULTY 10");
    for (hits, points, ending) in [
        (6, "POINTS: 123", "YOU NEEDED 7"),
        (10, "POINTS: 163", "THE CITY IS FREE"),
    ] {
        let mut zx81 = first.clone();
        play_round(&mut zx81, 10, hits);
        [points, ending, "PLAY AGAIN"]
            .iter()
            .for_each(|text| see(&mut zx81, text));
    }
}
