//! The characters of strings and REMs, where the dialects differ.

use super::Dialect::{Zmakebas, Zxtext2p};
use super::look_alike::look_alike;
use super::parser::{Parsed, Parser};
use crate::charset::{self, INVERSE, QUOTE, QUOTE_IMAGE, SPACE};
use crate::keyword;

const POUND: u8 = 12;
const GREY_CODES: [u8; 6] = [8, 9, 10, 136, 137, 138];
const ZXTEXT2P_GREYS: [&str; 6] = ["##", ",,", "~~", "@@", ";;", "!!"];
const ZMAKEBAS_GREYS: [&str; 6] = ["!:", "!.", "!'", "|:", "|.", "|'"];

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

impl Parser<'_> {
    /// The rest of the line, less the spaces at its end.
    pub fn remark(&mut self) -> Parsed {
        let end = self.cursor.at
            + self
                .cursor
                .rest()
                .iter()
                .rposition(|c| !c.is_whitespace())
                .map_or(0, |last| last + 1);
        while self.cursor.at < end {
            self.character()?;
        }
        Ok(())
    }

    pub fn string(&mut self) -> Parsed {
        let start = self.cursor;
        // Between straight quotes, curly ones are part of the text.
        let straight = self.cursor.take() == Some('"') && self.cursor.rest().contains(&'"');
        let closes = |c: char| if straight { c == '"' } else { is_quote(c) };
        self.codes.push(QUOTE);
        loop {
            if self.cursor.peek().is_none() {
                return Err(start.diagnostic("this string has no closing quote"));
            } else if self.cursor.take_if(closes).is_none() {
                let length = self.codes.len();
                self.character()?;
                for code in self.codes[length..]
                    .iter_mut()
                    .filter(|code| **code == QUOTE)
                {
                    *code = QUOTE_IMAGE;
                }
            } else if self.cursor.take_if(closes).is_some() {
                self.codes.push(QUOTE_IMAGE);
            } else {
                self.codes.push(QUOTE);
                return Ok(());
            }
        }
    }

    fn character(&mut self) -> Parsed {
        let start = self.cursor;
        let after_digit = start.previous().is_some_and(|c| c.is_ascii_digit())
            && self.codes.last() < Some(&INVERSE);
        let Some(character) = self.cursor.take() else {
            return Ok(());
        };
        let code = match (character, self.context.dialect) {
            ('\\', _) => Some(self.escape().ok_or_else(|| {
                let shown: String = start.rest().iter().take(3).collect();
                start.diagnostic(format!(
                    "unknown escape {} in the {} dialect",
                    shown.trim_end(),
                    self.context.dialect
                ))
            })?),
            ('%', Zxtext2p) => self.inverse(after_digit),
            ('#', Zxtext2p) => Some(POUND),
            ('`', Zmakebas) => Some(QUOTE_IMAGE),
            ('a'..='z', Zmakebas) => charset::code(character).map(|code| code | INVERSE),
            _ if is_quote(character) => Some(QUOTE),
            _ if character.is_whitespace() => Some(SPACE),
            _ => charset::code(character),
        };
        match code {
            Some(code) => self.codes.push(code),
            None => {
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
                self.warnings.push(
                    start.diagnostic(format!("the ZX81 has no {lacking}, so it becomes {shown}")),
                );
                self.codes.extend(codes);
            }
        }
        Ok(())
    }

    /// What follows `%`, or `None` if that is a percent sign, as in `"100%"`.
    fn inverse(&mut self, after_digit: bool) -> Option<u8> {
        let code = match self.cursor.peek()? {
            '#' => POUND,
            '"' if after_digit => return None,
            ' ' if after_digit => {
                let message = "% and a space make an inverse space; the ZX81 has no percent sign";
                self.warnings.push(self.cursor.diagnostic(message));
                SPACE
            }
            other => charset::code(other)?,
        };
        self.cursor.take();
        Some(code ^ INVERSE)
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Option<u8> {
        let first = self.cursor.take()?;
        if first == '{' {
            let name = self.cursor.take_while(|c| c != '}');
            self.cursor.take()?;
            return named_code(name.trim());
        }
        // Editors strip the space from a block that ends its line.
        let second = self.cursor.peek().unwrap_or(' ');
        let pair = String::from_iter([first, second]);
        let grey =
            |pairs: [&str; 6]| Some(GREY_CODES[pairs.iter().position(|&grey| grey == pair)?]);
        let paired = quarter_blocks(first, second).or_else(|| match self.context.dialect {
            Zxtext2p => grey(ZXTEXT2P_GREYS).or_else(|| Some(hex::decode(&pair).ok()?[0])),
            Zmakebas => grey(ZMAKEBAS_GREYS),
        });
        if paired.is_some() {
            self.cursor.take();
            return paired;
        }
        match (first, self.context.dialect) {
            ('"', Zxtext2p) => Some(QUOTE_IMAGE),
            ('\\', Zmakebas) => Some(POUND),
            ('@', Zmakebas) => Some(POUND | INVERSE),
            (_, Zmakebas) => charset::code(first)
                .filter(|code| (QUOTE..38).contains(code))
                .map(|code| code | INVERSE),
            _ => None,
        }
    }
}

/// The inside of `\{65}`, `\{0x41}` or `\{INKEY$}`.
fn named_code(name: &str) -> Option<u8> {
    match name.to_lowercase().strip_prefix("0x") {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => name.parse().ok().or_else(|| keyword::code(name)),
    }
}

/// Each character draws one half of the cell: `'` its top, `.` its bottom and `:` both.
fn quarter_blocks(left: char, right: char) -> Option<u8> {
    let half = |c: char| {
        [(' ', 0), ('\'', 1), ('.', 4), (':', 5)]
            .iter()
            .find(|half| half.0 == c)
            .map(|half| half.1)
    };
    let quarters: u8 = half(left)? | half(right)? << 1;
    // Blocks with the bottom right quarter are the inverses of those without.
    Some(if quarters < 8 {
        quarters
    } else {
        INVERSE | !quarters & 7
    })
}
