//! Expressions, with the type checks that the ZX81's editor makes.

use super::parser::{Parsed, Parser};
use super::text::is_quote;
use crate::keyword::*;
use crate::priority::{self, DEEPEST_NESTING};
use Type::{Numeric, Text};

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Numeric,
    Text,
}

#[derive(Clone, Copy)]
enum Operator {
    Arithmetic,
    Plus,
    Comparison,
    And,
}

impl Parser<'_> {
    pub fn expression_of(&mut self, wanted: Type) -> Parsed {
        self.typed_expression(wanted, 0)
    }

    fn typed_expression(&mut self, wanted: Type, priority: u8) -> Parsed {
        self.skip_blanks();
        let start = self.cursor;
        let message = match (wanted, self.expression(priority)?) {
            (Numeric, Text) => "expected a number, found a string",
            (Text, Numeric) => "expected a string, found a number",
            _ => return Ok(()),
        };
        Err(start.diagnostic_to(self.cursor, message))
    }

    /// An expression whose operators all bind more tightly than `priority`.
    pub fn expression(&mut self, priority: u8) -> Parsed<Type> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(self
                .cursor
                .diagnostic(format!("this is nested more than {DEEPEST_NESTING} deep")));
        }
        let mut left = self.operand()?;
        loop {
            self.skip_blanks();
            let start = self.cursor;
            let Some((operator, binding)) = self.operator(priority) else {
                break;
            };
            let (right, result) = match (operator, left) {
                (Operator::Arithmetic, Text) => {
                    return Err(
                        start.diagnostic("this operator needs a number before it, not a string")
                    );
                }
                (Operator::Arithmetic | Operator::Plus, _) => (left, left),
                (Operator::Comparison, _) => (left, Numeric),
                (Operator::And, _) => (Numeric, left),
            };
            self.typed_expression(right, binding)?;
            left = result;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operator(&mut self, above: u8) -> Option<(Operator, u8)> {
        let mut ahead = self.cursor;
        let code = ahead.keyword(|code| (POWER..=UNEQUAL).contains(&code));
        let symbol = match code {
            Some(_) => "",
            None => ["*", "/", "+", "-", "=", "<", ">"]
                .into_iter()
                .find(|symbol| ahead.eat_text(symbol))?,
        };
        let spelling = code.and_then(word).unwrap_or(symbol);
        let priority = priority::of_operator(spelling)?;
        let operator = match spelling {
            "**" | "*" | "/" | "-" | "OR" => Operator::Arithmetic,
            "+" => Operator::Plus,
            "AND" => Operator::And,
            _ => Operator::Comparison,
        };
        (priority > above).then(|| {
            self.cursor = ahead;
            code.into_iter().for_each(|code| self.push(code));
            self.store(symbol);
            (operator, priority)
        })
    }

    fn operand(&mut self) -> Parsed<Type> {
        let function =
            self.operand_keyword(|code| (RND..=PI).contains(&code) || FUNCTIONS.contains(&code));
        let kind = match (function, self.cursor.peek()) {
            (Some(RND | PI), _) => Numeric,
            (Some(INKEY), _) => Text,
            (Some(function), _) => return self.argument(function),
            (_, Some('0'..='9' | '.')) => return self.number().map(|()| Numeric),
            (_, Some('@')) => return self.label().map(|()| Numeric),
            (_, Some('A'..='Z' | 'a'..='z')) => return self.variable(),
            (_, Some(quote)) if is_quote(quote) && !self.in_text => {
                self.string_operand().map(|()| Text)?
            }
            _ if self.symbol("-") => {
                return self
                    .typed_expression(Numeric, priority::NEGATION)
                    .map(|()| Numeric);
            }
            _ if self.symbol("(") => {
                let kind = self.expression(0)?;
                self.expect(")")?;
                kind
            }
            _ => return Err(self.expected("a number, a string or a variable")),
        };
        while kind == Text && self.symbol("(") {
            self.slice(false)?;
        }
        Ok(kind)
    }

    fn argument(&mut self, function: u8) -> Parsed<Type> {
        let takes = if matches!(function, CODE | VAL | LEN) {
            Text
        } else {
            Numeric
        };
        self.typed_expression(takes, priority::of_function(function))?;
        Ok(if matches!(function, STR | CHR) {
            Text
        } else {
            Numeric
        })
    }

    /// What follows the opening bracket of an array of numbers.
    pub fn subscripts(&mut self) -> Parsed {
        loop {
            self.expression_of(Numeric)?;
            if !self.symbol(",") {
                return self.expect(")");
            }
        }
    }

    /// What follows an opening bracket after a string. An array's subscripts may come first.
    pub fn slice(&mut self, of_variable: bool) -> Parsed {
        while !self.sees(")") {
            let open_start =
                !self.at_known_variable() && self.operand_keyword(|code| code == TO).is_some();
            if !open_start {
                self.expression_of(Numeric)?;
            }
            if open_start || self.keyword(TO) {
                if !self.sees(")") {
                    self.expression_of(Numeric)?;
                }
                break;
            } else if !(of_variable && self.symbol(",")) {
                break;
            }
        }
        self.expect(")")
    }
}
