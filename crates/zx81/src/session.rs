//! What `run` and `profile` share: a time to run for, and keys to press on the way.

use std::str::FromStr;

use clap::Args;
use zx81_headless::{Chord, Notice, Symbols, Time, Zx81};

use crate::output::tell;

const FIRST_KEY: Time = Time::seconds(1.0);
const HOLD: Time = Time::millis(100);
const GAP: Time = Time::millis(300);
const MOST_SECONDS: f64 = 1e6;

#[derive(Args)]
pub struct Session {
    /// Emulated time, from the end of loading or the start of the first line
    #[arg(long, value_name = "S", default_value = "5", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Time,
    /// Keys, such as "5 NEWLINE wait:2 SHIFT+P". The first goes down at 1 s; each is held 100 ms, then 300 ms pass
    #[arg(long, default_value = "", hide_default_value = true)]
    keys: Keys,
}

impl Session {
    pub fn schedule_keys(&self, zx81: &mut Zx81) {
        let (in_time, late): (Vec<_>, Vec<_>) =
            self.keys.0.iter().partition(|(at, _)| *at <= self.seconds);
        for (at, chord) in in_time {
            zx81.tap_later(chord, at, HOLD);
        }
        if let Some((at, _)) = late.last() {
            let needed = (*at + HOLD + GAP).as_seconds().ceil();
            tell(format!(
                "note: the run ends before the last of --keys; --seconds {needed} would reach it"
            ));
        }
    }
}

/// Puts into words an error report that the run ended with.
pub fn tell_report(zx81: &Zx81) {
    if let Some(report) = zx81.report().filter(|report| report.is_error()) {
        tell(format!("note: {}", zx81.explain(report)));
    }
}

/// Takes the machine's notices. A crash is told here, where the symbols are known.
pub fn take_notices(zx81: &mut Zx81, symbols: &Symbols) -> Vec<Notice> {
    let mut notices = zx81.take_notices();
    notices.retain(|notice| {
        if let Notice::Crashed(fault) = notice {
            tell(format!("warning: {}", zx81.explain_fault(fault, symbols)));
        }
        !matches!(notice, Notice::Crashed(_))
    });
    notices
}

/// Each chord, and when it goes down.
#[derive(Clone)]
struct Keys(Vec<(Time, Chord)>);

impl FromStr for Keys {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut keys, mut at) = (Vec::new(), FIRST_KEY);
        for word in text.split_whitespace() {
            if let Some(wait) = word.to_ascii_lowercase().strip_prefix("wait:") {
                at = at + seconds(wait)?;
            } else {
                keys.push((at, word.parse().map_err(|error| format!("{error}"))?));
                at = at + HOLD + GAP;
            }
        }
        Ok(Self(keys))
    }
}

pub fn seconds(text: &str) -> Result<Time, String> {
    match text.parse() {
        Ok(seconds @ 0.0..=MOST_SECONDS) => Ok(Time::seconds(seconds)),
        _ => Err(format!(
            "`{text}` is not a number of seconds from 0 to {MOST_SECONDS}"
        )),
    }
}
