//! The whole machine in a file. docs/snapshots.md describes the format.

pub(crate) mod format1;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::drive::deck::Deck;
use crate::drive::loader::Loader;
use crate::error::read_file;
use crate::inspect::monitor::Monitor;
use crate::{Error, Machine, Options, Program, Result, Rom, Zx81};

const MAGIC: &[u8; 8] = b"ZX81SNAP";
const VERSION: u16 = 1;
/// Room for 48K of tape playing at real speed.
const UNPACKED_LIMIT: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    rom: SavedRom,
    now: u64,
    machine: Machine,
    monitor: Monitor,
    keyboard: format1::Keyboard,
    loader: Loader,
    deck: Deck,
    tape: Vec<ByteBuf>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedRom {
    Image(ByteBuf),
    /// Any ROM but the project's may be someone's copyright, so it is only named.
    Sha1(String),
}

/// Whether the file starts as a snapshot does.
pub fn is_snapshot(path: impl AsRef<Path>) -> bool {
    let mut magic = [0; MAGIC.len()];
    // Reading from a pipe would take the bytes away from whoever reads it next.
    path.as_ref().is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut magic))
            .is_ok()
        && magic == *MAGIC
}

impl Zx81 {
    /// The whole machine to the T-state, with its keys and tape, as the bytes of a `.z81s` file.
    pub fn snapshot(&self) -> Vec<u8> {
        let rom = &self.options.rom;
        let snapshot = Snapshot {
            rom: match rom.is_free() {
                true => SavedRom::Image(ByteBuf::from(*rom.image())),
                false => SavedRom::Sha1(rom.sha1()),
            },
            now: self.now,
            machine: self.machine.clone(),
            monitor: self.monitor.clone(),
            keyboard: (&self.keyboard).into(),
            loader: self.loader,
            deck: self.deck.clone(),
            tape: self
                .tape()
                .iter()
                .map(|program| program.to_bytes().into())
                .collect(),
        };
        let header = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
        let mut packer = GzEncoder::new(header, Compression::fast());
        let mut writer = std::io::BufWriter::new(&mut packer);
        ciborium::into_writer(&snapshot, &mut writer).expect("plain data is written to memory");
        drop(writer);
        packer.finish().expect("plain data is written to memory")
    }

    /// The machine that [`snapshot`](Self::snapshot) saved. The hardware is the snapshot's. If it
    /// ran a ROM other than the project's, `options` must have that ROM.
    pub fn restore(bytes: &[u8], options: &Options) -> Result<Self> {
        let mut snapshot = unpack(bytes)?;
        let rom = match snapshot.rom {
            SavedRom::Image(image) => Rom::from_slice(&image)?,
            SavedRom::Sha1(hash) if hash == options.rom.sha1() => options.rom.clone(),
            SavedRom::Sha1(hash) => return Err(Error::NeedsRom(hash)),
        };
        snapshot.machine.set_rom(rom.image());
        let programs = snapshot
            .tape
            .iter()
            .map(|bytes| Program::from_bytes(bytes).map_err(damaged));
        snapshot.deck.programs = programs.collect::<Result<_>>()?;
        Ok(Self {
            now: snapshot.now,
            monitor: snapshot.monitor,
            keyboard: snapshot.keyboard.into(),
            loader: snapshot.loader,
            deck: snapshot.deck,
            ..Self::around(snapshot.machine, &options.clone().rom(rom))
        })
    }

    pub(crate) fn restore_file(path: &Path, options: &Options) -> Result<Self> {
        Self::restore(&read_file(path)?, options).map_err(|error| error.in_file(path))
    }
}

fn unpack(bytes: &[u8]) -> Result<Snapshot> {
    let rest = bytes
        .strip_prefix(MAGIC)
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
    let mut body = Vec::new();
    GzDecoder::new(packed)
        .take(UNPACKED_LIMIT)
        .read_to_end(&mut body)
        .map_err(damaged)?;
    ciborium::from_reader(body.as_slice()).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the snapshot is damaged: {cause}"))
}
