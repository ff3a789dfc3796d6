//! Tells variables from keywords. The ZX81 never has to: `TOTAL`, `SCORE` and even `LN` are fine names.

use std::collections::HashSet;
use std::iter;

use super::cursor::Cursor;
use super::expression::Type::{self, Numeric, Text};
use super::parser::{Parsed, Parser};
use super::source::Statement;
use super::text::is_quote;
use crate::keyword::*;

/// How far to look for a name that the program assigns to.
const LONGEST_KNOWN_NAME: usize = 64;

/// The names after LET, INPUT, FOR and DIM.
pub fn assigned(statements: &[Statement]) -> HashSet<String> {
    let target = |mut cursor: Cursor| {
        matches!(verb(&mut cursor)?, LET | INPUT | FOR | DIM)
            .then(|| name_characters(cursor).map(|(c, _)| c).collect())
    };
    statements
        .iter()
        .filter_map(|statement| target(statement.cursor()))
        .collect()
}

pub fn is_remark(mut statement: Cursor) -> bool {
    verb(&mut statement) == Some(REM)
}

/// Takes any IF ... THEN without parsing it, and the keyword after that.
fn verb(cursor: &mut Cursor) -> Option<u8> {
    loop {
        match cursor.keyword(|code| STATEMENTS.contains(&code))? {
            IF => skip_past_then(cursor)?,
            verb => return Some(verb),
        }
    }
}

fn skip_past_then(cursor: &mut Cursor) -> Option<()> {
    let mut in_string = false;
    while in_string || cursor.keyword(|code| code == THEN).is_none() {
        cursor.skip_spaces();
        in_string ^= is_quote(cursor.take()?);
    }
    Some(())
}

/// Each character that could belong to a name here, and the position after it. Names may hold spaces.
fn name_characters(mut cursor: Cursor<'_>) -> impl Iterator<Item = (char, Cursor<'_>)> {
    iter::from_fn(move || {
        cursor.skip_blanks();
        Some((
            cursor
                .take_if(|c| c.is_ascii_alphanumeric())?
                .to_ascii_uppercase(),
            cursor,
        ))
    })
}

impl Parser<'_> {
    /// Stores a wanted keyword in a place where a variable could stand too.
    pub fn operand_keyword(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.skip_blanks();
        let mut ahead = self.cursor;
        let is_operand = |code: u8| code < POWER || code == TO;
        let code = if self.crammed {
            ahead.keyword(is_operand)
        } else {
            ahead.whole_keyword(is_operand)
        }?;
        // `PRINT ATN` is a function, but only if something can follow it.
        let yields_to_name = !ahead.eat_text("(") && self.at_known_variable();
        if !wanted(code) || yields_to_name {
            return None;
        }
        self.cursor
            .keyword(|other| other == code)
            .inspect(|&code| self.push(code))
    }

    pub fn at_known_variable(&self) -> bool {
        self.known_name_length().is_some()
    }

    /// The longest name here that the program assigns to.
    fn known_name_length(&self) -> Option<usize> {
        let mut name = String::new();
        let known = name_characters(self.cursor)
            .take(LONGEST_KNOWN_NAME)
            .filter_map(|(character, after)| {
                name.push(character);
                let is_string = name.len() > 1 && after.peek() == Some('$');
                (!is_string && self.context.variables.contains(&name) && self.name_can_end(after))
                    .then_some(name.len())
            });
        known.last()
    }

    fn name_can_end(&self, mut after: Cursor) -> bool {
        let inside_word = after.at_alphanumeric();
        after.skip_blanks();
        if !after.at_alphanumeric() {
            true
        } else if self.crammed {
            after.keyword(|code| INFIX.contains(&code)).is_some()
                || !inside_word && after.whole_keyword(|_| true).is_some()
        } else {
            !inside_word && after.whole_keyword(|_| true).is_some()
        }
    }

    /// A variable that is read.
    pub fn variable(&mut self) -> Parsed<Type> {
        let known = self.known_name_length();
        self.reads_unset_variable |= known.is_none();
        if known.is_none() && { self.cursor }.whole_keyword(|_| true).is_some() {
            return Err(self.expected("a number, a string or a variable"));
        }
        let unknown = || {
            name_characters(self.cursor)
                .take_while(|&(_, after)| !self.name_can_end(after))
                .count()
                + 1
        };
        self.reference(known.unwrap_or_else(unknown))
    }

    /// A variable that is assigned to.
    pub fn target(&mut self) -> Parsed<Type> {
        self.skip_blanks();
        if !self.cursor.peek().is_some_and(|c| c.is_ascii_alphabetic()) {
            return Err(self.expected("a variable"));
        }
        self.reference(name_characters(self.cursor).count())
    }

    /// The name of an array or of a loop's counter.
    pub fn letter(&mut self) -> Parsed {
        self.skip_blanks();
        if !self.cursor.peek().is_some_and(|c| c.is_ascii_alphabetic())
            || name_characters(self.cursor).nth(1).is_some()
        {
            return Err(self.expected("a name of one letter"));
        }
        self.store_name(1);
        Ok(())
    }

    fn store_name(&mut self, length: usize) {
        for _ in 0..length {
            self.skip_blanks();
            let code = self.cursor.take().and_then(crate::charset::code);
            code.into_iter().for_each(|code| self.push(code));
        }
    }

    fn reference(&mut self, length: usize) -> Parsed<Type> {
        let start = self.cursor;
        self.store_name(length);
        if length > 1 && (self.sees("$") || self.sees("(")) {
            return Err(start.diagnostic(
                "this is not a ZX81 function, and a string or an array has a name of one letter",
            ));
        }
        if self.symbol("$") {
            let mut first = true;
            while self.symbol("(") {
                self.slice(std::mem::take(&mut first))?;
            }
            return Ok(Text);
        }
        if self.symbol("(") {
            self.subscripts()?;
        }
        Ok(Numeric)
    }
}
