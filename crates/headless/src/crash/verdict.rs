//! Deciding whether a symptom is a crash, and which stretches of the run to search for its cause.

use zx81_machine::{Access, AddOn, Stop};

use super::fault::Cause;
use super::inquest::{Finding, Inquest};
use super::sentry::Symptom;
use super::{Fault, INCUBATION, layout};
use crate::inspect::monitor::{Event, is_rom, is_slow};
use crate::{Time, Zx81};

/// A picture that stays away this long is gone for good.
const FOR_GOOD: Time = Time::seconds(10.0);
/// How far back a cause is sought when none is found close by.
const LONG_INCUBATION: Time = Time::seconds(1.0);
/// How far back the harm that was done in FAST mode is sought, and how finely.
const LOOK_BACK: Time = Time::seconds(30.0);
const GLANCE: Time = Time::millis(20);

/// What comes after the picture has gone.
#[derive(PartialEq)]
enum Sequel {
    PictureReturns,
    /// It may be playing music, working something out, loading or waiting for a key.
    ProgramGoesOn,
    NothingComes,
}

pub fn judge(zx81: &Zx81, symptom: Symptom, at: Time) -> Option<Fault> {
    let sequel = (symptom == Symptom::NoPicture).then(|| sequel(moment(zx81, at)));
    if sequel == Some(Sequel::PictureReturns) {
        return None;
    }
    let onsets = onsets(zx81, at);
    let (found, inquest) = search(zx81, &onsets, INCUBATION);
    let found = match (found, symptom) {
        // A program may well tidy its own display away just before it quits.
        (Some((Cause::Register(..), _)), Symptom::AskedReset) => return None,
        // That may be meant for an add-on that is not there. It is a crash if worse comes of it.
        (Some((Cause::Jump(to, _), _)), Symptom::Wild) if layout::ADD_ON_ROMS.contains(&to) => {
            return None;
        }
        (found, Symptom::Overflow) => {
            Some(found.filter(|it| matches!(it.0, Cause::StackOverflow(_)))?)
        }
        (found, Symptom::RunawayCopy) => Some(found.filter(|it| matches!(it.0, Cause::Count(_)))?),
        (None, Symptom::AskedReset) => Some(inquest.doubtful_return?),
        (None, _) if sequel == Some(Sequel::ProgramGoesOn) => return None,
        (found, _) => found,
    };
    let (cause, site) = match found {
        Some(finding) if !is_aftermath(&finding) => finding,
        found => match search(zx81, &onsets, LONG_INCUBATION) {
            (Some(earlier), _) => earlier,
            (None, inquest) => found.or_else(|| inquest.likeliest(symptom))?,
        },
    };
    // A program that needs Sinclair's ROM is bound to fail without it, often in its own display routine.
    let was_sound_until = match cause {
        Cause::Register(..) => at,
        // So is one that asks by name for an add-on's.
        Cause::Jump(to, _) if layout::ADD_ON_ROMS.contains(&to) && site.instruction.names(to) => at,
        _ => site.instruction.at,
    };
    let borrowed_at = zx81.sentry().borrowed_at;
    let is_own_fault = borrowed_at.is_none_or(|borrowed| borrowed > was_sound_until);
    is_own_fault.then(|| Fault::new(symptom, cause, site, zx81))
}

/// Follows the run for `lead` up to each onset, until something is found.
fn search(zx81: &Zx81, onsets: &[Time], lead: Time) -> (Option<Finding>, Inquest) {
    let mut inquest = Inquest::default();
    let found = onsets.iter().find_map(|&end| {
        let follow = |replay: &mut Zx81| inquest.follow(replay, end);
        moment(zx81, end - lead).watching(Access::Write, &Vec::from_iter(0..=u16::MAX), follow)
    });
    (found, inquest)
}

/// The ROM does not lose its way unless something has misled it.
fn is_aftermath((cause, site): &Finding) -> bool {
    match *cause {
        Cause::Return(to, _) | Cause::Jump(to, _) | Cause::RunsOn(to, _) => {
            is_rom(site.instruction.address()) && !site.instruction.is_usr(to)
        }
        _ => false,
    }
}

/// The machine as it was at that time, or as near to it as the history reaches.
fn moment(zx81: &Zx81, at: Time) -> Zx81 {
    let mut earlier = zx81.recall(at);
    *earlier.trace_mut() = Default::default();
    earlier.run(at - earlier.now());
    earlier
}

/// The ends of the stretches to search: when each lasting trouble began, and then the symptom.
fn onsets(zx81: &Zx81, symptom_at: Time) -> Vec<Time> {
    let before = moment(zx81, symptom_at - INCUBATION);
    let sentry = before.sentry();
    let lasting = [
        sentry.stack_overflowed_at,
        sentry.outage.began_at,
        upset_at(&before),
    ];
    let mut onsets = Vec::from_iter(lasting.into_iter().flatten().chain([symptom_at]));
    onsets.sort();
    onsets
}

/// When the display was upset, if it has had no picture to show that since. It costs too much to
/// look at every frame of every run.
fn upset_at(zx81: &Zx81) -> Option<Time> {
    let is_upset =
        |it: &Zx81| !it.sentry().outage.has_picture() && layout::upsets_display(it.machine());
    let mut replay = is_upset(zx81).then(|| moment(zx81, zx81.now() - LOOK_BACK))?;
    let mut onset = None;
    while replay.now() < zx81.now() {
        let was_sound = !is_upset(&replay);
        replay.run(GLANCE);
        if was_sound {
            onset = Some(replay.now());
        }
    }
    onset
}

fn sequel(mut ahead: Zx81) -> Sequel {
    let (mut uses_port, mut runs_basic, mut memory) = (false, false, Vec::new());
    let ram = |zx81: &Zx81| Vec::from_iter((0x2000..=u16::MAX).map(|at| zx81.peek(at)));
    // What counts is how it has settled, in the second half of the time.
    for _ in 0..2 {
        (uses_port, runs_basic, memory) = (false, false, ram(&ahead));
        let returns = ahead.advance(Time(FOR_GOOD.0 / 2), |zx81, event| {
            uses_port |= matches!(event, Event::Stop(Stop::Keyboard { .. }));
            runs_basic |= matches!(event, Event::Line(_));
            !zx81.sentry().outage.has_begun()
        });
        if returns {
            return Sequel::PictureReturns;
        }
    }
    let machine = ahead.machine();
    let has_sound = machine
        .add_ons()
        .any(|it| matches!(it, AddOn::Zonx | AddOn::Quicksilva));
    let is_display_lost = machine.nmi_enabled() || machine.in_display();
    let is_dead = !uses_port && !has_sound && (is_display_lost || memory == ram(&ahead));
    match is_slow(machine) && (is_dead || runs_basic && !has_sound) {
        true => Sequel::NothingComes,
        false => Sequel::ProgramGoesOn,
    }
}
