//! People saved a program twice in case one copy failed. This fills the doubts of each from the other.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use zx81_basic::sysvar::{FRAMES, VERSN};

use super::bit::{Bit, Quality};
use super::takes::{self, HEADER_BITS, Header, Take};

/// How many takes to either side may be copies.
const NEIGHBOURS: usize = 4;
/// The fewest bits that can place part of a take in its copy.
const SHORTEST_ANCHOR: usize = 24;
/// Enough to reach past a blank screen, where every position looks alike.
const LONGEST_ANCHOR: usize = 8192;
/// How far dropouts may have put two copies out of step.
const LARGEST_SLIP: usize = 1024;
/// The places in a copy that are tried for the start of one doubt.
const MOST_STARTS: usize = 24;

pub fn from_copies(takes: &mut [Take]) {
    // A take that has been mended may in turn mend an earlier one.
    for index in (0..takes.len()).chain(0..takes.len()) {
        let neighbours = index.saturating_sub(NEIGHBOURS)..takes.len().min(index + NEIGHBOURS + 1);
        for other in neighbours {
            if let Ok([take, copy]) = takes.get_disjoint_mut([index, other]) {
                from_any(take, [&copy.bits]);
            }
        }
    }
}

fn from_any<'a>(take: &mut Take, copies: impl IntoIterator<Item = &'a Vec<Bit>>) {
    let mut copies = copies.into_iter();
    while let Some(doubtful) = Doubtful::new(&take.bits)
        && let Some(copy) = copies.find(|copy| doubtful.is_same_program(copy))
    {
        let (bits, times) = doubtful.mended(copy);
        take.bits = bits;
        take.mended.extend(times);
    }
}

/// What was heard in the latest few hours of recordings, so that two takes of one cassette can mend each other.
#[derive(Default)]
pub struct Copies(Mutex<VecDeque<Vec<Bit>>>);

impl Copies {
    /// Mends the takes from what was heard before, and remembers them.
    pub(super) fn exchange(&self, takes: &mut [Take]) {
        const MOST_BITS: usize = 5_000_000;
        let mut heard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        takes.iter_mut().for_each(|take| from_any(take, &*heard));
        heard.extend(takes.iter().map(|take| take.bits.clone()));
        let mut bits: usize = heard.iter().map(Vec::len).sum();
        while let Some(oldest) = heard.pop_front_if(|_| bits > MOST_BITS) {
            bits -= oldest.len();
        }
    }
}

/// A take with doubts.
struct Doubtful {
    bits: Vec<Bit>,
    doubts: Vec<Range<usize>>,
    header: Option<Header>,
    name_bits: usize,
}

impl Doubtful {
    fn new(bits: &[Bit]) -> Option<Self> {
        let header = Header::read(bits);
        let guessed: usize = takes::doubts(bits).iter().map(Range::len).sum();
        let mut bits = bits.to_vec();
        if header.is_some_and(|header| bits.len() + guessed / 2 < header.bits) {
            bits.push(Bit {
                quality: Quality::Absent,
                ..*bits.last()?
            });
        }
        let name_bits = header.map_or(0, |header| header.name_bits);
        let mut doubts = takes::doubts(&bits);
        // A damaged name may have lost its start too.
        if doubts.first()?.start < name_bits {
            doubts[0].start = 0;
        }
        Some(Self {
            bits,
            doubts,
            header,
            name_bits,
        })
    }

    /// Whether two sequences of positions, in this take and the copy, hold the same bits until either ends or is in doubt.
    fn agrees(
        &self,
        ours: impl ExactSizeIterator<Item = usize>,
        copy: &[Bit],
        theirs: impl Iterator<Item = usize>,
    ) -> bool {
        // FRAMES differs from one SAVE to the next.
        let frames = self.name_bits + 8 * usize::from(FRAMES - VERSN);
        let enough = SHORTEST_ANCHOR.min(ours.len());
        let is_sure = |at: usize| {
            copy[at.saturating_sub(1)..copy.len().min(at + 2)]
                .iter()
                .all(Bit::is_sure)
        };
        let mut compared = 0;
        for (ours, theirs) in ours
            .zip(theirs)
            .take(LONGEST_ANCHOR)
            .take_while(|&(_, theirs)| is_sure(theirs))
        {
            // So may other system variables, once enough has been seen.
            let may_differ = (frames..frames + 16).contains(&ours)
                || ours < self.name_bits + HEADER_BITS && compared > 4 * SHORTEST_ANCHOR;
            if self.bits[ours].one != copy[theirs].one && !may_differ {
                return false;
            }
            compared += 1;
        }
        compared >= enough
    }

