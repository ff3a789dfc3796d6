//! `zx81 run`.

mod sound;
mod trace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use zx81_headless::{Border, Gif, Kind, NoticeLimit, Screen, Symbols, Time, Zx81};

use crate::options::MachineOptions;
use crate::output::{claim, print, tell, write};
use crate::session::{Session, take_notices, tell_report};
use sound::Sound;
use trace::{Trace, TraceOptions};

/// The run goes in slices this long, and a GIF gets a picture from each.
const SLICE: Time = Time::millis(20);

#[derive(Args)]
pub struct Run {
    /// A tape, recording, listing or snapshot, or a shipped game's name [default: an empty machine]
    file: Option<PathBuf>,
    #[command(flatten)]
    session: Session,
    /// How to print the screen
    #[arg(long, value_name = "FORM", default_value = "text")]
    screen: ScreenForm,
    /// Write the last whole TV picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the whole run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Leave the border out of --png and --gif
    #[arg(long)]
    no_border: bool,
    /// Save the whole machine at the end
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Write what the sound boards play, as WAV
    #[arg(long, value_name = "FILE")]
    sound: Option<PathBuf>,
    /// Write the ZX Printer's paper, as PNG
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    #[command(flatten)]
    trace: TraceOptions,
    /// Label the trace, and any crash, from a symbol file of pasmo or sjasmplus, an .sld, or z88dk's map
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum ScreenForm {
    /// 24 rows of Unicode
    Text,
    /// 24 rows of 32 character codes
    Hex,
}

impl Run {
    pub fn run(self) -> Result<ExitCode> {
        self.claim_outputs()?;
        let symbols = self.symbols.as_ref().map(Symbols::open).transpose()?;
        let symbols = symbols.unwrap_or_default();
        let mut zx81 = self.machine.open(self.file.as_deref())?;
        let border = match self.no_border {
            true => Border::Hidden,
            false => Border::Shown,
        };
        let (mut gif, mut wav) = (self.gif.as_ref().map(|_| Gif::new(border)), Vec::new());
        let mut sound = (self.sound.as_ref())
            .map(|_| Sound::new(&mut wav, &mut zx81, self.session.seconds))
            .transpose()?;
        self.play(&mut zx81, &symbols, self.trace.start(&symbols)?, |zx81| {
            if let Some(gif) = &mut gif {
                gif.push(zx81.machine().picture(), zx81.now());
            }
            sound.as_mut().map_or(Ok(()), |sound| sound.drain(zx81))
        })?;
        tell_report(&zx81);
        sound.map(Sound::finish).transpose()?;
        if gif.as_ref().is_some_and(Gif::is_full) {
            let most = Gif::MOST_MEGABYTES;
            tell(format!(
                "note: the GIF ends early, at its limit of {most} MB"
            ));
        }

        write(self.png.as_deref(), || {
            zx81_headless::png(zx81.machine().picture(), border)
        })?;
        write(self.gif.as_deref(), || {
            gif.map(Gif::finish).unwrap_or_default()
        })?;
        write(self.snapshot.as_deref(), || zx81.snapshot())?;
        write(self.sound.as_deref(), || wav)?;
        if let Some(path) = &self.printer {
            match zx81_headless::paper_png(zx81.machine().paper()) {
                Some(paper) => write(Some(path), || paper)?,
                None => tell(format!(
                    "note: nothing was printed, so {} was not written",
                    path.display()
                )),
            }
        }
        print(&self.screen.show(&zx81.screen()))?;
        Ok(ExitCode::SUCCESS)
    }

    fn claim_outputs(&self) -> Result<()> {
        self.machine.check_save_dir()?;
        let inputs = [&self.file, &self.symbols, &self.machine.rom];
        let outputs = [
            (self.png.as_deref(), Kind::Png),
            (self.gif.as_deref(), Kind::Gif),
            (self.snapshot.as_deref(), Kind::Snapshot),
            (self.sound.as_deref(), Kind::Sound),
            (self.printer.as_deref(), Kind::Png),
            (self.trace.file(), Kind::Trace),
        ];
        claim(inputs.into_iter().flatten(), &outputs)
    }

    /// Calls `look` at the start, and after each slice.
    fn play(
        &self,
        zx81: &mut Zx81,
        symbols: &Symbols,
        mut trace: Option<Trace>,
        mut look: impl FnMut(&mut Zx81) -> Result<()>,
    ) -> Result<()> {
        self.session.schedule_keys(zx81);
        let end = zx81.now() + self.session.seconds;
        let mut limit = NoticeLimit::default();
        loop {
            let notices = take_notices(zx81, symbols).into_iter();
            self.machine
                .deliver(notices.filter_map(|notice| limit.admit(notice)))?;
            look(zx81)?;
            match (SLICE.min(end - zx81.now()), trace.take()) {
                (Time(0), _) => return self.machine.deliver(limit.finish()),
                (slice, Some(open)) => trace = open.run(zx81, slice)?,
                (slice, None) => zx81.run(slice),
            }
        }
    }
}

impl ScreenForm {
    fn show(self, screen: &Screen) -> String {
        let hex = |row: &[u8; 32]| row.map(|code| format!("{code:02X}")).concat() + "\n";
        match self {
            Self::Text => screen.to_string(),
            Self::Hex => screen.codes().iter().map(hex).collect(),
        }
    }
}
