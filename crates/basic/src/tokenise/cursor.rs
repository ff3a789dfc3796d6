//! A position in a line of text. It is `Copy`, so looking ahead is working on a copy.

use std::ops::Range;
use std::sync::LazyLock;

use super::escape::named_code;
use super::line::SourceLine;
use super::parser::STORED_SPACE;
use crate::diagnostic::{Diagnostic, Place};
use crate::keyword;

static SPELLINGS: LazyLock<Vec<(&str, u8)>> = LazyLock::new(keyword::spellings);

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    line: &'a SourceLine,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a SourceLine, at: usize) -> Self {
        Self { line, at }
    }

    pub fn end(&self) -> Self {
        Self::new(self.line, self.line.characters.len())
    }

    pub fn range_to(&self, end: Self) -> Range<Place> {
        self.line.range(self.at..end.at)
    }

    pub fn text_to(&self, end: Self) -> &'a [char] {
        &self.line.characters[self.at..end.at]
    }

    pub fn diagnostic_to(&self, end: Self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.range_to(end), message)
    }

    /// One about the word here, or else the character.
    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        let mut end = *self;
        if end.word().is_empty() {
            end.take();
        }
        self.diagnostic_to(end, message)
    }

    /// Moves as `read` does if that gives something, and else stays.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn rest(&self) -> &'a [char] {
        &self.line.characters[self.at..]
    }

    pub fn previous(&self) -> Option<char> {
        self.line.characters[..self.at].last().copied()
    }

    /// Whether `text` comes just before, in either case.
    pub fn follows(&self, text: &str) -> bool {
        let before = self.line.characters[..self.at].iter().rev();
        let before = before.take(text.len()).map(char::to_ascii_uppercase);
        before.eq(text.chars().rev())
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().first().copied()
    }

    pub fn take(&mut self) -> Option<char> {
        self.take_if(|_| true)
    }

    pub fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        self.peek().filter(|&c| wanted(c)).inspect(|_| self.at += 1)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(&wanted)).collect()
    }

    pub fn skip_spaces(&mut self) {
        while self.take_if(char::is_whitespace).is_some() {}
    }

    pub fn word(&mut self) -> String {
        self.take_while(is_word)
    }

    /// Takes what follows `open`, up to and with `close`. Stopping at another `open` keeps a row of them from costing its square.
    pub fn enclosed(&mut self, open: char, close: char) -> Option<String> {
        let inside = self.take_while(|c| c != open && c != close);
        self.take_if(|c| c == close).map(|_| inside)
    }

    /// Takes a space that the line is to keep, after any others and any of zx81-bastop's `[#comments]`.
    pub fn stored_space(&mut self) -> bool {
        loop {
            self.skip_spaces();
            if !matches!(self.peek(), Some('[' | '\\')) {
                return false;
            }
            let comment =
                self.attempt(|ahead| ahead.eat_text("[#").then(|| ahead.enclosed('[', ']'))?);
            if comment.is_none() {
                return self.eat_text(STORED_SPACE) || self.eat_text("[0]");
            }
        }
    }

    pub fn skip_blanks(&mut self) {
        while self.stored_space() {}
    }

    pub fn at_end(&self) -> bool {
        self.rest().iter().all(|c| c.is_whitespace())
    }

    pub fn at_alphanumeric(&self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_alphanumeric())
    }

    /// Takes spaces and then `text` in either case, or nothing. A space in `text` matches any number of them.
    pub fn eat_text(&mut self, text: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let found = text.chars().all(|wanted| {
            if wanted == ' ' {
                ahead.skip_spaces();
                return true;
            }
            ahead
                .take_if(|c| plain(c).eq_ignore_ascii_case(&wanted))
                .is_some()
        });
        if found {
            *self = ahead;
        }
        found
    }

    /// Takes a wanted keyword, whatever follows it.
    pub fn keyword(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.skip_spaces();
        let first = plain(self.peek()?).to_ascii_uppercase();
        if matches!(first, '[' | '\\') {
            let is_wanted = |&code: &u8| keyword::word(code).is_some() && wanted(code);
            return self.attempt(|ahead| ahead.enclosed_code().filter(is_wanted));
        }
        let (_, code) = SPELLINGS.iter().find(|&&(spelling, code)| {
            spelling.starts_with(first) && wanted(code) && self.eat_text(spelling)
        })?;
        Some(*code)
    }

    /// Takes `[PRINT]`, `[245]`, `\{PRINT}` or `\{245}`.
    fn enclosed_code(&mut self) -> Option<u8> {
        let name = if self.eat_text("\\{") {
            self.enclosed('{', '}')
        } else {
            self.eat_text("[").then(|| self.enclosed('[', ']'))?
        };
        named_code(&name?)
    }

    /// Takes a wanted keyword unless it is only the start of a longer word.
    pub fn whole_keyword(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.attempt(|ahead| {
            let code = ahead.keyword(wanted)?;
            (matches!(ahead.previous(), Some('$' | ']' | '}')) || !ahead.at_alphanumeric())
                .then_some(code)
        })
    }
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Undoes what word processors do to operators.
fn plain(character: char) -> char {
    match character {
        '−' | '–' | '‐' | '‑' => '-',
        '×' => '*',
        '÷' => '/',
        other => other,
    }
}
