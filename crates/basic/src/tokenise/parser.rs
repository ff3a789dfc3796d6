//! Turns one statement into codes. Its rules are in `statement`, `expression`, `names`, `literal` and `text`.
//!
//! The grammar says where a keyword can stand, which is what lets spaces be left out.

use std::collections::HashSet;

use super::Dialect;
use super::cursor::Cursor;
use super::encoded::Encoded;
use super::labels::Labels;
use crate::charset::{self, SPACE};
use crate::diagnostic::{Diagnostic, Remedy};
use crate::keyword::{STATEMENTS, THEN};

/// Starts a line that is stored as it stands, like the text of a REM.
pub const RAW: &str = "\\{raw}";
/// A space that is kept in the program.
pub const STORED_SPACE: &str = "\\{0}";

pub type Parsed<T = ()> = Result<T, Diagnostic>;

/// What a line's meaning depends on.
pub struct Context<'a> {
    pub dialect: Dialect,
    pub labels: &'a Labels,
    /// The names that the program assigns to, without `$`.
    pub variables: &'a HashSet<String>,
    /// Whether the spaces that end a line mean nothing.
    pub is_padded: bool,
}

pub struct Parser<'a> {
    pub context: &'a Context<'a>,
    pub cursor: Cursor<'a>,
    pub out: Encoded,
    /// Whether keywords may run into names, as in `IFAORBTHEN`.
    pub crammed: bool,
    /// Whether this is an expression in quotes, where numbers have no hidden value.
    pub in_text: bool,
    pub reads_unset_variable: bool,
    pub depth: usize,
}

pub fn parse(cursor: Cursor, context: &Context) -> Encoded {
    either_spacing(cursor, context, Parser::line).out
}

/// Reads words as they are spaced, unless that fails or names a variable that only exists for want of a space.
pub fn either_spacing<'a>(
    cursor: Cursor<'a>,
    context: &'a Context,
    rule: fn(&mut Parser<'a>) -> Parsed,
) -> Parser<'a> {
    let faults = |parser: &Parser| {
        (
            parser.out.error.is_some(),
            parser.out.error.is_some() || parser.reads_unset_variable,
        )
    };
    let spaced = Parser::new(cursor, context, false).run(rule);
    if faults(&spaced) == (false, false) {
        return spaced;
    }
    let crammed = Parser::new(cursor, context, true).run(rule);
    if faults(&crammed) < faults(&spaced) {
        crammed
    } else {
        spaced
    }
}

impl<'a> Parser<'a> {
    pub fn new(cursor: Cursor<'a>, context: &'a Context, crammed: bool) -> Self {
        Self {
            context,
            cursor,
            out: Encoded::default(),
            crammed,
            in_text: false,
            reads_unset_variable: false,
            depth: 0,
        }
    }

    pub fn run(mut self, rule: fn(&mut Self) -> Parsed) -> Self {
        self.out.error = rule(&mut self).err();
        self
    }

    pub fn skip_blanks(&mut self) {
        while self.cursor.stored_space() {
            self.push(SPACE);
        }
    }

    pub fn at_end(&mut self) -> bool {
        self.skip_blanks();
        self.cursor.at_end()
    }

    pub fn sees(&mut self, symbol: &str) -> bool {
        self.skip_blanks();
        { self.cursor }.eat_text(symbol)
    }

    /// Stores the symbol if it comes next.
    pub fn symbol(&mut self, symbol: &str) -> bool {
        self.skip_blanks();
        let found = self.cursor.eat_text(symbol);
        if found {
            self.store(symbol);
        }
        found
    }

    /// Stores the keyword if it comes next.
    pub fn keyword(&mut self, code: u8) -> bool {
        self.skip_blanks();
        let found = self.cursor.keyword(|other| other == code);
        found.inspect(|&code| self.push(code)).is_some()
    }

    /// Stores a code for the text that was just taken.
    pub fn push(&mut self, code: u8) {
        self.out.codes.push(code);
        self.out.ends.push(self.cursor.at);
    }

    /// Warns of the text that was taken since `start`.
    pub fn warn(&mut self, start: Cursor<'a>, message: impl Into<String>) {
        self.out
            .warnings
            .push(start.diagnostic_to(self.cursor, message));
    }

    pub fn store(&mut self, text: &str) {
        text.chars()
            .filter_map(charset::code)
            .for_each(|code| self.push(code));
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed {
        if self.symbol(symbol) {
            Ok(())
        } else {
            let remedy = (symbol == ")").then_some(Remedy::Before(")"));
            Err(self.expected(symbol).with(remedy))
        }
    }

    pub fn expect_keyword(&mut self, code: u8) -> Parsed {
        if self.keyword(code) {
            Ok(())
        } else {
            let verb = { self.cursor }.keyword(|code| STATEMENTS.contains(&code));
            let remedy = (code == THEN && verb.is_some()).then_some(Remedy::Before("THEN "));
            Err(self.expected(&charset::spelling(code)).with(remedy))
        }
    }

    pub fn expected(&mut self, what: &str) -> Diagnostic {
        self.skip_blanks();
        let word: String = { self.cursor }
            .take_while(char::is_alphanumeric)
            .chars()
            .take(20)
            .collect();
        let found = match self.cursor.peek() {
            None => "the end of the line".into(),
            Some(character) if character.is_control() => character.escape_unicode().to_string(),
            Some(character) if word.is_empty() => character.into(),
            Some(_) => word,
        };
        self.cursor
            .diagnostic(format!("expected {what}, found {found}"))
    }
}
