//! BASIC's variables, by name.

use zx81_basic::{Value, Variable, charset, sysvar};

use crate::{Error, Result, Time, Zx81};

/// LDIR and LDDR, read as words.
const BLOCK_MOVES: [u16; 2] = [0xB0ED, 0xB8ED];
/// Moving 16K in SLOW mode takes about this long.
const LONGEST_MOVE: Time = Time::millis(500);

impl Zx81 {
    /// A numeric variable such as `SCORE`, or an array element such as `A(2,3)`.
    pub fn number(&self, name: &str) -> Result<f64> {
        let (value, subscripts) = self.look_up(name)?;
        let number = match &value {
            Value::Number(value) | Value::Counter { value, .. } => value,
            Value::Numbers {
                dimensions,
                elements,
            } if subscripts.len() == dimensions.len() => {
                &select(name, elements, dimensions, &subscripts)?[0]
            }
            Value::Numbers { dimensions, .. } => return Err(outside(name, dimensions)),
            _ => return Err(Error::Variable(format!("{name} is a string, not a number"))),
        };
        Ok(number.to_f64())
    }

    /// A string such as `A$`, or a row or character of one such as `A$(2)`.
    pub fn string(&self, name: &str) -> Result<String> {
        let (value, subscripts) = self.look_up(name)?;
        let codes = match &value {
            Value::String(codes) => select(name, codes, &[codes.len() as u16], &subscripts)?,
            Value::Characters {
                dimensions,
                elements,
            } => select(name, elements, dimensions, &subscripts)?,
            _ => return Err(Error::Variable(format!("{name} is a number, not a string"))),
        };
        Ok(charset::decode(codes))
    }

    /// Every variable. If the ROM is in the middle of moving them, they are as it will leave them.
    pub fn variables(&self) -> Result<Vec<Variable>> {
        let mut fork = self.clone();
        while fork.now() < self.now() + LONGEST_MOVE {
            if let Some(variables) = fork.variables_at_rest() {
                return Ok(variables);
            }
            fork.run(Time(200));
        }
        Ok(self.image()?.variables())
    }

    fn variables_at_rest(&self) -> Option<Vec<Variable>> {
        let machine = self.machine();
        if machine.in_display() || BLOCK_MOVES.contains(&machine.peek_word(machine.registers().pc))
        {
            return None;
        }
        let variables = self.image().ok()?.variables();
        let room = machine
            .peek_word(sysvar::E_LINE)
            .wrapping_sub(machine.peek_word(sysvar::VARS));
        (variables.iter().map(size).sum::<usize>() + 1 == room.into()).then_some(variables)
    }

    fn look_up(&self, reference: &str) -> Result<(Value, Vec<u16>)> {
        let (name, subscripts) = parse_reference(reference)?;
        // A and A() are different variables; A$ and A$() are the same one.
        let wants_array = !subscripts.is_empty() && !name.ends_with('$');
        let mut variables = self.variables()?;
        let is_array = |value: &Value| matches!(value, Value::Numbers { .. });
        match variables
            .iter()
            .position(|it| it.name == name && is_array(&it.value) == wants_array)
        {
            Some(index) => Ok((variables.swap_remove(index).value, subscripts)),
            None => {
                let spell = |it: &Variable| {
                    format!("{}{}", it.name, if is_array(&it.value) { "()" } else { "" })
                };
                let names: Vec<_> = variables.iter().map(spell).collect();
                let known = if names.is_empty() {
                    "none".to_owned()
                } else {
                    names.join(", ")
                };
                Err(Error::Variable(format!(
                    "no variable {reference}; the program has {known}"
                )))
            }
        }
    }
}

/// The name and subscripts of a reference such as `a(2, 3)`.
pub(crate) fn parse_reference(reference: &str) -> Result<(String, Vec<u16>)> {
    let text = reference.replace(' ', "").to_ascii_uppercase();
    let parse = || {
        let (name, subscripts) = match text.split_once('(') {
            Some((name, rest)) => (
                name,
                rest.strip_suffix(')')?
                    .split(',')
                    .map(|n| n.parse().ok())
                    .collect::<Option<_>>()?,
            ),
            None => (text.as_str(), Vec::new()),
        };
        let stem = name.strip_suffix('$').unwrap_or(name);
        let valid = stem.starts_with(|c: char| c.is_ascii_alphabetic())
            && stem.chars().all(|c| c.is_ascii_alphanumeric());
        valid.then(|| (name.to_owned(), subscripts))
    };
    parse().ok_or_else(|| {
        Error::Variable(format!(
            "`{reference}` is not a variable such as S, A$ or A(2,3)"
        ))
    })
}

/// The part of an array that its leading subscripts pick.
fn select<'a, T>(
    name: &str,
    elements: &'a [T],
    dimensions: &[u16],
    subscripts: &[u16],
) -> Result<&'a [T]> {
    let mut part = elements;
    for (axis, &subscript) in subscripts.iter().enumerate() {
        let size = dimensions
            .get(axis)
            .filter(|&&size| (1..=size).contains(&subscript));
        let stride = part.len() / usize::from(*size.ok_or_else(|| outside(name, dimensions))?);
        part = &part[usize::from(subscript - 1) * stride..][..stride];
    }
    Ok(part)
}

fn outside(name: &str, dimensions: &[u16]) -> Error {
    let sizes: Vec<_> = dimensions.iter().map(u16::to_string).collect();
    Error::Variable(format!(
        "{name} does not match the dimensions ({})",
        sizes.join(",")
    ))
}

/// The bytes that a variable takes.
fn size(variable: &Variable) -> usize {
    match &variable.value {
        Value::Number(_) => variable.name.len() + 5,
        Value::Counter { .. } => 18,
        Value::String(codes) => 3 + codes.len(),
        Value::Numbers {
            dimensions,
            elements,
        } => 4 + 2 * dimensions.len() + 5 * elements.len(),
        Value::Characters {
            dimensions,
            elements,
        } => 4 + 2 * dimensions.len() + elements.len(),
    }
}
