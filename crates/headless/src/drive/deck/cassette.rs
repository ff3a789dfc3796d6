//! The programs in the deck, and the head's place among them.

use std::sync::Arc;

use zx81_tape::Name;
use zx81_tape::signal::Signal;

use crate::Program;
use crate::files::names::bare;
use crate::snapshot::format1::MOST_RECORDED;

#[derive(Clone, Debug, Default)]
pub(super) struct Cassette {
    /// Forks share them.
    programs: Arc<Vec<Program>>,
    /// The place of the next program to play, or just past the last.
    head: usize,
    /// The T-states into the signal that comes before that, if it has not been passed.
    pub(super) place: Option<u64>,
    /// The places of those that came from a SAVE or a file, the oldest first.
    pub(super) recorded: Vec<usize>,
}

impl Cassette {
    pub fn new(programs: Vec<Program>, head: usize) -> Self {
        Self {
            programs: programs.into(),
            head,
            place: None,
            recorded: Vec::new(),
        }
    }

    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    pub fn head(&self) -> usize {
        self.head
    }

    pub fn under_head(&self) -> Option<&Program> {
        self.programs.get(self.head)
    }

    /// The signal that is under the head, and the place in it.
    pub fn signal(&self) -> Option<(&Signal, u64)> {
        let signal = &self.programs[self.head.checked_sub(1)?].after;
        (self.place.filter(|&place| place < signal.length())).map(|place| (signal, place))
    }

    pub fn wind_to(&mut self, program: usize) {
        (self.head, self.place) = (program.min(self.programs.len()), None);
    }

    /// Winds to a program's end, where its own loader takes over.
    pub fn wind_past(&mut self, program: usize) {
        self.wind_to(program + 1);
        let after = self.programs.get(program).map(|program| &program.after);
        self.place = after.filter(|after| !after.is_empty()).map(|_| 0);
    }

    /// The recording of that name, or else the next program of that name, rewinding if need be.
    pub fn find(&self, name: Option<&Name>) -> Option<usize> {
        let mut in_turn = (self.head..self.programs.len()).chain(0..self.head);
        let Some(name) = name else {
            return in_turn.next();
        };
        let mut places = self.recorded.iter().copied().chain(in_turn);
        let name = bare(name);
        places.find(|&place| bare(&self.programs[place].name) == name)
    }

    /// Whether a program is still to be played, or was recorded in this run. Any other may have
    /// been outdated by a SAVE in an earlier run.
    pub fn is_fresh(&self, place: usize) -> bool {
        place >= self.head || self.recorded.contains(&place)
    }

    /// Records over the program of the same name, or else after the last. One too many erases the oldest recording.
    pub fn record(&mut self, program: Program) {
        let end = self.programs.len();
        let place = self.find(Some(&program.name)).unwrap_or(end);
        Arc::make_mut(&mut self.programs).splice(place..end.min(place + 1), [program]);
        self.recorded.retain(|&other| other != place);
        self.recorded.push(place);
        if self.recorded.len() > MOST_RECORDED {
            let oldest = self.recorded.remove(0);
            Arc::make_mut(&mut self.programs).remove(oldest);
            for place in self.recorded.iter_mut().chain([&mut self.head]) {
                *place -= usize::from(*place > oldest);
            }
        }
    }
}
