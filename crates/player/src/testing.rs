//! Machines for tests, and a host with a made-up clock and files in memory.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use zx81_headless::{Notice, Options, Rom, Zx81};

use crate::{Entry, Host, Player, Press, Setup, TICK};

/// The project's ROM, or the one that ZX81_TEST_ROM names.
fn options() -> Options {
    let rom = std::env::var_os("ZX81_TEST_ROM").map(|path| Rom::open(path).unwrap());
    Options::default().rom(rom.unwrap_or_default())
}

pub fn boot() -> Zx81 {
    Zx81::boot(&options()).unwrap()
}

pub fn running(listing: &str) -> Zx81 {
    Zx81::from_basic(listing, &options()).unwrap()
}

#[derive(Default)]
pub struct World {
    pub now: Duration,
    /// How far the clock moves each time that it is read, which is what ends a tick of turbo.
    pub creep: Duration,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub clipboard: String,
    pub samples: Vec<i16>,
}

/// A clone shares its world, so a test can keep one while the player has another.
#[derive(Clone, Default)]
pub struct FakeHost(pub Rc<RefCell<World>>);

impl FakeHost {
    pub fn put(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.borrow_mut().files.insert(path.into(), bytes.into());
    }

    /// Each file in a folder, as text.
    pub fn texts(&self, folder: &str) -> Vec<String> {
        let world = self.0.borrow();
        let files = world
            .files
            .iter()
            .filter(|(path, _)| path.starts_with(folder));
        files
            .map(|(_, bytes)| String::from_utf8_lossy(bytes).into())
            .collect()
    }

    pub fn player(&self, file: Option<&str>) -> Player {
        let setup = Setup {
            options: options(),
            file: file.map(PathBuf::from),
            save_folder: "/saves".into(),
            unsaved_folder: "/unsaved".into(),
            ..Setup::default()
        };
        let mut player = Player::new(Box::new(self.clone()), setup).unwrap();
        player.start().unwrap();
        player
    }

    pub fn pass(&self, millis: u32, mut tick: impl FnMut()) {
        for _ in 0..millis / TICK.subsec_millis() {
            self.0.borrow_mut().now += TICK;
            tick();
        }
    }
}

/// A tap that gives this character.
pub fn typed(text: char) -> Press {
    Press {
        text: Some(text),
        ..Press::default()
    }
}

impl Host for FakeHost {
    fn now(&self) -> Duration {
        let world = &mut *self.0.borrow_mut();
        world.now += world.creep;
        world.now
    }

    fn open(
        &mut self,
        file: &Path,
        _: Option<&str>,
        options: &Options,
    ) -> Result<(Zx81, Vec<String>)> {
        let world = self.0.borrow();
        let bytes =
            (world.files.get(file)).with_context(|| format!("{}: no such file", file.display()))?;
        if let Ok(zx81) = Zx81::restore(bytes, options) {
            return Ok((zx81, Vec::new()));
        }
        let tape = zx81_tape::read(file, bytes, &Default::default())?;
        Ok((Zx81::load(&tape.programs, 0, options)?, tape.warnings))
    }

    fn list(&self, folder: &Path) -> Result<(PathBuf, Vec<Entry>)> {
        let folder = Path::new("/")
            .join(folder)
            .components()
            .collect::<PathBuf>();
        let files = &self.0.borrow().files;
        let paths: BTreeSet<_> = (files.keys().flat_map(|file| file.ancestors()))
            .filter(|path| path.parent() == Some(&folder))
            .collect();
        let entries = paths.into_iter().map(|path| Entry {
            path: path.to_owned(),
            is_folder: !files.contains_key(path),
        });
        Ok((folder, entries.collect()))
    }

    fn store(
        &mut self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf> {
        let copies = (2..).map(|copy| format!("{stem}-{copy}.{extension}"));
        let names = std::iter::once(format!("{stem}.{extension}")).chain(copies);
        let mut paths = names.map(|name| folder.join(name));
        let path = paths
            .find(|path| !self.0.borrow().files.contains_key(path))
            .unwrap();
        self.replace(&path, bytes).map(|()| path)
    }

    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        self.0.borrow_mut().files.insert(file.into(), bytes.into());
        Ok(())
    }

    fn remove(&mut self, file: &Path) {
        self.0.borrow_mut().files.remove(file);
    }

    fn deliver(&mut self, notice: Notice, folder: &Path) -> Result<String> {
        if let Notice::Saved { program, .. } = &notice {
            self.store(
                folder,
                &program.name.file_stem(),
                "p",
                program.image.bytes(),
            )?;
        }
        Ok(notice.to_string())
    }

    fn paste(&mut self) -> Result<String> {
        Ok(self.0.borrow().clipboard.clone())
    }

    fn copy(&mut self, text: String) -> Result<()> {
        self.0.borrow_mut().clipboard = text;
        Ok(())
    }

    fn open_speakers(&mut self) -> Result<u32> {
        Ok(8000)
    }

    fn play(&mut self, samples: Vec<i16>) {
        self.0.borrow_mut().samples.extend(samples);
    }
}
