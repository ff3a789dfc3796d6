//! Real programs, played with the same keys on our ROM and on the original.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use zx81_headless::{Borrowing, Notice, Result, Screen};

use super::*;

/// A key and the seconds to wait after it; the screen is compared after each wait.
const PLAY: [(&str, f64); 8] = [
    ("SHIFT", 8.0),
    ("NEWLINE", 3.0),
    ("1", 0.5),
    ("NEWLINE", 3.0),
    ("Y", 0.5),
    ("NEWLINE", 3.0),
    ("5", 0.5),
    ("NEWLINE", 8.0),
];

const ALIKE: &str = "alike";
const UNLIKE: &str = "unlike, with no notice";
const REFUSED: &str = "not loaded";

/// The tapes that differ with no notice or do not load, by id, under their causes.
#[rustfmt::skip]
const KNOWN: &[(&str, &str)] = &[
    ("another moment of a moving screen", "6c1bbd7091 8039619f58 879ba34204 9f522d20c1 a368aa997b a59551fbef \
        bd828347ce d3edabf6c4 d471c94a37 d8c5afe2f8 f7a92c239c"),
    ("a short key is seen on one ROM, and falls between two polls on the other", "e32dddb287 f48ed56369"),
    ("random numbers from R or from the ROM's bytes", "0cbd30d475 9c8403de58 ec50e790cd"),
    ("a checksum of the ROM", "81816abac4"),
    ("a listing of machine code", "168fb29bd1 7df56f2440 a387b61490"),
    ("crashes on both ROMs", "61eee8c913 b8310b7da6 d3bdc82a0a dc6996d0b8 e33b40e04d f4eeb3e5af"),
    ("lacks the driver that it calls", "d40e5f7e58 ee246fb1d1 f48e3f408b"),
    ("uses IX in SLOW mode, which the original survives by luck", "d92a576c45"),
    ("not a ZX81 program that loads", "5c3de4ce28 5f9ea72eb1"),
];

/// Plays with every time stretched by `pace`. Also gives any notice of a missing ROM.
fn play(path: &Path, options: &Options, pace: f64) -> Result<(Vec<Screen>, Option<Notice>)> {
    let mut zx81 = Zx81::open(path, options)?;
    let screens = PLAY.map(|(key, seconds)| {
        zx81.tap(key.parse::<Chord>().unwrap(), Time::seconds(0.2 * pace));
        zx81.run(Time::seconds(seconds * pace));
        zx81.screen()
    });
    let missing = zx81.take_notices().into_iter().find(|notice| {
        matches!(
            notice,
            Notice::NeedsOriginalRom(_) | Notice::NeedsZxpand(_) | Notice::NeedsAddOnRom(_)
        )
    });
    Ok((screens.to_vec(), missing))
}

/// What became of a tape. A screen counts only if the original gives it at three slightly different paces, which
/// leaves out those that are moving or that depend on the clock.
fn outcome(path: &Path) -> Result<&'static str> {
    let [ours, original] = both_roms();
    let (found, missing) = play(path, &ours, 1.0)?;
    match missing {
        Some(Notice::NeedsOriginalRom(Borrowing::PseudoHiRes)) => return Ok("pseudo hi-res"),
        Some(Notice::NeedsOriginalRom(_)) => return Ok("needs the original's code"),
        Some(Notice::NeedsZxpand(_)) => return Ok("needs a ZXpand"),
        Some(_) => return Ok("needs an add-on's ROM"),
        None => {}
    }
    let (wanted, _) = play(path, &original, 1.0)?;
    let mut unlike: Vec<_> = (0..PLAY.len())
        .filter(|&step| found[step] != wanted[step])
        .collect();
    for pace in [0.93, 1.07] {
        if !unlike.is_empty() {
            let (screens, _) = play(path, &original, pace)?;
            unlike.retain(|&step| screens[step] == wanted[step]);
        }
    }
    Ok(if unlike.is_empty() { ALIKE } else { UNLIKE })
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM and ZX81_CORPUS"]
fn real_programs_play_alike() {
    let folder = std::env::var_os("ZX81_CORPUS").expect("set ZX81_CORPUS");
    let mut ids: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let id = path.file_stem().unwrap().to_string_lossy().into();
        ids.entry(outcome(&path).unwrap_or(REFUSED))
            .or_default()
            .insert(id);
    }
    let alike = ids.remove(ALIKE).expect("no tape played alike");
    println!("{ALIKE}: {}", alike.len());
    for (outcome, ids) in &ids {
        println!("{outcome}: {} {ids:?}", ids.len());
    }
    let is_known = |id: &String| KNOWN.iter().any(|(_, known)| known.contains(id));
    let failed = [UNLIKE, REFUSED]
        .into_iter()
        .filter_map(|outcome| ids.get(outcome));
    let new: Vec<_> = failed.flatten().filter(|id| !is_known(id)).collect();
    assert!(new.is_empty(), "no cause is known for {new:?}");
}
