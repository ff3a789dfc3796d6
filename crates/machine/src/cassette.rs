//! The EAR and MIC sockets.

use std::sync::Arc;

/// A signal being played into EAR.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Playback {
    /// High, low, high and so on.
    pub durations: Arc<[u32]>,
    pub position: usize,
    pub position_reached: u64,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Cassette {
    pub playback: Option<Playback>,
    pub mic_edges: Option<Vec<(u64, bool)>>,
}

impl Cassette {
    pub fn play(&mut self, time: u64, durations: Arc<[u32]>) {
        self.playback = Some(Playback {
            durations,
            position: 0,
            position_reached: time,
        });
        self.advance(time);
    }

    pub fn stop(&mut self) {
        self.playback = None;
    }

    pub fn position(&self) -> Option<usize> {
        self.playback.as_ref().map(|playback| playback.position)
    }

    pub fn advance(&mut self, time: u64) {
        while let Some(playback) = &mut self.playback {
            match playback.durations.get(playback.position) {
                None => self.stop(),
                Some(&duration) if playback.position_reached + u64::from(duration) <= time => {
                    playback.position_reached += u64::from(duration);
                    playback.position += 1;
                }
                Some(_) => break,
            }
        }
    }

    pub fn ear(&mut self, time: u64) -> bool {
        self.advance(time);
        self.position()
            .is_some_and(|position| position.is_multiple_of(2))
    }

    pub fn mic_edge(&mut self, time: u64, high: bool) {
        if let Some(edges) = &mut self.mic_edges {
            edges.push((time, high));
        }
    }
}
