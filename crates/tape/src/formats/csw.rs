//! Compressed Square Wave: the lengths of a signal's pulses, in samples.

use std::io::{Read, Write};
use std::iter;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::number;
use crate::reading::Reading;
use crate::signal::{CLOCK_HZ, MOST_PULSES, Packer, Signal, UNITS_A_SECOND, take_run};
use crate::{Error, audio};

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const RLE: usize = 1;
pub const Z_RLE: u8 = 2;
/// The name of the program that wrote it.
const WRITER: &[u8; 16] = b"zx81\0\0\0\0\0\0\0\0\0\0\0\0";

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<(), Error> {
    let mut data = &bytes[SIGNATURE.len()..];
    let [rate, compression, flags] = header(&mut data).map_err(|fault| reading.error(fault))?;
    let mut packer = Packer::default();
    if let Err(fault) = unpack(data, rate, compression, flags & 1 == 1, &mut packer) {
        reading.lose(format!("it {fault}"));
    }
    audio::gather_exact(packer, reading)
}

/// Takes the header, and gives the sample rate, the compression and the flags.
fn header(rest: &mut &[u8]) -> Result<[usize; 3], String> {
    let mut field = |size| number(rest, size).ok_or("cut off inside its header");
    let (major, _minor) = (field(1)?, field(1)?);
    let rate = match major {
        1 => field(2)?,
        2 => [field(4)?, field(4)?][0],
        _ => {
            return Err(format!(
                "it is CSW version {major}; only 1 and 2 can be read"
            ));
        }
    };
    let (compression, flags) = (field(1)?, field(1)?);
    let unused = if major == 1 {
        3
    } else {
        field(1)? + WRITER.len()
    };
    rest.split_off(..unused)
        .ok_or("cut off inside its header")?;
    Ok([rate, compression, flags])
}

/// Adds as many of the pulses as can be read. The error is what the data "is" or "has".
pub fn unpack(
    data: &[u8],
    rate: usize,
    compression: usize,
    starts_high: bool,
    packer: &mut Packer,
) -> Result<(), &'static str> {
    let mut inflated = Vec::new();
    let (runs, outcome) = match compression {
        _ if rate == 0 => return Err("has a sample rate of zero"),
        RLE => (data, Ok(())),
        _ if compression == Z_RLE.into() => {
            // Room for the most pulses, with a fair share of long ones.
            let mut decoder = ZlibDecoder::new(data).take(2 * MOST_PULSES as u64);
            let is_whole = decoder.read_to_end(&mut inflated).is_ok() && decoder.limit() > 0;
            (
                &inflated[..],
                is_whole.then_some(()).ok_or("is cut off or damaged"),
            )
        }
        _ => return Err("has an unknown kind of compression"),
    };
    let lengths = || {
        let mut rest = runs;
        iter::from_fn(move || take_run(&mut rest)).map(u64::from)
    };
    // Writers often get the first level wrong, but silence is low.
    let mut silence = [0, 0];
    for (index, length) in lengths().enumerate() {
        silence[index % 2] += if length > rate as u64 / 100 {
            length
        } else {
            0
        };
    }
    let mut high = silence[0] < silence[1] || silence[0] == silence[1] && starts_high;
    let (start, mut samples) = (packer.now, 0);
    for length in lengths() {
        if packer.is_full() {
            break;
        }
        samples += u128::from(length);
        packer.hold(
            high,
            start + (samples * u128::from(CLOCK_HZ) / rate as u128) as u64,
        );
        high = !high;
    }
    outcome
}

/// The number of pulses, and their lengths in Z-RLE.
pub fn pack(signal: &Signal) -> (u32, Vec<u8>) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder
        .write_all(signal.runs())
        .and_then(|()| encoder.finish());
    (
        signal.pulses().count() as u32,
        packed.expect("memory takes any write"),
    )
}

/// A file of version 2. A second of silence closes the last pulse.
pub fn write(signal: &Signal) -> Vec<u8> {
    let rate = UNITS_A_SECOND.to_le_bytes();
    let (count, data) = pack(&Signal::from_runs([signal.runs(), &[0], &rate].concat()));
    let (version, starts_low, no_extension) = ([2, 0], 0, 0);
    let form = [Z_RLE, starts_low, no_extension];
    [
        SIGNATURE,
        &version,
        &rate,
        &count.to_le_bytes(),
        &form,
        WRITER,
        &data,
    ]
    .concat()
}
