//! EightyOne's snapshots: text, with the memory in hex. The program is taken out of one, as SAVE would take it.

use zx81_basic::Image;
use zx81_basic::sysvar::VERSN;

use super::name_of_file;
use super::plain::{self, Likeness};
use crate::reading::Reading;
use crate::{Error, Program};

const MEMORY_SIZE: usize = 0x1_0000;

pub fn is_snapshot(text: &str) -> bool {
    let first = text.split_whitespace().next();
    matches!(first, Some("[MACHINE]" | "[CPU]" | "[ZX81]" | "[MEMORY]"))
}

pub fn read(text: &str, reading: &mut Reading) -> Result<(), Error> {
    let mut words = text.split_whitespace();
    let model = words.clone().skip_while(|&word| word != "MODEL").nth(1);
    let memory = (words.any(|word| word == "MEMRANGE"))
        .then(|| memory(words))
        .flatten()
        .ok_or_else(|| reading.error("this EightyOne snapshot's memory is missing or damaged"))?;
    let saved = memory.get(usize::from(VERSN)..).unwrap_or_default();
    let length = Image::length(saved).map_or(0, |length| length.min(saved.len()));
    if plain::likeness(&saved[..length]) == Likeness::None {
        let model = model.map_or(String::new(), |model| format!(" of a {model:.20}"));
        return Err(reading.error(format!(
            "this EightyOne snapshot{model} holds no ZX81 program"
        )));
    }
    let image = Image::new(saved).map_err(|error| reading.error(error))?;
    reading.add(Program::new(name_of_file(reading.path), image))
}

/// From address 0. The words are the first and last address, then bytes, with `*COUNT` before one that repeats.
fn memory<'a>(words: impl Iterator<Item = &'a str>) -> Option<Vec<u8>> {
    let mut words = words.take_while(|word| !word.starts_with('['));
    let hex = |word: &str| {
        u32::from_str_radix(word, 16)
            .ok()
            .map(|number| number as usize)
    };
    let (first, last) = (hex(words.next()?)?, hex(words.next()?)?);
    let mut memory = vec![0; first.min(MEMORY_SIZE)];
    let end = last.min(MEMORY_SIZE - 1) + 1;
    while let Some(word) = words.next().filter(|_| memory.len() < end) {
        let (count, byte) = match word.strip_prefix('*') {
            Some(count) => (hex(count)?, words.next()?),
            None => (1, word),
        };
        let length = memory.len().saturating_add(count).min(end);
        memory.resize(length, u8::from_str_radix(byte, 16).ok()?);
    }
    Some(memory)
}
