//! What each menu holds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Border, Chord, Key, Ram, TapeSpeed, Tv};

use super::{Item, Menu};
use crate::ui::shortcuts::{Action, SHORTCUTS};
use crate::{Command, Joystick, Look, Player, RomChoice, Setting};

const STARTS_AGAIN: &str = "A new ROM, TV or memory starts the machine again";
const IN_USE: &str = "in use";

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Main,
    Help,
    Programs,
    Recent,
    /// The file chooser, in this folder or beside the open file.
    Files(Option<PathBuf>),
    Joystick,
    /// The keys for one of this joystick's controls.
    Control(Joystick, usize),
    Settings,
    Ram,
    Rom,
    KeepRom,
    SaveFolder(PathBuf),
}

impl Page {
    pub fn menu(self, player: &Player) -> Result<Menu> {
        Ok(match self {
            Self::Main => Menu::new(self, "ZX81", main(player)),
            Self::Help => Menu::new(self, "Help", help()),
            Self::Programs => {
                Menu::new(self, "Programs on the tape", programs(player)).with_filter()
            }
            Self::Recent => Menu::new(self, "Recent files", recent(player)).with_filter(),
            Self::Files(folder) => files(folder, player)?,
            Self::Joystick => Menu::new(self, "The arrows and Tab", controls(player))
                .with_footer("Each game keeps its own    Escape closes"),
            Self::Control(joystick, control) => {
                let title = format!("What does {} press?", Joystick::CONTROLS[control]);
                let items: Vec<_> = keys(player, joystick, control).collect();
                let unchanged = Some(Command::Map(joystick).into());
                let row = items.iter().position(|item| item.action == unchanged);
                Menu::new(self, title, items)
                    .with_footer("Type the key, or choose it")
                    .selecting(row.unwrap_or(0))
            }
            Self::Settings => {
                Menu::new(self, "Settings", settings(player)).with_footer(STARTS_AGAIN)
            }
            Self::Ram => Menu::new(self, "Memory", ram(player)).with_footer(STARTS_AGAIN),
            Self::Rom => Menu::new(self, "ROM", roms(player)).with_footer(STARTS_AGAIN),
            Self::KeepRom => {
                let keep = Item::new("Keep it, and use it from now on", Command::KeepRom);
                let items = [keep, Item::new("Use it only until I quit", Action::Close)];
                Menu::new(self, format!("The ROM is now {}", rom_name(player)), items)
            }
            Self::SaveFolder(folder) => save_folder(&folder, player)?,
        })
    }

    /// Where Backspace goes.
    pub(super) fn above(&self) -> Option<Self> {
        match self {
            Self::Main | Self::KeepRom => None,
            Self::Files(folder) => Some(Self::Files(Some(folder.as_ref()?.parent()?.into()))),
            Self::SaveFolder(folder) => Some(Self::SaveFolder(folder.parent()?.into())),
            Self::Ram | Self::Rom => Some(Self::Settings),
            Self::Control(..) => Some(Self::Joystick),
            Self::Help | Self::Joystick | Self::Programs | Self::Recent | Self::Settings => {
                Some(Self::Main)
            }
        }
    }

    /// The page that shows once a change has been made on this one, and its row if that is another page.
    pub fn after_change(&self) -> Option<(Self, Option<usize>)> {
        match *self {
            Self::Settings | Self::Joystick => Some((self.clone(), None)),
            Self::Control(_, control) => Some((Self::Joystick, Some((control + 1) % 5))),
            _ => None,
        }
    }

    /// What typing this character chooses at once.
    pub(super) fn typed(&self, character: char) -> Option<Action> {
        let &Self::Control(joystick, control) = self else {
            return None;
        };
        Some(mapping(joystick, control, Some(Chord::for_char(character)?)).into())
    }

    pub(super) fn has_preview(&self) -> bool {
        matches!(self, Self::Main | Self::Recent | Self::Files(_))
    }
}

fn main(player: &Player) -> impl Iterator<Item = Item> {
    let games = (zx81_tapes::GAMES.iter()).map(|game| {
        Item::new(
            format!("Play {}", game.title),
            Command::Open(game.name.into()),
        )
    });
    let programs = player.zx81().tape().len();
    let unsaved = player.unsaved.folder(&*player.host);
    let others = [
        Some(Item::remark("")),
        Some(Item::new("Open a file...", Page::Files(None))),
        recent_item(player),
        (programs > 0).then(|| {
            Item::new("Programs on the tape...", Page::Programs).noting(programs.to_string())
        }),
        unsaved.map(|folder| Item::new("Unsaved programs...", Page::Files(Some(folder)))),
        (player.has_snapshot())
            .then(|| Item::new("Go back to the last snapshot", Command::RestoreSnapshot)),
        Some(Item::remark("")),
        Some(Item::new(
            "Which keys does this game use?",
            Command::FindKeys,
        )),
        Some(Item::new("Arrows and Tab...", Page::Joystick)),
        Some(ram_item(player)),
        Some(Item::new("Settings...", Page::Settings)),
        Some(Item::new("Reset", Command::Reset)),
        Some(Item::new("Keyboard", Action::Keyboard)),
        Some(Item::new("Full screen", Action::FullScreen)),
        Some(Item::new("Help", Action::Help)),
        Some(Item::new("Quit", Action::Quit)),
    ];
    games.chain(others.into_iter().flatten())
}

