//! Finds a game's keys, by holding each on a fork of the machine and watching the screen.
//!
//! Even a key that a game ignores changes its timing, and often its course. So a key is compared
//! with what most keys do, and a screen may come a little early or late.

use std::fmt;
use std::hash::Hash;

use zx81_headless::{Activity, Key, Time, Zx81};

/// A trial is judged in spells, but for the last, which is there for a screen that comes late. The key is down for the first few.
const SPELLS: usize = 9;
const SPELLS_HELD: u64 = 5;
const SPELL: Time = Time::millis(300);
/// A program that polls in every frame is quick to answer, and slow to emulate.
const QUICK_SPELL: Time = Time::millis(150);
const QUICK_POLLS_IN_A_SPELL: u64 = 14;
/// The least time between two looks at the screen, and half the most.
const BLINK: Time = Time::millis(15);
/// How long a program may be busy before it first reads the keys.
const PATIENCE: Time = Time::seconds(5.0);
/// If more keys than this differ from the rest, there is no rest.
const MOST_KEYS: usize = 24;
/// The I register while the ROM's characters are on show. With any other, the display file may hide the game.
const ROM_CHARACTERS: u8 = 0x1E;

#[derive(Debug, PartialEq)]
pub struct Finding {
    /// Those that do something of their own.
    pub keys: Vec<Key>,
    others: Others,
}

/// What the other keys do.
#[derive(Debug, PartialEq)]
enum Others {
    Nothing,
    AllTheSame,
    /// The game shows what is typed, or draws its luck from it.
    EachItsOwn,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.keys.iter().map(|key| key.name()).collect();
        match (&*names.join(" "), &self.others) {
            ("", Others::Nothing) => write!(f, "no key changes anything just now"),
            ("", Others::AllTheSame) => write!(f, "any key will do here; ask again during play"),
            ("", _) => write!(f, "every key changes something here; ask again during play"),
            (names, Others::Nothing) => write!(f, "the game uses {names}"),
            (names, _) => write!(f, "the game uses {names}; other keys change something too"),
        }
    }
}

pub struct KeyFinder {
    start: Zx81,
    spell: Time,
    spells: usize,
    /// `None` is the trial with no key, which is run first.
    waiting: Vec<Option<Key>>,
    done: Vec<Trial>,
    first_round: Option<Finding>,
}

struct Trial {
    key: Option<Key>,
    /// A hash of each screen that was seen in each spell.
    spells: Vec<Vec<u32>>,
    end: Zx81,
}

impl KeyFinder {
    pub fn new(zx81: &Zx81) -> Self {
        let mut start = zx81.fork();
        start.record_sound(None);
        start.release_all();
        let mut later = start.clone();
        let listens = |later: &Zx81| later.is_ready() || later.polls() > start.polls();
        if later.wait_for(listens, PATIENCE) && later.activity() == Activity::Running {
            start = later;
        }
        let is_quick = start.clone().wait_for_polls(QUICK_POLLS_IN_A_SPELL, SPELL);
        Self {
            start,
            spell: if is_quick { QUICK_SPELL } else { SPELL },
            spells: SPELLS,
            waiting: every_trial(),
            done: Vec::new(),
            first_round: None,
        }
    }

    /// The keys that the first round found, while the second is under way.
    pub fn keys_so_far(&self) -> Option<&[Key]> {
        Some(&self.first_round.as_ref()?.keys)
    }

    /// Tries one key, which takes a few milliseconds. After the last it gives the finding.
    pub fn step(&mut self) -> Option<Finding> {
        if let Some(key) = self.waiting.pop() {
            self.done
                .push(Trial::run(&self.start, key, self.spell, self.spells));
            return None;
        }
        let trials = std::mem::take(&mut self.done);
        let mut finding = judge(&trials);
        let is_move = |trial: &Trial| {
            trial.key.is_some_and(|key| finding.keys.contains(&key)) && !trial.has_stopped()
        };
        if let Some(mut first) = self.first_round.take() {
            // With no key in common, that move led to another scene.
            if finding.keys.iter().any(|key| first.keys.contains(key)) {
                first.keys.extend(finding.keys);
            }
            finding = first;
        } else if let Some(moved) = trials.iter().find(|trial| is_move(trial)) {
            // A key may do nothing until another has turned away from a wall, or left the edge.
            (self.start, self.waiting) = (moved.end.clone(), every_trial());
            // The game has shown how soon it answers, so these trials need only a spell more, and the late one.
            let soonest = (1..SPELLS).find(|&n| judge_first(n, &trials).keys == finding.keys);
            self.spells = soonest.map_or(SPELLS, |n| SPELLS.min(n + 2));
            self.first_round = Some(finding);
            return None;
        }
        finding
            .keys
            .sort_by_key(|key| (key.name().len(), key.name()));
        finding.keys.dedup();
        Some(finding)
    }
}

fn every_trial() -> Vec<Option<Key>> {
    Key::ALL.map(Some).into_iter().chain([None]).collect()
}

/// A game that draws its luck from timing goes its own way with every key, but not at once. Then
/// only the first spells are judged.
fn judge(trials: &[Trial]) -> Finding {
    let judged = trials[0].spells.len() - 1;
    let whole = judge_first(judged, trials);
    if whole.others != Others::EachItsOwn {
        return whole;
    }
    let mut early = (1..judged).rev().map(|spells| judge_first(spells, trials));
    early
        .find(|finding| !finding.keys.is_empty())
        .unwrap_or(whole)
}

