//! As much of a line's meaning as the checks need.

use std::fmt;

use crate::charset::{self, NUMBER_MARK, QUOTE, SPACE};
use crate::image::Line;
use crate::keyword::*;
use crate::number::Number;

#[derive(Clone, PartialEq)]
enum Token {
    Keyword(u8),
    Name(Name),
    Number(f64),
    Text(String),
    Symbol,
}

/// A variable. An array of numbers is apart from the number with the same letter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Name {
    /// With its `$`.
    pub text: String,
    pub is_array: bool,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.is_array { "the array " } else { "" },
            self.text
        )
    }
}

pub struct Statement {
    pub number: u16,
    /// The keyword after any IF ... THEN.
    pub verb: Option<u8>,
    condition: Vec<Token>,
    arguments: Vec<Token>,
    /// Whether it starts with a variable that has no subscript or slice.
    whole_target: bool,
}

impl Statement {
    pub fn new(line: &Line) -> Self {
        let (mut tokens, subscripted) = tokens(line.text);
        let after_condition = tokens
            .iter()
            .rposition(|token| *token == Token::Keyword(THEN))
            .map_or(0, |then| then + 1);
        let mut arguments = tokens.split_off(after_condition).into_iter();
        let verb = match arguments.next() {
            Some(Token::Keyword(verb)) => Some(verb),
            _ => None,
        };
        let whole_target = !subscripted.contains(&(after_condition + 1));
        Self {
            number: line.number,
            verb,
            condition: tokens,
            arguments: arguments.collect(),
            whole_target,
        }
    }

    pub fn is_conditional(&self) -> bool {
        !self.condition.is_empty()
    }

    /// The variable after FOR, NEXT, LET, INPUT or DIM.
    pub fn subject(&self) -> Option<&Name> {
        match (self.verb?, self.arguments.first()?) {
            (FOR | NEXT | LET | INPUT | DIM, Token::Name(name)) => Some(name),
            _ => None,
        }
    }

    /// The variable that this gives a value to, whether or not it had one.
    pub fn creates(&self) -> Option<&Name> {
        self.subject()
            .filter(|&name| self.verb != Some(NEXT) && !self.reads().any(|read| read == name))
    }

    /// The variables that must exist already.
    pub fn reads(&self) -> impl Iterator<Item = &Name> {
        let skipped =
            usize::from(self.subject().is_some() && (self.whole_target || self.verb == Some(DIM)));
        self.condition
            .iter()
            .chain(&self.arguments[skipped..])
            .filter_map(|token| match token {
                Token::Name(name) => Some(name),
                _ => None,
            })
    }

    /// Whether it depends on more than the variables that it names: keys, chance, memory or text to evaluate.
    pub fn is_unpredictable(&self) -> bool {
        let tokens = || self.condition.iter().chain(&self.arguments);
        let followers = tokens().skip(1).map(Some).chain([None]);
        tokens().zip(followers).any(|pair| match pair {
            (Token::Keyword(VAL), Some(Token::Text(text))) => text.parse::<f64>().is_err(),
            (Token::Keyword(code), _) => matches!(*code, RND | INKEY | PEEK | USR | VAL),
            _ => false,
        })
    }

    /// The line number after GOTO, GOSUB or RUN, unless it is computed. `VAL "100"` is a common way to save memory.
    pub fn target(&self) -> Option<f64> {
        match &self.arguments[..] {
            [] => Some(0.0),
            [Token::Number(number)] => Some(number.round()),
            [Token::Keyword(VAL), Token::Text(digits)] => {
                digits.trim().parse().ok().map(f64::round)
            }
            _ => None,
        }
    }
}

/// The tokens up to any REM, and the indices of the names that a bracket follows.
fn tokens(codes: &[u8]) -> (Vec<Token>, Vec<usize>) {
    let (mut tokens, mut subscripted) = (Vec::new(), Vec::new());
    let mut rest = codes;
    while let Some(&code) = rest.first() {
        let mut take_while = |wanted: &dyn Fn(u8) -> bool| {
            let length = 1 + rest[1..].iter().take_while(|&&code| wanted(code)).count();
            rest.split_off(..length).unwrap_or_default()
        };
        let token = match charset::glyph(code) {
            _ if code == REM => Token::Keyword(take_while(&|_| true)[0]),
            _ if code == QUOTE => {
                let text = charset::decode(&take_while(&|code| code != QUOTE)[1..]);
                rest.split_off_first();
                Token::Text(text)
            }
            '0'..='9' | '.' => {
                take_while(&|code| code != NUMBER_MARK);
                let hidden = rest
                    .split_off(..6)
                    .and_then(|marked| Number::read(&marked[1..]));
                hidden.map_or(Token::Symbol, |number| Token::Number(number.to_f64()))
            }
            'A'..='Z' => {
                let is_part =
                    |code: u8| matches!(charset::glyph(code), 'A'..='Z' | '0'..='9' | '$' | ' ');
                let text = charset::decode(take_while(&is_part)).replace(' ', "");
                let has_bracket = rest
                    .first()
                    .is_some_and(|&code| charset::glyph(code) == '(');
                subscripted.extend(has_bracket.then_some(tokens.len()));
                Token::Name(Name {
                    is_array: has_bracket && !text.ends_with('$'),
                    text,
                })
            }
            _ => match take_while(&|_| false)[0] {
                SPACE => continue,
                code if word(code).is_some() => Token::Keyword(code),
                _ => Token::Symbol,
            },
        };
        tokens.push(token);
    }
    (tokens, subscripted)
}
