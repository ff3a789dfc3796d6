//! Turns one statement into codes, by the grammar that the ZX81's editor enforces.
//!
//! The grammar says where a keyword can stand, which is what lets spaces be left out.

use std::collections::{HashMap, HashSet};

use super::Dialect;
use super::cursor::Cursor;
use super::expression::Type::{self, Numeric, Text};
use crate::charset::{self, SPACE};
use crate::diagnostic::Diagnostic;
use crate::keyword::*;

/// Starts a line that is stored as it stands, like the text of a REM.
pub const RAW: &str = "\\{raw}";
/// A space that is kept in the program.
pub const STORED_SPACE: &str = "\\{0}";
/// In codes, so that the line's length field cannot overflow.
const LONGEST_LINE: usize = 0xBF00;

pub type Parsed<T = ()> = Result<T, Diagnostic>;

/// What a line's meaning depends on.
pub struct Context<'a> {
    pub dialect: Dialect,
    pub labels: &'a HashMap<String, u16>,
    /// The names that the program assigns to, without `$`.
    pub variables: &'a HashSet<String>,
}

pub struct Parser<'a> {
    pub context: &'a Context<'a>,
    pub cursor: Cursor<'a>,
    pub codes: Vec<u8>,
    pub warnings: Vec<Diagnostic>,
    /// Whether keywords may run into names, as in `IFAORBTHEN`.
    pub crammed: bool,
    pub reads_unset_variable: bool,
    pub depth: usize,
}

/// Reads words as they are spaced, unless that fails or names a variable that only exists for want of a space.
pub fn parse(cursor: Cursor, context: &Context) -> Parsed<(Vec<u8>, Vec<Diagnostic>)> {
    let attempt = |crammed: bool| {
        let mut parser = Parser {
            context,
            cursor,
            codes: Vec::new(),
            warnings: Vec::new(),
            crammed,
            reads_unset_variable: false,
            depth: 0,
        };
        parser.line().map(|()| parser)
    };
    let parser = match attempt(false) {
        Ok(spaced) if !spaced.reads_unset_variable => spaced,
        Ok(spaced) => attempt(true)
            .ok()
            .filter(|crammed| !crammed.reads_unset_variable)
            .unwrap_or(spaced),
        Err(error) => attempt(true).map_err(|_| error)?,
    };
    Ok((parser.codes, parser.warnings))
}

impl Parser<'_> {
    fn line(&mut self) -> Parsed {
        let start = self.cursor;
        if self.cursor.eat_text(RAW) {
            self.remark()?;
        } else {
            self.statement()?;
        }
        if self.sees(":") {
            return Err(self
                .cursor
                .diagnostic("the ZX81 takes one statement a line"));
        }
        if self.codes.len() > LONGEST_LINE {
            return Err(start.diagnostic("this line is longer than a ZX81's memory"));
        }
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    fn statement(&mut self) -> Parsed {
        while self.keyword(IF) {
            self.expression_of(Numeric)?;
            self.expect_keyword(THEN)?;
            // The editor takes this, and programs use it to call USR for its effect.
            if self.at_end() {
                return Ok(());
            }
        }
        let Some(code) = self.cursor.keyword(|code| STATEMENTS.contains(&code)) else {
            return Err(self.missing_statement());
        };
        self.codes.push(code);
        match code {
            REM => {
                self.cursor.take_if(char::is_whitespace);
                self.remark()
            }
            LET => {
                let kind = self.target()?;
                self.expect("=")?;
                self.expression_of(kind)
            }
            INPUT => self.target().map(drop),
            DIM => self.dimensions(),
            FOR => self.for_loop(),
            NEXT => self.letter(),
            PRINT | LPRINT => self.print_items(),
            POKE | PLOT | UNPLOT => self.pair(),
            LOAD | SAVE => self.expression_of(Text),
            RUN | LIST | LLIST | RAND if self.at_end() => Ok(()),
            RUN | LIST | LLIST | RAND | GOTO | GOSUB | PAUSE => self.expression_of(Numeric),
            _ => Ok(()),
        }
    }

    fn missing_statement(&mut self) -> Diagnostic {
        let mut ahead = self.cursor;
        let word = ahead.take_while(|c| c.is_ascii_alphanumeric() || c == '$');
        if word.starts_with(|c: char| c.is_ascii_digit()) && self.codes.last() == Some(&THEN) {
            self.expected("GOTO before the line number")
        } else if !word.is_empty() && ahead.eat_text("=") {
            self.expected("LET before the variable")
        } else {
            self.expected("a ZX81 statement such as PRINT or LET")
        }
    }

    fn dimensions(&mut self) -> Parsed {
        self.letter()?;
        self.symbol("$");
        self.expect("(")?;
        self.subscripts()
    }

    fn for_loop(&mut self) -> Parsed {
        self.letter()?;
        self.expect("=")?;
        self.expression_of(Numeric)?;
        self.expect_keyword(TO)?;
        self.expression_of(Numeric)?;
        if self.keyword(STEP) {
            self.expression_of(Numeric)
        } else {
            Ok(())
        }
    }

    fn print_items(&mut self) -> Parsed {
        loop {
            while self.symbol(";") || self.symbol(",") {}
            if self.at_end() {
                return Ok(());
            }
            match self.operand_keyword(|code| code == AT || code == TAB) {
                Some(AT) => self.pair()?,
                Some(_) => self.expression_of(Numeric)?,
                None => drop::<Type>(self.expression(0)?),
            }
            if self.at_end() || self.sees(":") {
                return Ok(());
            } else if !self.sees(";") && !self.sees(",") {
                return Err(self.expected("; or , between the items"));
            }
        }
    }

    fn pair(&mut self) -> Parsed {
        self.expression_of(Numeric)?;
        self.expect(",")?;
        self.expression_of(Numeric)
    }

    pub fn skip_blanks(&mut self) {
        while self.cursor.eat_text(STORED_SPACE) {
            self.codes.push(SPACE);
        }
        self.cursor.skip_spaces();
    }

    fn at_end(&mut self) -> bool {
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
        self.codes.extend(found);
        found.is_some()
    }

    pub fn store(&mut self, text: &str) {
        self.codes.extend(text.chars().filter_map(charset::code));
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed {
        if self.symbol(symbol) {
            Ok(())
        } else {
            Err(self.expected(symbol))
        }
    }

    fn expect_keyword(&mut self, code: u8) -> Parsed {
        if self.keyword(code) {
            Ok(())
        } else {
            Err(self.expected(&charset::spelling(code)))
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
