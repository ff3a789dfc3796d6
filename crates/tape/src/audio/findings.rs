//! Says where a program may be wrong. With no checksum, doubts and its own structure are all there is to go by.

use std::ops::Range;

use zx81_basic::Image;
use zx81_basic::charset::NEWLINE;
use zx81_basic::sysvar::{D_FILE, PROGRAM, VARS, VERSN};

use super::bit::{Bit, Quality};
use super::proof::{Fault, Proof, Rule};
use super::{deduce, line, takes};
use crate::{Damage, Program};

/// With more doubts than this, a program is past mending.
const MOST_DOUBTS: usize = 16;
/// With more faults than this in a clear recording, it breaks the rules on purpose.
const MOST_SLIPS: usize = 3;

pub struct Findings {
    /// With its damage.
    pub program: Program,
    pub mends: Vec<Damage>,
    /// A broken rule that is likely to be meant.
    pub oddity: Option<Damage>,
}

/// `bits` are the program's own, and `heard` those that they were fitted from.
pub fn examine(program: Program, bits: &[Bit], heard: &[Bit]) -> Findings {
    let mut exam = Exam {
        name_bits: 8 * program.name.codes().len(),
        end: heard.last().map_or(0.0, |last| last.time),
        program,
        bits,
        mends: Vec::new(),
        oddity: None,
    };
    let doubts = takes::doubts(bits);
    let damage = match doubts.is_empty() {
        true => exam.clear_faults(heard),
        false => exam.doubts(&doubts),
    };
    Findings {
        program: Program {
            damage,
            ..exam.program
        },
        mends: exam.mends,
        oddity: exam.oddity,
    }
}

struct Exam<'a> {
    program: Program,
    name_bits: usize,
    bits: &'a [Bit],
    /// When the signal stops.
    end: f64,
    mends: Vec<Damage>,
    oddity: Option<Damage>,
}

