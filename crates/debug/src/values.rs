//! Variables, registers and system variables as a tree, to read and to change.

use anyhow::{Context, Result, bail, ensure};
use zx81_basic::sysvar::{E_LINE, STKBOT, STKEND, SYSTEM_VARIABLES, VARS};
use zx81_basic::{Number, charset};
use zx81_headless::{Register, Time, Value, Variable, Zx81};

use crate::Names;
use crate::evaluate::Answer;

const NUMBER: u16 = 5;
/// What the ROM keeps free between its two stacks.
const STACK_ROOM: u32 = 36;
const PAIRS: [&str; 13] = [
    "af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "a", "af'", "bc'", "de'", "hl'",
];
const FLAGS: [&str; 6] = ["sign", "zero", "half", "parity", "subtract", "carry"];

/// A list of entries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    /// BASIC's.
    Variables,
    /// The elements or the loop of the variable at this place among them.
    Parts(usize),
    /// With the time since the last stop.
    Registers,
    /// The bits of F.
    Flags,
    /// The system variables.
    System,
    /// Its 24 rows.
    Screen,
}

/// A name and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Such as `A$`, `B(2,3)` or `HL`. A whole array of numbers is `B()`.
    pub name: String,
    /// As text.
    pub value: String,
    /// What it opens into.
    pub parts: Option<Group>,
    /// The memory that it lies in or, for a register, points at, and how many bytes.
    pub memory: Option<(u16, u16)>,
    kind: Kind,
}

/// What can be put in an entry.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Fixed,
    Number,
    /// Of any length, which stands before it.
    String,
    /// Cut or padded to its length.
    Characters,
    Integer,
    Register(Register),
}

pub(crate) fn entries(zx81: &Zx81, group: Group, last_stop: Time) -> Result<Vec<Entry>> {
    let machine = zx81.machine();
    let register = |name: &str| -> Result<Entry> {
        let register: Register = name.parse()?;
        let value = register.get(machine.registers());
        let mut entry = integer(&name.to_uppercase(), value, register.greatest());
        entry.kind = Kind::Register(register);
        entry.memory = (register.greatest() == u16::MAX).then_some((value, 1));
        entry.parts = (name == "af").then_some(Group::Flags);
        Ok(entry)
    };
    Ok(match group {
        Group::Variables => Vec::from_iter(variables(zx81)?.into_iter().map(|it| it.0)),
        Group::Parts(index) => {
            let (whole, variable) = variables(zx81)?
                .into_iter()
                .nth(index)
                .context("that variable has gone")?;
            parts(&variable, whole.memory.map_or(0, |it| it.0))
        }
        Group::Registers => {
            let elapsed = i128::from(zx81.now().0) - i128::from(last_stop.0);
            let time = Entry::fixed("T-states since the last stop", elapsed.to_string());
            let registers = machine.registers();
            let others = [("I", registers.i), ("R", registers.r)]
                .map(|(name, it)| Entry::fixed(name, format!("${it:02X}")));
            PAIRS
                .map(register)
                .into_iter()
                .chain(others.into_iter().chain([time]).map(Ok))
                .collect::<Result<_>>()?
        }
        Group::Flags => FLAGS.map(register).into_iter().collect::<Result<_>>()?,
        Group::System => Vec::from_iter(SYSTEM_VARIABLES.iter().map(|it| {
            let entry = match it.size {
                1 => integer(it.name, machine.peek(it.address).into(), u8::MAX.into()),
                2 => integer(it.name, machine.peek_word(it.address), u16::MAX),
                size => Entry::fixed(it.name, format!("{size} bytes")),
            };
            entry.at(it.address, it.size.into())
        })),
        Group::Screen => {
            let screen = zx81.screen();
            let row =
                |row| Entry::fixed(&format!("{row:02}"), format!("|{:<32}|", screen.row(row)));
            (0..screen.codes().len()).map(row).collect()
        }
    })
}

