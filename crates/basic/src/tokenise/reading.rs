//! A listing's statements, as one dialect reads them.

use std::mem;

use super::Dialect;
use super::encoded::Encoded;
use super::names;
use super::parser::{self, Context};
use super::source::Source;
use crate::diagnostic::Report;

pub struct Reading {
    pub dialect: Dialect,
    /// `None` for a number alone, which deletes its line.
    pub lines: Vec<Option<Encoded>>,
    pub warnings: Report,
    pub errors: Report,
}

impl Reading {
    pub fn new(source: &Source, dialect: Dialect) -> Self {
        let context = Context {
            dialect,
            labels: &source.labels,
            variables: &names::assigned(&source.statements),
            is_padded: source.is_padded(),
        };
        let (mut warnings, mut errors) = (Report::default(), Report::default());
        let lines = source.statements.iter().map(|statement| {
            let cursor = statement.cursor();
            let mut line = (!cursor.at_end()).then(|| parser::parse(cursor, &context))?;
            let doubts = mem::take(&mut line.warnings);
            let (report, found) = match line.error.clone() {
                Some(error) => (&mut errors, error.into()),
                None => (&mut warnings, doubts),
            };
            if !found.is_empty() {
                report.append(found, &format!("line {}: ", statement.number));
            }
            Some(line)
        });
        Self {
            dialect,
            lines: lines.collect(),
            warnings,
            errors,
        }
    }

    pub fn complaints(&self) -> (usize, usize) {
        (self.errors.count(), self.warnings.count())
    }

    /// The index of the first statement that another reads differently.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        self.lines
            .iter()
            .zip(&other.lines)
            .position(|pair| match pair {
                (Some(ours), Some(theirs)) => ours.codes != theirs.codes,
                _ => false,
            })
    }
}
