//! EightyOne's .t81: entries of a name, a decimal length and data.

use super::plain::{self, Fault};
use crate::reading::Reading;
use crate::signal::{self, Packer};
use crate::{Error, Name, Position, Program};

pub const SIGNATURE: &[u8] = b"EO81";
const NAME_FIELD: usize = 32;
const LENGTH_FIELD: usize = 16;
const HEADER: usize = NAME_FIELD + LENGTH_FIELD;
/// Its length is in milliseconds, and it has no data.
const SILENCE: &str = "<Silence>";

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<(), Error> {
    let is_landmark = |offset: usize| is_sure_entry(&bytes[offset..]);
    let mut is_zx80 = false;
    // The signal since the latest program.
    let mut rest = Packer::default();
    for (mut offset, end) in super::stretches(SIGNATURE.len()..bytes.len(), is_landmark) {
        while offset < end {
            let fault = |cause: &str| format!("the entry at byte {offset} {cause}");
            let (label, data) = match entry(&bytes[offset..end]) {
                Ok(entry) => entry,
                Err(cause) => {
                    reading.lose(fault(&cause));
                    break;
                }
            };
            if label == SILENCE {
                let length = text(&bytes[offset + NAME_FIELD..][..LENGTH_FIELD]);
                rest.pause(length.trim().parse().unwrap_or_default());
            } else if label.starts_with('<') {
                // Such an entry says which machine the next ones are for.
                is_zx80 = label == "<ZX80>" || is_zx80 && label != "<ZX81>";
            } else {
                match plain::program_in(data) {
                    Ok((name, image)) => {
                        let signal = reading.admit(std::mem::take(&mut rest))?;
                        reading.keep(signal);
                        let name = name.unwrap_or_else(|| Name::from_text(&label));
                        reading
                            .add(Program::new(name, image).at(Position::Byte(offset + HEADER)))?;
                    }
                    Err(_) if is_zx80 => reading.lose(fault(&Fault::Zx80.to_string())),
                    Err(loss) if loss.is_loss(data, reading) => {
                        reading.lose(fault(&loss.to_string()))
                    }
                    Err(_) => rest.extend(signal::pulses(data)),
                }
            }
            offset += HEADER + data.len();
        }
    }
    let signal = reading.admit(rest)?;
    reading.keep(signal);
    Ok(())
}

/// The label and the data of the entry that the bytes start with.
fn entry(bytes: &[u8]) -> Result<(String, &[u8]), String> {
    let (header, rest) = bytes.split_at_checked(HEADER).ok_or("is cut off")?;
    let (label, length) = header.split_at(NAME_FIELD);
    let label = text(label);
    if label == SILENCE {
        return Ok((label, &[]));
    }
    let length: usize = text(length)
        .trim()
        .parse()
        .map_err(|_| "has a length that is not a number")?;
    let data = rest
        .get(..length)
        .ok_or_else(|| format!("is cut off: it has {} of its {length} bytes", rest.len()))?;
    Ok((label, data))
}

/// Whether the bytes start with a silence or a program, whatever the entry before them claims.
fn is_sure_entry(bytes: &[u8]) -> bool {
    let Some((header, data)) = bytes.split_at_checked(HEADER) else {
        return false;
    };
    let length = &header[NAME_FIELD..];
    // The name's padding comes before the digits, and theirs after.
    let has_length = header[NAME_FIELD - 1] == 0
        && length[0].is_ascii_digit()
        && length[1..]
            .iter()
            .skip_while(|byte| byte.is_ascii_digit())
            .all(|&byte| byte == 0);
    has_length
        && (header.starts_with(SILENCE.as_bytes())
            || plain::is_unmistakable(plain::split_name(data).1))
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
