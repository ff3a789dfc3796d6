//! `zx81 play`: the machine in a window.
//!
//! `host` turns the desktop's input into events, `app` acts on them and runs the machine, and `view`
//! draws the scene that results.

mod app;
mod capture;
mod clipboard;
mod clock;
mod commands;
mod host;
mod input;
mod legends;
mod manual;
mod menu;
mod messages;
mod paste;
mod places;
mod playback;
mod reports;
mod rewind;
mod script;
mod sound;
#[cfg(test)]
mod testing;
mod unsaved;
mod view;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use embedded_graphics::prelude::OriginDimensions;

use crate::options::MachineOptions;
use app::App;
use host::Host;
use input::{Joystick, Layout};
pub use manual::ManualCommand;
use view::{Canvas, PICTURE_SIZE};

/// minifb does not say when the window has been uncovered, so all of it is shown this often.
const REFRESH: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Play {
    /// A tape, listing or snapshot, or a game: escape, alien-snipers, death-valley (add -1k for 1K)
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// How the host's keys become the ZX81's
    #[arg(long, value_enum, default_value_t, value_name = "BY")]
    keyboard: Layout,
    /// ZX81 keys for the arrows and Tab, as LEFT,DOWN,UP,RIGHT,FIRE; or `cursor`, for 5,6,7,8,0
    #[arg(long, value_name = "KEYS")]
    joystick: Option<Joystick>,
    /// Start with the on-screen keyboard showing
    #[arg(long)]
    show_keyboard: bool,
    /// Load FILE again whenever it is saved
    #[arg(long, requires = "file")]
    watch: bool,
    /// The window's first size, in screen pixels to a ZX81 pixel
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=12))]
    scale: u32,
    /// Show and save pictures without the border
    #[arg(long)]
    no_border: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        let size = PICTURE_SIZE * self.scale;
        let mut app = App::new(self)?;
        let mut host = Host::open(app.title(), size)?;
        let outcome = run(&mut app, &mut host);
        app.close();
        outcome.map(|()| ExitCode::SUCCESS)
    }
}

fn run(app: &mut App, host: &mut Host) -> Result<()> {
    let mut canvas = Canvas::default();
    let mut drawn = None;
    let mut refreshed_at = Instant::now();
    while host.is_open() && !app.quit {
        let start = Instant::now();
        for event in host.events() {
            app.handle(event, host.size());
        }
        app.tick();
        host.set_title(app.title());

        let scene = app.scene(host.size());
        if drawn.as_ref() != Some(&scene) {
            scene.draw(&mut canvas, drawn.as_ref());
            drawn = Some(scene);
        }
        let mut rows = canvas.take_changed_rows();
        if refreshed_at.elapsed() > REFRESH {
            (rows, refreshed_at) = (Some(0..canvas.size().height), start);
        }
        if let Some(rows) = rows {
            host.show(&canvas, rows)?;
        }
        std::thread::sleep(playback::TICK.saturating_sub(start.elapsed()));
    }
    Ok(())
}