fn help() -> impl Iterator<Item = Item> {
    let shortcuts = SHORTCUTS.iter().map(|shortcut| match &shortcut.action {
        // It ends when its key comes up, so only the key can start it.
        Action::Do(Command::Rewind(_)) => Item::remark(shortcut.label).noting(shortcut.keys()),
        action => Item::new(shortcut.label, action.clone()),
    });
    let remarks = [
        ("", ""),
        (
            "Spell keywords, or use the ZX81's one key: PRINT, RUN",
            "P, R",
        ),
        ("SHIFT, for EDIT, GRAPHICS... (by position: Shift)", "Alt"),
        ("FUNCTION", "Shift+Enter"),
        ("NEWLINE, RUBOUT", "Enter, Backspace"),
        ("BREAK, which stops a program", "Space"),
        ("Cursor keys, or a game's joystick and fire", "Arrows, Tab"),
    ];
    shortcuts.chain(remarks.map(|(label, note)| Item::remark(label).noting(note)))
}

fn controls(player: &Player) -> impl Iterator<Item = Item> {
    let joystick = player.joystick();
    let controls = Joystick::CONTROLS
        .into_iter()
        .enumerate()
        .map(move |(control, key)| {
            Item::new(key.to_string(), Page::Control(joystick, control))
                .noting(chord_name(joystick.0[control]))
        });
    let cursor = Item::new(
        "Back to 5, 6, 7, 8 and 0",
        Command::Map(Joystick::default()),
    );
    controls.chain([Item::remark(""), cursor])
}

/// Those that the game is known to use come first.
fn keys(player: &Player, joystick: Joystick, control: usize) -> impl Iterator<Item = Item> {
    let is_used = |key: &Key| player.game_keys().contains(key);
    let mut keys = Key::ALL;
    keys.sort_by_key(|key| {
        (
            !is_used(key),
            std::cmp::Reverse(key.name().len()),
            key.name(),
        )
    });
    let item = move |chord| Item::new(chord_name(chord), mapping(joystick, control, chord));
    let mut items: Vec<_> = (keys.iter())
        .map(|key| {
            item(Some((*key).into())).noting(if is_used(key) { "the game uses it" } else { "" })
        })
        .collect();
    items.insert(player.game_keys().len(), item(None));
    items.into_iter()
}

fn mapping(mut joystick: Joystick, control: usize, chord: Option<Chord>) -> Command {
    joystick.0[control] = chord;
    Command::Map(joystick)
}

fn chord_name(chord: Option<Chord>) -> String {
    chord.map_or("nothing".into(), |chord| chord.to_string())
}

fn programs(player: &Player) -> impl Iterator<Item = Item> {
    (player.zx81().tape().iter().enumerate()).map(|(index, program)| {
        Item::new(
            format!("{} {}", index + 1, program.name),
            Command::Program(index),
        )
    })
}

fn recent_item(player: &Player) -> Option<Item> {
    recent(player)
        .next()
        .map(|_| Item::new("Recent files...", Page::Recent))
}

fn recent(player: &Player) -> impl Iterator<Item = Item> {
    let files = player
        .settings()
        .recent
        .iter()
        .filter_map(|file| player.host.locate(file));
    files.map(|file| {
        Item::new(name(&file), Command::Open(file.clone()))
            .noting(file.parent().map(name).unwrap_or_default() + "/")
    })
}

/// Lists every file, since tapes are told by their content and not by their names.
fn files(folder: Option<PathBuf>, player: &Player) -> Result<Menu> {
    let beside = || Some(player.host.locate(player.file()?)?.parent()?.to_owned());
    let folder = folder.or_else(beside).unwrap_or_else(|| ".".into());
    let (folder, entries) = browse(&folder, player, |folder| Page::Files(Some(folder)))?;
    let items = recent_item(player).into_iter().chain(entries);
    let title = folder.display().to_string();
    Ok(Menu::new(Page::Files(Some(folder)), title, items).with_filter())
}

