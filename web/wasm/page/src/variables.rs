//! Variables, in words.

use zx81_basic::{Value, Variable, charset};

/// The elements of an array, or the characters of a string, that are shown.
const MOST_SHOWN: usize = 100;

/// Its name, with any dimensions, and its value.
pub fn describe(Variable { name, value }: Variable) -> (String, String) {
    let sized = |dimensions: &[u16]| {
        let sizes: Vec<_> = dimensions.iter().map(u16::to_string).collect();
        format!("{name}({})", sizes.join(","))
    };
    match &value {
        Value::Number(number) => (name, number.to_string()),
        Value::Counter {
            value, limit, step, ..
        } => (name, format!("{value}  (TO {limit} STEP {step})")),
        Value::String(codes) => (name, quoted(codes)),
        Value::Numbers {
            dimensions,
            elements,
        } => (
            sized(dimensions),
            list(elements.iter().map(ToString::to_string), ", "),
        ),
        Value::Characters {
            dimensions,
            elements,
        } => {
            let width = dimensions.last().map_or(1, |&width| width.max(1).into());
            (
                sized(dimensions),
                list(elements.chunks(width).map(quoted), ", "),
            )
        }
    }
}

fn quoted(codes: &[u8]) -> String {
    let characters = codes.iter().map(|&code| charset::spelling(code));
    format!("\"{}\"", list(characters, ""))
}

fn list(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let rest = (items.len() > MOST_SHOWN).then(|| "…".to_owned());
    Vec::from_iter(items.take(MOST_SHOWN).chain(rest)).join(separator)
}
