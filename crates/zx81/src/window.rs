//! `zx81 play`: the machine in a window.
//!
//! This is the desktop's side of `zx81-player`: `host` is the window, and `services` is all the rest.

mod clipboard;
mod host;
mod places;
mod services;
#[cfg_attr(
    not(any(feature = "sound", windows, target_os = "macos")),
    path = "window/no_speaker.rs"
)]
mod speaker;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use zx81_headless::{Border, Zx81};
use zx81_player::ui::{Canvas, Ui};
use zx81_player::{Command, Joystick, Layout, Player, RomChoice, Runner, Setting, Setup, TICK};

use crate::options::{self, MachineOptions};
use crate::output;
pub use host::Frame;
use services::Services;
use watch::Watcher;

/// minifb does not say when the window has been uncovered, so all of it is shown this often.
const REFRESH: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Play {
    /// A tape, listing or snapshot, or a game: escape, alien-snipers, death-valley (add -1k for 1K)
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// How the host's keys become the ZX81's
    #[arg(long, value_enum, default_value_t, value_name = "BY")]
    keyboard: Keyboard,
    /// ZX81 keys for the arrows and Tab, as LEFT,DOWN,UP,RIGHT,FIRE; or `cursor`, for 5,6,7,8,0
    #[arg(long, value_name = "KEYS")]
    joystick: Option<Joystick>,
    /// Start with the on-screen keyboard showing
    #[arg(long)]
    show_keyboard: bool,
    /// Load FILE again whenever it, or a #!binary file that it names, is saved
    #[arg(long, requires = "file")]
    watch: bool,
    /// The window's first size, in screen pixels to a ZX81 pixel [default: to suit the screen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=12))]
    scale: Option<u32>,
    /// Show and save pictures without the border
    #[arg(long)]
    no_border: bool,
    #[command(flatten)]
    pub machine: MachineOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Keyboard {
    /// A key gives the character that is on it; Alt is the ZX81's SHIFT
    #[default]
    Symbol,
    /// The host's keys are the ZX81's, Shift included
    Position,
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        Frame::prepare()?;
        let mut window = self.open()?;
        while window.turn(&mut Zx81::run)? {
            std::thread::sleep(window.until_next_turn());
        }
        Ok(ExitCode::SUCCESS)
    }

    pub fn open(&self) -> Result<Window> {
        let services = Services::new();
        let mut player = Player::new(Box::new(services), self.setup()?)?;
        let watched = self.file.as_deref().filter(|_| self.watch);
        let watcher = watched.map(Watcher::new);
        match player.start() {
            // The next save may mend it.
            Err(error) if watched.is_some_and(Path::is_file) => player.fail(&error),
            started => started?,
        }
        let ui = Ui::new(player, self.show_keyboard);
        let frame = Frame::open(ui.title(), self.scale)?;
        Ok(Window {
            ui,
            frame,
            watcher,
            canvas: Canvas::default(),
            turned_at: Instant::now(),
            refreshed_at: Instant::now(),
        })
    }

    fn setup(&self) -> Result<Setup> {
        let machine = self.machine.clone();
        let options = MachineOptions {
            rom: None,
            ..machine.clone()
        }
        .options()?;
        let overrides = [
            machine.rom.map(|file| Setting::Rom(RomChoice::File(file))),
            machine.ram.map(|ram| Setting::Ram(Some(ram))),
            machine.tv.map(Setting::Tv),
            machine.tape_speed.map(Setting::TapeSpeed),
            machine.save_dir.map(Setting::SaveFolder),
            self.no_border.then_some(Setting::Border(Border::Hidden)),
        ];
        Ok(Setup {
            options,
            settings_file: places::settings(),
            overrides: overrides.into_iter().flatten().collect(),
            file: self.file.clone(),
            program: machine.source.program,
            layout: match self.keyboard {
                Keyboard::Symbol => Layout::Symbol,
                Keyboard::Position => Layout::Position,
            },
            joystick: self.joystick,
            unsaved_folder: places::unsaved_programs(),
        })
    }
}

/// An open window, which needs a turn every [`TICK`].
pub struct Window {
    ui: Ui,
    frame: Frame,
    watcher: Option<Watcher>,
    canvas: Canvas,
    turned_at: Instant,
    refreshed_at: Instant,
}

impl Window {
    /// Takes events, runs the machine and draws. Says whether the window is still open.
    pub fn turn(&mut self, runner: Runner) -> Result<bool> {
        let Self {
            ui,
            frame,
            watcher,
            canvas,
            refreshed_at,
            ..
        } = self;
        let start = Instant::now();
        self.turned_at = start;
        for event in frame.events() {
            ui.handle(event, frame.size());
        }
        if let Some(watcher) = watcher {
            watcher.follow(ui.player.file(), ui.player.zx81().files());
            if let Some(file) = watcher.saved(start) {
                ui.player.perform(Command::Open(file));
            }
        }
        if let Err(error) = frame.set_full_screen(ui.full_screen) {
            ui.player.fail(&error);
        }
        ui.tick_with(runner);
        log(&mut ui.player);
        frame.set_title(ui.title());

        ui.draw(canvas, frame.size());
        let mut rows = canvas.take_changed_rows();
        if refreshed_at.elapsed() > REFRESH {
            (rows, *refreshed_at) = (Some(0..canvas.size().height), start);
        }
        if let Some(rows) = rows {
            frame.show(canvas, rows)?;
        }
        Ok(frame.is_open() && !ui.quit)
    }

    pub fn until_next_turn(&self) -> Duration {
        TICK.saturating_sub(self.turned_at.elapsed())
    }

    pub fn zx81_mut(&mut self) -> &mut Zx81 {
        self.ui.player.zx81_mut()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.ui.player.close();
        log(&mut self.ui.player);
    }
}

fn log(player: &mut Player) {
    for message in player.take_log() {
        let kind = options::debug_name(message.weight);
        output::tell(format_args!("{kind}: {}", message.text));
    }
}
