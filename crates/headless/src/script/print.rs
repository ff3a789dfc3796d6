//! What `print` shows.

use std::fmt::Write;

use zx81_basic::{Value, Variable, charset};

use super::command::{Shown, Source};
use crate::inspect::trace::main_registers;
use crate::{Registers, Result, Zx81};

const BYTES_A_ROW: usize = 16;
const MOST_ELEMENTS: usize = 40;

pub fn text(shown: &Shown, zx81: &Zx81, registers: Registers) -> Result<String> {
    Ok(match shown {
        Shown::Text(text) => text.clone(),
        Shown::Screen => zx81.screen().framed(),
        Shown::Registers => all_registers(registers),
        Shown::Variables => match &zx81.variables()?[..] {
            [] => "no variables".into(),
            variables => Vec::from_iter(variables.iter().map(variable)).join("\n"),
        },
        Shown::Variable(name) => {
            let one = match name.contains('$') {
                true => zx81.string(name).map(|text| format!("{name} = {text:?}")),
                false => zx81
                    .number(name)
                    .map(|it| format!("{name} = {}", as_printed(it))),
            };
            // A name alone may be a whole array's.
            one.or_else(|error| {
                let array = zx81.variables()?.into_iter().find(|it| it.name == *name);
                array.as_ref().map(variable).ok_or(error)
            })?
        }
        Shown::Integer(source) => integer(*source, source.read(zx81, registers)),
        Shown::Bytes(start, count) => {
            let addresses: Vec<u16> = (*start..=u16::MAX).take(usize::from(*count)).collect();
            let row = |addresses: &[u16]| {
                let bytes: Vec<u8> = addresses.iter().map(|&at| zx81.peek(at)).collect();
                let glyphs: String = bytes.iter().map(|&code| charset::glyph(code)).collect();
                format!("{:04X}  {:<47}  {glyphs}", addresses[0], hex(&bytes))
            };
            Vec::from_iter(addresses.chunks(BYTES_A_ROW).map(row)).join("\n")
        }
    })
}

pub fn integer(source: Source, value: u16) -> String {
    format!("{source} = {value} (0x{value:X})")
}

pub fn hex(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

/// To the 8 digits that PRINT shows, so that 0.1 equals the ZX81's; but whole numbers that the
/// mantissa holds exactly stay exact.
pub fn as_printed(number: f64) -> f64 {
    match number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX) {
        true => number,
        false => format!("{number:.7e}").parse().unwrap_or(number),
    }
}

fn all_registers(registers: Registers) -> String {
    let Registers { af, pc, i, r, .. } = registers;
    let Registers {
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ..
    } = registers;
    let flag = |(bit, name): (u8, char)| if af >> bit & 1 == 1 { name } else { '-' };
    let flags = [(7, 'S'), (6, 'Z'), (4, 'H'), (2, 'P'), (1, 'N'), (0, 'C')].map(flag);
    format!(
        "{} PC={pc:04X}\n\
         AF'={af_alt:04X} BC'={bc_alt:04X} DE'={de_alt:04X} HL'={hl_alt:04X} I={i:02X} R={r:02X} flags {}",
        main_registers(registers),
        String::from_iter(flags)
    )
}

fn variable(Variable { name, value }: &Variable) -> String {
    let array = |dimensions: &[u16], elements: Vec<String>| {
        let sizes = Vec::from_iter(dimensions.iter().map(u16::to_string)).join(",");
        let shown = elements[..elements.len().min(MOST_ELEMENTS)].join(", ");
        let mut text = format!("{name}({sizes}) = {shown}");
        if let more @ 1.. = elements.len().saturating_sub(MOST_ELEMENTS) {
            write!(text, " and {more} more").ok();
        }
        text
    };
    let string = |codes: &[u8]| format!("{:?}", charset::decode(codes));
    match value {
        Value::Number(number) => format!("{name} = {number}"),
        Value::Counter {
            value, limit, step, ..
        } => {
            format!("{name} = {value}, in a loop TO {limit} STEP {step}")
        }
        Value::String(codes) => format!("{name} = {}", string(codes)),
        Value::Numbers {
            dimensions,
            elements,
        } => array(
            dimensions,
            elements.iter().map(ToString::to_string).collect(),
        ),
        Value::Characters {
            dimensions,
            elements,
        } => {
            let width = dimensions.last().map_or(1, |&last| last.max(1));
            array(
                dimensions,
                elements.chunks(width.into()).map(string).collect(),
            )
        }
    }
}
