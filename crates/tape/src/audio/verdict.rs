//! Makes a program of a take. With no checksum, doubts and the program's own structure are all there is to go by.

use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, PROGRAM, VARS, VERSN};
use zx81_basic::{Image, Line};

use super::bit::{Bit, Quality};
use super::line::{self, DISPLAY_NEWLINES};
use super::salvage;
use super::takes::{self, HEADER_BITS, Header, Take};
use crate::formats::foreign;
use crate::formats::plain::END_MARKER;
use crate::reading::Reading;
use crate::{Damage, Error, Position, Program};

const USR: u8 = 212;

pub fn deliver(take: Take, reading: &mut Reading) -> Result<(), Error> {
    let (Some(first), Some(last)) = (take.bits.first(), take.bits.last()) else {
        return Ok(());
    };
    let (start, end) = (first.time.max(0.0), last.time);
    let fitted = Header::read(&take.bits).and_then(|header| {
        let bits = takes::fit(&take.bits, header.bits);
        Some((Program::from_bytes(&takes::bytes(&bits)).ok()?, bits))
    });
    // With a doubt among the system variables, the length or the place of the lines may have been misread.
    let is_start_sure = take.bits.iter().take(HEADER_BITS).all(Bit::is_sure);
    if (fitted.as_ref())
        .is_none_or(|(program, _)| !is_start_sure && program.image.lines().next().is_none())
        && let Some(program) = salvage::program(&take.bits)
    {
        return reading.add(program.at(Position::Time(start, end)));
    }
    let Some((program, mut bits)) = fitted else {
        let cause = if foreign::is_zx80(&takes::bytes(&take.bits[1..])) {
            foreign::ZX80
        } else {
            "not a program, or one whose start is lost"
        };
        reading.lose(format!(
            "the signal from {start:.1} s to {end:.1} s is {cause}"
        ));
        return Ok(());
    };
    // The picture comes back as SAVE ends, and its sync runs into the last gap.
    if let (
        Some(&END_MARKER),
        Some(
            last @ Bit {
                quality: Quality::Noisy | Quality::Miscounted,
                ..
            },
        ),
    ) = (program.image.bytes().last(), bits.last_mut())
    {
        last.quality = Quality::Faint;
    }

    let recording = Recording {
        program: &program,
        bits: &bits,
        lines: program.image.lines().collect(),
        end,
    };
    let mut damage = recording.doubts();
    if damage.iter().all(|damage| damage.time >= end) {
        // Bits that were lost without a trace show as an early end; the structure tells where they were.
        let (fault, is_certain) = recording
            .structure(take.bits.len().saturating_sub(bits.len()))
            .unzip();
        match fault {
            Some(fault) if damage.is_empty() && is_certain == Some(false) => reading.warn(format!(
                "\"{}\" was heard clearly, but {fault}",
                program.name
            )),
            Some(fault)
                if damage
                    .first()
                    .is_none_or(|end| fault.time < end.time && fault.line != end.line) =>
            {
                damage.insert(0, fault)
            }
            _ => {}
        }
    }
    for time in take.mended {
        reading.warn(format!(
            "\"{}\" was mended at {time:.3} s from another copy",
            program.name
        ));
    }
    reading.add(Program { damage, ..program }.at(Position::Time(start, end)))
}

struct Recording<'a> {
    program: &'a Program,
    bits: &'a [Bit],
    lines: Vec<Line<'a>>,
    /// When the signal stops.
    end: f64,
}

