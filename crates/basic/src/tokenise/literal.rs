//! Numbers, labels, and the text that VAL is given.

use super::cursor::Cursor;
use super::encoded::Encoded;
use super::expression::Type::Numeric;
use super::parser::{self, Parsed, Parser};
use super::text::is_quote;
use crate::charset::{self, NUMBER_MARK, QUOTE};
use crate::keyword::{self, VAL};
use crate::number::Number;

/// Starts a literal's hidden value, where that is not the nearest to its digits.
pub const HIDDEN_VALUE: &str = "\\{=";

impl<'a> Parser<'a> {
    /// As in the ZX81's editor, spaces may stand anywhere in it, and `.` and `1E` are numbers.
    pub fn number(&mut self) -> Parsed {
        let start = self.cursor;
        let mut digits = String::from('0');
        self.digits(&mut digits);
        digits.extend(self.number_part(|c| c == '.'));
        self.digits(&mut digits);
        if let Some(e) = self.number_part(|c| c.eq_ignore_ascii_case(&'E')) {
            digits.push(e);
            digits.extend(self.number_part(|c| c == '+' || c == '-'));
            digits.push('0');
            self.digits(&mut digits);
        }
        if start.text_to(self.cursor).iter().any(|c| c.is_whitespace()) {
            self.warn(
                start,
                "the ZX81 reads this as one number, whatever its spaces",
            );
        }
        let too_large = "this number is too large: the limit is about 1.7E38";
        let digits = self.hidden_value()?.unwrap_or(digits);
        let value = digits.parse().map_err(|_| "this number lacks a digit");
        let number = value.and_then(|value| Number::from_f64(value).ok_or(too_large));
        let number = number.map_err(|message| start.diagnostic_to(self.cursor, message))?;
        self.hide(number);
        Ok(())
    }

    fn digits(&mut self, digits: &mut String) {
        while let Some(digit) = self.number_part(|c| c.is_ascii_digit()) {
            digits.push(digit);
        }
    }

    /// Stores a wanted character if it is the next after any blanks.
    fn number_part(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let mut ahead = self.cursor;
        ahead.skip_blanks();
        let character = ahead.take_if(wanted)?;
        self.skip_blanks();
        self.cursor = ahead;
        self.push(charset::code(character)?);
        Some(character)
    }

    /// Takes `\{=1}`, or zmakebas's `|1`.
    fn hidden_value(&mut self) -> Parsed<Option<String>> {
        let start = self.cursor;
        self.skip_blanks();
        if matches!(start.rest(), ['[', '#', '0'..='9', ..]) {
            let message = "as in zx81-bastop, this is only a comment; write \\{=VALUE} to give the number a hidden value";
            self.warn(start, message);
        }
        if self.cursor.eat_text(HIDDEN_VALUE) {
            let digits = self.cursor.take_while(|c| c != '}');
            self.cursor.take().ok_or_else(|| self.expected("}"))?;
            Ok(Some(digits))
        } else {
            Ok(self.cursor.eat_text("|").then(|| float(&mut self.cursor)))
        }
    }

    pub fn label(&mut self) -> Parsed {
        let start = self.cursor;
        let Some(label) = self.context.labels.take(&mut self.cursor) else {
            self.cursor.take();
            let message = format!("there is no label @{}", self.cursor.word());
            return Err(start.diagnostic_to(self.cursor, message));
        };
        let is_sign = |code: &u8| matches!(charset::glyph(*code), '+' | '-');
        let is_in_sum = self.out.codes.last().is_some_and(is_sign)
            || ["+", "-"].iter().any(|sign| { self.cursor }.eat_text(sign));
        if is_in_sum && label.has_default_step {
            let message = "lines with no number are 10 apart here, but 2 apart in other tools; fix the step with a number such as 100+2";
            self.warn(start, message);
        }
        self.store(&label.number.to_string());
        if self.in_text {
            (self.out.labels_in_text).push((start.range_to(self.cursor), label.number));
        }
        Number::from_f64(label.number.into())
            .into_iter()
            .for_each(|it| self.hide(it));
        Ok(())
    }

    fn hide(&mut self, number: Number) {
        if !self.in_text {
            self.push(NUMBER_MARK);
            number.0.into_iter().for_each(|byte| self.push(byte));
        }
    }

    /// A string. If VAL is to work it out, its keywords must be codes, so one that spells them is read as an expression.
    pub fn string_operand(&mut self) -> Parsed {
        let mut before = self.out.codes.iter().rev();
        if before.find(|&&code| charset::glyph(code) != '(') != Some(&VAL) {
            return self.string();
        }
        let start = self.cursor;
        let text = Parser::new(start, self.context, false).run(Parser::string);
        let expression = parser::either_spacing(start, self.context, Parser::quoted_expression);
        let has_label = start.text_to(text.cursor).contains(&'@');
        let spells_keywords = keywords(&expression.out) > keywords(&text.out);
        let is_better = expression.out.error.is_none() && (has_label || spells_keywords);
        let mut chosen = if is_better { expression } else { text };
        self.cursor = chosen.cursor;
        if is_better && spells_keywords {
            let message = "VAL needs keywords, not their letters, so they are stored as keywords; write \\{SQR} and the like to say so";
            self.warn(start, message);
        }
        let error = chosen.out.error.take();
        self.out.append(chosen.out);
        error.map_or(Ok(()), Err)
    }

    fn quoted_expression(&mut self) -> Parsed {
        self.in_text = true;
        self.cursor.take();
        self.push(QUOTE);
        self.expression_of(Numeric)?;
        let is_closed = self.cursor.take_if(is_quote).is_some();
        self.push(QUOTE);
        // A doubled quote would go on with the string, and a slice counts its characters.
        if is_closed && !self.cursor.peek().is_some_and(is_quote) && !{ self.cursor }.eat_text("(")
        {
            Ok(())
        } else {
            Err(self.expected("the end of the string"))
        }
    }
}

fn keywords(encoded: &Encoded) -> usize {
    let words = encoded.codes.iter().filter_map(|&code| keyword::word(code));
    words.count()
}

/// Takes a number as C writes it.
fn float(cursor: &mut Cursor) -> String {
    let mut text = String::new();
    while let Some(next) = cursor.take_if(|c| match c {
        '+' | '-' => text.is_empty() || text.ends_with(['E', 'e']),
        _ => matches!(c, '0'..='9' | '.' | 'E' | 'e'),
    }) {
        text.push(next);
    }
    text
}
