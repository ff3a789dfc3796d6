//! Finds where each SAVE lies among the bits of a recording.

use std::cmp::Reverse;
use std::ops::Range;

use zx81_basic::Image;
use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{PROGRAM, VERSN};

use super::bit::{Bit, Quality};
use crate::Name;
use crate::formats::plain::{self, END_MARKER, Likeness};

/// The bits of the system variables.
pub const HEADER_BITS: usize = 8 * (PROGRAM - VERSN) as usize;
/// A stretch of signal starts with this many strong bits in a row, and ends before as many that are not.
const RUN: usize = 12;
/// Signal with no header continues the take before it over a silence of this many bits: a second and a half.
const LONGEST_DROPOUT: usize = 500;
/// Fewer strong bits than this, with no header, are chance.
const FEWEST_BITS: usize = 256;
const LONGEST_NAME: usize = 127;

/// One recording of one program.
pub struct Take {
    pub bits: Vec<Bit>,
    /// The times at which it was mended from another copy.
    pub mended: Vec<f64>,
}

impl Take {
    /// In seconds. Bytes that follow a sound program without a break are for its loader, and so are left out.
    pub fn span(&self) -> Range<f64> {
        /// Scraps of a start that is lost may lie this far before the rest.
        const HEADER_SECONDS: f64 = 3.5;
        let (length, lead) = Header::read(&self.bits)
            .map_or((usize::MAX, HEADER_SECONDS), |header| (header.bits, 0.0));
        let own = self.bits.get(..length).filter(|own| ends_with_marker(own));
        let own = own.unwrap_or(&self.bits);
        own.first().map_or(0.0, |first| first.time - lead)..own.last().map_or(0.0, Bit::end)
    }
}

pub fn ends_with_marker(bits: &[Bit]) -> bool {
    bits.last_chunk()
        .is_some_and(|last| byte(last) == END_MARKER)
}

pub fn bytes(bits: &[Bit]) -> Vec<u8> {
    bits.as_chunks().0.iter().map(byte).collect()
}

fn byte(bits: &[Bit; 8]) -> u8 {
    bits.iter()
        .fold(0, |byte, bit| byte << 1 | u8::from(bit.one))
}

/// What the start of a take says.
#[derive(Clone, Copy)]
pub struct Header {
    pub name_bits: usize,
    /// Of the name and the image.
    pub bits: usize,
    /// Whether it can be told from the middle of a program.
    is_unmistakable: bool,
}

impl Header {
    pub fn read(bits: &[Bit]) -> Option<Self> {
        let start = bytes(&bits[..bits.len().min(8 * LONGEST_NAME + HEADER_BITS)]);
        let (name, image) = Name::split(&start)?;
        let name_bits = 8 * name.codes().len();
        let length = name_bits + 8 * Image::length(image).ok()?;
        // What follows the system variables is out of step after any dropout, so it must not count against them.
        let is_unmistakable = plain::is_unmistakable(&image[..image.len().min(HEADER_BITS / 8)]);
        // This is tried at many places in noise, so only the few bytes that matter are put together.
        let whole = bits
            .get(name_bits..length)
            .unwrap_or_default()
            .as_chunks::<8>()
            .0;
        let likeness = || Likeness::of(whole.len(), |offset| byte(&whole[offset]));
        (is_unmistakable || likeness() >= Likeness::Odd).then_some(Self {
            name_bits,
            bits: length,
            is_unmistakable,
        })
    }
}

pub fn find(bits: &[Bit]) -> Vec<Take> {
    let mut extents: Vec<(Range<usize>, Option<Header>)> = Vec::new();
    for stretch in stretches(bits) {
        let taken = extents
            .last()
            .filter(|(_, header)| header.is_some())
            .map_or(0, |(extent, _)| extent.end);
        let start = first_bit(bits, taken, stretch.start);
        let is_new = start.is_some_and(|(_, header)| header.is_unmistakable);
        match extents.last_mut() {
            Some((extent, header)) if !is_new && continues(extent, *header, &stretch) => {
                extent.end = stretch.end
            }
            _ => extents.push((
                start.map_or(stretch.start, |start| start.0)..stretch.end,
                start.map(|start| start.1),
            )),
        }
    }
    let is_signal = |(extent, header): &(Range<usize>, Option<Header>)| {
        header.is_some_and(|header| header.is_unmistakable) || is_data(&bits[extent.clone()])
    };
    extents
        .into_iter()
        .filter(is_signal)
        .map(|(extent, header)| take(bits, extent, header))
        .collect()
}

fn is_strong(bit: &Bit) -> bool {
    bit.quality == Quality::Strong
}

/// Noise, music and hum make bits too, but not many strong ones of both values together.
fn is_data(bits: &[Bit]) -> bool {
    let strong = || bits.iter().filter(|bit| is_strong(bit));
    strong().count() >= FEWEST_BITS.max(bits.len() * 3 / 4)
        && strong().filter(|bit| bit.one).count() >= FEWEST_BITS / 8
}

fn stretches(bits: &[Bit]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    let mut position = 0;
    for run in bits.chunk_by(|a, b| is_strong(a) == is_strong(b)) {
        let range = position..position + run.len();
        position = range.end;
        match stretches.last_mut() {
            _ if !is_strong(&run[0]) => {}
            Some(last) if range.start - last.end < RUN && run.len() > 2 => last.end = range.end,
            _ if run.len() >= RUN => stretches.push(range),
            _ => {}
        }
    }
    stretches
}

