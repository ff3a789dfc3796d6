//! Works out the constant parts of a line, to find those that must stop it with a report.

use std::f64::consts;
use std::ops::Range;

use super::limits::Limits;
use super::statement::{name, spelt_number};
use crate::keyword::*;
use crate::number::Number;
use crate::priority::{self, DEEPEST_NESTING};
use crate::sysvar::DF_SZ;
use crate::token::{Kind, Token};

/// What a line's constants say.
#[derive(Default)]
pub struct Constants {
    /// The codes at fault, and why.
    pub failures: Vec<(Range<usize>, String)>,
    /// The sizes after DIM, if all are constant.
    pub sizes: Option<Vec<f64>>,
    /// Whether it pokes the size of the lower screen.
    pub resizes_screen: bool,
}

pub fn read(tokens: &[Token], limits: &Limits) -> Constants {
    let mut reader = Reader {
        tokens,
        limits,
        at: 0,
        depth: 0,
        found: Constants::default(),
    };
    while reader.at < tokens.len() {
        reader.clause();
    }
    reader.found
}

/// An expression: its value if that is a constant number, and its tokens.
struct Operand {
    value: Option<f64>,
    tokens: Range<usize>,
}

struct Reader<'a> {
    tokens: &'a [Token<'a>],
    limits: &'a Limits,
    at: usize,
    depth: usize,
    found: Constants,
}

