//! Numbers, times, keys, paths and names.

use std::path::PathBuf;

use zx81_basic::sysvar::SYSTEM_VARIABLES;

use super::Parser;
use crate::error::suggestion;
use crate::inspect::symbols::parse_integer;
use crate::script::command::Duration;
use crate::script::words::{Parsed, Words};
use crate::{Chord, Joystick, Key, Time, Tv};

const DEFAULT_WAIT: Duration = Duration::Fixed(Time::seconds(60.0));
const LONGEST_NAME: usize = 200;
const LONGEST_DURATION: Time = Time::seconds(86_400.0);

impl Parser {
    /// A number or label, or a sum of them such as `table+2`.
    pub(super) fn number(&self, words: &mut Words, greatest: u16) -> Parsed<u16> {
        words.offer(|| {
            SYSTEM_VARIABLES
                .iter()
                .map(|it| it.name)
                .chain(self.symbols.names())
        });
        let word = words.word("a number or label")?;
        let mut sum = 0_u32;
        for term in word.split('+') {
            sum = sum.saturating_add(match parse_integer(term) {
                Some(number) => number,
                None if term.starts_with(|c: char| c.is_alphabetic() || "_.@".contains(c)) => {
                    self.named_address(term)?.into()
                }
                None => {
                    return Err(format!(
                        "`{word:.40}` is not a number such as 16514, 0x4082 or $4082"
                    ));
                }
            });
        }
        let number = u16::try_from(sum).ok().filter(|&number| number <= greatest);
        number.ok_or_else(|| format!("`{word:.40}` is over {greatest}"))
    }

    /// The program's own symbols come before the system variables.
    fn named_address(&self, name: &str) -> Parsed<u16> {
        let system = || SYSTEM_VARIABLES.iter();
        let variable = system().find(|it| it.name.eq_ignore_ascii_case(name));
        (self.symbols.get(name).or(variable.map(|it| it.address))).ok_or_else(|| {
            let hint = suggestion(name, system().map(|it| it.name).chain(self.symbols.names()));
            format!("no symbol is called `{name}`{hint}")
        })
    }

    pub(super) fn limit(&self, words: &mut Words) -> Parsed<Duration> {
        self.optional_duration(words, "within", DEFAULT_WAIT)
    }

    pub(super) fn optional_duration(
        &self,
        words: &mut Words,
        keyword: &str,
        default: Duration,
    ) -> Parsed<Duration> {
        if words.accept(keyword) {
            self.duration(words)
        } else {
            Ok(default)
        }
    }

    pub(super) fn duration(&self, words: &mut Words) -> Parsed<Duration> {
        if words.clone().take_while(char::is_alphabetic).is_empty() {
            return literal_duration(words);
        }
        let name = self.known_name("measure", words)?;
        let Some((_, sign)) = [("+", 1), ("-", -1)]
            .into_iter()
            .find(|(sign, _)| words.accept_sign(sign))
        else {
            return Ok(Duration::Measured(name, 0));
        };
        match literal_duration(words)? {
            Duration::Fixed(offset) => Ok(Duration::Measured(name, sign * offset.0 as i64)),
            _ => Err("an offset is in T, ms or s".into()),
        }
    }

    pub(super) fn path(&self, words: &mut Words, enders: &[&str]) -> Parsed<PathBuf> {
        words.offer(|| self.files_beside());
        words.file_name(enders).map(|name| self.folder.join(name))
    }

    pub(super) fn new_name(&mut self, kind: &'static str, words: &mut Words) -> Parsed<String> {
        let name = name(kind, words)?;
        self.names.insert((kind, name.clone()));
        Ok(name)
    }

    pub(super) fn known_name(&self, kind: &'static str, words: &mut Words) -> Parsed<String> {
        let of_kind = || self.names.iter().filter(|(of, _)| *of == kind);
        let known = || of_kind().map(|(_, name)| name.as_str());
        words.offer(known);
        let name = name(kind, words)?;
        if self.names.contains(&(kind, name.clone())) {
            return Ok(name);
        }
        Err(format!(
            "no {kind} called `{name}` comes before this line{}",
            suggestion(&name, known())
        ))
    }
}

pub(super) fn message(error: crate::Error) -> String {
    error.to_string()
}

/// A measure's name may have an offset right after it, so it holds no `-`.
fn name(kind: &str, words: &mut Words) -> Parsed<String> {
    match words.take_while(|c| c.is_alphanumeric() || c == '_' || c == '-' && kind != "measure") {
        "" => Err(words.wanted(&format!("the name of a {kind}"))),
        name if name.len() > LONGEST_NAME => {
            Err(format!("a name has at most {LONGEST_NAME} bytes"))
        }
        name => Ok(name.to_owned()),
    }
}

pub(super) fn integer<T: TryFrom<u32> + PartialOrd + std::fmt::Display>(
    words: &mut Words,
    least: T,
    greatest: T,
) -> Parsed<T> {
    words.value(
        &format!("a whole number from {least} to {greatest}"),
        |word| {
            T::try_from(parse_integer(word)?)
                .ok()
                .filter(|number| (least..=greatest).contains(number))
        },
    )
}

pub(super) fn chord(words: &mut Words) -> Parsed<Chord> {
    words.offer(|| Key::ALL);
    words.word("a key")?.parse().map_err(message)
}

fn literal_duration(words: &mut Words) -> Parsed<Duration> {
    let before = *words;
    let amount = words
        .take_while(|c| c.is_ascii_digit() || c == '.' || c == '_')
        .replace('_', "");
    let amount: f64 = amount
        .parse()
        .map_err(|_| before.wanted("a time such as 1500T, 40ms, 1.5s or 2frames"))?;
    let unit = if words.accept("frame") {
        "frames"
    } else {
        words.choice("a unit of time", &["T", "ms", "s", "frames"])?
    };
    let time = match unit {
        "T" if amount.fract() != 0.0 => return Err("T-states come in whole numbers".into()),
        "T" => Time(amount as u64),
        "ms" => Time::seconds(amount / 1000.0),
        "s" => Time::seconds(amount),
        _ => Time((amount * Tv::Pal.frame_time() as f64) as u64),
    };
    match unit {
        _ if time > LONGEST_DURATION => Err("a time is 24 hours at most".into()),
        "frames" => Ok(Duration::Frames(amount)),
        _ => Ok(Duration::Fixed(time)),
    }
}

/// `none`, or the switches that are closed.
pub fn joystick(words: &mut Words) -> Parsed<Joystick> {
    let mut joystick = Joystick::default();
    loop {
        match words.choice("a switch", &["left", "down", "up", "right", "fire", "none"])? {
            "left" => joystick.left = true,
            "down" => joystick.down = true,
            "up" => joystick.up = true,
            "right" => joystick.right = true,
            "fire" => joystick.fire = true,
            _ => {}
        }
        if words.is_empty() {
            return Ok(joystick);
        }
    }
}