/// The value of the entry of [`Group::Variables`] with this name.
pub(crate) fn variable(zx81: &Zx81, name: &str) -> Option<Value> {
    let mut variables = zx81.variables().ok()?.into_iter();
    Some(variables.find(|it| name_of(it) == name)?.value)
}

fn name_of(variable: &Variable) -> String {
    let is_array = matches!(variable.value, Value::Numbers { .. });
    format!("{}{}", variable.name, if is_array { "()" } else { "" })
}

fn variables(zx81: &Zx81) -> Result<Vec<(Entry, Variable)>> {
    let mut next = zx81.machine().peek_word(VARS);
    let whole = |(index, variable): (usize, Variable)| {
        let name = &name_of(&variable);
        let array = |dimensions: &[u16], bytes: usize| {
            let entry = Entry::fixed(name, format!("array ({})", subscripts(dimensions)));
            (entry, 4 + 2 * dimensions.len(), bytes)
        };
        // What stands before the value, and the value's own size.
        let (mut entry, head, size) = match &variable.value {
            Value::Number(value) => (number(name, *value), name.len(), NUMBER.into()),
            Value::Counter { value, .. } => (number(name, *value), 1, 3 * usize::from(NUMBER) + 2),
            Value::String(codes) => (string(name, codes, Kind::String), 3, codes.len()),
            Value::Numbers {
                dimensions,
                elements,
            } => array(dimensions, usize::from(NUMBER) * elements.len()),
            Value::Characters {
                dimensions,
                elements,
            } if dimensions.len() == 1 => {
                (string(name, elements, Kind::Characters), 6, elements.len())
            }
            Value::Characters {
                dimensions,
                elements,
            } => array(dimensions, elements.len()),
        };
        let has_parts =
            matches!(entry.kind, Kind::Fixed) || matches!(variable.value, Value::Counter { .. });
        entry.parts = has_parts.then_some(Group::Parts(index));
        let address = next.wrapping_add(head as u16);
        next = address.wrapping_add(size as u16);
        (entry.at(address, size as u16), variable)
    };
    Ok(zx81
        .variables()?
        .into_iter()
        .enumerate()
        .map(whole)
        .collect())
}

fn parts(variable: &Variable, address: u16) -> Vec<Entry> {
    let placed = |size: u16| {
        move |(index, entry): (usize, Entry)| {
            entry.at(address.wrapping_add(index as u16 * size), size)
        }
    };
    // The last subscript runs fastest.
    let element = |dimensions: &[u16], mut index: usize| {
        let mut place = vec![0; dimensions.len()];
        for (subscript, &size) in place.iter_mut().zip(dimensions).rev() {
            let size = usize::from(size.max(1));
            (*subscript, index) = ((index % size) as u16 + 1, index / size);
        }
        format!("{}({})", variable.name, subscripts(&place))
    };
    match &variable.value {
        Value::Counter {
            value, limit, step, ..
        } => {
            let entries = [(&*variable.name, value), ("TO", limit), ("STEP", step)]
                .map(|(name, it)| number(name, *it));
            entries
                .into_iter()
                .enumerate()
                .map(placed(NUMBER))
                .collect()
        }
        Value::Numbers {
            dimensions,
            elements,
        } => {
            let entry = |(index, value): (usize, &Number)| {
                (index, number(&element(dimensions, index), *value))
            };
            elements
                .iter()
                .enumerate()
                .map(entry)
                .map(placed(NUMBER))
                .collect()
        }
        Value::Characters {
            dimensions,
            elements,
        } => {
            let (&width, rows) = dimensions.split_last().unwrap_or((&1, &[]));
            let entry = |(index, codes)| {
                (
                    index,
                    string(&element(rows, index), codes, Kind::Characters),
                )
            };
            elements
                .chunks(width.max(1).into())
                .enumerate()
                .map(entry)
                .map(placed(width))
                .collect()
        }
        Value::Number(_) | Value::String(_) => Vec::new(),
    }
}

fn subscripts(numbers: &[u16]) -> String {
    Vec::from_iter(numbers.iter().map(u16::to_string)).join(",")
}