impl Reader<'_> {
    /// Takes a keyword with its arguments, or an expression, or else one token.
    fn clause(&mut self) {
        let start = self.at;
        self.at += 1;
        match self.tokens[start].kind {
            Kind::Keyword(AT) => {
                let last_row = if self.limits.has_whole_screen { 23 } else { 21 };
                let [row, column] = self.pair();
                self.limit(&row, "AT's row", last_row, Sign::Ignored);
                self.limit(&column, "AT's column", 31, Sign::Ignored);
            }
            Kind::Keyword(code @ (PLOT | UNPLOT)) => {
                let verb = word(code).unwrap_or_default();
                let [x, y] = self.pair();
                // Hi-res ROMs have a larger screen, and a third argument.
                if self.take(",") {
                    return;
                }
                self.limit(&x, &format!("{verb}'s x"), 63, Sign::Ignored);
                self.limit(&y, &format!("{verb}'s y"), 43, Sign::Ignored);
            }
            Kind::Keyword(POKE) => {
                let [address, byte] = self.pair();
                self.found.resizes_screen |= address.value == Some(DF_SZ.into());
                self.limit(&address, "POKE's address", u16::MAX, Sign::Refused);
                self.limit(&byte, "POKE's value", 255, Sign::Ignored);
            }
            Kind::Keyword(code @ (TAB | PAUSE | RAND | GOTO | GOSUB | RUN)) => {
                let argument = self.expression(0);
                self.whole_argument(code, &argument);
            }
            Kind::Keyword(DIM) => self.dimensions(),
            _ => {
                self.at = start;
                self.expression(0);
                self.at = self.at.max(start + 1);
            }
        }
    }

    fn take(&mut self, symbol: &str) -> bool {
        let is_wanted = |token: &Token| token.kind == Kind::Symbol && token.spelling() == symbol;
        let found = self.tokens.get(self.at).is_some_and(is_wanted);
        self.at += usize::from(found);
        found
    }

    fn pair(&mut self) -> [Operand; 2] {
        let first = self.expression(0);
        self.take(",");
        [first, self.expression(0)]
    }

    fn dimensions(&mut self) {
        self.at += 1;
        let sizes = self.subscripts();
        self.found.sizes = sizes
            .iter()
            .map(|size| size.value.map(f64::round))
            .collect();
        for size in sizes {
            if size.value.is_some_and(|size| size.round() < 1.0) {
                self.fail(size.tokens, "an array's size must be 1 or more");
            }
        }
    }

    /// What stands in the brackets that come next, if any do. A slice's ends are left out, as an empty one may lie anywhere.
    fn subscripts(&mut self) -> Vec<Operand> {
        let mut subscripts = Vec::new();
        let mut goes_on = self.take("(");
        while goes_on {
            let subscript = self.expression(0);
            if self.tokens.get(self.at).map(|token| token.kind) == Some(Kind::Keyword(TO)) {
                self.at += 1;
                self.expression(0);
            } else {
                subscripts.push(subscript);
            }
            goes_on = !self.take(")") && self.take(",");
        }
        subscripts
    }

    /// An expression whose operators all bind more tightly than `above`.
    fn expression(&mut self, above: u8) -> Operand {
        let start = self.at;
        self.depth += 1;
        let mut value = (self.depth <= DEEPEST_NESTING).then(|| self.operand());
        while let Some((left, token)) = value.zip(self.tokens.get(self.at))
            && matches!(token.kind, Kind::Symbol | Kind::Keyword(_))
            && let operator = token.spelling()
            && let Some(priority) =
                priority::of_operator(&operator).filter(|&priority| priority > above)
        {
            self.at += 1;
            let right = self.expression(priority).value;
            value = Some(self.operate(left, &operator, right, start..self.at));
        }
        self.depth -= 1;
        Operand {
            value: value.flatten(),
            tokens: start..self.at,
        }
    }

    fn operate(
        &mut self,
        left: Option<f64>,
        operator: &str,
        right: Option<f64>,
        tokens: Range<usize>,
    ) -> Option<f64> {
        let value = match (left, operator, right) {
            (Some(0.0), "/", Some(0.0)) => return None,
            (_, "/", Some(0.0)) => return self.fail(tokens, "this divides by zero"),
            (Some(..0.0), "**", _) => {
                return self.fail(tokens, "** cannot raise a negative number");
            }
            (_, "+", _) => left? + right?,
            (_, "-", _) => left? - right?,
            (_, "*", _) => left? * right?,
            (_, "/", _) => left? / right?,
            (_, "**", _) => left?.powf(right?),
            _ => return None,
        };
        self.stored(value, tokens)
    }

    /// A result, to the precision that the ZX81 keeps.
    fn stored(&mut self, value: f64, tokens: Range<usize>) -> Option<f64> {
        let number = Number::from_f64(value).map(Number::to_f64);
        number.or_else(|| self.fail(tokens, "this is over the limit of about 1.7E38"))
    }

    fn operand(&mut self) -> Option<f64> {
        let start = self.at;
        let kind = self.tokens.get(start)?.kind;
        if self.take("-") {
            return self.expression(priority::NEGATION).value.map(|it| 0.0 - it);
        } else if self.take("(") {
            let inside = self.expression(0);
            self.take(")");
            return inside.value;
        }
        self.at += 1;
        match kind {
            Kind::Number(number) => return number.map(Number::to_f64),
            Kind::Keyword(PI) => return Some(consts::PI),
            Kind::Keyword(code) if FUNCTIONS.contains(&code) => return self.function(code),
            Kind::Name => self.element(start),
            Kind::Text => self.character(start),
            Kind::Keyword(RND | INKEY) => drop(self.subscripts()),
            _ => self.at = start,
        }
        None
    }

    fn function(&mut self, code: u8) -> Option<f64> {
        let start = self.at - 1;
        let argument = self.expression(priority::of_function(code));
        let tokens = start..self.at;
        if let (Some(value), 2) = (spelt_number(&self.tokens[start..]), tokens.len()) {
            return Some(value).filter(|value| value.is_finite());
        }
        let (function, x) = (word(code)?, argument.value?);
        let needs = match (function, x) {
            ("SQR", ..0.0) => "0 or more",
            ("LN", ..=0.0) => "more than 0",
            ("ASN" | "ACS", _) if x.abs() > 1.0 => "from -1 to 1",
            ("EXP", _) => return self.stored(x.exp(), tokens),
            ("INT", _) => return Some(x.floor()),
            ("ABS", _) => return Some(x.abs()),
            ("NOT", _) => return Some((x == 0.0).into()),
            ("SGN", _) => return Some(if x == 0.0 { 0.0 } else { x.signum() }),
            ("CHR$" | "PEEK" | "USR", _) => {
                self.whole_argument(code, &argument);
                return None;
            }
            _ => return None,
        };
        let x = Number::from_f64(x)?;
        self.fail(
            tokens,
            &format!("{function}'s argument is {x}, not {needs}"),
        )
    }

    /// Takes the subscripts of the variable at `start`, and holds them against every DIM of it.
    fn element(&mut self, start: usize) {
        let subscripts = self.subscripts();
        let Some(array) = name(self.tokens, start).filter(|_| !subscripts.is_empty()) else {
            return;
        };
        let shapes = self
            .limits
            .arrays
            .get(&array)
            .map_or(&[][..], Vec::as_slice);
        let fits = |shape: &Vec<f64>| shape.len() == subscripts.len();
        if array.is_array && !shapes.is_empty() && !shapes.iter().any(fits) {
            let message = format!("{array} has another number of dimensions in its DIM");
            self.fail(start..self.at, &message);
            return;
        }
        for (index, subscript) in subscripts.into_iter().enumerate() {
            let sizes = shapes.iter().filter_map(|shape| shape.get(index).copied());
            let message = match (subscript.value.map(f64::round), sizes.reduce(f64::max)) {
                (Some(value @ ..1.0), _) => {
                    format!("the subscript is {value}, but they start at 1")
                }
                (Some(value), Some(size)) if value > size => {
                    format!("the subscript is {value}, but DIM gives {array} only {size}")
                }
                _ => continue,
            };
            self.fail(subscript.tokens, &message);
        }
    }

    /// Takes the subscript of the string at `start`, and holds it against its length.
    fn character(&mut self, start: usize) {
        let length = self.tokens[start].shown.len().saturating_sub(2) as f64;
        for subscript in self.subscripts() {
            let value = subscript.value.map(f64::round);
            if let Some(value) = value.filter(|value| !(1.0..=length).contains(value)) {
                let message = format!("the subscript is {value}, in a string of {length}");
                self.fail(subscript.tokens, &message);
            }
        }
    }

    fn whole_argument(&mut self, code: u8, argument: &Operand) {
        let what = format!("{}'s argument", word(code).unwrap_or_default());
        let most = if matches!(code, CHR | TAB) {
            255
        } else {
            u16::MAX
        };
        self.limit(argument, &what, most, Sign::Refused);
    }

    fn limit(&mut self, operand: &Operand, what: &str, most: u16, sign: Sign) {
        if let Some(value) = operand.value.map(f64::round)
            && (value.abs() > most.into() || value < 0.0 && sign == Sign::Refused)
            && let Some(value) = Number::from_f64(value)
        {
            let message = format!("{what} is {value}, not 0 to {most}");
            self.fail(operand.tokens.clone(), &message);
        }
    }

    /// Notes a failure, whose value is unknown to what is around it.
    fn fail(&mut self, tokens: Range<usize>, why: &str) -> Option<f64> {
        let tokens = self.tokens.get(tokens)?;
        let codes = tokens.first()?.range.start..tokens.last()?.range.end;
        let message = format!("{why}, so the line must fail");
        self.found.failures.push((codes, message));
        None
    }
}

/// What the ROM does with a minus sign before a whole number.
#[derive(PartialEq)]
enum Sign {
    Ignored,
    Refused,
}
