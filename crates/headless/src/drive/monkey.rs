//! Random play, to find the keys that crash a program or stop it with an error.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::inspect::monitor::Event;
use crate::{Chord, Fault, Key, Report, Time, Until, Zx81};

/// What menus and steering are mostly made of.
const LIKELY_KEYS: &str = "01234567890123QPAOYN\n";
/// Any but SPACE, which is BREAK.
const OTHER_KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.,+-*/$?";

/// A run of random keys that ended in an error report, or in a crash of the machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crash {
    /// The report. With a `fault` there is none, and this has the code `!` and the fault's line.
    pub report: Report,
    /// What crashed the machine, if anything did.
    pub fault: Option<Fault>,
    /// The `.zxtest` commands that repeat the run from the same start. They expect the report, but
    /// fail for as long as the fault is there.
    pub commands: String,
}

impl Zx81 {
    /// Plays random keys into a fork until the program stops or `time` is up. The same `seed`
    /// gives the same run. A [`Fault`] counts, and any report but 0, 9 and D.
    pub fn monkey(&self, seed: u64, time: Time) -> Option<Crash> {
        let mut monkey = Monkey {
            zx81: self.clone(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            commands: Vec::new(),
        };
        let rand = monkey.random.random();
        monkey.zx81.seed(rand);
        monkey.commands.push(format!("seed {rand}"));
        monkey.play(self.now() + time);
        let fault = monkey.zx81.fault();
        let (report, last) = match &fault {
            Some(fault) => {
                let line = fault.line.unwrap_or(0);
                (Report { code: '!', line }, "run 1s\n".to_owned())
            }
            None => {
                let report = monkey.zx81.report().filter(|report| report.is_error())?;
                (report, format!("expect report {report}\n"))
            }
        };
        monkey.commands.push(last);
        let commands = monkey.commands.join("\n");
        Some(Crash {
            report,
            fault,
            commands,
        })
    }
}

struct Monkey {
    zx81: Zx81,
    random: Xoshiro256PlusPlus,
    commands: Vec<String>,
}

impl Monkey {
    fn play(&mut self, end: Time) -> Option<()> {
        while self.zx81.now() < end
            && self.zx81.report().is_none()
            && self.zx81.shown_fault().is_none()
        {
            match self.zx81.reaches(&Until::Input, Time(0)) {
                true => self.answer()?,
                false => self.fidget()?,
            }
        }
        Some(())
    }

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
