//! Finds the slips that people make when they type a listing in.

mod constants;
mod flow;
mod limits;
mod statement;

use std::collections::HashSet;
use std::ops::Range;
use std::{fmt, iter};

use crate::diagnostic::Remedy;
use crate::image::{Image, Line};
use crate::keyword::*;
use crate::variables::{Value, Variable};
use crate::{charset, sysvar};
use flow::Calls;
use limits::Limits;
use statement::{Name, Statement};

/// A likely mistake in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The number of the BASIC line.
    pub line: u16,
    /// What is wrong there.
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// The likely mistakes in a program, in the order of their lines.
pub fn check(image: &Image) -> Vec<Finding> {
    let finding = |slip: Slip| Finding {
        line: slip.line,
        message: slip.message,
    };
    slips(image).into_iter().map(finding).collect()
}

/// A finding, with its exact place.
pub(crate) struct Slip {
    line: u16,
    /// The index of the line.
    pub index: usize,
    /// The codes at fault in it.
    pub codes: Range<usize>,
    pub message: String,
    pub remedy: Option<Remedy>,
}

pub(crate) fn slips(image: &Image) -> Vec<Slip> {
    let lines: Vec<Line> = image.lines().collect();
    let statements: Vec<Statement> = (0..lines.len())
        .map(|index| Statement::new(index, &lines))
        .collect();
    let autorun = image
        .lines()
        .position(|line| Some(line.address) == image.word(sysvar::NXTLIN));
    // A SAVE at the end, reached by hand, is how a program is made to start itself.
    let saves = indices(&statements, |statement| statement.verb == Some(SAVE));
    let starts: Vec<usize> = [0].into_iter().chain(autorun).chain(saves).collect();
    let live = flow::reach(&statements, starts.clone(), Calls::Enter);
    let mut checker = Checker {
        statements: &statements,
        starts,
        saved: image.variables(),
        findings: Vec::new(),
    };
    checker.jumps();
    checker.unreached_lines(live.as_deref());
    checker.returns();
    checker.loops(live.as_deref());
    checker.unset_variables();
    checker.lost_values();
    checker.constants(image);
    checker.findings.sort_by_key(|finding| finding.line);
    checker.findings
}

fn indices(statements: &[Statement], wanted: impl Fn(&Statement) -> bool) -> Vec<usize> {
    (0..statements.len())
        .filter(|&index| wanted(&statements[index]))
        .collect()
}

struct Checker<'a> {
    statements: &'a [Statement<'a>],
    starts: Vec<usize>,
    saved: Vec<Variable>,
    findings: Vec<Slip>,
}

