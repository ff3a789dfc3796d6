use super::{CSW_RECORDING, GENERALIZED_DATA, SIGNATURE, TZX_CLOCK_HZ, VERSION};
use crate::Program;
use crate::formats::csw;
use crate::signal::{
    CLOCK_HZ, GAP, HIGH, LOW, PULSES_IN_ONE, PULSES_IN_ZERO, Signal, UNITS_A_SECOND,
};

const PAUSE_MS: u16 = 5000;

pub fn write(programs: &[Program]) -> Vec<u8> {
    let mut file = [SIGNATURE, &VERSION].concat();
    for program in programs {
        file.extend(recording(&program.before));
        file.extend(generalized(program));
        file.extend(recording(&program.after));
    }
    file
}

fn block(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id][..], &(body.len() as u32).to_le_bytes(), body].concat()
}

fn generalized(program: &Program) -> Vec<u8> {
    let data = program.to_bytes();
    // The signal after it starts with the true pause.
    let pause = if program.after.is_empty() {
        PAUSE_MS
    } else {
        0
    };
    let mut body = pause.to_le_bytes().to_vec();
    body.extend([0; 6]); // No pilot.
    body.extend((data.len() as u32 * 8).to_le_bytes());
    body.extend([2 * PULSES_IN_ONE as u8, 2]);
    body.extend([PULSES_IN_ZERO, PULSES_IN_ONE].into_iter().flat_map(symbol));
    body.extend(data);
    block(GENERALIZED_DATA, &body)
}

fn recording(signal: &Signal) -> Vec<u8> {
    if signal.is_empty() {
        return Vec::new();
    }
    let (count, data) = csw::pack(signal);
    let rate = &UNITS_A_SECOND.to_le_bytes()[..3];
    let body = [
        &PAUSE_MS.to_le_bytes(),
        rate,
        &[csw::Z_RLE],
        &count.to_le_bytes(),
        &data,
    ];
    block(CSW_RECORDING, &body.concat())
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