fn number(name: &str, value: Number) -> Entry {
    let kind = Kind::Number;
    Entry {
        kind,
        ..Entry::fixed(name, value.to_string())
    }
}

fn string(name: &str, codes: &[u8], kind: Kind) -> Entry {
    Entry {
        kind,
        ..Entry::fixed(name, format!("\"{}\"", charset::decode(codes)))
    }
}

fn integer(name: &str, value: u16, greatest: u16) -> Entry {
    let text = match greatest {
        1 => value.to_string(),
        0xFF => format!("${value:02X} ({value})"),
        _ => format!("${value:04X} ({value})"),
    };
    let kind = Kind::Integer;
    Entry {
        kind,
        ..Entry::fixed(name, text)
    }
}

impl Entry {
    fn fixed(name: &str, value: String) -> Self {
        Self {
            name: name.to_owned(),
            value,
            parts: None,
            memory: None,
            kind: Kind::Fixed,
        }
    }

    fn at(self, address: u16, size: u16) -> Self {
        let memory = Some((address, size));
        Self { memory, ..self }
    }

    pub(crate) fn names(&self) -> Names {
        match self.kind {
            Kind::Integer | Kind::Register(_) => Names::Registers,
            _ => Names::Variables,
        }
    }

    pub(crate) fn set(&self, zx81: &mut Zx81, answer: &Answer) -> Result<()> {
        let (name, (address, size)) = (&self.name, self.memory.unwrap_or_default());
        let whole = |number: &Number, greatest: u16| {
            let value = number.to_f64().round();
            ensure!(
                (0.0..=greatest.into()).contains(&value),
                "{name} takes 0 to {greatest}"
            );
            Ok(value as u16)
        };
        let bytes = match (self.kind, answer) {
            (Kind::Fixed, _) => bail!("{name} cannot be changed as a whole"),
            (Kind::Number, Answer::Number(number)) => number.0.to_vec(),
            (Kind::Integer, Answer::Number(number)) => {
                let greatest = u16::MAX >> (16 - 8 * size);
                whole(number, greatest)?.to_le_bytes()[..size.into()].to_vec()
            }
            (Kind::Register(register), Answer::Number(number)) => {
                let mut registers = zx81.machine().registers();
                register.set(&mut registers, whole(number, register.greatest())?);
                zx81.machine_mut().set_registers(registers);
                return Ok(());
            }
            (Kind::Characters, Answer::String(codes)) => {
                let padded = codes.iter().copied().chain(std::iter::repeat(0));
                padded.take(size.into()).collect()
            }
            (Kind::String, Answer::String(codes)) => resize(zx81, address, size, codes)?,
            (Kind::String | Kind::Characters, _) => bail!("{name} takes a string, in quotes"),
            (_, Answer::String(_)) => bail!("{name} takes a number"),
        };
        (address..=u16::MAX)
            .zip(bytes)
            .for_each(|(address, byte)| zx81.poke(address, byte));
        Ok(())
    }
}

/// Mends the length and the pointers for a string that changes size. Gives all that then follows its address.
fn resize(zx81: &mut Zx81, address: u16, size: u16, codes: &[u8]) -> Result<Vec<u8>> {
    let machine = zx81.machine();
    let after = (address.wrapping_add(size)..machine.peek_word(STKEND)).map(|it| machine.peek(it));
    let bytes: Vec<u8> = codes.iter().copied().chain(after).collect();
    let end = u32::from(address) + bytes.len() as u32;
    ensure!(
        end + STACK_ROOM <= machine.registers().sp.into(),
        "the machine has no room for so long a string"
    );
    let (machine, length) = (zx81.machine_mut(), codes.len() as u16);
    machine.poke_word(address.wrapping_sub(2), length);
    for pointer in [E_LINE, STKBOT, STKEND] {
        let moved = machine
            .peek_word(pointer)
            .wrapping_add(length)
            .wrapping_sub(size);
        machine.poke_word(pointer, moved);
    }
    Ok(bytes)
}
