//! Expressions, worked out by the machine's own ROM on a fork.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx81_basic::sysvar::{
    CH_ADD, ERR_NR, ERR_SP, FLAGS, MEM, MEMBOT, STKBOT, STKEND, SYSTEM_VARIABLES,
};
use zx81_basic::{Number, charset};
use zx81_headless::{Register, Symbols, Time, Zx81, parse_integer};

/// Pushes the value of the expression at CH_ADD on the calculator's stack.
const EXPRESSION: u16 = 0x0F55;
const FLAGS_RUNNING: u8 = 0x80;
const FLAGS_NUMERIC: u8 = 0x40;
const NO_ERROR: u8 = 0xFF;
/// Clear of what is on the stack, even in the middle of the display's work.
const STACK_MARGIN: u16 = 32;
const PATIENCE: Time = Time::seconds(30.0);
const LONGEST_EXPRESSION: usize = 1000;

/// Who comes first for a name such as `A`. Labels and system variables stand for their addresses in both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Names {
    /// BASIC's variables.
    Variables,
    /// The Z80's registers.
    Registers,
}

pub(crate) enum Answer {
    Number(Number),
    String(Vec<u8>),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::String(codes) => write!(f, "\"{}\"", charset::decode(codes)),
        }
    }
}

pub(crate) fn evaluate(zx81: &Zx81, text: &str, names: Names, symbols: &Symbols) -> Result<Answer> {
    ensure!(
        text.len() <= LONGEST_EXPRESSION,
        "an expression has at most {LONGEST_EXPRESSION} characters"
    );
    let text = in_basic(zx81, text, names, symbols);
    // A bare register or label needs no ROM, which a crashed program may have spoilt.
    match text.trim().parse().ok().and_then(Number::from_f64) {
        Some(number) => Ok(Answer::Number(number)),
        None => by_rom(zx81.fork(), &codes(&text)?),
    }
}

/// With numbers in place of hex, registers and labels, and BASIC's signs in place of C's.
fn in_basic(zx81: &Zx81, text: &str, names: Names, symbols: &Symbols) -> String {
    let variables = std::cell::LazyCell::new(|| zx81.variables().unwrap_or_default());
    let value = |word: &str| {
        let register = word
            .parse()
            .ok()
            .map(|it: Register| it.get(zx81.machine().registers()));
        let system = SYSTEM_VARIABLES
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(word));
        let address = symbols.get(word).or(system.map(|it| it.address));
        let is_variable = || {
            variables
                .iter()
                .any(|it| it.name.eq_ignore_ascii_case(word))
        };
        match names {
            Names::Registers => register.or(address),
            Names::Variables => address.filter(|_| !is_variable()),
        }
    };
    let is_in_word = |c: char| c.is_alphanumeric() || "_.$'".contains(c);
    let translate = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        match parse_integer(word).or_else(|| value(word).map(u32::from)) {
            Some(number) => format!("{number}{}", &piece[word.len()..]),
            None => piece.to_owned(),
        }
    };
    let outside_quotes = |part: &str| {
        let signs = [
            ("==", "="),
            ("!=", "<>"),
            ("&&", " AND "),
            ("||", " OR "),
            ("\n", " "),
            ("\r", " "),
        ];
        let part = signs
            .iter()
            .fold(part.to_owned(), |part, (c, basic)| part.replace(c, basic));
        part.split_inclusive(|c| !is_in_word(c))
            .map(translate)
            .collect()
    };
    let parts = text.split('"').enumerate();
    let parts = parts.map(|(index, part)| {
        if index % 2 == 0 {
            outside_quotes(part)
        } else {
            part.to_owned()
        }
    });
    Vec::from_iter(parts).join("\"")
}

fn codes(expression: &str) -> Result<Vec<u8>> {
    // The brackets keep out PRINT's own AT, TAB and separators.
    let line = zx81_basic::tokenise(&format!("1 PRINT ({expression})"), &Default::default());
    let image = line
        .map_err(|errors| {
            let message = errors.iter().next().map_or("", |error| &error.message);
            anyhow!(
                "`{expression}` is not an expression: {}",
                message.trim_start_matches("line 1: ")
            )
        })?
        .image;
    let line = image.lines().next().context("there is no expression")?;
    Ok([&line.text[1..], &[charset::NEWLINE]].concat())
}

fn by_rom(mut fork: Zx81, codes: &[u8]) -> Result<Answer> {
    fork.leave_display();
    let machine = fork.machine_mut();
    let (start, sp) = (
        machine.peek_word(STKEND),
        machine.registers().sp.wrapping_sub(STACK_MARGIN),
    );
    let end = start.saturating_add(codes.len() as u16);
    ensure!(
        end.saturating_add(STACK_MARGIN) < sp,
        "the machine has no room to work it out"
    );
    (start..end)
        .zip(codes)
        .for_each(|(address, &code)| machine.poke(address, code));
    // ERR_SP points at the call's own way back, so that an error returns too.
    for (variable, value) in [
        (CH_ADD, start),
        (STKBOT, end),
        (STKEND, end),
        (MEM, MEMBOT),
        (ERR_SP, sp - 2),
    ] {
        machine.poke_word(variable, value);
    }
    machine.poke(FLAGS, machine.peek(FLAGS) | FLAGS_RUNNING);
    machine.poke(ERR_NR, NO_ERROR);
    fork.call(
        EXPRESSION,
        |registers| (registers.sp, registers.iy) = (sp, ERR_NR),
        PATIENCE,
    )
    .map_err(|_| anyhow!("the machine could not work it out"))?;
    if let Some(code) = char::from_digit(u32::from(fork.peek(ERR_NR)) + 1, 36) {
        bail!("{}", zx81_basic::report_meaning(code.to_ascii_uppercase()));
    }
    let machine = fork.machine();
    let top = machine.peek_word(STKEND).wrapping_sub(5);
    let bytes = |from: u16| (from..=u16::MAX).map(|address| machine.peek(address));
    Ok(match machine.peek(FLAGS) & FLAGS_NUMERIC {
        // A string is a flag, its address and its length.
        0 => {
            let [address, length] =
                [1, 3].map(|offset| machine.peek_word(top.wrapping_add(offset)));
            Answer::String(bytes(address).take(length.into()).collect())
        }
        _ => Answer::Number(Number(
            [0, 1, 2, 3, 4].map(|offset| machine.peek(top.wrapping_add(offset))),
        )),
    })
}
