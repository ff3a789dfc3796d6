//! What the ZX81's editor demands of a line, loosely: every line that it accepts passes.

use std::sync::LazyLock;

use zx81_basic::{Number, charset};

const SPACE: u8 = 0;
const QUOTE: u8 = 11;
const DOLLAR: u8 = 13;
const NUMBER_MARK: u8 = 0x7E;

static SPELLINGS: LazyLock<[String; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| charset::spelling(code as u8)));

/// A number, as it is stored twice.
pub struct Literal {
    pub digits: String,
    /// Where in the line the digits start, and where the five bytes that hide behind them do.
    pub start: usize,
    pub hidden: usize,
}

impl Literal {
    /// A whole number is always stored exactly. Fractions differ in their last bits from one maker to the next.
    pub fn exact(&self) -> Option<Number> {
        Number::from_f64(self.digits.parse::<u32>().ok()?.into())
    }

    pub fn agrees(&self, line: &[u8]) -> bool {
        const TOLERANCE: f64 = 2e-8;
        let stored = Number(std::array::from_fn(|byte| line[self.hidden + byte]));
        let is_near = |value: f64| (value - stored.to_f64()).abs() <= value * TOLERANCE;
        (self.exact()).map_or_else(
            || self.digits.parse().is_ok_and(is_near),
            |exact| exact == stored,
        )
    }
}

/// What may come next.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Statement,
    Operand,
    /// Or a separator, or the end.
    OperandIfAny,
    Operator,
    Nothing,
}

/// The numbers in a line without its NEWLINE, or `None` if it could not have been typed.
pub fn literals(line: &[u8]) -> Option<Vec<Literal>> {
    use Next::*;
    let (mut literals, mut at, mut depth) = (Vec::new(), 0, 0usize);
    // `awaited` is a word that the statement still lacks.
    let (mut next, mut verb, mut awaited) = (Statement, "", None);
    while let Some(&code) = line.get(at) {
        let (start, word) = (at, SPELLINGS[usize::from(code)].as_str());
        at += 1;
        let wants_operand = matches!(next, Operand | OperandIfAny);
        let may_end = matches!(next, Operator | OperandIfAny);
        let is_awaited = depth == 0 && awaited.take_if(|awaited| *awaited == word).is_some();
        next = match (code, word) {
            (SPACE, _) => next,
            (67..=192 | 195, _) => return None,
            (225.., "REM") if next == Statement => return Some(literals),
            (225.., _) if next == Statement => {
                verb = word;
                awaited = match word {
                    "IF" => Some("THEN"),
                    "LET" => Some("="),
                    "FOR" => Some("TO"),
                    "POKE" | "PLOT" | "UNPLOT" => Some(","),
                    _ => None,
                };
                match word {
                    "PRINT" | "LPRINT" | "LIST" | "LLIST" | "RUN" | "RAND" => OperandIfAny,
                    "STOP" | "SLOW" | "FAST" | "NEW" | "SCROLL" | "CONT" | "CLS" | "CLEAR"
                    | "RETURN" | "COPY" => Nothing,
                    _ => Operand,
                }
            }
            (QUOTE, _) if wants_operand => {
                let text = line[at..].split_inclusive(|&code| code == QUOTE).next()?;
                let is_typed = |code: &u8| !matches!(code, 67..=127 | 195);
                (text.ends_with(&[QUOTE]) && text.iter().all(is_typed)).then_some(())?;
                at += text.len();
                Operator
            }
            // A point or a digit.
            (27..=37, _) if wants_operand => {
                let hidden =
                    start + line[start..].iter().position(|&code| code == NUMBER_MARK)? + 1;
                let shown = &line[start..hidden - 1];
                let digits = charset::decode(shown).replace(' ', "");
                at = hidden + size_of::<Number>();
                (at <= line.len()
                    && shown.iter().all(|&code| code < 64)
                    && digits.parse::<f64>().is_ok())
                .then_some(())?;
                literals.push(Literal {
                    digits,
                    start,
                    hidden,
                });
                Operator
            }
            // A letter, with the rest of its name.
            (38..=63, _) if wants_operand => {
                at += line[at..]
                    .iter()
                    .take_while(|code| matches!(**code, SPACE | 28..=63))
                    .count();
                at += usize::from(line.get(at) == Some(&DOLLAR));
                Operator
            }
            // RND, INKEY$ and PI; then AT, TAB and the functions.
            (64..=66, _) if wants_operand => Operator,
            (193..=215, _) | (_, "+" | "-") if wants_operand => Operand,
            (_, "(") if wants_operand || next == Operator => {
                depth += 1;
                OperandIfAny
            }
            (_, ")") if may_end => {
                depth = depth.checked_sub(1)?;
                Operator
            }
            // The signs of arithmetic and comparison, OR and AND.
            (18..=24 | 216..=221, _) | (_, "STEP") if next == Operator => Operand,
            (_, "THEN") if next == Operator && is_awaited => Statement,
            (_, "," | "TO") if may_end && (depth > 0 || is_awaited) => OperandIfAny,
            (_, "," | ";") if may_end && verb.ends_with("PRINT") => OperandIfAny,
            _ => return None,
        };
    }
    // The editor lets a line end with THEN.
    (next != Operand && (next != Statement || verb == "IF") && depth == 0 && awaited.is_none())
        .then_some(literals)
}
