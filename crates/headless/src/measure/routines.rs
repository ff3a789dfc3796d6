//! The time of each label and routine of machine code.

use std::collections::BTreeMap;

use crate::inspect::calls::CallStack;
use crate::inspect::monitor::is_rom;
use crate::{Cost, Step, Symbols, Time};

/// A routine's share of a run, without the display's time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Routine {
    /// Its label; `(RAM)` for code that has none; `(ROM)` for the ROM's own work, such as BASIC.
    pub name: String,
    /// How many times its first instruction ran.
    pub count: u64,
    /// The time in its own code, and in the ROM's routines that it called.
    pub own: Time,
    /// That, and the time of all else that it called.
    pub inclusive: Time,
}

/// A label's address and name.
type Place<'a> = (u16, &'a str);
const ROM: Place = (0, "(ROM)");
const RAM: Place = (0, "(RAM)");

pub(super) struct Routines<'a> {
    symbols: &'a Symbols,
    labels: BTreeMap<Place<'a>, Cost>,
    routines: BTreeMap<Place<'a>, Routine>,
    stack: CallStack,
    /// The routine that is being charged, and then all others that are under way.
    charged: Vec<Place<'a>>,
    /// The time that they have run up since they last changed.
    owed: Time,
}

impl<'a> Routines<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            labels: BTreeMap::new(),
            routines: BTreeMap::new(),
            stack: CallStack::default(),
            charged: Vec::new(),
            owed: Time(0),
        }
    }

    pub fn step(&mut self, step: &Step) {
        let label = place(step.address, Symbols::containing, self.symbols);
        let cost = self.labels.entry(label).or_default();
        cost.count += u64::from(label.0 == step.address);
        cost.time = cost.time + step.length;

        let here = place(step.address, Symbols::routine, self.symbols);
        let has_moved = here != ROM && self.charged.first() != Some(&here);
        if self.stack.follow(step) || has_moved || self.was_left_for_rom(here) {
            self.settle();
            self.charge(here);
        }
        self.owed = self.owed + step.length;
        if here.0 == step.address && here != ROM {
            self.routine(here).count += 1;
        }
    }

    /// The labels by address, and the routines with the most own time first.
    pub fn finish(mut self) -> (Vec<(String, Cost)>, Vec<Routine>) {
        self.settle();
        let labels = self.labels.into_iter();
        let labels = labels.map(|((_, label), cost)| (label.to_owned(), cost));
        let mut routines: Vec<Routine> = self.routines.into_values().collect();
        routines.sort_by_key(|routine| std::cmp::Reverse(routine.own));
        (labels.collect(), routines)
    }

    /// A routine that was under way when the profile began returns with no call to end.
    fn was_left_for_rom(&self, here: Place) -> bool {
        here == ROM && self.stack.calls().is_empty() && self.charged != [ROM]
    }

    fn charge(&mut self, here: Place<'a>) {
        let calls = self.stack.calls().iter().rev();
        let ends = calls.flat_map(|call| [call.to, call.from]);
        let callers = ends.map(|address| place(address, Symbols::routine, self.symbols));
        self.charged.clear();
        for routine in [here].into_iter().chain(callers).filter(|&it| it != ROM) {
            // Recursion counts once.
            if !self.charged.contains(&routine) {
                self.charged.push(routine);
            }
        }
        if self.charged.is_empty() {
            self.charged.push(ROM);
        }
    }

    fn settle(&mut self) {
        let owed = std::mem::take(&mut self.owed);
        for index in 0..self.charged.len() {
            let routine = self.routine(self.charged[index]);
            routine.inclusive = routine.inclusive + owed;
            if index == 0 {
                routine.own = routine.own + owed;
            }
        }
    }

    fn routine(&mut self, place: Place<'a>) -> &mut Routine {
        self.routines.entry(place).or_insert_with(|| Routine {
            name: place.1.to_owned(),
            count: 0,
            own: Time(0),
            inclusive: Time(0),
        })
    }
}

/// With no source to tell them apart, an assembler's constants look like labels in the ROM.
fn place<'a>(
    address: u16,
    find: fn(&'a Symbols, u16) -> Option<Place<'a>>,
    symbols: &'a Symbols,
) -> Place<'a> {
    match is_rom(address) {
        true => ROM,
        false => (find(symbols, address).filter(|found| !is_rom(found.0))).unwrap_or(RAM),
    }
}
