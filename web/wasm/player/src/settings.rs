//! Settings, by the names and values that the player's own file has.

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value, json};
use zx81_player::{Player, Setting, Settings};

pub type Named = Map<String, Value>;

pub fn parse(named: Named) -> Result<Vec<Setting>> {
    let parse = |(name, value): (String, Value)| {
        let settings: Settings =
            serde_json::from_value(json!({ &name: value })).context(name.clone())?;
        Ok(match name.as_str() {
            "ram" => Setting::Ram(settings.ram),
            "tv" => Setting::Tv(settings.tv),
            "rom" => Setting::Rom(settings.rom),
            "tape_speed" => Setting::TapeSpeed(settings.tape_speed),
            "look" => Setting::Look(settings.look),
            "border" => Setting::Border(settings.border),
            _ => bail!("`{name}` is not a setting"),
        })
    };
    named.into_iter().map(parse).collect()
}

/// Those in force.
pub fn of(player: &Player) -> Value {
    let all = json!(player.settings());
    json!({
        "ram": all["ram"],
        "tv": all["tv"],
        "rom": player.rom_file().map_or(json!("built-in"), |file| json!(file)),
        "tape_speed": all["tape_speed"],
        "look": all["look"],
        "border": all["border"],
    })
}
