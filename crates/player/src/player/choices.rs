//! The settings as they stand in this session, and how a change takes effect and is remembered.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81_headless::{Options, Rom};

use super::{Offer, Player};
use crate::Host;
use crate::settings::{Game, RomChoice, Setting, Settings};

/// What the next machine is made from.
#[derive(Clone)]
pub struct Choices {
    pub settings: Settings,
    /// The ROM, and whatever is no setting.
    pub options: Options,
    /// Where the settings and the kept ROMs are.
    pub folder: Option<PathBuf>,
    /// The whole path of the ROM, if it is the user's.
    pub rom_file: Option<PathBuf>,
    /// Memory that was chosen in an earlier session gives way to a program that needs more.
    pub ram_is_firm: bool,
}

impl Choices {
    pub fn new(settings: Settings, options: Options, folder: Option<PathBuf>) -> Self {
        Self {
            settings,
            options,
            folder,
            rom_file: None,
            ram_is_firm: false,
        }
    }

    pub fn adopt(&mut self, setting: Setting, host: &dyn Host) -> Result<()> {
        if let Setting::Rom(choice) = &setting {
            let file = match choice {
                RomChoice::Original => self.original_rom(host),
                RomChoice::BuiltIn => None,
                RomChoice::File(file) => Some(file.clone()),
            };
            let rom = file
                .as_deref()
                .map(|file| read_rom(file, host))
                .transpose()?;
            self.options.rom = rom.unwrap_or_default();
            self.rom_file = file.map(|file| host.locate(&file).unwrap_or(file));
        }
        self.ram_is_firm |= matches!(setting, Setting::Ram(_));
        self.settings.apply(setting);
        Ok(())
    }

    pub fn options(&self) -> Options {
        let settings = &self.settings;
        let mut options = self
            .options
            .clone()
            .tv(settings.tv)
            .tape_speed(settings.tape_speed);
        options.ram = settings.ram;
        options.folders = vec![self.save_folder().to_owned()];
        options
    }

    pub fn save_folder(&self) -> &Path {
        let folder = &self.settings.save_folder;
        if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        }
    }

    fn original_rom(&self, host: &dyn Host) -> Option<PathBuf> {
        host.locate(&self.folder.as_ref()?.join("original.rom"))
    }
}

pub fn read_rom(file: &Path, host: &dyn Host) -> Result<Rom> {
    Rom::from_bytes(&host.read(file, 16 << 20)?).with_context(|| file.display().to_string())
}

pub fn is_named_rom(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("rom"))
}

impl Player {
    /// The settings in force, among them those that hold for this session alone.
    pub fn settings(&self) -> &Settings {
        &self.choices.settings
    }

    /// The ROM's file, unless it is the built-in one.
    pub fn rom_file(&self) -> Option<&Path> {
        self.choices.rom_file.as_deref()
    }

    /// The ROMs that have been kept beside the settings.
    pub fn kept_roms(&self) -> Vec<PathBuf> {
        let folder = self.choices.folder.iter();
        let files = folder.flat_map(|folder| self.host.files().list(folder));
        let mut roms: Vec<_> = files.filter(|file| is_named_rom(file)).collect();
        roms.sort();
        roms
    }

    pub(super) fn set(&mut self, setting: Setting) -> Result<()> {
        self.try_out(setting.clone())?;
        if matches!(setting, Setting::TapeSpeed(_)) {
            self.messages
                .flash("the tape's speed changes with the next file or reset");
        }
        self.remember(|settings| settings.apply(setting.clone()));
        Ok(())
    }

    /// Runs the ROM in `file` for this session, and offers to keep it.
    pub(super) fn try_rom(&mut self, file: PathBuf) -> Result<()> {
        // It may be the file that the session began with.
        self.file.take_if(|open| *open == file);
        self.try_out(Setting::Rom(RomChoice::File(file)))?;
        self.offer = Some(Offer::KeepRom);
        Ok(())
    }

    /// The ROM is copied, since a download is soon tidied away.
    pub(super) fn keep_rom(&mut self) -> Result<()> {
        let file = self
            .choices
            .rom_file
            .clone()
            .context("the built-in ROM is in use")?;
        let rom = read_rom(&file, &*self.host)?;
        let is_copy = |kept: &PathBuf| read_rom(kept, &*self.host).is_ok_and(|kept| kept == rom);
        let kept = match self.kept_roms().into_iter().find(is_copy) {
            Some(kept) => kept,
            None => {
                let folder = self
                    .choices
                    .folder
                    .as_ref()
                    .context("there is nowhere to keep it")?;
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                self.host.store(folder, &stem, "rom", &rom.to_bytes())?
            }
        };
        let setting = Setting::Rom(RomChoice::File(kept.clone()));
        self.choices.adopt(setting.clone(), &*self.host)?;
        self.remember(|settings| settings.apply(setting.clone()));
        self.messages
            .tell(format!("the ROM is kept as {}", kept.display()));
        Ok(())
    }

    /// Makes a change both in this session and in the stored settings.
    pub(super) fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.choices.settings);
        self.store
            .change(change, &mut *self.host, &mut self.messages);
    }

    /// What is remembered of the game that is open.
    pub(super) fn game(&self) -> Option<&Game> {
        self.settings().games.get(self.game_id.as_ref()?)
    }

    pub(super) fn remember_game(&mut self, change: impl Fn(&mut Game)) {
        if let Some(id) = self.game_id.clone() {
            self.remember(|settings| change(settings.games.entry(id.clone()).or_default()));
        }
    }

    /// New hardware means a new start. If that fails, nothing has changed.
    fn try_out(&mut self, setting: Setting) -> Result<()> {
        let is_hardware = matches!(setting, Setting::Rom(_) | Setting::Tv(_) | Setting::Ram(_));
        let mut choices = self.choices.clone();
        choices.adopt(setting, &*self.host)?;
        if is_hardware {
            self.start_again(self.file.clone(), choices)
        } else {
            self.choices = choices;
            Ok(())
        }
    }
}
