//! TZX, where a ZX81 program is one "generalized data" block.

use std::path::Path;

use super::foreign;
use super::plain::{self, Likeness};
use crate::signal::{CLOCK_HZ, GAP, HIGH, LOW, PULSES_IN_ONE, PULSES_IN_ZERO};
use crate::{Error, Format, Name, Position, Program, Tape};

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];
const GENERALIZED_DATA: u8 = 0x19;
/// Pulse lengths count the Spectrum's clock.
const TZX_CLOCK_HZ: u64 = 3_500_000;

pub fn read(path: &Path, bytes: &[u8]) -> Result<Tape, Error> {
    let mut tape = Tape::new(path, Format::Tzx);
    let outcome = read_blocks(bytes, &mut tape);
    tape.finish(outcome)
}

fn read_blocks(bytes: &[u8], tape: &mut Tape) -> Result<(), String> {
    let mut rest = bytes
        .get(SIGNATURE.len() + VERSION.len()..)
        .ok_or("cut off inside its header")?;
    while let Some(&id) = rest.split_off_first() {
        let offset = bytes.len() - rest.len() - 1;
        let fault = |cause: &str| format!("block {id:#04X} at byte {offset} {cause}");
        if matches!(id, 0x10 | 0x11 | 0x14) && tape.programs.is_empty() {
            return Err(
                "this is a tape for a ZX Spectrum or another machine, not for a ZX81".into(),
            );
        }
        let body = take_body(id, &mut rest).ok_or_else(|| fault("is cut off"))?;
        if id == GENERALIZED_DATA {
            let data = data(body).ok_or_else(|| fault("does not hold ZX81 bits"))?;
            let is_program = Name::split(&data)
                .is_some_and(|(_, image)| plain::likeness(image) > Likeness::None);
            match Program::from_bytes(&data) {
                Ok(program) if is_program => tape.programs.push(program.at(Position::Byte(offset))),
                Err(error) if is_program => return Err(fault(&format!("is {error}"))),
                _ if foreign::is_zx80(&data) => {
                    return Err(fault(&format!("is {}, not a ZX81 program", foreign::ZX80)));
                }
                _ => tape.warn(fault("is not a program, and is left out")),
            }
        } else if (0x10..GENERALIZED_DATA).contains(&id) {
            tape.warn(fault("is not a ZX81 block, and is left out"));
        }
    }
    Ok(())
}

fn number(bytes: &mut &[u8], size: usize) -> Option<usize> {
    Some(
        bytes
            .split_off(..size)?
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | usize::from(byte)),
    )
}

/// Takes a block, and gives what follows its length field.
fn take_body<'a>(id: u8, rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    // Bytes before the length field, the field's size, and the size of what it counts.
    let (fixed, field, unit) = match id {
        0x10 => (2, 2, 1),
        0x11 => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        0x14 => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        0x33 => (0, 1, 3),
        0x35 => (16, 4, 1),
        0x5A => (9, 0, 0),
        _ => (0, 4, 1),
    };
    rest.split_off(..fixed)?;
    let count = number(rest, field)?;
    rest.split_off(..count * unit)
}

/// The bytes that a generalized data block sends, in either of its layouts.
fn data(mut body: &[u8]) -> Option<Vec<u8>> {
    if let [0 | 1, 0, 0, 0, 0, 0, words, 2, rest @ ..] = body {
        // Two symbols, the bits used in the last byte, and the pause.
        return rest.get(usize::from(*words) * 4 + 3..).map(<[u8]>::to_vec);
    }
    let body = &mut body;
    let [
        _pause,
        pilot_runs,
        pilot_words,
        pilot_symbols,
        bits,
        words,
        symbols,
    ] = [2, 4, 1, 1, 4, 1, 1].map(|size| number(body, size));
    if pilot_runs? > 0 {
        let pilot_symbols = pilot_symbols.filter(|&count| count > 0).unwrap_or(256);
        body.split_off(..pilot_symbols * (1 + 2 * pilot_words?) + pilot_runs?.checked_mul(3)?)?;
    }
    if symbols? != 2 {
        return None;
    }
    let mut edges = || {
        Some(
            body.split_off(..1 + 2 * words?)?[1..]
                .chunks(2)
                .take_while(|&word| word != [0, 0])
                .count(),
        )
    };
    let flip = if edges()? > edges()? { 0xFF } else { 0 };
    Some(
        body.get(..bits? / 8)?
            .iter()
            .map(|byte| byte ^ flip)
            .collect(),
    )
}

pub fn write(programs: &[Program]) -> Vec<u8> {
    const PAUSE_MS: u16 = 5000;
    let mut file = [SIGNATURE, &VERSION].concat();
    for program in programs {
        let data = program.to_bytes();
        let mut body = PAUSE_MS.to_le_bytes().to_vec();
        body.extend([0; 6]); // No pilot.
        body.extend((data.len() as u32 * 8).to_le_bytes());
        body.extend([2 * PULSES_IN_ONE as u8, 2]);
        body.extend([PULSES_IN_ZERO, PULSES_IN_ONE].into_iter().flat_map(symbol));
        body.extend(data);
        file.push(GENERALIZED_DATA);
        file.extend((body.len() as u32).to_le_bytes());
        file.extend(body);
    }
    file
}

fn symbol(pulses: usize) -> Vec<u8> {
    const START_HIGH: u8 = 3;
    let mut lengths = [HIGH, LOW].repeat(pulses);
    lengths[2 * pulses - 1] = GAP;
    lengths.resize(2 * PULSES_IN_ONE, 0);
    let words = lengths.into_iter().flat_map(|length| {
        (((u64::from(length) * TZX_CLOCK_HZ + CLOCK_HZ / 2) / CLOCK_HZ) as u16).to_le_bytes()
    });
    [START_HIGH].into_iter().chain(words).collect()
}
