//! The TV picture over time, as a GIF.

use std::ops::Range;

use super::pictures::{Border, IN_MEMORY, rgb};
use crate::{Picture, Time};

/// Browsers slow down a GIF whose frames last under two hundredths of a second.
const SHORTEST_DELAY: u64 = 2;

/// An animated GIF being recorded. It keeps emulated time, and stores only what changes.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    border: Border,
    /// What the frames so far leave in view.
    written: Option<Picture>,
    /// The picture on show, which is written when the next one comes, and when it came.
    showing: Option<(Picture, u64)>,
    /// The time of the last push. Like all times here it is in hundredths of a second.
    latest: u64,
}

impl Gif {
    /// The size at which a recording takes no more pictures.
    pub const MOST_MEGABYTES: usize = 200;

    /// An empty recording.
    pub fn new(border: Border) -> Self {
        let (.., width, height) = border.area();
        let palette: Vec<u8> = (0..Picture::PALETTE.len() as u8).flat_map(rgb).collect();
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette).expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        Self {
            encoder,
            border,
            written: None,
            showing: None,
            latest: 0,
        }
    }

    /// Adds the picture that shows at `now`.
    pub fn push(&mut self, picture: &Picture, now: Time) {
        if self.is_full() {
            return;
        }
        self.latest = now.0 / Time::millis(10).0;
        let stays = |(shown, since): &(Picture, u64)| {
            let age = self.latest.wrapping_sub(*since);
            age < SHORTEST_DELAY
                || age < u64::from(u16::MAX / 2) && self.change(shown, picture).is_none()
        };
        if !self.showing.as_ref().is_some_and(stays) {
            self.write_showing();
            self.showing = Some((picture.clone(), self.latest));
        }
    }

    /// Whether it has reached [`MOST_MEGABYTES`](Self::MOST_MEGABYTES).
    pub fn is_full(&self) -> bool {
        self.encoder.get_ref().len() >= Self::MOST_MEGABYTES << 20
    }

    /// The bytes of the file.
    pub fn finish(mut self) -> Vec<u8> {
        self.write_showing();
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    /// The columns and rows of the least rectangle in view that holds every difference.
    fn change(&self, old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
        let (left, top, width, height) = self.border.area();
        let pairs = left / 2..(left + width) / 2;
        let in_row = |y: usize| {
            let (old, new) = (&old.rows()[y], &new.rows()[y]);
            let mut changed = pairs.clone().filter(|&x| old[x] != new[x]);
            let first = (old != new).then(|| changed.next())??;
            let last = changed.next_back().unwrap_or(first);
            Some((2 * first..2 * last + 2, y..y + 1))
        };
        (top..top + height).filter_map(in_row).reduce(|all, row| {
            let columns = all.0.start.min(row.0.start)..all.0.end.max(row.0.end);
            (columns, all.1.start..row.1.end)
        })
    }

    fn write_showing(&mut self) {
        let Some((picture, since)) = self.showing.take() else {
            return;
        };
        let (left, top, width, height) = self.border.area();
        // With no change, a frame only carries on a delay that is too long for one.
        let (columns, rows) = (self.written.as_ref())
            .and_then(|written| self.change(written, &picture))
            .unwrap_or((left..left + width, top..top + height));
        let delay = self.latest.saturating_sub(since);
        let frame = gif::Frame {
            left: (columns.start - left) as u16,
            top: (rows.start - top) as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: delay.clamp(SHORTEST_DELAY, u16::MAX.into()) as u16,
            dispose: gif::DisposalMethod::Keep,
            buffer: super::pictures::crop(&picture, columns, rows).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.written = Some(picture);
    }
}
