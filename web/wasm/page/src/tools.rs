//! What the page asks of a player besides playing.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;
use zx81_headless::{Files, Time, Zx81};
use zx81_player::Player;
use zx81_web_bridge::Reply;
use zx81_web_player::Browser;

use crate::export::{Format, Part};
use crate::variables;

/// After turbo, or a spell with the editor out of sight, only the last stretch is timed.
const LONGEST_TIMED: Time = Time::seconds(10.0);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Tape,
    Roms,
    /// With the parts of those that are named.
    Variables(Vec<String>),
    /// Since this T-state.
    LineTimes(u64),
    Snapshot,
    Export(Part, Format),
    Convert(PathBuf, Format),
}

pub fn answer(request: Request, player: &Player) -> Result<Reply> {
    let zx81 = player.zx81();
    match request {
        Request::Tape => {
            let programs = zx81.tape().iter();
            let programs = programs
                .map(|it| json!({ "name": it.name.to_string(), "bytes": it.image.bytes().len() }));
            Reply::json(
                json!({ "programs": Vec::from_iter(programs), "started": player.place_on_tape() }),
            )
        }
        Request::Roms => Reply::json(player.kept_roms()),
        Request::Variables(opened) => Reply::json(variables::describe(zx81, &opened).ok()),
        Request::LineTimes(since) => Reply::json((zx81.now().0, line_times(zx81, Time(since)))),
        Request::Snapshot => Ok(Reply::file(zx81.snapshot())),
        Request::Export(part, format) => format.encode(&part.of(player)?).map(Reply::file),
        Request::Convert(file, format) => {
            let tape = Browser.tape(&file, &Default::default())?;
            format.encode(&tape.programs).map(Reply::file)
        }
    }
}

/// Each line's T-states, from a replay of the history.
fn line_times(zx81: &Zx81, since: Time) -> Vec<(u16, u64)> {
    let now = zx81.now();
    let since = since.max(now - LONGEST_TIMED.min(now)).min(now);
    let mut replay = zx81.recall(since);
    if replay.now() < since {
        replay.run(since - replay.now());
    }
    let costs = replay.line_costs(now - replay.now().min(now)).into_iter();
    costs.map(|(line, cost)| (line, cost.time.0)).collect()
}
