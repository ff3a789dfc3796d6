//! Where a program's time goes.

use std::collections::BTreeMap;

use zx81_basic::sysvar;

use crate::inspect::monitor::Event;
use crate::measure::routines::Routines;
use crate::measure::timeline::{Lane, Timeline};
use crate::{Activity, Key, Routine, Symbols, Time, Zx81};

/// Where a run's time went, from [`Zx81::profile`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// The length of the run.
    pub time: Time,
    /// The display's part of it.
    pub display: Time,
    /// Each BASIC line that ran. A line's time ends when the next starts or BASIC stops.
    pub lines: BTreeMap<u16, Cost>,
    /// With symbols, each label whose code ran, in order of address. Its time leaves out the
    /// display's. Code that has no label is under `(ROM)` or `(RAM)`.
    pub labels: Vec<(String, Cost)>,
    /// With symbols, each routine that ran, with the most time of its own first.
    pub routines: Vec<Routine>,
    /// How many times the program polled the keyboard.
    pub polls: u64,
    /// The times between polls, if there were two or more.
    pub poll_intervals: Option<Intervals>,
    /// When each key went down.
    pub presses: Vec<(Time, Key)>,
    timeline: Timeline,
}

/// The cost of a line or label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// How many times it started.
    pub count: u64,
    /// Its time in all.
    pub time: Time,
    /// The display's part of that.
    pub display: Time,
}

/// The spread of the times between events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intervals {
    /// The shortest.
    pub least: Time,
    /// The mean, rounded down.
    pub mean: Time,
    /// The longest.
    pub greatest: Time,
}

impl Profile {
    /// A PNG with time running across, and a row for each line, for the polls and for each key.
    #[cfg(feature = "images")]
    pub fn timeline(&self) -> Vec<u8> {
        crate::export::timeline::png(&self.timeline)
    }
}

/// A reading of both clocks, from the start of the profile.
#[derive(Clone, Copy, Default)]
struct Clocks {
    time: Time,
    display: Time,
}

#[derive(Default)]
struct Profiler {
    profile: Profile,
    origin: Clocks,
    line: Option<(u16, Clocks)>,
    first_and_last_poll: Option<(Time, Time)>,
}

impl Profiler {
    fn start(zx81: &Zx81, line: Option<u16>, time: Time) -> Self {
        let mut profiler = Self::default();
        profiler.origin = profiler.clocks(zx81);
        profiler.profile.time = time;
        profiler.profile.timeline = Timeline::new(time);
        profiler.change_line(line, zx81);
        profiler
    }

    fn follow(&mut self, zx81: &mut Zx81, time: Time) {
        zx81.advance(time, |zx81, event| {
            self.observe(zx81, event);
            false
        });
    }

    fn clocks(&self, zx81: &Zx81) -> Clocks {
        Clocks {
            time: zx81.now() - self.origin.time,
            display: Time(zx81.machine().display_time()) - self.origin.display,
        }
    }

    fn observe(&mut self, zx81: &Zx81, event: Event) {
        match event {
            Event::Line(line) => self.change_line(Some(line), zx81),
            Event::Poll(at) => self.poll(Time(at) - self.origin.time),
            Event::Settled if zx81.report().is_some() || is_at_editor(zx81) => {
                self.change_line(None, zx81);
            }
            _ => {}
        }
    }

    fn change_line(&mut self, next: Option<u16>, zx81: &Zx81) {
        let now = self.clocks(zx81);
        if let Some((line, since)) = std::mem::replace(&mut self.line, next.map(|line| (line, now)))
        {
            let cost = self.profile.lines.entry(line).or_default();
            cost.count += 1;
            cost.time = cost.time + (now.time - since.time);
            cost.display = cost.display + (now.display - since.display);
            self.profile
                .timeline
                .mark(Lane::Line(line), since.time, now.time);
        }
    }

    fn poll(&mut self, at: Time) {
        let profile = &mut self.profile;
        let (first, last) = self.first_and_last_poll.unwrap_or((at, at));
        if let Some(mean) = (at - first).0.checked_div(profile.polls) {
            let (gap, so_far) = (at - last, profile.poll_intervals);
            profile.poll_intervals = Some(Intervals {
                least: so_far.map_or(gap, |so_far| so_far.least.min(gap)),
                mean: Time(mean),
                greatest: so_far.map_or(gap, |so_far| so_far.greatest.max(gap)),
            });
        }
        profile.polls += 1;
        profile.timeline.mark(Lane::Polls, at, at);
        self.first_and_last_poll = Some((first, at));
    }

    fn keys(&mut self, log: &[(Time, Key, bool)]) {
        let mut down = BTreeMap::new();
        let Profile {
            timeline,
            presses,
            time,
            ..
        } = &mut self.profile;
        for &(at, key, pressed) in log {
            let at = at - self.origin.time;
            if pressed {
                presses.push((at, key));
                down.insert(key, at);
            } else {
                timeline.mark(Lane::Key(key), down.remove(&key).unwrap_or_default(), at);
            }
        }
        down.into_iter()
            .for_each(|(key, since)| timeline.mark(Lane::Key(key), since, *time));
    }
}

fn is_at_editor(zx81: &Zx81) -> bool {
    zx81.monitor().ready && zx81.activity() == Activity::Editing && !zx81.is_in_input()
}

impl Zx81 {
    /// Runs for `time` and gives each line's cost. Unlike a profile it counts the line that is
    /// under way, so the costs of stretches that follow each other add up, less waits for INPUT.
    #[doc(hidden)]
    pub fn line_costs(&mut self, time: Time) -> BTreeMap<u16, Cost> {
        let is_running = self.activity() != Activity::Editing;
        let line = is_running.then(|| self.machine().peek_word(sysvar::PPC));
        let mut profiler = Profiler::start(self, line, time);
        profiler.follow(self, time);
        profiler.change_line(None, self);
        profiler.profile.lines
    }

    /// Runs for `time` and says where it went. Key presses are taken from the
    /// [key log](Self::log_keys), if that is on. With `symbols` the run is several times slower.
    pub fn profile(&mut self, time: Time, symbols: Option<&Symbols>) -> Profile {
        let mut profiler = Profiler::start(self, self.first_line(), time);
        let end = self.now() + time;
        let span = if symbols.is_some() { 0..u64::MAX } else { 0..0 };
        let mut routines = symbols.map(Routines::new);
        let earlier = self.trace_mut().set_span(span);
        while self.now() < end {
            let slice = Time::millis(20).min(end - self.now());
            profiler.follow(self, slice);
            if let Some(routines) = &mut routines {
                let steps = self.trace_mut().take_steps().filter(|step| !step.display);
                steps.for_each(|step| routines.step(&step));
            }
        }
        self.trace_mut().set_span(earlier);
        profiler.change_line(None, self);
        profiler.keys(&self.take_key_log());
        let (labels, routines) = routines.map(Routines::finish).unwrap_or_default();
        Profile {
            display: profiler.clocks(self).display,
            labels,
            routines,
            ..profiler.profile
        }
    }
}