impl Exam<'_> {
    fn faults(&self) -> Vec<Fault> {
        Proof(self.program.image.bytes()).faults()
    }

    /// Whether the bytes are an image of the same length, which then takes the place of the program's.
    fn adopt(&mut self, bytes: &[u8]) -> bool {
        let image = Image::new(bytes)
            .ok()
            .filter(|image| image.bytes().len() == bytes.len());
        image.map(|image| self.program.image = image).is_some()
    }

    /// The damage that is left once the doubts with one right value are settled.
    fn doubts(&mut self, doubts: &[Range<usize>]) -> Vec<Damage> {
        let in_image = |bits: &Range<usize>| {
            bits.start.saturating_sub(self.name_bits)..bits.end.saturating_sub(self.name_bits)
        };
        let spans: Vec<Range<usize>> = doubts.iter().map(in_image).collect();
        let mut damage = Vec::new();
        for (doubt, span) in doubts.iter().zip(&spans) {
            // Bits that are missing at the end may have been lost anywhere.
            let is_placed = doubt.start >= self.name_bits && doubt.end < self.bits.len();
            let settled = (is_placed && doubts.len() <= MOST_DOUBTS)
                .then(|| deduce::settle(self.program.image.bytes(), span, &spans));
            match settled.flatten().is_some_and(|bytes| self.adopt(&bytes)) {
                true => self.mends.extend(self.describe(doubt.clone())),
                false => damage.extend(self.describe(doubt.clone())),
            }
        }
        let faults = self.faults();
        if !faults.is_empty() {
            // The rules that the mending went by do not hold here.
            damage.append(&mut self.mends);
            damage.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
        // Bits that were lost without a trace show as an early end; the structure tells where they were.
        if let ([early_end], Some(fault)) =
            (&damage[..], faults.first().map(|fault| self.place(fault)))
            && early_end.time >= self.end
            && fault.time < early_end.time
            && fault.line != early_end.line
        {
            damage.insert(0, fault);
        }
        damage
    }

    /// The damage in a program whose every bit is clear. Machine code often breaks the rules on purpose, so there a fault
    /// counts only if one slip would explain it.
    fn clear_faults(&mut self, heard: &[Bit]) -> Vec<Damage> {
        let excess = heard.len().saturating_sub(self.bits.len());
        // Other tools send a few whole bytes after the end.
        if !takes::ends_with_marker(self.bits)
            && excess > 0
            && (!excess.is_multiple_of(8) || takes::ends_with_marker(heard))
        {
            let overrun = self.damage(
                self.bits.len() - 8,
                "the signal runs on past the program's end",
            );
            let first = self
                .faults()
                .into_iter()
                .find(|fault| fault.rule != Rule::EndMarker);
            return first
                .map(|fault| self.place(&fault))
                .into_iter()
                .chain([overrun])
                .collect();
        }
        let (is_plain, faults) = (!self.program.has_machine_code(), self.faults());
        let mut damage = Vec::new();
        for fault in &faults {
            let is_rare = faults.len() <= MOST_SLIPS;
            let is_often_meant = matches!(fault.rule, Rule::Start | Rule::Order | Rule::EndMarker);
            let slips = match is_rare && (is_plain || !is_often_meant) {
                true => deduce::slips(self.program.image.bytes(), fault, &faults),
                false => Vec::new(),
            };
            let place = self.place(fault);
            // Of two lines out of order either may be the wrong one, and bad syntax may have been saved so.
            let may_mend = faults.len() == 1 && !matches!(fault.rule, Rule::Order | Rule::Syntax);
            // Programs poke codes into their strings, and to save memory show one digit in place of each number.
            let may_be_meant =
                !is_plain || fault.rule == Rule::Syntax || fault.rule == Rule::Number && !is_rare;
            match &slips[..] {
                [only] if may_mend && self.adopt(only) => self.mends.push(place),
                [] if may_be_meant => _ = self.oddity.get_or_insert(place),
                _ => damage.push(place),
            }
        }
        damage
    }

    fn place(&self, fault: &Fault) -> Damage {
        let bit = self.name_bits + 8 * fault.extent.start;
        self.damage(bit.min(self.bits.len() - 1), fault.rule.breach())
    }

    fn describe(&self, span: Range<usize>) -> Option<Damage> {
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
    }

    fn damage(&self, bit: usize, cause: &str) -> Damage {
        let image = &self.program.image;
        let address = (bit.checked_sub(self.name_bits)).map(|bit| VERSN + (bit / 8) as u16);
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

#[cfg(all(test, feature = "disk"))]
mod tests {
    use super::*;

    /// Real programs break the rules in ways that could pass for slips.
    #[test]
    #[ignore = "needs ZX81_CORPUS"]
    fn real_programs_that_are_heard_clearly_are_never_changed() {
        let folder = std::env::var("ZX81_CORPUS").unwrap();
        let (mut count, mut faulted) = (0, Vec::new());
        for path in std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let programs = crate::open(&path, &Default::default()).map(|tape| tape.programs);
            for program in programs.unwrap_or_default() {
                let bit = |one| Bit {
                    time: 0.0,
                    pulse: 0.0,
                    one,
                    quality: Quality::Strong,
                };
                let bits = program
                    .to_bytes()
                    .into_iter()
                    .flat_map(|byte| (0..8).map(move |place| bit(byte << place & 0x80 != 0)));
                let bits: Vec<Bit> = bits.collect();
                let found = examine(program, &bits, &bits);
                assert_eq!(found.mends, [], "{}", path.display());
                faulted.extend(
                    found
                        .program
                        .damage
                        .first()
                        .and(path.file_stem())
                        .map(|id| id.display().to_string()),
                );
                count += 1;
            }
        }
        // Each has a line that could not have been typed.
        let odd = "4dd7218297 581454be0d 72738fe54a 7df56f2440 b12465ea23 b9eeb78b7e cc0494b94a cf54e00af4 d795940b38 e9c289b29e";
        faulted.retain(|id: &String| !odd.contains(id.as_str()));
        assert!(count > 300 && faulted.is_empty(), "of {count}: {faulted:?}");
    }
}
