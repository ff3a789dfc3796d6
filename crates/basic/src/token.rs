//! The codes of a stored line as tokens, for the lister, the checks and an editor's colours.

use std::iter;
use std::ops::Range;

use crate::charset::{self, NUMBER_MARK, QUOTE, SPACE};
use crate::keyword::{self, REM};
use crate::number::Number;

/// The mark and the five bytes that follow a number's digits.
const HIDDEN_LENGTH: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Keyword(u8),
    /// With its `$`.
    Name,
    /// Digits, and the value that hides behind them. A damaged line may lack either.
    Number(Option<Number>),
    /// With its quotes.
    Text,
    /// All that follows REM.
    Remark,
    Space,
    Symbol,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    /// The codes that LIST shows.
    pub shown: &'a [u8],
    /// Where in the line all its codes are.
    pub range: Range<usize>,
}

impl Token<'_> {
    /// As plain text, without spaces or quotes around it, nor spaces inside a name or a number.
    pub fn spelling(&self) -> String {
        let text = charset::decode(self.shown);
        match self.kind {
            Kind::Text => text.trim_matches(['"', ' ']).into(),
            _ => text.replace(' ', ""),
        }
    }
}

pub fn tokens(codes: &[u8]) -> impl Iterator<Item = Token<'_>> {
    iter::successors(token_at(codes, 0, false), |previous| {
        let in_remark = previous.kind == Kind::Keyword(REM);
        token_at(codes, previous.range.end, in_remark)
    })
}

fn token_at(codes: &[u8], start: usize, in_remark: bool) -> Option<Token<'_>> {
    let rest = &codes[start..];
    let code = *rest.first()?;
    let (kind, length) = match charset::glyph(code) {
        _ if in_remark => (Kind::Remark, rest.len()),
        _ if code == QUOTE => {
            let inside = rest[1..].iter().position(|&code| code == QUOTE);
            (Kind::Text, inside.map_or(rest.len(), |inside| inside + 2))
        }
        _ if code == SPACE => (Kind::Space, 1),
        _ if keyword::word(code).is_some() => (Kind::Keyword(code), 1),
        'A'..='Z' => (Kind::Name, name_length(rest)),
        '0'..='9' | '.' => number(rest),
        _ if hidden(rest).is_some() => number(rest),
        _ => (Kind::Symbol, 1),
    };
    let unseen = match kind {
        Kind::Number(Some(_)) => HIDDEN_LENGTH,
        _ => 0,
    };
    Some(Token {
        kind,
        shown: &rest[..length],
        range: start..start + length + unseen,
    })
}

fn glyphs(codes: &[u8]) -> impl Iterator<Item = char> {
    codes.iter().copied().map(charset::glyph)
}

fn name_length(codes: &[u8]) -> usize {
    glyphs(codes)
        .take_while(|glyph| matches!(glyph, 'A'..='Z' | '0'..='9' | '$' | ' '))
        .count()
}

fn number(codes: &[u8]) -> (Kind, usize) {
    let mut previous = ' ';
    let is_part = |&glyph: &char| {
        let is_sign = matches!((previous, glyph), ('E', '+' | '-'));
        if glyph != ' ' {
            previous = glyph;
        }
        is_sign || matches!(glyph, '0'..='9' | '.' | 'E' | ' ')
    };
    let length = glyphs(codes).take_while(is_part).count();
    (Kind::Number(hidden(&codes[length..])), length)
}

fn hidden(codes: &[u8]) -> Option<Number> {
    Number::read(codes.strip_prefix(&[NUMBER_MARK])?)
}
