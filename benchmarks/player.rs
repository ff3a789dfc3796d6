//! Times a preview and the search for a game's keys at the window's pace, with the longest tick of each.
//!
//! Usage: `cargo bench -p zx81-player [-- FILE...]`, with whole paths. With no file it takes the shipped games.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use zx81_headless::{Disk, Files};
use zx81_player::ui::{Event, Size, Ui};
use zx81_player::{Command, Host, HostKey, Player, Press, Setup, TICK};

const SIZE: Size = Size::new(1056, 816);
/// A title screen is passed by asking, pressing a key that was found, and playing on for this long.
const PLAY: f64 = 8.0;
const SEARCHES: usize = 3;

struct Bench(Instant);

impl Host for Bench {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
    fn files(&self) -> Arc<dyn Files> {
        Arc::new(Disk)
    }
    fn locate(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }
    fn replace(&mut self, _: &Path, _: &[u8]) -> Result<()> {
        Ok(())
    }
    fn remove(&mut self, _: &Path) {}
    fn paste(&mut self) -> Result<String> {
        bail!("no clipboard")
    }
    fn copy(&mut self, _: String) -> Result<()> {
        Ok(())
    }
    fn open_speakers(&mut self) -> Result<u32> {
        bail!("no speakers")
    }
    fn play(&mut self, _: Vec<i16>) {}
}

fn main() -> Result<()> {
    let files = std::env::args().skip(1).filter(|word| word != "--bench");
    let mut files: Vec<_> = files.map(PathBuf::from).collect();
    if files.is_empty() {
        files.extend(zx81_tapes::GAMES.iter().map(|game| game.name.into()));
    }
    let scratch = tempfile::tempdir()?;
    for file in files {
        println!("{}", file.display());
        let mut ui = open(&file, scratch.path())?;
        println!("  preview {}", preview(&mut ui, &file));
        for _ in 0..SEARCHES {
            play_on(&mut ui);
            let time = timed(&mut ui, |ui| ui.player.perform(Command::FindKeys));
            let news = ui.player.take_log().pop().map(|message| message.text);
            println!("  keys    {time}  {}", news.unwrap_or_default());
            let key = ui.player.game_keys().first().map(|key| key.name());
            let text = key.filter(|name| name.len() == 1).unwrap_or("\n");
            ui.player.press(typed(text.chars().next()));
        }
    }
    Ok(())
}

fn open(file: &Path, scratch: &Path) -> Result<Ui> {
    let setup = Setup {
        file: Some(file.into()),
        overrides: vec![zx81_player::Setting::SaveFolder(scratch.into())],
        unsaved_folder: scratch.into(),
        ..Setup::default()
    };
    let mut player = Player::new(Box::new(Bench(Instant::now())), setup)?;
    player.start()?;
    Ok(Ui::new(player, false))
}

/// Finds the file in the chooser, or the game in the menu.
fn preview(ui: &mut Ui, file: &Path) -> String {
    let press = |ui: &mut Ui, press| ui.handle(Event::Press(press), SIZE);
    let game = zx81_tapes::GAMES.iter().position(|game| file == game.name);
    if let Some(place) = game {
        press(ui, HostKey::Escape.into());
        (0..place).for_each(|_| press(ui, HostKey::Down.into()));
    } else {
        press(
            ui,
            Press {
                ctrl: true,
                ..HostKey::Char('o').into()
            },
        );
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.chars()
            .for_each(|letter| press(ui, typed(Some(letter))));
    }
    let time = timed(ui, |_| {});
    press(ui, HostKey::Escape.into());
    time
}

fn typed(text: Option<char>) -> Press {
    Press {
        text,
        ..Press::default()
    }
}

fn play_on(ui: &mut Ui) {
    let end = ui.player.zx81().now().as_seconds() + PLAY;
    while ui.player.zx81().now().as_seconds() < end {
        ui.player.perform(Command::Frame);
    }
    ui.player.perform(Command::Pause);
    ui.player.stand_still();
}

fn timed(ui: &mut Ui, begin: impl FnOnce(&mut Ui)) -> String {
    let start = Instant::now();
    let (mut tick, mut longest) = (start, Duration::ZERO);
    begin(ui);
    let (was_dark, mut lit) = (ui.player.game_keys().is_empty(), None);
    loop {
        ui.tick();
        longest = longest.max(tick.elapsed());
        if was_dark && !ui.player.game_keys().is_empty() {
            lit.get_or_insert(start.elapsed().as_millis());
        }
        if !ui.is_busy() {
            let lit = lit
                .map(|at| format!(", first keys lit at {at} ms"))
                .unwrap_or_default();
            let (all, longest) = (start.elapsed().as_millis(), longest.as_millis());
            return format!("{all:>4} ms, longest tick {longest:>2} ms{lit}");
        }
        std::thread::sleep(TICK.saturating_sub(tick.elapsed()));
        tick = Instant::now();
    }
}