fn save_folder(folder: &Path, player: &Player) -> Result<Menu> {
    let folder = player.host.locate(folder).unwrap_or_else(|| ".".into());
    let (folder, entries) = browse(&folder, player, Page::SaveFolder)?;
    let choices = [
        Item::new("Save in this folder", Setting::SaveFolder(folder.clone())),
        Item::new(
            "Save in whichever folder zx81 starts in",
            Setting::SaveFolder(PathBuf::new()),
        ),
        Item::remark(""),
    ];
    let folders = entries.into_iter().filter(|item| item.file().is_none());
    let title = folder.display().to_string();
    Ok(Menu::new(
        Page::SaveFolder(folder),
        title,
        choices.into_iter().chain(folders),
    )
    .with_filter())
}

/// The folder's whole path. Then its parent and folders, which lead to a `page`, and its files.
fn browse(
    folder: &Path,
    player: &Player,
    page: fn(PathBuf) -> Page,
) -> Result<(PathBuf, Vec<Item>)> {
    let whole = player.host.locate(folder);
    let folder = whole.with_context(|| format!("{}: no such folder", folder.display()))?;
    let files = player.host.files();
    // What is neither file nor folder is left out: to preview a pipe would be to wait for it.
    let mut entries: Vec<_> = (files.list(&folder).into_iter())
        .filter(|path| !name(path).starts_with('.'))
        .map(|path| (files.is_file(&path), path))
        .filter(|(is_file, path)| *is_file || player.host.locate(path).is_some())
        .collect();
    entries.sort_by_cached_key(|(is_file, path)| (*is_file, name(path).to_lowercase()));
    let parent = folder.parent().map(|up| Item::new("../", page(up.into())));
    let items = entries.into_iter().map(|(is_file, path)| match is_file {
        true => Item::new(name(&path), Command::Open(path)),
        false => Item::new(name(&path) + "/", page(path)),
    });
    Ok((folder, parent.into_iter().chain(items).collect()))
}

fn settings(player: &Player) -> [Item; 10] {
    let now = player.settings();
    let tvs = [(Tv::Pal, "50 Hz"), (Tv::Ntsc, "60 Hz")];
    let speeds = [(TapeSpeed::Instant, "instant"), (TapeSpeed::Real, "real")];
    let looks = [
        (Look::Sharp, "sharp"),
        (Look::Tv, "TV"),
        (Look::WholePixels, "whole pixels"),
    ];
    let borders = [(Border::Shown, "shown"), (Border::Hidden, "hidden")];
    let folder = match now.save_folder.to_string_lossy() {
        folder if folder.is_empty() => "where zx81 starts".into(),
        folder => folder,
    };
    [
        Item::new("ROM...", Page::Rom).noting(rom_name(player)),
        cycle("TV", &tvs, now.tv, Setting::Tv),
        ram_item(player),
        Item::remark(""),
        cycle("Tape speed", &speeds, now.tape_speed, Setting::TapeSpeed),
        Item::new("Save folder...", Page::SaveFolder(now.save_folder.clone())).noting(folder),
        Item::remark(""),
        cycle("Look", &looks, now.look, Setting::Look),
        cycle("Border", &borders, now.border, Setting::Border),
        Item::new("Full screen", Action::FullScreen),
    ]
}

/// Shows the present value, and goes on to the next.
fn cycle<T: Copy + PartialEq>(
    label: &str,
    values: &[(T, &str)],
    now: T,
    set: fn(T) -> Setting,
) -> Item {
    let index = values
        .iter()
        .position(|&(value, _)| value == now)
        .unwrap_or(0);
    Item::new(label, set(values[(index + 1) % values.len()].0)).noting(values[index].1)
}

fn ram_item(player: &Player) -> Item {
    let fitted = player.zx81().machine().config().ram.kilobytes();
    Item::new("Memory...", Page::Ram).noting(format!("{fitted}K"))
}

fn ram(player: &Player) -> impl Iterator<Item = Item> {
    Ram::ALL.map(Some).into_iter().chain([None]).map(|ram| {
        let label = ram.map_or("16K, or as much as the program needs".into(), |ram| {
            format!("{}K", ram.kilobytes())
        });
        Item::new(label, Setting::Ram(ram)).noting(if ram == player.settings().ram {
            IN_USE
        } else {
            ""
        })
    })
}

fn roms(player: &Player) -> impl Iterator<Item = Item> {
    let files = [None]
        .into_iter()
        .chain(player.kept_roms().into_iter().map(Some));
    let items = files.map(|file| {
        let is_used = file
            .as_ref()
            .and_then(|file| player.host.locate(file))
            .as_deref()
            == player.rom_file();
        let label = file.as_deref().map_or("The built-in ROM".into(), name);
        let choice = file.map_or(RomChoice::BuiltIn, RomChoice::File);
        Item::new(label, Setting::Rom(choice)).noting(if is_used { IN_USE } else { "" })
    });
    items.chain([Item::new("Open a ROM file...", Page::Files(None))])
}

fn rom_name(player: &Player) -> String {
    player.rom_file().map_or("built-in".into(), name)
}

fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
