use super::{GENERALIZED_DATA, SIGNATURE, VERSION};
use crate::Program;
use crate::signal::{CLOCK_HZ, GAP, HIGH, LOW, PULSES_IN_ONE, PULSES_IN_ZERO};

/// Pulse lengths count the Spectrum's clock.
const TZX_CLOCK_HZ: u64 = 3_500_000;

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
