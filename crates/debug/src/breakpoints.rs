//! Where a session stops, and on what terms.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use zx81_basic::sysvar::{ERR_NR, PPC};
use zx81_headless::{Activity, Passing, Report, Symbols, Value, Zx81};
use zx81_machine::Access;

use crate::evaluate::{Answer, Names, evaluate};

/// What a breakpoint is set on.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// The start of a BASIC line.
    Line(u16),
    /// An instruction that is about to run.
    Instruction(u16),
    /// A read or a write of these addresses, which has just happened.
    Memory(Access, RangeInclusive<u16>),
    /// The start of the line after one that changed a variable, named as [`Entry`](crate::Entry) names it.
    Variable(String),
    /// An error report that is about to be shown.
    Error,
}

/// A trigger, and the terms on which it stops the machine.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    /// The host's number for it.
    pub id: u64,
    /// What it is set on.
    pub trigger: Trigger,
    /// An expression that must not be 0.
    pub condition: Option<String>,
    /// A message to log instead of stopping, with expressions in `{}`.
    pub log: Option<String>,
    hits: Option<Hits>,
    count: u64,
    /// The variable's value when it was last looked at.
    seen: Option<Value>,
}

#[derive(Clone, Debug)]
enum Hits {
    Within(RangeInclusive<u64>),
    Every(u64),
}

impl Breakpoint {
    /// One that always stops.
    pub fn new(id: u64, trigger: Trigger) -> Self {
        Self {
            id,
            trigger,
            condition: None,
            log: None,
            hits: None,
            count: 0,
            seen: None,
        }
    }

    /// Takes a count such as `5`, `>5`, `>=5`, `<5` or `%5`.
    pub fn count_hits(&mut self, text: &str) -> Result<()> {
        let number = text.trim_start_matches(['=', '<', '>', '%', ' ']);
        let sign = text[..text.len() - number.len()].trim();
        let hits = |count: u32| match (sign, u64::from(count)) {
            ("" | "=" | "==", count) => Some(Hits::Within(count..=count)),
            (">=", count) => Some(Hits::Within(count..=u64::MAX)),
            (">", count) => Some(Hits::Within(count + 1..=u64::MAX)),
            ("<=", count) => Some(Hits::Within(0..=count)),
            ("<", count @ 1..) => Some(Hits::Within(0..=count - 1)),
            ("%", count @ 1..) => Some(Hits::Every(count)),
            _ => None,
        };
        let hits = number.trim().parse().ok().and_then(hits);
        let wrong = || format!("`{text}` is not a hit count such as 5, >5 or %5");
        self.hits = Some(hits.with_context(wrong)?);
        Ok(())
    }

    pub(crate) fn watch(&self) -> Option<(Access, RangeInclusive<u16>)> {
        match self.trigger {
            Trigger::Instruction(address) => Some((Access::Execute, address..=address)),
            Trigger::Memory(access, ref addresses) => Some((access, addresses.clone())),
            Trigger::Error => Some((Access::Write, ERR_NR..=ERR_NR)),
            Trigger::Line(_) | Trigger::Variable(_) => None,
        }
    }

    /// Takes a variable's present value as unchanged.
    pub(crate) fn look(&mut self, zx81: &Zx81) {
        if let Trigger::Variable(name) = &self.trigger {
            self.seen = crate::values::variable(zx81, name);
        }
    }

    /// Whether this is its trigger.
    pub(crate) fn is_met(&mut self, zx81: &Zx81, passing: Passing) -> bool {
        match (&self.trigger, passing) {
            (&Trigger::Line(wanted), Passing::Line(line)) => line == wanted,
            (&Trigger::Instruction(wanted), Passing::Instruction(address)) => address == wanted,
            (
                Trigger::Memory(wanted, addresses),
                Passing::Access {
                    access, address, ..
                },
            ) => access == *wanted && addresses.contains(&address),
            (Trigger::Variable(_), Passing::Line(_)) => {
                let before = self.seen.take();
                self.look(zx81);
                self.seen != before
            }
            (
                Trigger::Error,
                Passing::Access {
                    access: Access::Write,
                    address: ERR_NR,
                    ..
                },
            ) => coming_report(zx81).is_some_and(Report::is_error),
            _ => false,
        }
    }

    pub(crate) fn holds(&self, zx81: &Zx81, symbols: &Symbols) -> Result<bool> {
        let Some(condition) = &self.condition else {
            return Ok(true);
        };
        Ok(match evaluate(zx81, condition, self.names(), symbols)? {
            Answer::Number(number) => number.to_f64() != 0.0,
            Answer::String(_) => anyhow::bail!("it is a string, not true or false"),
        })
    }

    /// Counts a hit, and says whether it is one to act on.
    pub(crate) fn count(&mut self) -> bool {
        self.count += 1;
        match &self.hits {
            None => true,
            Some(Hits::Within(counts)) => counts.contains(&self.count),
            Some(Hits::Every(count)) => self.count.is_multiple_of(*count),
        }
    }

    pub(crate) fn message(&self, zx81: &Zx81, symbols: &Symbols) -> Option<String> {
        let (mut message, mut rest) = (String::new(), self.log.as_deref()?);
        while let Some((text, after)) = rest.split_once('{')
            && let Some((expression, after)) = after.split_once('}')
        {
            message += text;
            message += &match evaluate(zx81, expression, self.names(), symbols) {
                Ok(Answer::String(codes)) => zx81_basic::charset::decode(&codes),
                Ok(number) => number.to_string(),
                Err(error) => format!("<{error}>"),
            };
            rest = after;
        }
        Some(message + rest)
    }

    /// An editor sets all of a file's breakpoints again when one changes.
    pub(crate) fn keep_count_of(&mut self, earlier: &[Self]) {
        let same = earlier.iter().find(|it| it.trigger == self.trigger);
        self.count = same.map_or(0, |it| it.count);
    }

    fn names(&self) -> Names {
        match self.trigger {
            Trigger::Instruction(_) | Trigger::Memory(..) => Names::Registers,
            _ => Names::Variables,
        }
    }
}

/// The report that ERR_NR holds for a running program. The editor uses it for syntax errors too.
pub(crate) fn coming_report(zx81: &Zx81) -> Option<Report> {
    let code = char::from_digit(u32::from(zx81.peek(ERR_NR)) + 1, 36)?;
    (zx81.activity() == Activity::Running).then(|| Report {
        code: code.to_ascii_uppercase(),
        line: zx81.machine().peek_word(PPC),
    })
}
