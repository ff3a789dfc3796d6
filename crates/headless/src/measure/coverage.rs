//! Which lines of source ran, and how often.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use zx81_machine::Stop;

use crate::inspect::monitor::{Event, is_rom};
use crate::{SourceLine, Symbols, Zx81};

/// How many times each line of BASIC and assembly ran, from [`Zx81::take_coverage`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage(BTreeMap<PathBuf, BTreeMap<usize, u64>>);

impl Coverage {
    /// Each line that has code, with its count.
    pub fn lines(&self) -> impl Iterator<Item = (SourceLine, u64)> {
        self.0.iter().flat_map(|(path, lines)| {
            let place = |line| SourceLine {
                path: path.clone(),
                line,
            };
            lines
                .iter()
                .map(move |(&line, &count)| (place(line), count))
        })
    }

    /// Adds the counts of another run.
    pub fn merge(&mut self, other: &Self) {
        (other.lines()).for_each(|(place, count)| self.add(place, count));
    }

    /// The text of an lcov file, as `genhtml` reads it.
    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for (path, lines) in &self.0 {
            // The format has no way to write a line end in a name.
            let path = path.to_string_lossy().replace(['\r', '\n'], "\u{FFFD}");
            writeln!(text, "TN:\nSF:{path}").ok();
            for (line, count) in lines {
                writeln!(text, "DA:{line},{count}").ok();
            }
            let hit = lines.values().filter(|&&count| count > 0).count();
            writeln!(text, "LF:{}\nLH:{hit}\nend_of_record", lines.len()).ok();
        }
        text
    }

    fn add(&mut self, place: SourceLine, count: u64) {
        let lines = self.0.entry(place.path).or_default();
        *lines.entry(place.line).or_default() += count;
    }

    /// With each file under its one true name, however scripts reached it.
    #[cfg(feature = "scripts")]
    pub(crate) fn resolved(self) -> Self {
        let mut resolved = Self::default();
        for (path, lines) in self.0 {
            let path = path.canonicalize().unwrap_or(path);
            resolved.merge(&Self([(path, lines)].into()));
        }
        resolved
    }
}

/// The counts of a running machine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    basic: BTreeMap<u16, u64>,
    code: BTreeMap<u16, u64>,
}

impl Tally {
    pub fn observe(&mut self, stop: Stop, event: Option<Event>) {
        if let Some(Event::Line(line)) = event {
            *self.basic.entry(line).or_default() += 1;
        } else if let Stop::Execute { address, .. } = stop {
            *self.code.entry(address).or_default() += 1;
        }
    }
}

impl Zx81 {
    /// Starts to count the lines of the listing that was opened, and those of `symbols`.
    pub fn start_coverage(&mut self, symbols: &Symbols) {
        let basic = self
            .first_line()
            .map(|line| (line, 1))
            .into_iter()
            .collect();
        let addresses = symbols.source_lines().map(|(address, _)| address);
        self.watch_instructions(addresses.filter(|&address| !is_rom(address)));
        *self.tally_mut() = Some(Tally {
            basic,
            ..Tally::default()
        });
    }

    /// The counts since the start, or since the last call. `symbols` are those given at the start.
    pub fn take_coverage(&mut self, symbols: &Symbols) -> Coverage {
        let tally = self.tally_mut().as_mut().map(std::mem::take);
        let (tally, mut coverage) = (tally.unwrap_or_default(), Coverage::default());
        let count = |counts: &BTreeMap<u16, u64>, key| counts.get(&key).copied().unwrap_or(0);
        if let Some((path, source)) = self.source().and_then(|it| Some((it.path.as_ref()?, it))) {
            for &(number, line) in &source.listing.lines {
                let path = path.clone();
                coverage.add(SourceLine { path, line }, count(&tally.basic, number));
            }
        }
        // A macro or a line of C has several instructions in a row. The first stands for them all.
        let mut previous = None;
        for (address, place) in symbols.source_lines().filter(|it| !is_rom(it.0)) {
            if previous.replace(place.clone()).as_ref() != Some(&place) {
                coverage.add(place, count(&tally.code, address));
            }
        }
        coverage
    }
}
