//! Says what a take is: a program, what is left of one, data for a loader, or a loss.

use zx81_basic::charset::NEWLINE;

use super::bit::{Bit, Quality};
use super::findings::{self, Findings};
use super::line::DISPLAY_NEWLINES;
use super::salvage;
use super::takes::{self, HEADER_BITS, Header, Take};
use crate::formats::foreign;
use crate::formats::plain::END_MARKER;
use crate::reading::Reading;
use crate::{Position, Program};

/// `None` if it is data for a loader, or a loss, which is reported.
pub fn program(take: Take, reading: &mut Reading) -> Option<Program> {
    let (start, end) = (take.bits.first()?.time.max(0.0), take.bits.last()?.time);
    if reading.follows_loader() && is_plain_data(&take.bits) {
        return None;
    }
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
        return Some(program.at(Position::Time(start, end)));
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
        return None;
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

    let Findings {
        program,
        mends,
        oddity,
    } = findings::examine(program, &bits, &take.bits);
    let name = &program.name;
    for time in take.mended {
        reading.warn(format!(
            "\"{name}\" was mended at {time:.3} s from another copy"
        ));
    }
    for mend in mends {
        reading.warn(format!(
            "\"{name}\" was mended {mend}, and only one value fits"
        ));
    }
    if let Some(oddity) = oddity {
        reading.warn(format!("\"{name}\" was heard clearly, but {oddity}"));
    }
    Some(program.at(Position::Time(start, end)))
}

/// Whether a take has no header, no doubts, and not the ending of a program whose start is lost.
fn is_plain_data(bits: &[Bit]) -> bool {
    // The first bit stands for the header, and the picture's sync may run into the last.
    let [_, inner @ .., _] = bits else {
        return false;
    };
    let ends_as_program = || {
        let bytes = takes::bytes(&bits[bits.len() % 8..]);
        let newlines = bytes.iter().filter(|&&code| code == NEWLINE).count();
        bytes.last() == Some(&END_MARKER) && newlines >= DISPLAY_NEWLINES
    };
    Header::read(bits).is_none() && inner.iter().all(Bit::is_sure) && !ends_as_program()
}
