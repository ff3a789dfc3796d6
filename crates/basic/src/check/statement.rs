//! As much of a line's meaning as the checks need.

use std::fmt;
use std::ops::Range;

use crate::charset;
use crate::image::Line;
use crate::keyword::*;
use crate::token::{Kind, Token, tokens};
use crate::variables::{Value, Variable};

/// A variable. An array of numbers is apart from the number with the same letter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Name {
    /// With its `$`.
    pub text: String,
    pub is_array: bool,
}

impl From<&Variable> for Name {
    fn from(variable: &Variable) -> Self {
        Self {
            text: variable.name.clone(),
            is_array: matches!(variable.value, Value::Numbers { .. }),
        }
    }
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

pub struct Statement<'a> {
    /// Its place among the lines.
    pub index: usize,
    pub number: u16,
    /// Without spaces.
    pub tokens: Vec<Token<'a>>,
    /// The keyword after any IF ... THEN.
    pub verb: Option<u8>,
    /// The codes from the verb on.
    pub action: Range<usize>,
    /// The variable after FOR, NEXT, LET, INPUT or DIM.
    pub subject: Option<Name>,
    /// The variables that must exist already, and the codes of each.
    pub reads: Vec<(Name, Range<usize>)>,
    /// The line number after GOTO, GOSUB or RUN, unless it is computed.
    pub target: Option<f64>,
    /// The index of the line that a jump to `target` lands on.
    pub landing: Option<usize>,
    /// Whether it depends on more than the variables that it names: keys, chance, memory or text to evaluate.
    pub is_unpredictable: bool,
}

impl<'a> Statement<'a> {
    pub fn new(index: usize, lines: &[Line<'a>]) -> Self {
        let line = lines[index];
        let tokens: Vec<Token> = tokens(line.text)
            .filter(|token| token.kind != Kind::Space)
            .collect();
        let verb_at = tokens
            .iter()
            .rposition(|token| token.kind == Kind::Keyword(THEN))
            .map_or(0, |then| then + 1);
        let verb = match tokens.get(verb_at).map(|token| token.kind) {
            Some(Kind::Keyword(verb)) => Some(verb),
            _ => None,
        };
        let subject = name(&tokens, verb_at + 1)
            .filter(|_| matches!(verb, Some(FOR | NEXT | LET | INPUT | DIM)));
        // An element or a slice can only be set in a variable that exists.
        let only_sets_subject =
            subject.is_some() && (verb == Some(DIM) || !is_subscripted(&tokens, verb_at + 1));
        // Without a verb, the rest is a notice or machine code, not variables.
        let reads = (0..verb.map_or(verb_at, |_| tokens.len()))
            .filter(|&at| !(only_sets_subject && at == verb_at + 1))
            .filter_map(|at| Some((name(&tokens, at)?, tokens[at].range.clone())));
        let target = target(tokens.get(verb_at + 1..).unwrap_or_default())
            .filter(|_| matches!(verb, Some(GOTO | GOSUB | RUN)));
        Self {
            index,
            number: line.number,
            verb,
            action: tokens[..verb_at].last().map_or(0, |then| then.range.end)..line.text.len(),
            subject,
            reads: reads.collect(),
            target,
            landing: target.map(|target| landing(lines, target)),
            is_unpredictable: is_unpredictable(&tokens),
            tokens,
        }
    }

    pub fn is_conditional(&self) -> bool {
        self.action.start > 0
    }

    /// Without a verb, it is a notice or machine code. After `IF USR`, a toolkit may read the rest for itself.
    pub fn is_for_rom(&self) -> bool {
        let kinds = self.tokens.iter().map(|token| token.kind);
        self.verb.is_some() && !kinds.take(2).eq([IF, USR].map(Kind::Keyword))
    }

    /// The variable that this gives a value to, whether or not it had one.
    pub fn creates(&self) -> Option<&Name> {
        let is_read = |name: &Name| self.reads.iter().any(|(read, _)| read == name);
        (self.subject.as_ref()).filter(|&name| self.verb != Some(NEXT) && !is_read(name))
    }
}

pub fn name(tokens: &[Token], at: usize) -> Option<Name> {
    let text = (tokens.get(at).filter(|token| token.kind == Kind::Name))?.spelling();
    Some(Name {
        is_array: is_subscripted(tokens, at) && !text.ends_with('$'),
        text,
    })
}

fn is_subscripted(tokens: &[Token], at: usize) -> bool {
    let next = tokens.get(at + 1).and_then(|token| token.shown.first());
    next.is_some_and(|&code| charset::glyph(code) == '(')
}

fn target(arguments: &[Token]) -> Option<f64> {
    match arguments {
        [] => Some(0.0),
        [only] => match only.kind {
            Kind::Number(value) => value.map(|value| value.to_f64().round()),
            _ => None,
        },
        [_, _] => spelt_number(arguments).map(f64::round),
        _ => None,
    }
}

/// The value of `VAL "100"`, which is a common way to save memory.
pub fn spelt_number(tokens: &[Token]) -> Option<f64> {
    match tokens {
        [val, text, ..] if val.kind == Kind::Keyword(VAL) && text.kind == Kind::Text => {
            text.spelling().parse().ok()
        }
        _ => None,
    }
}

/// A jump lands on the first line with that number or a higher one.
fn landing(lines: &[Line], target: f64) -> usize {
    let is_before = |line: &&Line| f64::from(line.number) < target;
    lines.iter().take_while(is_before).count()
}

fn is_unpredictable(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| {
        matches!(
            tokens[at].kind,
            Kind::Keyword(RND | INKEY | PEEK | USR | VAL)
        ) && spelt_number(&tokens[at..]).is_none()
    })
}
