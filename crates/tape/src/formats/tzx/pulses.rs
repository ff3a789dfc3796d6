//! What each kind of block sounds like.

use super::block::{Block, Data, Generalized, Symbols};
use super::{CSW_RECORDING, GENERALIZED_DATA, PAUSE, TZX_CLOCK_HZ};
use crate::formats::{csw, number};
use crate::signal::{self, CLOCK_HZ, Packer};

/// The Spectrum's own timing: a pilot pulse, two of sync, and those of a 0 and a 1.
const SPECTRUM: [usize; 5] = [2168, 667, 735, 855, 1710];

/// Adds a block's signal. `None` if it is cut off or damaged, and then as much as there is.
pub fn play(block: &Block, packer: &mut Packer) -> Option<()> {
    let Block {
        id,
        mut head,
        mut body,
    } = *block;
    let mut player = Player {
        start: packer.now,
        time: 0,
        packer,
    };
    let mut field = |size| number(&mut head, size);
    let pause = match id {
        0x10 => {
            let pilots = if body.first()? & 0x80 == 0 {
                8063
            } else {
                3223
            };
            player.spectrum(SPECTRUM, pilots, bits(body, 8));
            field(2)?
        }
        0x11 => {
            let timing = [field(2)?, field(2)?, field(2)?, field(2)?, field(2)?];
            player.spectrum(timing, field(2)?, bits(body, field(1)?));
            field(2)?
        }
        0x12 => {
            let length = field(2)?;
            player.flips(std::iter::repeat_n(length, field(2)?));
            0
        }
        0x13 => {
            player.flips(words(body));
            0
        }
        0x14 => {
            player.pairs([field(2)?, field(2)?], bits(body, field(1)?));
            field(2)?
        }
        0x15 => {
            let (length, pause) = (field(2)?, field(2)?);
            player.samples(length, bits(body, field(1)?));
            pause
        }
        CSW_RECORDING => {
            let [pause, rate, compression, _count] =
                [2, 3, 1, 4].map(|size| number(&mut body, size));
            csw::unpack(
                body,
                rate?,
                compression?,
                player.packer.is_high,
                player.packer,
            )
            .ok()?;
            pause?
        }
        GENERALIZED_DATA => match Data::in_old_layout(body) {
            Some(data) => {
                player.packer.extend(signal::pulses(data.stored));
                data.pause
            }
            None => player.generalized(&Generalized::new(body)?)?,
        },
        PAUSE => field(2)?,
        _ => 0,
    };
    packer.pause(pause as u32);
    Some(())
}

pub fn words(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let words = bytes.as_chunks().0.iter();
    words.map(|word| u16::from_le_bytes(*word).into())
}

/// The high bit of each byte comes first, and only some of the last byte's count.
fn bits(bytes: &[u8], used_in_last: usize) -> impl Iterator<Item = bool> {
    let count = (8 * bytes.len() + used_in_last.min(8)).saturating_sub(8);
    (0..count.min(8 * bytes.len())).map(|bit| bytes[bit / 8] << (bit % 8) & 0x80 != 0)
}

struct Player<'a> {
    packer: &'a mut Packer,
    /// Where the block starts, in the ZX81's T-states, and the time since, in the Spectrum's.
    start: u64,
    time: u64,
}

impl Player<'_> {
    /// `None` once the signal is past its limits.
    fn hold(&mut self, high: bool, length: usize) -> Option<()> {
        self.time += length as u64;
        let end = self.start
            + (u128::from(self.time) * u128::from(CLOCK_HZ) / u128::from(TZX_CLOCK_HZ)) as u64;
        self.packer.hold(high, end);
        (!self.packer.is_full()).then_some(())
    }

    fn flips(&mut self, lengths: impl IntoIterator<Item = usize>) -> Option<()> {
        (lengths.into_iter()).try_for_each(|length| self.hold(!self.packer.is_high, length))
    }

    fn pairs(&mut self, lengths: [usize; 2], bits: impl Iterator<Item = bool>) {
        self.flips(bits.flat_map(|one| [lengths[usize::from(one)]; 2]));
    }

    fn spectrum(&mut self, timing: [usize; 5], pilots: usize, bits: impl Iterator<Item = bool>) {
        let [pilot, first_sync, second_sync, zero, one] = timing;
        self.flips(std::iter::repeat_n(pilot, pilots).chain([first_sync, second_sync]));
        self.pairs([zero, one], bits);
    }

    fn samples(&mut self, length: usize, levels: impl Iterator<Item = bool>) {
        let mut levels = levels.peekable();
        while let Some(high) = levels.next() {
            let more = std::iter::from_fn(|| levels.next_if_eq(&high)).count();
            self.hold(high, length.saturating_mul(1 + more));
        }
    }

    /// Gives the pause.
    fn generalized(&mut self, block: &Generalized) -> Option<usize> {
        for &[symbol, low, high] in block.pilot.as_chunks().0 {
            for _ in 0..u16::from_le_bytes([low, high]) {
                self.symbol(&block.pilot_symbols, symbol.into())?;
            }
        }
        let width = block.symbols.count.next_power_of_two().ilog2();
        let mut bits = bits(block.data, 8);
        for _ in 0..block.length {
            let index =
                (0..width).try_fold(0, |index, _| Some(index << 1 | usize::from(bits.next()?)))?;
            self.symbol(&block.symbols, index)?;
        }
        Some(block.pause)
    }

    fn symbol(&mut self, symbols: &Symbols, index: usize) -> Option<()> {
        let (flags, mut lengths) = symbols.get(index)?;
        let high = [!self.packer.is_high, self.packer.is_high, false, true][usize::from(flags & 3)];
        match lengths.next() {
            Some(first) => self.hold(high, first)?,
            None => self.hold(self.packer.is_high, 0)?,
        }
        self.flips(lengths)
    }
}
