//! What follows `expect` and `wait`.

use zx81_basic::charset;

use super::Parser;
use super::values::{integer, line_number, message};
use crate::Until;
use crate::drive::call::Register;
use crate::inspect::variables::parse_reference;
use crate::script::command::{Check, Clock, Command, Duration, Goal, Source};
use crate::script::words::{Parsed, Words};

const CHECKS: [&str; 8] = ["text", "no", "row", "report", "var", "peek", "word", "reg"];

impl Parser {
    pub(super) fn goal(&self, words: &mut Words) -> Parsed<Goal> {
        let events = ["input", "ready", "line", "poll", "pc", "write"];
        Ok(Goal::Until(
            match words.choice("something to wait for", &[&events[..], &CHECKS].concat())? {
                "input" => Until::Input,
                "ready" => Until::Ready,
                "line" => Until::Line(line_number(words)?),
                "poll" => Until::Poll,
                "pc" => Until::Pc(self.number(words, u16::MAX)?),
                "write" => Until::Write(self.number(words, u16::MAX)?),
                "text" => Until::Text(wanted_text(words)?),
                "report" if words.is_empty() || words.clone().accept("within") => Until::Report,
                "reg" => {
                    return Err(
                        "a register cannot be waited for; use `wait pc`, then `expect reg`".into(),
                    );
                }
                check => return self.check(check, words).map(Goal::Check),
            },
        ))
    }

    pub(super) fn expectation(&self, words: &mut Words) -> Parsed<Command> {
        let others = ["screen", "elapsed", "measure", "call"];
        let clock = match words.choice("something to expect", &[&CHECKS[..], &others].concat())? {
            "screen" => return self.path(words, &[]).map(Command::ExpectScreen),
            "elapsed" => Clock::Since(self.known_name("mark", words)?),
            "measure" => Clock::Measure(self.known_name("measure", words)?),
            "call" if self.called => Clock::Call,
            "call" => return Err("no `call` comes before this line".into()),
            check => return self.check(check, words).map(Command::Expect),
        };
        words.keyword("between")?;
        let least = self.duration(words)?;
        words.keyword("and")?;
        match (least, self.duration(words)?) {
            (Duration::Fixed(least), Duration::Fixed(most)) if least > most => {
                Err("the shorter time comes first".into())
            }
            (least, most) => Ok(Command::ExpectTime(clock, least, most)),
        }
    }

    fn check(&self, name: &str, words: &mut Words) -> Parsed<Check> {
        let (source, greatest) = match name {
            "text" => return wanted_text(words).map(Check::Text),
            "no" => {
                return words
                    .keyword("text")
                    .and_then(|()| wanted_text(words))
                    .map(Check::NoText);
            }
            "report" => {
                return words
                    .value("a report such as 9/210", |word| word.parse().ok())
                    .map(Check::Report);
            }
            "var" => return variable(words),
            "row" => {
                let row = integer(words, 0_u8, 23)?;
                words.accept_sign("=");
                return Ok(Check::Row(
                    row.into(),
                    screen_text(words)?.trim_end().to_owned(),
                ));
            }
            "peek" => (Source::Byte(self.number(words, u16::MAX)?), u8::MAX.into()),
            "word" => (Source::Word(self.number(words, u16::MAX)?), u16::MAX),
            _ => {
                let register: Register = words.word("a register")?.parse().map_err(message)?;
                (Source::Register(register), register.greatest())
            }
        };
        Ok(Check::Integer(
            source,
            words.relation()?,
            self.number(words, greatest)?,
        ))
    }
}

/// Text that a ZX81 can show. Any other would make a check that cannot fail, or cannot pass.
fn screen_text(words: &mut Words) -> Parsed<String> {
    let text = words.string()?.to_ascii_uppercase();
    match text
        .chars()
        .find(|&c| c != '\n' && charset::code(c).is_none())
    {
        Some(character) => Err(format!("the ZX81 cannot show {character:?}")),
        None => Ok(text),
    }
}

fn wanted_text(words: &mut Words) -> Parsed<String> {
    Some(screen_text(words)?)
        .filter(|text| !text.is_empty())
        .ok_or_else(|| "the text is empty".into())
}

fn variable(words: &mut Words) -> Parsed<Check> {
    let reference = words.left_side().to_ascii_uppercase();
    let (name, _) = parse_reference(&reference).map_err(message)?;
    let relation = words.relation()?;
    if name.ends_with('$') {
        return Ok(Check::String(reference, relation, screen_text(words)?));
    }
    let number = words.value("a number", |word| {
        word.parse().ok().filter(|number: &f64| number.is_finite())
    })?;
    Ok(Check::Number(reference, relation, number))
}
