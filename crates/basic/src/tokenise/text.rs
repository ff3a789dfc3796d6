//! The characters of strings and REMs, where the dialects differ.

use super::Dialect::{P2txt, Zmakebas, ZxToken};
use super::cursor::Cursor;
use super::escape;
use super::files::Insert;
use super::look_alike::look_alike;
use super::markup::{self, Markup};
use super::parser::{Parsed, Parser};
use crate::charset::{self, INVERSE, POUND, QUOTE, QUOTE_IMAGE, SPACE};
use crate::diagnostic::Remedy;

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

impl<'a> Parser<'a> {
    /// The rest of the line. Spaces at its end are kept, since they can be zeros of machine code.
    pub fn remark(&mut self) -> Parsed {
        let is_kept = |&c: &char| match c {
            ' ' => !self.context.is_padded,
            _ => {
                !c.is_whitespace()
                    || self.context.dialect == ZxToken && markup::zxtoken(c).is_some()
            }
        };
        let length = self.cursor.rest().iter().rposition(is_kept);
        let end = self.cursor.at + length.map_or(0, |last| last + 1);
        while self.cursor.at < end {
            self.character()?;
        }
        if self.cursor.rest().starts_with(&[' ', ' ']) {
            let message = "every line ends in spaces, so this REM's are dropped; write \\{0} for its last one to keep them";
            self.warn(self.cursor, message);
        }
        Ok(())
    }

    pub fn string(&mut self) -> Parsed {
        let start = self.cursor;
        // Between straight quotes, curly ones are part of the text.
        let straight = self.cursor.take() == Some('"') && self.cursor.rest().contains(&'"');
        let closes = |c: char| if straight { c == '"' } else { is_quote(c) };
        self.push(QUOTE);
        loop {
            if self.cursor.peek().is_none() {
                let error = start.diagnostic_to(self.cursor, "this string has no closing quote");
                return Err(error.with(Remedy::After("\"")));
            } else if self.cursor.take_if(closes).is_none() {
                let length = self.out.codes.len();
                self.character()?;
                for code in self.out.codes[length..]
                    .iter_mut()
                    .filter(|code| **code == QUOTE)
                {
                    *code = QUOTE_IMAGE;
                }
            } else if self.cursor.take_if(closes).is_some() {
                self.push(QUOTE_IMAGE);
            } else {
                self.push(QUOTE);
                return Ok(());
            }
        }
    }

    fn character(&mut self) -> Parsed {
        let start = self.cursor;
        if self.label_in_text() || self.markup() {
            return Ok(());
        }
        let Some(character) = self.cursor.take() else {
            return Ok(());
        };
        let code = match (character, self.context.dialect) {
            ('\\', _) => Some(self.escape(start)?),
            ('a'..='z', Zmakebas | ZxToken) => charset::code(character).map(|code| code | INVERSE),
            ('`', Zmakebas) => Some(QUOTE_IMAGE),
            ('%' | '#', Zmakebas) => None,
            ('%', _) => self.inverse(start),
            ('#', P2txt) => {
                self.warn(start, "p2txt writes # for any code that has no character, so this code is lost; it becomes £");
                Some(POUND)
            }
            ('#', _) => Some(POUND),
            _ if is_quote(character) => Some(QUOTE),
            _ if character.is_whitespace() => Some(SPACE),
            _ => charset::code(character),
        };
        match code {
            Some(code) => self.push(code),
            None => self.stand_in(start, character),
        }
        Ok(())
    }

    /// zmakebas puts a label's number in text too.
    fn label_in_text(&mut self) -> bool {
        let start = self.cursor;
        let Some(label) = self.context.labels.take(&mut self.cursor) else {
            return false;
        };
        self.store(&label.number.to_string());
        (self.out.labels_in_text).push((start.range_to(self.cursor), label.number));
        self.warn(
            start,
            format!("this label becomes its line number, {}", label.number),
        );
        true
    }

    fn markup(&mut self) -> bool {
        let start = self.cursor;
        match markup::read(&mut self.cursor, self.context.dialect) {
            Some(Markup::Codes(codes)) => codes.into_iter().for_each(|code| self.push(code)),
            Some(Markup::Insert(content)) => self.out.inserts.push(Insert {
                at: self.out.codes.len(),
                content,
                range: start.range_to(self.cursor),
            }),
            None => return false,
        }
        true
    }

    fn escape(&mut self, start: Cursor<'a>) -> Parsed<u8> {
        let dialect = self.context.dialect;
        let code = escape::read(&mut self.cursor, dialect).ok_or_else(|| {
            let shown: String = start.rest().iter().take(3).collect();
            let message = format!(
                "unknown escape {} in the {dialect} dialect",
                shown.trim_end()
            );
            start.diagnostic_to(self.cursor, message)
        })?;
        if matches!(start.rest(), ['\\', '{', '0', '0'..='9', ..]) && code > 9 {
            self.warn(
                start,
                "this is read as decimal, but zmakebas reads a leading 0 as octal",
            );
        }
        Ok(code)
    }

    /// What follows `%`, or `None` if that is a percent sign, as in `"100%"`.
    fn inverse(&mut self, start: Cursor<'a>) -> Option<u8> {
        let after_digit = start.previous().is_some_and(|c| c.is_ascii_digit())
            && self.out.codes.last() < Some(&INVERSE);
        let code = match self.cursor.peek()? {
            '#' => POUND,
            '"' if after_digit => return None,
            ' ' if after_digit => {
                let message = "% and a space make an inverse space; the ZX81 has no percent sign";
                self.warn(start, message);
                SPACE
            }
            other => charset::code(other)?,
        };
        self.cursor.take();
        Some(code ^ INVERSE)
    }

    fn stand_in(&mut self, start: Cursor<'a>, character: char) {
        let codes = look_alike(character);
        let shown = if codes.is_empty() {
            "nothing".into()
        } else {
            charset::decode(&codes)
        };
        let lacking = if matches!(character, '\'' | '’') {
            "apostrophe".into()
        } else {
            format!("{character:?}")
        };
        self.warn(
            start,
            format!("the ZX81 has no {lacking}, so it becomes {shown}"),
        );
        codes.into_iter().for_each(|code| self.push(code));
    }
}