impl Recording<'_> {
    fn doubts(&self) -> Vec<Damage> {
        let describe = |span: std::ops::Range<usize>| {
            let mut doubtful = span.filter(|&index| !self.bits[index].is_sure());
            let first = doubtful.next()?;
            let count = doubtful.next_back().map_or(1, |last| last - first + 1);
            let bits = if count == 1 {
                "a bit".into()
            } else {
                format!("about {count} bits")
            };
            let cause = match self.bits[first] {
                Bit {
                    quality: Quality::Absent,
                    time,
                    ..
                } if time >= self.end => format!("the signal stops {bits} early"),
                Bit {
                    quality: Quality::Absent,
                    ..
                } => format!("a dropout hides {bits}"),
                Bit {
                    quality: Quality::Miscounted,
                    ..
                } => format!("a wrong count of pulses leaves {bits} in doubt"),
                _ => format!("noise leaves {bits} in doubt"),
            };
            Some(self.damage(first, &cause))
        };
        takes::doubts(self.bits)
            .into_iter()
            .filter_map(describe)
            .collect()
    }

    /// The first fault in the layout, and whether it is surely damage. Machine code often breaks the rules on purpose,
    /// so in a program that has some it is not, unless one wrong bit would explain it.
    fn structure(&self, excess_bits: usize) -> Option<(Damage, bool)> {
        let image = &self.program.image;
        let (address, fault, explained) =
            if !excess_bits.is_multiple_of(8) && image.bytes().last() != Some(&END_MARKER) {
                (
                    image.end() - 1,
                    "the signal runs on past the program's end",
                    true,
                )
            } else if !image.after_lines().is_empty() {
                let address = self.lines.last().map_or(PROGRAM, Line::end);
                (
                    address,
                    "the line's length and its end do not agree",
                    one_bit_mends(image, address),
                )
            } else if let Some(pair) = self
                .lines
                .windows(2)
                .find(|pair| pair[1].number < pair[0].number)
            {
                (pair[1].address, "the line is out of order", false)
            } else if image
                .display()
                .iter()
                .filter(|&&code| code == NEWLINE)
                .count()
                != DISPLAY_NEWLINES
            {
                (
                    image.word(D_FILE)?.clamp(VERSN, image.end() - 1),
                    "the screen does not have 24 rows",
                    false,
                )
            } else if image.bytes().last() != Some(&END_MARKER) {
                (image.end() - 1, "the end marker is missing", false)
            } else {
                return None;
            };
        let damage = self.damage(
            8 * (self.program.name.codes().len() + usize::from(address - VERSN)),
            fault,
        );
        let is_plain_basic =
            !self.lines.is_empty() && !self.lines.iter().any(|line| line.text.contains(&USR));
        Some((damage, explained || is_plain_basic))
    }

    fn damage(&self, bit: usize, cause: &str) -> Damage {
        let image = &self.program.image;
        let address = (bit / 8)
            .checked_sub(self.program.name.codes().len())
            .map(|offset| VERSN + offset as u16);
        let before = |pointer: u16| address < image.word(pointer);
        let line = address
            .filter(|&address| address >= PROGRAM && before(D_FILE))
            .and_then(|address| line_at(image, address));
        let place = match (address, line) {
            (None, _) => "the name".into(),
            (_, Some(line)) => format!("line {line}"),
            (Some(..PROGRAM), _) => "the system variables".into(),
            _ if before(D_FILE) => "the BASIC lines".into(),
            _ if before(VARS) => "the display file".into(),
            _ => "the variables".into(),
        };
        Damage {
            time: self.bits[bit].time.max(0.0),
            line,
            message: format!("in {place}: {cause}"),
        }
    }
}

/// The number of the line that holds an address. Past a broken line, it picks up again after a NEWLINE.
fn line_at(image: &Image, address: u16) -> Option<u16> {
    let (program, target) = (image.program(), usize::from(address - PROGRAM));
    let end_of = |start: usize| line::text_at(program, start).map(|text| text.end);
    let next = |&start: &usize| {
        end_of(start).or_else(|| {
            (start + 1..program.len())
                .find(|&at| program[at - 1] == NEWLINE && end_of(at).is_some())
        })
    };
    let start = std::iter::successors(Some(0), next)
        .take_while(|&start| start <= target)
        .last()?;
    line::number_at(program, start)
}

/// Whether flipping one bit of the number, length or NEWLINE of the line at `address` makes every line sound.
fn one_bit_mends(image: &Image, address: u16) -> bool {
    let start = usize::from(address - VERSN);
    let newline = start + 3 + image.word(address.saturating_add(2)).map_or(0, usize::from);
    let flips = [start, start + 2, start + 3, newline]
        .into_iter()
        .flat_map(|byte| (0..8).map(move |bit| (byte, 1 << bit)));
    flips
        .filter(|&(byte, _)| byte < image.bytes().len())
        .any(|(byte, mask)| {
            let mut bytes = image.bytes().to_vec();
            bytes[byte] ^= mask;
            Image::new(&bytes).is_ok_and(|image| image.after_lines().is_empty())
        })
}