impl Checker<'_> {
    fn report(&mut self, statement: &Statement, message: impl Into<String>) {
        self.report_at(statement, statement.action.clone(), message);
    }

    fn report_at(
        &mut self,
        statement: &Statement,
        codes: Range<usize>,
        message: impl Into<String>,
    ) {
        self.findings.push(Slip {
            line: statement.number,
            index: statement.index,
            codes,
            message: message.into(),
            remedy: None,
        });
    }

    fn jumps(&mut self) {
        for statement in self.statements {
            let (Some(verb), Some(target), Some(landing)) =
                (statement.verb, statement.target, statement.landing)
            else {
                continue;
            };
            let jump = format!("{} {target}", charset::spelling(verb));
            match self.statements.get(landing).map(|line| line.number) {
                _ if landing == statement.index && !statement.is_unpredictable => {
                    self.report(
                        statement,
                        format!("{jump} jumps to itself, and nothing in the line can end the loop"),
                    );
                }
                None => self.report(
                    statement,
                    format!("{jump} goes to a missing line, past the last, so the program stops"),
                ),
                Some(number) if f64::from(number) != target && target > 0.0 => {
                    self.report(
                        statement,
                        format!("{jump} goes to a missing line, and so to line {number}"),
                    );
                    let exact = format!("{} {number}", charset::spelling(verb));
                    if let Some(slip) = self.findings.last_mut() {
                        slip.remedy = Some(Remedy::Instead(exact));
                    }
                }
                Some(_) => {}
            }
        }
    }

    fn unreached_lines(&mut self, live: Option<&[bool]>) {
        let Some(reached) = live else {
            return;
        };
        let lines: Vec<(&Statement, bool)> = self
            .statements
            .iter()
            .zip(reached.iter().copied())
            .filter(|(statement, _)| statement.verb != Some(REM))
            .collect();
        for run in lines.chunk_by(|a, b| a.1 == b.1) {
            match run {
                [(only, false)] => self.report(only, "this line is never reached"),
                [(first, false), .., (last, _)] => self.report(
                    first,
                    format!(
                        "lines {} to {} are never reached",
                        first.number, last.number
                    ),
                ),
                _ => {}
            }
        }
    }

    fn returns(&mut self) {
        let Some(reached) = flow::reach(self.statements, self.starts.clone(), Calls::Skip) else {
            return;
        };
        for (statement, reached) in self.statements.iter().zip(reached) {
            if reached && statement.verb == Some(RETURN) && !statement.is_conditional() {
                self.report(statement, "RETURN can be reached with no GOSUB");
            }
        }
    }

    fn loops(&mut self, live: Option<&[bool]>) {
        let statements = self.statements;
        for letter in ('A'..='Z').map(String::from) {
            let with = |verb: u8| {
                indices(statements, |statement| {
                    statement.verb == Some(verb)
                        && statement
                            .subject
                            .as_ref()
                            .is_some_and(|name| name.text == letter)
                })
            };
            let (fors, nexts) = (with(FOR), with(NEXT));
            if nexts.is_empty() {
                fors.iter().for_each(|&index| {
                    self.report(
                        &statements[index],
                        format!("FOR {letter} has no NEXT {letter}"),
                    )
                });
            } else if !self
                .saved
                .iter()
                .any(|saved| saved.name == letter && matches!(saved.value, Value::Counter { .. }))
            {
                let after_for = flow::reach(statements, fors, Calls::EnterAndReturn);
                let is_stray = |&index: &usize| {
                    after_for.as_ref().is_some_and(|after| !after[index])
                        && live.is_none_or(|live| live[index])
                };
                for index in nexts.into_iter().filter(is_stray) {
                    self.report(
                        &statements[index],
                        format!("NEXT {letter} has no FOR {letter} before it"),
                    );
                }
            }
        }
    }

    fn unset_variables(&mut self) {
        let saved = self.saved.iter().map(Name::from);
        let mut known: HashSet<Name> = self
            .statements
            .iter()
            .filter_map(Statement::creates)
            .cloned()
            .chain(saved)
            .collect();
        for statement in self.statements {
            for (name, codes) in statement
                .reads
                .iter()
                .filter(|(name, _)| known.insert(name.clone()))
            {
                self.report_at(
                    statement,
                    codes.clone(),
                    format!(
                        "{name} is used, but never set{}",
                        if name.is_array { " up with DIM" } else { "" }
                    ),
                );
            }
        }
    }

    fn constants(&mut self, image: &Image) {
        let limits = Limits::of(self.statements, image);
        for statement in self.statements.iter().filter(|it| it.is_for_rom()) {
            for (codes, message) in constants::read(&statement.tokens, &limits).failures {
                self.report_at(statement, codes, message);
            }
        }
    }

    fn lost_values(&mut self) {
        let is_plain_let = |statement: &Statement| {
            statement.verb == Some(LET)
                && !statement.is_conditional()
                && !statement.is_unpredictable
        };
        for (first, second) in iter::zip(self.statements, self.statements.iter().skip(1)) {
            if let Some(name) = first.creates().filter(|&name| {
                second.creates() == Some(name) && is_plain_let(first) && is_plain_let(second)
            }) {
                self.report(
                    first,
                    format!(
                        "this value of {name} is never used: line {} replaces it",
                        second.number
                    ),
                );
            }
        }
    }
}
