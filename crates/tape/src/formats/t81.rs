//! EightyOne's .t81: entries of a name, a decimal length and data.

use std::path::Path;

use zx81_basic::Image;

use super::{foreign, plain};
use crate::{Error, Format, Name, Position, Program, Tape};

pub const SIGNATURE: &[u8] = b"EO81";
const NAME_FIELD: usize = 32;
const LENGTH_FIELD: usize = 16;
/// Its length is in milliseconds, and it has no data.
const SILENCE: &str = "<Silence>";

pub fn read(path: &Path, bytes: &[u8]) -> Result<Tape, Error> {
    let mut tape = Tape::new(path, Format::T81);
    let outcome = read_entries(bytes, &mut tape);
    tape.finish(outcome)
}

fn read_entries(bytes: &[u8], tape: &mut Tape) -> Result<(), String> {
    let mut rest = &bytes[SIGNATURE.len()..];
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let fault = |cause: &str| format!("the entry at byte {offset} {cause}");
        let mut field = |size: usize| {
            rest.split_off(..size)
                .map(text)
                .ok_or_else(|| fault("is cut off"))
        };
        let (label, length) = (field(NAME_FIELD)?, field(LENGTH_FIELD)?);
        if label == SILENCE {
            continue;
        }
        let length: usize = length
            .trim()
            .parse()
            .map_err(|_| fault("has a length that is not a number"))?;
        let cut_off = fault(&format!(
            "is cut off: it has {} of its {length} bytes",
            rest.len()
        ));
        let data = rest.split_off(..length).ok_or(cut_off)?;
        if label == "<ZX80>" && tape.programs.is_empty() {
            return Err(format!("this is {}, not a ZX81 program", foreign::ZX80));
        } else if label.starts_with('<') {
            continue;
        }
        let (name, image) = plain::split_name(data);
        let image = Image::new(image).map_err(|error| fault(&format!("is {error}")))?;
        let position = Position::Byte(offset + NAME_FIELD + LENGTH_FIELD);
        tape.programs.push(
            Program::new(name.unwrap_or_else(|| Name::from_text(&label)), image).at(position),
        );
    }
    Ok(())
}

fn text(field: &[u8]) -> String {
    field
        .iter()
        .take_while(|&&byte| byte != 0)
        .copied()
        .map(char::from)
        .collect()
}

pub fn write(programs: &[Program]) -> Vec<u8> {
    let header = |label: &str, length: usize| {
        format!("{label:\0<NAME_FIELD$.31}{length:\0<LENGTH_FIELD$}").into_bytes()
    };
    let mut file = SIGNATURE.to_vec();
    for (index, program) in programs.iter().enumerate() {
        if index > 0 {
            file.extend(header(SILENCE, 5000));
        }
        let data = program.to_bytes();
        file.extend(header(&program.name.file_stem(), data.len()));
        file.extend(data);
    }
    file
}
