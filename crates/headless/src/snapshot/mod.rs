//! The whole machine in a file. docs/snapshots.md describes the format.

mod checks;
pub(crate) mod format1;

use std::fmt::Display;
use std::io::{self, BufReader, BufWriter, Read};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::{Error, Result};
use format1::Snapshot;

/// What every snapshot starts with.
pub const SNAPSHOT_SIGNATURE: &[u8] = b"ZX81SNAP";
const VERSION: u16 = 1;
/// Both limits leave room for 48K that is loading at real speed, with an edge in `recording` for
/// each read of the port.
pub(crate) const LARGEST_MEGABYTES: usize = 64;
const UNPACKED_MEGABYTES: u64 = 128;
const IN_MEMORY: &str = "plain data is written to memory";

pub(crate) fn pack(snapshot: &Snapshot) -> Vec<u8> {
    let header = [SNAPSHOT_SIGNATURE, &VERSION.to_le_bytes()].concat();
    let mut packer = GzEncoder::new(header, Compression::default());
    ciborium::into_writer(snapshot, BufWriter::new(&mut packer)).expect(IN_MEMORY);
    packer.finish().expect(IN_MEMORY)
}

/// A snapshot whose every value is possible.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Snapshot> {
    let rest = bytes
        .strip_prefix(SNAPSHOT_SIGNATURE)
        .ok_or_else(|| Error::Invalid("this is not a snapshot".into()))?;
    let (version, packed) = rest
        .split_first_chunk()
        .ok_or_else(|| damaged("it is cut off"))?;
    let version = u16::from_le_bytes(*version);
    if version != VERSION {
        return Err(Error::Invalid(format!(
            "this snapshot has format {version}, and this zx81 reads only format {VERSION}"
        )));
    }
    let mut body = BufReader::new(GzDecoder::new(packed).take(UNPACKED_MEGABYTES << 20));
    let read = ciborium::from_reader(&mut body);
    // The CRC is at the very end, and a wrong one explains any other fault.
    io::copy(&mut body, &mut io::sink()).map_err(damaged)?;
    if body.get_ref().limit() == 0 {
        return Err(damaged(format!(
            "it unpacks to over {UNPACKED_MEGABYTES} MB"
        )));
    }
    let snapshot = read.map_err(|error| match error {
        ciborium::de::Error::Io(error) => damaged(error),
        ciborium::de::Error::Semantic(_, cause) => {
            damaged(format!("{cause:.200}").replace(char::is_control, "?"))
        }
        _ => damaged("it is not well-formed CBOR"),
    })?;
    match checks::impossible(&snapshot) {
        Some(key) => Err(damaged(format!("`{key}` has an impossible value"))),
        None => Ok(snapshot),
    }
}

pub(crate) fn damaged(cause: impl Display) -> Error {
    Error::Invalid(format!("the snapshot is damaged: {cause}"))
}