/// Where a name starts near the start of a stretch: noise can add a bit there, or weaken the first few.
fn first_bit(bits: &[Bit], earliest: usize, near: usize) -> Option<(usize, Header)> {
    let present = bits[earliest..near]
        .iter()
        .rev()
        .take(8 * LONGEST_NAME)
        .take_while(|bit| bit.quality != Quality::Absent)
        .count();
    let candidates = near.saturating_sub(present + 7)..near + 8;
    let headers = candidates.filter_map(|start| Some((start, Header::read(bits.get(start..)?)?)));
    // Any silence before a program would read as spaces in its name.
    let is_unbroken = |&(start, header): &(usize, Header)| {
        count_absent(&bits[start..start + header.name_bits]) < 4
    };
    let fit = |&(start, header): &(usize, Header)| {
        (
            header.is_unmistakable,
            Reverse(start.abs_diff(near - present)),
        )
    };
    headers.filter(is_unbroken).max_by_key(fit)
}

fn count_absent(bits: &[Bit]) -> usize {
    bits.iter()
        .filter(|bit| bit.quality == Quality::Absent)
        .count()
}

fn continues(extent: &Range<usize>, header: Option<Header>, stretch: &Range<usize>) -> bool {
    let silence = stretch.start - extent.end;
    match header {
        Some(header) => silence < 2 * header.bits.saturating_sub(extent.len()) + RUN,
        None => silence < LONGEST_DROPOUT && extent.len() >= FEWEST_BITS,
    }
}

fn take(all: &[Bit], mut extent: Range<usize>, header: Option<Header>) -> Take {
    let Some(header) = header else {
        // A doubt stands for the missing start, so that another copy can supply it.
        let missing = Bit {
            quality: Quality::Absent,
            ..all[extent.start]
        };
        return Take {
            bits: [&[missing], &all[extent]].concat(),
            mended: Vec::new(),
        };
    };
    // The last bits may be faint.
    let faint = all[extent.end..]
        .iter()
        .take_while(|bit| bit.quality != Quality::Absent)
        .count();
    extent.end += faint.min(header.bits.saturating_sub(extent.len()));
    Take {
        bits: all[extent].to_vec(),
        mended: Vec::new(),
    }
}

/// The spans of doubtful bits, each with a bit of margin. Those that are close together are joined.
pub fn doubts(bits: &[Bit]) -> Vec<Range<usize>> {
    const NEAREST: usize = 32;
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (index, _) in bits.iter().enumerate().filter(|(_, bit)| !bit.is_sure()) {
        let end = bits.len().min(index + 2);
        match spans.last_mut() {
            Some(last) if index < last.end + NEAREST => last.end = end,
            _ => spans.push(index.saturating_sub(1)..end),
        }
    }
    spans
}

/// Gives a take exactly `length` bits.
///
/// The bits in a dropout are guesses, and so is their number. Each dropout but the last is sized so that NEWLINEs
/// follow it on byte boundaries, and the last so that the program ends where the signal does.
pub fn fit(bits: &[Bit], length: usize) -> Vec<Bit> {
    let mut dropouts = doubts(bits);
    dropouts.retain(|span| span.start > 0 && span.end < bits.len());
    let is_complete = ends_with_marker(bits);
    let mut fitted = Vec::with_capacity(length);
    let mut from = 0;
    for (index, dropout) in dropouts.iter().enumerate().filter(|_| bits.len() != length) {
        fitted.extend(&bits[from..dropout.start]);
        from = dropout.end;
        let to_end = length
            .checked_sub(fitted.len() + bits.len() - from)
            .filter(|&size| is_complete || size <= 2 * dropout.len());
        let size = match (dropouts.get(index + 1), to_end) {
            (None, Some(size)) => size,
            (next, _) => aligning_size(
                fitted.len(),
                dropout.len(),
                &bits[from..next.map_or(bits.len(), |next| next.start)],
            ),
        };
        let guesses = &bits[dropout.clone()];
        let first_doubt = guesses
            .iter()
            .find(|bit| !bit.is_sure())
            .unwrap_or(&guesses[0]);
        fitted.extend((0..size.max(1)).map(|at| Bit {
            one: guesses.get(at).is_some_and(|bit| bit.one),
            ..*first_doubt
        }));
    }
    fitted.extend(&bits[from..]);
    if let Some(&last) = fitted.last() {
        fitted.resize(
            length,
            Bit {
                one: false,
                quality: Quality::Absent,
                ..last
            },
        );
    }
    fitted
}

fn aligning_size(position: usize, guess: usize, following: &[Bit]) -> usize {
    let newlines = |size: usize| {
        let aligned = following
            .get((8 - (position + size) % 8) % 8..)
            .unwrap_or_default();
        bytes(aligned)
            .iter()
            .filter(|&&byte| byte == NEWLINE)
            .count()
    };
    let sizes = guess.saturating_sub(4).max(1)..guess + 4;
    sizes
        .max_by_key(|&size| (newlines(size), Reverse(size.abs_diff(guess))))
        .unwrap_or(guess)
}
