//! Finds the values of bits from the rest of their program, where only one would do.

use std::ops::Range;

use zx81_basic::sysvar::{D_FILE, VARS, VERSN};

use super::proof::{Fault, Proof, Rule};

/// A doubt with more open bits than this is not searched.
const MOST_OPEN_BITS: usize = 10;
/// Nor is more of a fault than this, in bytes.
const LONGEST_SUSPECT: usize = 160;

fn flip(image: &mut [u8], bit: usize) {
    image[bit / 8] ^= 0x80 >> (bit % 8);
}

fn is_set(image: &[u8], bit: usize) -> bool {
    image[bit / 8] << (bit % 8) & 0x80 != 0
}

/// The image with the one value of the bits in `doubt` that breaks no rule. `doubts` are all the spans of bits in doubt.
pub fn settle(image: &[u8], doubt: &Range<usize>, doubts: &[Range<usize>]) -> Option<Vec<u8>> {
    let touches = |bytes: &Range<usize>, bits: &Range<usize>| {
        bits.start < 8 * bytes.end && 8 * bytes.start < bits.end
    };
    let due = Proof(image).due(|bytes| !doubts.iter().any(|bits| touches(&bytes, bits)));
    let (mut image, mut open) = (image.to_vec(), Vec::new());
    for bit in doubt.clone() {
        match due.iter().find(|due| due.0 == bit / 8) {
            Some(&(_, byte)) if is_set(&[byte], bit % 8) != is_set(&image, bit) => {
                flip(&mut image, bit)
            }
            Some(_) => {}
            None if open.len() == MOST_OPEN_BITS => return None,
            None => open.push(bit),
        }
    }
    let guesses = (0..1usize << open.len()).map(|choice| {
        let mut guess = image.clone();
        let chosen = open
            .iter()
            .enumerate()
            .filter(|(index, _)| choice >> index & 1 == 1);
        chosen.for_each(|(_, &bit)| flip(&mut guess, bit));
        guess
    });
    let mut fitting = guesses
        .filter(|guess| !(Proof(guess).faults().iter()).any(|fault| touches(&fault.extent, doubt)));
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Up to two images that lack this one of the `faults` and have no new one, and that differ by a slip that leaves no
/// trace in the sound: one bit turned over, or a 0 and a 1 that changed places.
pub fn slips(image: &[u8], fault: &Fault, faults: &[Fault]) -> Vec<Vec<u8>> {
    let start = fault.extent.start;
    let mut suspects: Vec<usize> = match fault.rule {
        Rule::Length => (start..start + 4)
            .chain(Proof(image).line_end(start).map(|end| end - 1))
            .collect(),
        _ => fault.extent.clone().take(LONGEST_SUSPECT).collect(),
    };
    if matches!(fault.rule, Rule::Length | Rule::Screen) {
        let pointers = [D_FILE, D_FILE + 1, VARS, VARS + 1];
        suspects.extend(pointers.map(|address| usize::from(address - VERSN)));
    }
    let bits = suspects
        .iter()
        .flat_map(|byte| (8 * byte).saturating_sub(1)..8 * byte + 8);
    let mut bits: Vec<usize> = bits.filter(|bit| bit / 8 < image.len()).collect();
    bits.sort_unstable();
    bits.dedup();
    let slips = bits.into_iter().flat_map(|bit| {
        let may_swap = bit + 1 < 8 * image.len() && is_set(image, bit) != is_set(image, bit + 1);
        [Some(bit..bit + 1), may_swap.then_some(bit..bit + 2)]
            .into_iter()
            .flatten()
    });
    let guesses = slips.map(|bits| {
        let mut guess = image.to_vec();
        bits.for_each(|bit| flip(&mut guess, bit));
        guess
    });
    let mends = |guess: &Vec<u8>| {
        (Proof(guess).faults().iter()).all(|left| left != fault && faults.contains(left))
    };
    guesses.filter(mends).take(2).collect()
}
