//! What is remembered from one session to the next. docs/settings.md describes the format.

mod named;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zx81_headless::{Border, Program, Ram, TapeSpeed, Tv};

use crate::Joystick;
pub use store::Store;

const MOST_RECENT: usize = 12;

/// One choice of the user's.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// The ROM.
    Rom(RomChoice),
    /// 50 or 60 Hz.
    Tv(Tv),
    /// With `None`, 16K unless the program needs more.
    Ram(Option<Ram>),
    /// How LOAD and SAVE work.
    TapeSpeed(TapeSpeed),
    /// Where SAVE, snapshots, pictures and scripts go. An empty path is the current folder.
    SaveFolder(PathBuf),
    /// How the picture is drawn.
    Look(Look),
    /// Whether pictures have the border.
    Border(Border),
}

/// Which ROM to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RomChoice {
    /// `original.rom` beside the settings if it is there, and else the built-in one.
    #[default]
    Original,
    /// The project's own.
    BuiltIn,
    /// The image in this file.
    #[serde(untagged)]
    File(PathBuf),
}

/// How the picture is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    /// As large as there is room for.
    #[default]
    Sharp,
    /// Enlarged only by a whole number.
    WholePixels,
    /// Soft, with scan lines and rounded corners.
    Tv,
}

/// The user's choices, and what the player has noted for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "each field holds the `Setting` of its name")]
pub struct Settings {
    pub rom: RomChoice,
    #[serde(with = "named")]
    pub tv: Tv,
    #[serde(with = "named")]
    pub ram: Option<Ram>,
    #[serde(with = "named")]
    pub tape_speed: TapeSpeed,
    pub save_folder: PathBuf,
    pub look: Look,
    #[serde(with = "named")]
    pub border: Border,
    /// The files last opened, latest first.
    pub recent: Vec<PathBuf>,
    /// By [`game_id`].
    pub(crate) games: BTreeMap<String, Game>,
}

/// What is remembered of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Game {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joystick: Option<Joystick>,
}

impl Settings {
    pub(crate) fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Rom(rom) => self.rom = rom,
            Setting::Tv(tv) => self.tv = tv,
            Setting::Ram(ram) => self.ram = ram,
            Setting::TapeSpeed(speed) => self.tape_speed = speed,
            Setting::SaveFolder(folder) => self.save_folder = folder,
            Setting::Look(look) => self.look = look,
            Setting::Border(border) => self.border = border,
        }
    }

    pub(crate) fn note_recent(&mut self, file: PathBuf) {
        self.recent.retain(|old| *old != file);
        self.recent.insert(0, file);
        self.recent.truncate(MOST_RECENT);
    }
}

/// Names a game by its BASIC lines, so that it is known under any file name and in any format.
pub fn game_id(program: &Program) -> String {
    let mut id = sha1_smol::Sha1::from(program.image.program()).hexdigest();
    id.truncate(16);
    id
}
