//! A position in a line of text. It is `Copy`, so looking ahead is working on a copy.

use std::sync::LazyLock;

use super::source::SourceLine;
use crate::diagnostic::Diagnostic;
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

    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.line.diagnostic(self.at, message)
    }

    pub fn rest(&self) -> &'a [char] {
        &self.line.characters[self.at..]
    }

    pub fn previous(&self) -> Option<char> {
        self.line.characters[..self.at].last().copied()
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
        let (_, code) = SPELLINGS
            .iter()
            .find(|&&(spelling, code)| wanted(code) && self.eat_text(spelling))?;
        Some(*code)
    }

    /// Takes a wanted keyword unless it is only the start of a longer word.
    pub fn whole_keyword(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let mut ahead = *self;
        let code = ahead.keyword(wanted)?;
        (ahead.previous() == Some('$') || !ahead.at_alphanumeric()).then(|| {
            *self = ahead;
            code
        })
    }

    /// Takes `@name`.
    pub fn label(&mut self) -> Option<String> {
        self.eat_text("@").then(|| {
            self.take_while(|c| c.is_alphanumeric() || c == '_')
                .to_lowercase()
        })
    }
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