    /// The spans between the doubts. There is one more of them than of doubts; the first and last may be empty.
    fn sure_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0]
            .into_iter()
            .chain(self.doubts.iter().map(|doubt| doubt.end));
        let ends = self
            .doubts
            .iter()
            .map(|doubt| doubt.start)
            .chain([self.bits.len()]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    /// Whether the takes agree wherever both are sure. Two versions of a program do not.
    fn is_same_program(&self, copy: &[Bit]) -> bool {
        const PIECE: usize = 256;
        let image_bits = |header: Header| header.bits - header.name_bits;
        if self
            .header
            .zip(Header::read(copy))
            .is_some_and(|(ours, theirs)| image_bits(ours) != image_bits(theirs))
        {
            return false;
        }
        let past_header = self
            .sure_spans()
            .map(|span| span.start.max(self.name_bits + HEADER_BITS)..span.end);
        let pieces = past_header.flat_map(|span| {
            span.clone()
                .step_by(PIECE)
                .map(move |start| start..span.end.min(start + PIECE))
        });
        let (mut slip, mut agreed) = (0, 0);
        for piece in pieces.filter(|piece| piece.len() >= SHORTEST_ANCHOR) {
            let expected = piece.start.saturating_add_signed(slip);
            let is_at = |&at: &usize| {
                at + piece.len() <= copy.len() && self.agrees(piece.clone(), copy, at..copy.len())
            };
            let nearby = copy.get(expected.saturating_sub(PIECE)..expected + 2 * PIECE);
            if let Some(at) = around(expected).find(is_at) {
                slip = at as isize - piece.start as isize;
                agreed += 1;
            } else if nearby.is_some_and(|bits| bits.iter().all(Bit::is_sure)) {
                return false;
            }
        }
        agreed > 0
    }

    /// The take with every doubt filled that the copy is sure of, and the times of those.
    fn mended(&self, copy: &[Bit]) -> (Vec<Bit>, Vec<f64>) {
        let spans: Vec<Range<usize>> = self.sure_spans().collect();
        let (mut result, mut times) = (self.bits[spans[0].clone()].to_vec(), Vec::new());
        for (doubt, around) in self.doubts.iter().zip(spans.windows(2)) {
            let time = self.bits[doubt.start].time;
            match self.patch(copy, result.len(), &around[0], &around[1]) {
                Some(patch) => {
                    result.extend(patch.iter().map(|bit| Bit {
                        time: time + bit.time - patch[0].time,
                        ..*bit
                    }));
                    times.push(time);
                }
                None => result.extend(&self.bits[doubt.clone()]),
            }
            result.extend(&self.bits[around[1].clone()]);
        }
        (result, times)
    }

    /// The bits that the copy has between two sure spans, if it is sure of them and they take about the same time.
    fn patch<'a>(
        &self,
        copy: &'a [Bit],
        near: usize,
        before: &Range<usize>,
        after: &Range<usize>,
    ) -> Option<&'a [Bit]> {
        let follows = |&start: &usize| {
            start < copy.len() && self.agrees(before.clone().rev(), copy, (0..start).rev())
        };
        let precedes = |start: usize| {
            move |&end: &usize| end > start && self.agrees(after.clone(), copy, end..copy.len())
        };
        let mut starts = around(near).filter(follows);
        let (start, end) = match (before.is_empty(), after.is_empty()) {
            (true, true) => (0, copy.len()),
            (true, false) => (0, around(after.start).find(precedes(0))?),
            (false, true) => (starts.next()?, copy.len()),
            (false, false) => {
                let seconds = self.bits[after.start].time - self.bits[before.end].time;
                let tolerance = 0.001 + 0.1 * seconds;
                let reach = |time: f64| copy.partition_point(|bit| bit.time < time);
                // In a run of zeros many starts fit, and only the time tells them apart.
                let spans = starts.take(MOST_STARTS).flat_map(|start| {
                    let due = copy[start].time + seconds;
                    let ends =
                        (reach(due - tolerance)..reach(due + tolerance)).filter(precedes(start));
                    ends.map(move |end| ((copy[end].time - due).abs(), start, end))
                });
                let (_, start, end) = spans.min_by(|a, b| a.0.total_cmp(&b.0))?;
                (start, end)
            }
        };
        copy.get(start..end)
            .filter(|patch| patch.iter().all(Bit::is_sure))
    }
}

/// Positions in order of their distance from one.
fn around(centre: usize) -> impl Iterator<Item = usize> {
    (0..LARGEST_SLIP)
        .flat_map(move |distance| [Some(centre + distance), centre.checked_sub(distance + 1)])
        .flatten()
}
