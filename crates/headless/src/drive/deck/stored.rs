//! The deck in a snapshot.

use std::sync::Arc;

use serde_bytes::ByteBuf;
use zx81_tape::Name;

use super::{Cassette, Deck, Listener, Recorder};
use crate::snapshot::format1;
use crate::{Options, Program, TapeSpeed};

impl Deck {
    /// `unheard` are the edges that the machine has yet to hand over.
    pub fn stored(&self, unheard: Vec<(u64, bool)>) -> format1::Deck {
        let mut recorder = self.recorder.clone();
        recorder.extend(unheard);
        let block = |(name, bytes): &(Name, Arc<[u8]>)| {
            (name.codes().to_vec().into(), bytes.to_vec().into())
        };
        format1::Deck {
            next: self.cassette.head(),
            place: self.cassette.place,
            placed_at: self.placed_at,
            blocks: self.blocks.iter().map(block).collect(),
            playing: self.playing,
            in_load: self.in_load,
            last_read: self.listener.last_read,
            reads_in_a_row: self.listener.reads_in_a_row,
            listened_at: self.listener.listened_at,
            recording: Vec::new(),
            mic: format1::mic(recorder.edges()),
            recorded: self.cassette.recorded.clone(),
            speed: Some(match self.speed {
                TapeSpeed::Instant => format1::Speed::Instant,
                TapeSpeed::Real => format1::Speed::Real,
            }),
            record_saves: self.record_saves,
        }
    }

    pub fn restored(stored: format1::Deck, programs: Vec<Program>, options: &Options) -> Self {
        let mut cassette = Cassette::new(programs, stored.next);
        cassette.recorded.clone_from(&stored.recorded);
        cassette.place = stored.place;
        let mut recorder = Recorder::default();
        recorder.extend(stored.edges());
        let block = |(name, bytes): &(ByteBuf, ByteBuf)| (Name::from_codes(name), bytes[..].into());
        Self {
            blocks: Arc::new(stored.blocks.iter().map(block).collect()),
            cassette,
            recorder,
            listener: Listener {
                last_read: stored.last_read,
                reads_in_a_row: stored.reads_in_a_row,
                listened_at: stored.listened_at,
            },
            playing: stored.playing,
            placed_at: stored.placed_at,
            in_load: stored.in_load,
            speed: match stored.speed {
                Some(format1::Speed::Instant) => TapeSpeed::Instant,
                Some(format1::Speed::Real) => TapeSpeed::Real,
                None => options.tape_speed,
            },
            // A file with no speed may still show, by having edges, that its SAVEs were not instant.
            record_saves: stored.record_saves
                || options.record_saves
                || !stored.recording.is_empty(),
            ..Self::new(options)
        }
    }

    /// Roughly the bytes that the tape and the recording take.
    #[cfg(feature = "scripts")]
    pub fn footprint(&self) -> usize {
        /// A byte is played as up to 144 pulses of four bytes each.
        const PLAYED_BYTE: usize = 576;
        let size = |program: &Program| size_of::<Program>() + program.image.bytes().len();
        let played = self.cassette.under_head().filter(|_| self.playing);
        self.programs().iter().map(size).sum::<usize>()
            + played.map_or(0, size) * PLAYED_BYTE
            + self.recorder.len() * size_of::<u64>()
    }
}
