//! TZX, where a ZX81 program is a "generalized data" block, or a few in a row.

mod block;
mod write;

use std::ops::Range;

use super::name_of_file;
use super::plain::{self, Fault};
use crate::reading::Reading;
use crate::{Error, Name, Position, Program};
use block::Data;
pub use write::write;

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];
const GENERALIZED_DATA: u8 = 0x19;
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
        has_spectrum_data: false,
    };
    let is_landmark = |offset: usize| starts_program(&bytes[offset..]);
    for (start, end) in super::stretches(start..bytes.len(), is_landmark) {
        blocks.read(bytes, start..end)?;
    }
    blocks.finish_program()?;
    if blocks.has_spectrum_data && reading.programs.is_empty() {
        return Err(
            reading.error("this is a tape for a ZX Spectrum or another machine, not for a ZX81")
        );
    }
    Ok(())
}

/// Whether the bytes start with a block that holds a program, whatever the block before them claims.
fn starts_program(bytes: &[u8]) -> bool {
    bytes[0] == GENERALIZED_DATA
        && (bytes.get(GENERALIZED_HEADER..).and_then(Data::new))
            .is_some_and(|data| plain::is_unmistakable(plain::split_name(data.stored).1))
}

struct Blocks<'r, 'a> {
    reading: &'r mut Reading<'a>,
    /// The offset and the data of blocks that the next may continue.
    unfinished: Option<(usize, Vec<u8>)>,
    has_spectrum_data: bool,
}

impl Blocks<'_, '_> {
    fn read(&mut self, file: &[u8], extent: Range<usize>) -> Result<(), Error> {
        let mut rest = &file[extent.clone()];
        while let Some(&id) = rest.split_off_first() {
            let offset = extent.end - rest.len() - 1;
            let after_length = rest.get(GENERALIZED_HEADER - 1..);
            let Some(body) = block::take_body(id, &mut rest) else {
                // Only its length may be wrong.
                let data = after_length
                    .and_then(Data::new)
                    .filter(|_| id == GENERALIZED_DATA);
                return match data {
                    Some(data) if plain::program_in(&data.bytes()).is_ok() => {
                        self.reading
                            .warn(describe(id, offset, "is shorter than it says"));
                        self.add_data(offset, &data)
                    }
                    _ => {
                        self.reading
                            .lose(describe(id, offset, "is cut off or damaged"));
                        Ok(())
                    }
                };
            };
            self.has_spectrum_data |= matches!(id, 0x10 | 0x11 | 0x14);
            let kind = match id {
                GENERALIZED_DATA => match Data::new(body) {
                    Some(data) => {
                        self.add_data(offset, &data)?;
                        continue;
                    }
                    None => "does not hold ZX81 bits",
                },
                // Pauses, the order of play, texts, and the joint between two files.
                0x20..=0x28 | 0x2A | 0x2B | 0x30..=0x35 | 0x5A => continue,
                _ => "is not a ZX81 block",
            };
            self.reading
                .warn(describe(id, offset, &format!("{kind}, and is left out")));
        }
        Ok(())
    }

    /// A name may have a block of its own, and an image may go on in the next block if no pause parts them.
    fn add_data(&mut self, offset: usize, data: &Data) -> Result<(), Error> {
        let bytes = data.bytes();
        let (name, image) = plain::split_name(&bytes);
        let follows_name = name.is_none()
            && self
                .unfinished
                .as_ref()
                .is_some_and(|(_, sent)| is_name(sent));
        if plain::is_unmistakable(image) && !follows_name {
            self.finish_program()?;
        }
        let (_, sent) = self.unfinished.get_or_insert((offset, Vec::new()));
        sent.extend(bytes);
        let goes_on = is_name(sent)
            || !data.pauses && matches!(plain::program_in(sent), Err(Fault::Broken(_)));
        if goes_on {
            Ok(())
        } else {
            self.finish_program()
        }
    }

    fn finish_program(&mut self) -> Result<(), Error> {
        let Some((offset, bytes)) = self.unfinished.take() else {
            return Ok(());
        };
        let describe = |fault: Fault| describe(GENERALIZED_DATA, offset, &fault.to_string());
        match plain::program_in(&bytes) {
            Ok((name, image)) => {
                let name = name.unwrap_or_else(|| name_of_file(self.reading.path));
                self.reading
                    .add(Program::new(name, image).at(Position::Byte(offset)))?;
            }
            Err(Fault::Other) => self.reading.warn(describe(Fault::Other)),
            Err(loss) => self.reading.lose(describe(loss)),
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
