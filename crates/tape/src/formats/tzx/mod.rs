//! TZX, where a ZX81 program is a "generalized data" block, or a few in a row. Every other block is signal.

mod block;
mod pulses;
mod write;

use std::mem;
use std::ops::Range;

use super::name_of_file;
use super::plain::{self, Fault};
use crate::reading::Reading;
use crate::signal::{self, Packer};
use crate::{Error, Name, Position, Program, audio};
use block::{Block, Data};
pub use write::write;

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];
/// Pulse lengths count the Spectrum's clock.
const TZX_CLOCK_HZ: u64 = 3_500_000;
const DIRECT_RECORDING: u8 = 0x15;
const CSW_RECORDING: u8 = 0x18;
const GENERALIZED_DATA: u8 = 0x19;
const PAUSE: u8 = 0x20;
const SET_LEVEL: u8 = 0x2B;
const DAMAGED: &str = "is cut off or damaged";
/// Its id and its length.
const GENERALIZED_HEADER: usize = 5;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<(), Error> {
    let start = SIGNATURE.len() + VERSION.len();
    if bytes.len() < start {
        return Err(reading.error("cut off inside its header"));
    }
    let mut blocks = Blocks {
        reading,
        unfinished: None,
        rest: Packer::default(),
        rest_offset: 0,
        has_spectrum_data: false,
    };
    let is_landmark = |offset: usize| starts_program(&bytes[offset..]);
    for (start, end) in super::stretches(start..bytes.len(), is_landmark) {
        blocks.read(bytes, start..end)?;
    }
    blocks.finish_program()?;
    blocks.finish_signal()?;
    if blocks.has_spectrum_data && reading.programs.is_empty() {
        return Err(
            reading.error("this is a tape for a ZX Spectrum or another machine, not for a ZX81")
        );
    }
    Ok(())
}

/// Whether this is the start of a .tzx in which such a block begins.
pub fn has_direct_recording(start: &[u8]) -> bool {
    let mut rest = (start.strip_prefix(SIGNATURE))
        .and_then(|rest| rest.get(VERSION.len()..))
        .unwrap_or_default();
    while let Some(&id) = rest.split_off_first() {
        if id == DIRECT_RECORDING || Block::take(id, &mut rest).is_none() {
            return id == DIRECT_RECORDING;
        }
    }
    false
}

/// Whether the bytes start with a block that holds a program, whatever the block before them claims.
fn starts_program(bytes: &[u8]) -> bool {
    bytes[0] == GENERALIZED_DATA
        && (bytes.get(GENERALIZED_HEADER..).and_then(Data::new))
            .is_some_and(|data| plain::is_unmistakable(plain::split_name(data.stored).1))
}

struct Blocks<'r, 'a> {
    reading: &'r mut Reading<'a>,
    unfinished: Option<Unfinished<'r>>,
    /// The signal since the latest program, and the offset of its first block.
    rest: Packer,
    rest_offset: usize,
    has_spectrum_data: bool,
}

/// Blocks of bytes that the next may continue.
#[derive(Default)]
struct Unfinished<'a> {
    blocks: Vec<(usize, Block<'a>)>,
    sent: Vec<u8>,
    pause: usize,
}

