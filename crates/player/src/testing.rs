//! Machines for tests, and a host with a made-up clock and files in memory.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use zx81_headless::{Files, MemoryFiles, Options, Rom, Zx81};

use crate::{Host, Player, Press, Setting, Setup, TICK};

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
    pub files: Arc<MemoryFiles>,
    pub clipboard: String,
    pub samples: Vec<i16>,
}

/// A clone shares its world, so a test can keep one while the player has another.
#[derive(Clone, Default)]
pub struct FakeHost(pub Rc<RefCell<World>>);

impl FakeHost {
    pub fn put(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.borrow().files.insert(path, bytes);
    }

    /// A file, or each file in a folder, as text.
    pub fn texts(&self, path: &str) -> Vec<String> {
        let files = self.files();
        let paths = files.list(path.as_ref()).into_iter().chain([path.into()]);
        let bytes = paths.filter_map(|path| files.read(&path, usize::MAX).ok());
        bytes
            .map(|bytes| String::from_utf8_lossy(&bytes).into())
            .collect()
    }

    pub fn player(&self, file: Option<&str>) -> Player {
        let setup = Setup {
            file: file.map(PathBuf::from),
            overrides: [Setting::SaveFolder("/saves".into())].into(),
            settings_file: Some("/config/settings.json".into()),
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

    fn files(&self) -> Arc<dyn Files> {
        self.0.borrow().files.clone()
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        let whole: PathBuf = Path::new("/").join(path).components().collect();
        let files = self.files();
        (files.is_file(&whole) || !files.list(&whole).is_empty()).then_some(whole)
    }

    fn replace(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        self.0.borrow().files.insert(file, bytes);
        Ok(())
    }

    fn remove(&mut self, file: &Path) {
        self.0.borrow().files.remove(file);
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
