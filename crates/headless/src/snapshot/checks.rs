//! Values that no run can reach. A true CRC does not rule them out, and running on from one could
//! panic or hang.

use super::format1::{Front, Loader, Rom, Snapshot};
use crate::inspect::monitor::LAST_LINE;
use crate::{Key, Time};

/// Far more than the two clocks ever differ by, or than anything is planned ahead.
const SLACK: Time = Time::seconds(1.0);
/// Some 20,000 years. Below this, sums of times cannot overflow.
const LATEST: u64 = 1 << 61;
const SHA1_DIGITS: usize = 40;

/// The key of the first impossible value.
pub fn impossible(snapshot: &Snapshot) -> Option<&'static str> {
    let Snapshot {
        rom,
        now,
        machine,
        monitor,
        keyboard,
        loader,
        deck,
        tape,
        signals,
    } = snapshot;
    let clock = machine.now();
    let past = |at: u64| at <= clock;
    let soon = |at: u64| at <= clock.saturating_add(SLACK.0);
    let is_chord = |bits: &u64| bits >> Key::ALL.len() == 0;
    let rom_holds = match rom {
        Rom::Image(image) => image.len() == zx81_machine::ROM_SIZE,
        Rom::Sha1(hash) => hash.len() == SHA1_DIGITS && hash.bytes().all(|c| c.is_ascii_hexdigit()),
    };
    let loader_holds = match *loader {
        Loader::Reached { line, at } => line <= LAST_LINE && at <= *now,
        _ => true,
    };
    let times = || deck.edges().map(|(at, _)| at);
    let in_order = |times: &mut dyn Iterator<Item = u64>| times.chain([clock]).is_sorted();
    let is_once = |(index, place)| !deck.recorded[..index].contains(place);
    let rules = [
        ("rom", rom_holds),
        ("now", *now <= LATEST && now.abs_diff(clock) <= SLACK.0),
        ("monitor.poll_count", past(monitor.poll_count)),
        ("monitor.cdflag_read", past(monitor.cdflag_read.1)),
        ("monitor.sweep_at", monitor.sweep_at.is_none_or(past)),
        ("monitor.scanned_at", monitor.scanned_at.is_none_or(past)),
        ("monitor.idle_at", past(monitor.idle_at)),
        ("monitor.settles_at", monitor.settles_at.is_none_or(soon)),
        (
            "monitor.polls.rom_began",
            monitor.polls.rom_began.is_none_or(past),
        ),
        (
            "monitor.polls.doubtful",
            monitor.polls.doubtful.is_none_or(past),
        ),
        ("keyboard.held", is_chord(&keyboard.held)),
        ("keyboard.queue", keyboard.queue.iter().all(is_chord)),
        (
            "keyboard.front",
            keyboard.front == Front::Up || !keyboard.queue.is_empty(),
        ),
        ("keyboard.changed_at", soon(keyboard.changed_at)),
        ("loader", loader_holds),
        ("deck.next", deck.next <= tape.len()),
        ("signals", signals.len() <= tape.len()),
        ("deck.place", deck.place.is_none_or(|place| place <= LATEST)),
        ("deck.placed_at", past(deck.placed_at)),
        ("deck.last_read", past(deck.last_read)),
        ("deck.listened_at", past(deck.listened_at)),
        (
            "deck.recording",
            in_order(&mut times().take(deck.recording.len())),
        ),
        ("deck.mic", in_order(&mut times())),
        (
            "deck.recorded",
            deck.recorded.iter().all(|&place| place < tape.len()),
        ),
        (
            "deck.recorded",
            deck.recorded.iter().enumerate().all(is_once),
        ),
    ];
    rules
        .into_iter()
        .find(|(_, holds)| !holds)
        .map(|(key, _)| key)
}
