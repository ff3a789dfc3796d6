//! Rebuilds a program whose start is lost, as when a recording begins late, from the lines that were heard whole.

use std::cmp::Reverse;
use std::ops::Range;

use zx81_basic::Image;
use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{MEMBOT, PROGRAM};

use super::bit::Bit;
use super::line::{self, DISPLAY_NEWLINES};
use super::takes::{self, HEADER_BITS};
use crate::formats::plain::END_MARKER;
use crate::{Damage, Name, Program};

const HIGHEST_LINE: u16 = 9999;
/// The printer's buffer ends in a NEWLINE this far before the first line.
const BUFFER_END: usize = (PROGRAM - MEMBOT + 1) as usize;

/// Lines that follow one another in ascending order.
struct Run {
    /// Of a span of bits, with the right ones taken together.
    bytes: Vec<u8>,
    extent: Range<usize>,
    numbers: Range<u16>,
    lines: usize,
}

/// Its name, system variables and screen are new. `None` if there are no lines.
pub fn program(bits: &[Bit]) -> Option<Program> {
    let image = rebuild(bits)?;
    let first = image.lines().next()?.number;
    let at = |bit: usize, message: String| Damage {
        time: bits[bit].time.max(0.0),
        line: None,
        message,
    };
    let start = at(
        0,
        format!("at its start: it is rebuilt from the whole lines, from line {first} on"),
    );
    let later = (takes::doubts(bits).into_iter())
        .filter(|doubt| doubt.start >= HEADER_BITS)
        .map(|doubt| at(doubt.start, "in a part that is left out".into()));
    Some(Program {
        damage: std::iter::once(start).chain(later).collect(),
        ..Program::new(Name::from_text("RESCUED"), image)
    })
}

fn rebuild(bits: &[Bit]) -> Option<Image> {
    let (mut program, mut variables, mut next_number) = (Vec::new(), Vec::new(), 0);
    for span in bits.split(|bit| !bit.is_sure()) {
        let runs = (0..8).filter_map(|skip| longest_run(takes::bytes(span.get(skip..)?)));
        let best = runs.max_by_key(|run| run.lines);
        let Some(run) = best.filter(|run| run.numbers.start >= next_number) else {
            continue;
        };
        let after = variables_after(&run.bytes[run.extent.end..]);
        // One line alone may be chance.
        if run.lines > 1 || after.is_some() {
            program.extend(&run.bytes[run.extent.clone()]);
            variables = after.unwrap_or_default().to_vec();
            next_number = run.numbers.end;
        }
    }
    Image::from_parts(&program, &variables)
}

fn longest_run(bytes: Vec<u8>) -> Option<Run> {
    // For a line at each offset: how many lines run on from it, where they end, and the last one's number.
    let mut runs: Vec<Option<(usize, usize, u16)>> = vec![None; bytes.len() + 1];
    for start in (0..bytes.len()).rev() {
        runs[start] = line_at(&bytes, start).map(|(number, end)| match runs[end] {
            Some((lines, last_end, last)) if Some(number) < line::number_at(&bytes, end) => {
                (lines + 1, last_end, last)
            }
            _ => (1, end, number),
        });
    }
    let may_start = |&start: &usize| {
        start < BUFFER_END || bytes[start - 1] == NEWLINE || bytes[start - BUFFER_END] == NEWLINE
    };
    let (start, (lines, end, last)) = (0..bytes.len())
        .filter(may_start)
        .filter_map(|start| Some((start, runs[start]?)))
        .min_by_key(|&(start, (lines, end, _))| (Reverse(lines), end, Reverse(start)))?;
    Some(Run {
        extent: start..end,
        numbers: line::number_at(&bytes, start)?..last + 1,
        lines,
        bytes,
    })
}

/// The number and the end of a line that could have been typed.
fn line_at(bytes: &[u8], start: usize) -> Option<(u16, usize)> {
    let (number, text) = (line::number_at(bytes, start)?, line::text_at(bytes, start)?);
    (number <= HIGHEST_LINE && text.len() > 1).then_some((number, text.end))
}

/// The variables, if `rest` is a display file, those and the end marker. Noise may add a byte after it.
fn variables_after(rest: &[u8]) -> Option<&[u8]> {
    let mut newlines = (0..rest.len()).filter(|&at| rest[at] == NEWLINE);
    let start = newlines.nth(DISPLAY_NEWLINES - 1)? + 1;
    let end = (rest.len() - 2..rest.len()).rfind(|&at| rest[at] == END_MARKER)?;
    rest.get(start..end).filter(|_| rest[0] == NEWLINE)
}
