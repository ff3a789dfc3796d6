//! What follows `expect`, `wait` and `print`.

use zx81_basic::charset;

use super::Parser;
use super::values::{integer, message};
use crate::drive::call::Register;
use crate::files::outputs::Kind;
use crate::inspect::variables::parse_reference;
use crate::script::command::{Check, Clock, Command, Duration, Goal, Shown, Source};
use crate::script::words::{Parsed, Words};
use crate::{Report, Until};

const CHECKS: [&str; 11] = [
    "text", "no", "inverse", "row", "cell", "report", "var", "peek", "word", "bytes", "reg",
];

impl Parser {
    pub(super) fn goal(&self, words: &mut Words) -> Parsed<Goal> {
        let events = ["input", "ready", "line", "poll", "pc", "write"];
        Ok(Goal::Until(
            match words.choice("something to wait for", &[&events[..], &CHECKS].concat())? {
                "input" => Until::Input,
                "ready" => Until::Ready,
                "line" => Until::Line(self.line_number(words)?),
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
        let others = ["screen", "png", "elapsed", "measure", "call"];
        let clock = match words.choice("something to expect", &[&CHECKS[..], &others].concat())? {
            "screen" => return Ok(Command::ExpectFile(Kind::Screen, self.path(words, &[])?)),
            "png" => return Ok(Command::ExpectFile(Kind::Png, self.path(words, &[])?)),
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

    pub(super) fn shown(&self, words: &mut Words) -> Parsed<Shown> {
        let things = [
            "screen",
            "registers",
            "variables",
            "var",
            "bytes",
            "peek",
            "word",
            "reg",
        ];
        if words.is_quoted() {
            return words.string().map(Shown::Text);
        }
        Ok(match words.choice("something to print", &things)? {
            "screen" => Shown::Screen,
            "registers" => Shown::Registers,
            "variables" => Shown::Variables,
            "var" => Shown::Variable(reference(words)?),
            "bytes" => {
                let start = self.number(words, u16::MAX)?;
                words.accept_sign(",");
                Shown::Bytes(start, self.number(words, u16::MAX)?)
            }
            name => Shown::Integer(self.source(name, words)?.0),
        })
    }

    fn check(&self, name: &str, words: &mut Words) -> Parsed<Check> {
        Ok(match name {
            "text" => Check::Text(wanted_text(words)?),
            "inverse" => Check::Inverse(wanted_text(words)?),
            "no" => match words.choice("something to do without", &["text", "report"])? {
                "text" => Check::NoText(wanted_text(words)?),
                _ => Check::NoReport,
            },
            "report" => Check::Report(self.report(words)?),
            "var" => variable(words)?,
            "row" => {
                let row = integer(words, 0_u8, 23)?;
                words.accept_sign("=");
                Check::Row(row.into(), screen_text(words)?.trim_end().to_owned())
            }
            "cell" => self.cell(words)?,
            "bytes" => match self.bytes(words)? {
                (start, bytes) if usize::from(start) + bytes.len() > 0x1_0000 => {
                    return Err("the bytes run past the end of memory".into());
                }
                (start, bytes) => Check::Bytes(start, bytes),
            },
            _ => {
                let (source, greatest) = self.source(name, words)?;
                Check::Integer(source, words.relation()?, self.number(words, greatest)?)
            }
        })
    }

    /// What follows `peek`, `word` or `reg`, and its greatest value.
    fn source(&self, name: &str, words: &mut Words) -> Parsed<(Source, u16)> {
        Ok(match name {
            "peek" => (Source::Byte(self.number(words, u16::MAX)?), u8::MAX.into()),
            "word" => (Source::Word(self.number(words, u16::MAX)?), u16::MAX),
            _ => {
                let register: Register = words.word("a register")?.parse().map_err(message)?;
                (Source::Register(register), register.greatest())
            }
        })
    }

    fn report(&self, words: &mut Words) -> Parsed<Report> {
        let (before, what) = (*words, "a report such as 9/210");
        let word = words.word(what)?;
        let report = match word.split_once("/@") {
            Some((code, label)) => format!("{code}/{}", self.labelled_line(label)?).parse(),
            None => word.parse(),
        };
        report.map_err(|_| before.wanted(what))
    }

    fn cell(&self, words: &mut Words) -> Parsed<Check> {
        let row = integer(words, 0_u8, 23)?;
        words.accept_sign(",");
        let column = integer(words, 0_u8, 31)?;
        words.accept_sign("=");
        let codes = if words.is_quoted() {
            let [glyph] = screen_text(words)?.chars().collect::<Vec<_>>()[..] else {
                return Err("a cell holds one character".into());
            };
            let code = charset::code(glyph).ok_or("a cell holds one character")?;
            // As in all text, inverse reads as plain.
            let codes = [code, code ^ charset::INVERSE].into_iter();
            codes
                .filter(|&it| it == code || charset::glyph(it) == glyph)
                .collect()
        } else {
            vec![self.number(words, u8::MAX.into())? as u8]
        };
        Ok(Check::Cell(row.into(), column.into(), codes))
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

fn reference(words: &mut Words) -> Parsed<String> {
    let reference = words.left_side().to_ascii_uppercase();
    parse_reference(&reference).map_err(message)?;
    Ok(reference)
}

fn variable(words: &mut Words) -> Parsed<Check> {
    let (reference, relation) = (reference(words)?, words.relation()?);
    if reference.contains('$') {
        return Ok(Check::String(reference, relation, screen_text(words)?));
    }
    let number = words.value("a number", |word| {
        word.parse().ok().filter(|number: &f64| number.is_finite())
    })?;
    Ok(Check::Number(reference, relation, number))
}
