//! Statements, by the grammar that the ZX81's editor enforces.

use super::expression::Type::{self, Numeric, Text};
use super::parser::{Parsed, Parser, RAW};
use crate::diagnostic::{Diagnostic, Remedy};
use crate::keyword::*;

/// In codes, so that the line's length field cannot overflow.
const LONGEST_LINE: usize = 0xBF00;

impl Parser<'_> {
    pub fn line(&mut self) -> Parsed {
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
        if self.out.codes.len() > LONGEST_LINE {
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
        self.push(code);
        match code {
            REM => {
                // The space after the word is not stored. zx81-bastop writes none after `[REM]`.
                let is_word = self.cursor.previous() != Some(']');
                self.cursor.take_if(|c| is_word && c.is_whitespace());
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
        let is_element = word.trim_end_matches('$').len() == 1
            && { ahead }.eat_text("(")
            && ahead.rest().contains(&'=');
        if word.starts_with(|c: char| c.is_ascii_digit()) && self.out.codes.last() == Some(&THEN) {
            self.expected("GOTO before the line number")
                .with(Remedy::Before("GOTO "))
        } else if !word.is_empty() && ahead.eat_text("=") || is_element {
            self.expected("LET before the variable")
                .with(Remedy::Before("LET "))
        } else {
            let remedy = meant_statement(&word).map(|word| Remedy::Instead(word.into()));
            self.expected("a ZX81 statement such as PRINT or LET")
                .with(remedy)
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
                return Err(self
                    .expected("; or , between the items")
                    .with(Remedy::Before(";")));
            }
        }
    }

    fn pair(&mut self) -> Parsed {
        self.expression_of(Numeric)?;
        self.expect(",")?;
        self.expression_of(Numeric)
    }
}

/// The statement that a word is a slip of the finger for, or that other BASICs call so.
fn meant_statement(written: &str) -> Option<&'static str> {
    let written = written.to_ascii_uppercase();
    let is_close = |word: &&str| {
        (3..=8).contains(&written.len()) && strsim::damerau_levenshtein(word, &written) == 1
    };
    match written.as_str() {
        "END" => Some("STOP"),
        _ => STATEMENTS.filter_map(word).find(is_close),
    }
}