fn judge_first(spells: usize, trials: &[Trial]) -> Finding {
    let alike = |a: &Trial, b: &Trial| a.follows(b, spells) && b.follows(a, spells);
    let idle = &trials[0];
    let company = |trial: &&Trial| trials.iter().filter(|other| alike(other, trial)).count();
    let usual = trials.iter().max_by_key(company).unwrap_or(idle);
    let is_break = |trial: &Trial| trial.key == Some(Key::Space) && trial.has_stopped();
    let stands_out =
        |trial: &&Trial| !(alike(trial, usual) || alike(trial, idle) || is_break(trial));
    let keys: Vec<_> = trials
        .iter()
        .filter(stands_out)
        .filter_map(|trial| trial.key)
        .collect();
    let (keys, others) = match keys.len() {
        ..=MOST_KEYS if alike(usual, idle) => (keys, Others::Nothing),
        ..=MOST_KEYS => (keys, Others::AllTheSame),
        _ => (Vec::new(), Others::EachItsOwn),
    };
    Finding { keys, others }
}

impl Trial {
    fn run(start: &Zx81, key: Option<Key>, spell: Time, spells: usize) -> Self {
        let mut zx81 = start.clone();
        if let Some(key) = key {
            zx81.tap_later(key, Time(0), Time(spell.0 * SPELLS_HELD));
        }
        let spells = (1..=spells as u64).map(|n| watch(&mut zx81, start.now() + Time(spell.0 * n)));
        Self {
            key,
            spells: spells.collect(),
            end: zx81.fork(),
        }
    }

    /// Whether each of the first spells has a screen that the other showed at about that time.
    fn follows(&self, other: &Self, spells: usize) -> bool {
        (0..spells).all(|n| {
            let mut near = other.spells[n.saturating_sub(1)..=n + 1].iter().flatten();
            near.any(|screen| self.spells[n].contains(screen))
        })
    }

    fn has_stopped(&self) -> bool {
        self.end.activity() == Activity::Editing
    }
}

/// Looks at a poll if one comes, since a game has then finished drawing.
fn watch(zx81: &mut Zx81, until: Time) -> Vec<u32> {
    let mut screens = Vec::new();
    while zx81.now() < until {
        zx81.run(BLINK);
        zx81.wait_for_polls(1, BLINK);
        let mut hasher = crc32fast::Hasher::new();
        match zx81.machine().registers().i {
            ROM_CHARACTERS => hasher.update(zx81.screen().codes().as_flattened()),
            _ => zx81.machine().picture().hash(&mut hasher),
        }
        screens.push(hasher.finalize());
    }
    screens.dedup();
    screens
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::running;

    fn finding(listing: &str) -> (Vec<Key>, Others) {
        let mut finder = KeyFinder::new(&running(listing));
        let finding = std::iter::repeat_with(|| finder.step())
            .flatten()
            .next()
            .unwrap();
        (finding.keys, finding.others)
    }

    #[test]
    fn a_key_that_needs_another_first_is_found_amid_constant_change() {
        let game = "10 LET X=0
            20 LET X=X+(INKEY$=\"P\")-(INKEY$=\"Q\" AND X>0)
            30 PRINT AT 0,0;X;\" \";RND
            40 GOTO 20";
        assert_eq!(finding(game), (vec![Key::P, Key::Q], Others::Nothing));
    }

    #[test]
    fn a_menus_key_is_found_whenever_it_acts_and_the_next_scenes_is_not() {
        let menu = "10 LET K$=INKEY$
            20 IF K$=\"\" THEN GOTO 10
            30 IF INKEY$<>\"\" THEN GOTO 30
            40 IF K$<>\"Y\" THEN GOTO 10
            50 PRINT 1
            60 IF INKEY$<>\"X\" THEN GOTO 60";
        for menu in [menu, &menu.replace("GOTO 30", "REM")] {
            assert_eq!(finding(menu), (vec![Key::Y], Others::Nothing));
        }
    }

    #[test]
    fn the_first_keys_are_known_half_way_and_a_slow_one_at_the_end() {
        let mut zx81 = Zx81::open("escape", &Default::default()).unwrap();
        zx81.run(Time::seconds(8.0));
        let mut finder = KeyFinder::new(&zx81);
        while finder.keys_so_far().is_none() {
            assert_eq!(finder.step(), None);
        }
        assert!(finder.keys_so_far().unwrap().contains(&Key::A));
        let keys = std::iter::repeat_with(|| finder.step())
            .flatten()
            .next()
            .unwrap()
            .keys;
        assert_eq!(keys, [Key::A, Key::B, Key::C, Key::Newline]);
    }

    #[test]
    fn a_key_is_found_though_every_key_changes_the_luck() {
        let game = "5 IF INKEY$=\"\" THEN GOTO 5
            10 LET K=CODE INKEY$
            20 IF K=63 THEN PRINT \"Z\"
            30 FOR N=1 TO 40
            35 NEXT N
            40 PRINT K
            50 GOTO 50";
        assert_eq!(finding(game).0, [Key::Z]);
    }

    #[test]
    fn shift_is_no_key_of_a_title_that_takes_any_other() {
        let title = "10 IF INKEY$=\"\" THEN GOTO 10\n20 PRINT 1\n30 GOTO 30";
        assert_eq!(finding(title), (Vec::new(), Others::AllTheSame));
    }

    #[test]
    fn a_program_may_take_any_key_or_none_or_show_each() {
        assert_eq!(
            finding("10 PAUSE 4E4\n20 PRINT 1\n30 GOTO 30"),
            (Vec::new(), Others::AllTheSame)
        );
        assert_eq!(
            finding("10 PRINT AT 0,0;RND\n20 RUN"),
            (Vec::new(), Others::Nothing)
        );
        assert_eq!(
            finding("10 PRINT AT 0,0;INKEY$\n20 RUN"),
            (Vec::new(), Others::EachItsOwn)
        );
    }
}
