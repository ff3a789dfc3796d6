//! Random play, to find the keys that stop a program with an error.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::inspect::monitor::Event;
use crate::{Chord, Key, Report, Time, Until, Zx81};

/// What menus and steering are mostly made of.
const LIKELY_KEYS: &str = "01234567890123QPAOYN\n";
/// Any but SPACE, which is BREAK.
const OTHER_KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.,+-*/$?";

/// A run of random keys that ended in an error report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crash {
    /// The report.
    pub report: Report,
    /// The `.zxtest` commands that repeat the run from the same start, and expect that report.
    pub commands: String,
}

impl Zx81 {
    /// Plays random keys into a fork until the program stops or `time` is up. The same `seed`
    /// gives the same run. Any report but 0, 9 and D is a crash.
    pub fn monkey(&self, seed: u64, time: Time) -> Option<Crash> {
        let mut monkey = Monkey {
            zx81: self.clone(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            commands: Vec::new(),
        };
        let rand = monkey.random.random();
        monkey.zx81.seed(rand);
        monkey.commands.push(format!("seed {rand}"));
        let report = loop {
            match monkey.zx81.report() {
                Some(report) if !report.is_error() => return None,
                Some(report) => break report,
                None if monkey.zx81.now() - self.now() >= time => return None,
                None if monkey.zx81.reaches(&Until::Input, Time(0)) => monkey.answer()?,
                None => monkey.fidget()?,
            }
        };
        monkey.commands.push(format!("expect report {report}\n"));
        Some(Crash {
            report,
            commands: monkey.commands.join("\n"),
        })
    }
}

struct Monkey {
    zx81: Zx81,
    random: Xoshiro256PlusPlus,
    commands: Vec<String>,
}

impl Monkey {
    fn pick(&mut self, choices: &str) -> Option<char> {
        choices
            .as_bytes()
            .choose(&mut self.random)
            .map(|&byte| char::from(byte))
    }

    fn answer(&mut self) -> Option<()> {
        let answer = match self.random.random_range(0..10) {
            0..4 => self.random.random_range(0..=10).to_string(),
            4..7 => self.random.random_range(0..=100).to_string(),
            7 => (f64::from(self.random.random_range(-9999..=99999)) / 10.0).to_string(),
            8 => self.pick(&OTHER_KEYS[..26])?.to_string(),
            _ => String::new(),
        };
        self.commands.push(format!("type \"{answer}\\n\""));
        self.zx81.type_text(&(answer + "\n")).ok()
    }

    /// A pause, then a tap unless a prompt has come.
    fn fidget(&mut self) -> Option<()> {
        let pause = self.run_briefly();
        self.commands.push(format!("run {pause}"));
        if self.zx81.activity() == crate::Activity::Running {
            let choices = if self.random.random_bool(0.6) {
                LIKELY_KEYS
            } else {
                OTHER_KEYS
            };
            let keys = Chord::for_char(self.pick(choices)?)?;
            let keys = if self.random.random_ratio(1, 20) {
                keys.with(Key::Shift)
            } else {
                keys
            };
            self.zx81.press(keys);
            let hold = self.run_briefly();
            self.zx81.release(keys);
            self.commands.push(format!("tap {keys} for {hold}"));
        }
        Some(())
    }

    /// Runs for a random time, or until a report shows, and gives that time as a script would.
    fn run_briefly(&mut self) -> String {
        let (start, millis) = (self.zx81.now(), self.random.random_range(10..500));
        let reported = |zx81: &Zx81, event| event == Event::Settled && zx81.report().is_some();
        match self.zx81.advance(Time::millis(millis), reported) {
            true => format!("{}T", (self.zx81.now() - start).0),
            false => format!("{millis}ms"),
        }
    }
}
