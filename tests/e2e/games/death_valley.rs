use super::*;

/// The columns of the walls in one row.
fn walls(row: &[char]) -> Option<(usize, usize)> {
    let is_wall = |&cell: &char| cell == 'I';
    Some((
        row.iter().position(is_wall)?,
        row.iter().rposition(is_wall)?,
    ))
}

/// The ship's column, and the rows of valley from the ship's own downwards.
fn look(zx81: &Zx81) -> Option<(usize, Vec<Vec<char>>)> {
    let rows: Vec<Vec<char>> = zx81
        .screen()
        .to_string()
        .lines()
        .map(|row| row.chars().collect())
        .collect();
    let top = rows.iter().rposition(|row| row.contains(&'*'))?;
    let column = rows[top].iter().position(|&cell| cell == '*')?;
    Some((
        column,
        rows[top..]
            .iter()
            .take_while(|row| walls(row).is_some())
            .cloned()
            .collect(),
    ))
}

fn is_passable(column: usize, rows: &[Vec<char>]) -> bool {
    rows.split_first().is_none_or(|(row, rest)| {
        walls(row).is_some_and(|(left, right)| left < column && column < right)
            && row[column] == ' '
            && (column - 1..=column + 1).any(|next| is_passable(next, rest))
    })
}

/// What a flight showed.
#[derive(Default)]
struct Log {
    walls: Vec<(usize, usize)>,
    times: Vec<Time>,
    rocks: bool,
}

impl Log {
    fn step_seconds(&self, steps: std::ops::Range<usize>) -> f64 {
        (self.times[steps.end] - self.times[steps.start]).as_seconds() / steps.len() as f64
    }
}

/// Flies until the game stops asking for moves, keeping to the middle unless a rock is in the way.
fn fly(zx81: &mut Zx81) -> Log {
    let mut log = Log::default();
    wait(zx81, Until::Poll);
    while !["CRASHED", "MADE IT"]
        .iter()
        .any(|text| zx81.screen().contains(text))
    {
        log.times.push(zx81.now());
        assert!(log.times.len() <= 200, "{zx81:?}");
        if let Some((ship, rows)) = look(zx81) {
            let (left, right) = walls(rows.get(1).unwrap_or(&rows[0])).unwrap();
            log.walls.push((left, right));
            log.rocks |= rows.concat().contains(&'O');
            let mut moves = [
                (ship, None),
                (ship - 1, Some(Key::Q)),
                (ship + 1, Some(Key::P)),
            ];
            moves.sort_by_key(|&(to, _)| {
                (
                    !is_passable(to, &rows[1..]),
                    (2 * to).abs_diff(left + right),
                )
            });
            moves[0].1.into_iter().for_each(|key| zx81.press(key));
        }
        zx81.run(Time::millis(80));
        zx81.release_all();
        zx81.wait(Until::Poll, Time::seconds(3.0)).ok();
    }
    assert_eq!(log.times.len(), 200, "{zx81:?}");
    log
}

fn start_at(name: &str, keys: &str) -> Zx81 {
    let mut zx81 = start(name);
    key(&mut zx81, keys);
    // Past the poll that sees the last key come up.
    zx81.run(Time::millis(150));
    zx81
}

#[test]
fn a_steady_pilot_gets_through_the_narrowest_and_widest_valleys() {
    for (name, keys, width) in [
        ("death-valley", "\n2\n10\n3\n", 3),
        ("death-valley", "\n9\n", 9),
        ("death-valley-1k", "2X3", 3),
        ("death-valley-1k", "9", 9),
    ] {
        let mut zx81 = start_at(name, keys);
        let log = fly(&mut zx81);
        see(&mut zx81, "YOU MADE IT");
        assert!(
            log.walls
                .iter()
                .all(|&(left, right)| left <= 20 && right - left == width + 1)
        );
        let drifts: std::collections::BTreeSet<_> = log
            .walls
            .windows(2)
            .map(|pair| pair[1].0 as i32 - pair[0].0 as i32)
            .collect();
        assert_eq!(Vec::from_iter(drifts), [-1, 0, 1]);
        let step = log.step_seconds(10..190);
        assert!(
            (0.22..0.42).contains(&step),
            "{name}: a step takes {step} s"
        );
    }
}

#[test]
fn steering_into_either_wall_is_a_crash() {
    for (name, keys) in [("death-valley", "\n5\n"), ("death-valley-1k", "5")] {
        for (key, ends) in [(Key::Q, "I*"), (Key::P, "*I")] {
            let mut zx81 = start_at(name, keys);
            zx81.press(key);
            see(&mut zx81, ends);
            see(&mut zx81, "CRASHED AT STEP");
            match name {
                "death-valley" => see(&mut zx81, "PLAY AGAIN"),
                _ => assert_eq!(report(&mut zx81), '0'),
            }
        }
    }
}

#[test]
fn all_three_challenges_can_be_beaten_together() {
    let mut zx81 = start_at("death-valley", "ABC\n8\n");
    let log = fly(&mut zx81);
    see(&mut zx81, "YOU MADE IT");
    let widths = [0, 199].map(|step| log.walls[step].1 - log.walls[step].0 - 1);
    assert_eq!(widths, [8, 3]);
    assert!(log.rocks);
    assert!(log.step_seconds(181..199) < 0.85 * log.step_seconds(1..19));
}

#[test]
fn a_rock_is_a_crash() {
    let mut zx81 = start_at("death-valley", "B\n9\n");
    for _ in 0..200 {
        wait(&mut zx81, Until::Poll);
        let (ship, rows) = look(&zx81).unwrap();
        if rows[1][ship] == 'O' {
            return see(&mut zx81, "CRASHED AT STEP");
        }
        let (left, right) = walls(&rows[1]).unwrap();
        let rock = rows[1..]
            .iter()
            .find_map(|row| row.iter().position(|&cell| cell == 'O'));
        match rock
            .unwrap_or((left + right) / 2)
            .clamp(left + 1, right - 1)
            .cmp(&ship)
        {
            std::cmp::Ordering::Less => zx81.tap(Key::Q, Time::millis(80)),
            std::cmp::Ordering::Equal => zx81.run(Time::millis(80)),
            std::cmp::Ordering::Greater => zx81.tap(Key::P, Time::millis(80)),
        }
    }
    panic!("no rock was met");
}