impl<'r> Blocks<'r, '_> {
    fn read(&mut self, file: &'r [u8], extent: Range<usize>) -> Result<(), Error> {
        let mut rest = &file[extent.clone()];
        while let Some(&id) = rest.split_off_first() {
            let offset = extent.end - rest.len() - 1;
            let body = rest.get(GENERALIZED_HEADER - 1..).unwrap_or_default();
            let Some(block) = Block::take(id, &mut rest) else {
                // Only its length may be wrong.
                return match Data::new(body).filter(|_| id == GENERALIZED_DATA) {
                    Some(data) if plain::program_in(&data.bytes()).is_ok() => {
                        self.reading
                            .warn(describe(id, offset, "is shorter than it says"));
                        self.add_data(
                            offset,
                            Block {
                                id,
                                head: &[],
                                body,
                            },
                            &data,
                        )
                    }
                    _ => {
                        self.reading.lose(describe(id, offset, DAMAGED));
                        Ok(())
                    }
                };
            };
            self.has_spectrum_data |= matches!(id, 0x10 | 0x11 | 0x14);
            // A fast loader's block may hold an image too, but the loader has to hear it at its own speed.
            let data = (id == GENERALIZED_DATA)
                .then(|| Data::new(block.body))
                .flatten();
            let data = data.filter(|data| data.is_ordinary || !self.reading.follows_loader());
            match (id, data, &mut self.unfinished) {
                (_, Some(data), _) => self.add_data(offset, block, &data)?,
                (PAUSE, _, Some(unfinished)) => unfinished.blocks.push((offset, block)),
                (0x10..=0x15 | CSW_RECORDING | GENERALIZED_DATA | PAUSE, ..) => {
                    self.finish_program()?;
                    self.play(offset, &block);
                }
                (SET_LEVEL, ..) => self.rest.is_high = block.body == [1],
                // The order of play, texts, and the joint between two files.
                (0x21..=0x28 | 0x2A | 0x30..=0x35 | 0x5A, ..) => {}
                _ => (self.reading).warn(describe(
                    id,
                    offset,
                    "is not a ZX81 block, and is left out",
                )),
            }
        }
        Ok(())
    }

    fn play(&mut self, offset: usize, block: &Block) {
        if !self.rest.has_highs() {
            self.rest_offset = offset;
        }
        // A signal that is past its limits is refused when it ends.
        if !self.rest.is_full() && pulses::play(block, &mut self.rest).is_none() {
            self.reading.lose(describe(block.id, offset, DAMAGED));
        }
    }

    /// A name may have a block of its own, and an image may go on in the next block if no pause parts them.
    fn add_data(&mut self, offset: usize, block: Block<'r>, data: &Data) -> Result<(), Error> {
        let bytes = data.bytes();
        let (name, image) = plain::split_name(&bytes);
        let follows_name =
            name.is_none() && (self.unfinished.as_ref()).is_some_and(|it| is_name(&it.sent));
        if plain::is_unmistakable(image) && !follows_name {
            self.finish_program()?;
        }
        let Unfinished {
            blocks,
            sent,
            pause,
        } = self.unfinished.get_or_insert_default();
        blocks.push((offset, block));
        sent.extend(bytes);
        *pause = data.pause;
        let goes_on = is_name(sent)
            || data.pause == 0 && matches!(plain::program_in(sent), Err(Fault::Broken(_)));
        if goes_on {
            Ok(())
        } else {
            self.finish_program()
        }
    }

    fn finish_program(&mut self) -> Result<(), Error> {
        let Some(Unfinished {
            blocks,
            sent,
            pause,
        }) = self.unfinished.take()
        else {
            return Ok(());
        };
        let offset = blocks[0].0;
        match plain::program_in(&sent) {
            Ok((name, image)) => {
                self.finish_signal()?;
                let length =
                    name.as_ref().map_or(0, |name| name.codes().len()) + image.bytes().len();
                if sent.len() - length > plain::MOST_STRAY_BYTES {
                    self.rest.extend(signal::pulses(&sent[length..]));
                }
                self.rest.pause(pause as u32);
                let name = name.unwrap_or_else(|| name_of_file(self.reading.path));
                self.reading
                    .add(Program::new(name, image).at(Position::Byte(offset)))?;
            }
            Err(fault) if fault.is_loss(&sent, self.reading) => {
                (self.reading).lose(describe(GENERALIZED_DATA, offset, &fault.to_string()))
            }
            Err(_) => (blocks.iter()).for_each(|(offset, block)| self.play(*offset, block)),
        }
        Ok(())
    }

    /// Sampled blocks may hold programs too.
    fn finish_signal(&mut self) -> Result<(), Error> {
        let known = self.reading.programs.len();
        audio::gather_exact(mem::take(&mut self.rest), self.reading)?;
        for program in &mut self.reading.programs[known..] {
            program.position = Position::Byte(self.rest_offset);
        }
        Ok(())
    }
}

fn is_name(bytes: &[u8]) -> bool {
    Name::split(bytes).is_some_and(|(_, rest)| rest.is_empty())
}

fn describe(id: u8, offset: usize, fault: &str) -> String {
    format!("block {id:#04X} at byte {offset} {fault}")
}
