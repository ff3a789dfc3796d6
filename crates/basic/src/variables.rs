use crate::charset::{self, INVERSE};
use crate::number::Number;

/// Follows the last variable.
pub(crate) const END: u8 = 0x80;

/// A BASIC variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Such as `A`, `SCORE` or `A$`. A number and an array can share a name.
    pub name: String,
    /// What it holds.
    pub value: Value,
}

/// What a [`Variable`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number.
    Number(Number),
    /// The control variable of a FOR loop.
    Counter {
        /// Its present value.
        value: Number,
        /// The value after TO.
        limit: Number,
        /// The value after STEP.
        step: Number,
        /// The line that NEXT goes to: the FOR's line number plus one.
        line: u16,
    },
    /// A string, as character codes.
    String(Vec<u8>),
    /// An array of numbers.
    Numbers {
        /// The size of each dimension.
        dimensions: Vec<u16>,
        /// The last subscript runs fastest.
        elements: Vec<Number>,
    },
    /// An array of character codes.
    Characters {
        /// The size of each dimension.
        dimensions: Vec<u16>,
        /// The last subscript runs fastest.
        elements: Vec<u8>,
    },
}

/// Takes one variable from the front of `bytes`.
pub(crate) fn read(bytes: &mut &[u8]) -> Option<Variable> {
    let first = *bytes.split_off_first()?;
    let letter = first & 0x1F | 0x20;
    if !charset::is_letter(letter) {
        return None;
    }
    let mut name = String::from(charset::glyph(letter));
    let value = match first >> 5 {
        0b011 => Value::Number(number(bytes)?),
        0b101 => {
            let last = bytes.iter().position(|code| code & INVERSE != 0)?;
            name += &charset::decode(bytes.split_off(..=last)?);
            Value::Number(number(bytes)?)
        }
        0b111 => Value::Counter {
            value: number(bytes)?,
            limit: number(bytes)?,
            step: number(bytes)?,
            line: word(bytes)?,
        },
        0b010 => {
            name.push('$');
            Value::String(counted(bytes)?.to_vec())
        }
        0b100 => {
            let (dimensions, data) = array(bytes, 5)?;
            let elements = data.chunks(5).filter_map(Number::read).collect();
            Value::Numbers {
                dimensions,
                elements,
            }
        }
        0b110 => {
            name.push('$');
            let (dimensions, data) = array(bytes, 1)?;
            Value::Characters {
                dimensions,
                elements: data.to_vec(),
            }
        }
        _ => return None,
    };
    Some(Variable { name, value })
}

fn word(bytes: &mut &[u8]) -> Option<u16> {
    bytes
        .split_off(..2)?
        .try_into()
        .ok()
        .map(u16::from_le_bytes)
}

fn number(bytes: &mut &[u8]) -> Option<Number> {
    Number::read(bytes.split_off(..5)?)
}

fn counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = word(bytes)?;
    bytes.split_off(..usize::from(length))
}

fn array<'a>(bytes: &mut &'a [u8], element_size: usize) -> Option<(Vec<u16>, &'a [u8])> {
    let mut body = counted(bytes)?;
    let count = *body.split_off_first()?;
    let dimensions: Vec<u16> = (0..count).map(|_| word(&mut body)).collect::<Option<_>>()?;
    let size = dimensions
        .iter()
        .try_fold(element_size, |size, &dimension| {
            size.checked_mul(dimension.into())
        })?;
    (size == body.len()).then_some((dimensions, body))
}
