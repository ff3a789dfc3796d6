//! `zx81 run`.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use zx81_headless::{Border, Gif, NoticeLimit, Screen, Symbols, Time, Zx81};

use crate::options::MachineOptions;
use crate::output::{print, tell, write};
use crate::session::Session;

/// The run goes in slices this long, and a GIF gets a picture from each.
const SLICE: Time = Time::millis(20);
const SAMPLE_RATE: u32 = 44_100;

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
    /// Write each instruction with its time and T-states; with no FILE or `-`, to stdout before the screen
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    trace: Option<PathBuf>,
    /// Put the display's work in the trace too
    #[arg(long, requires = "trace")]
    trace_display: bool,
    /// Label the trace from a pasmo, sjasmplus or z88dk symbol file
    #[arg(long, value_name = "FILE", requires = "trace")]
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
        let mut zx81 = self.machine.open(self.file.as_deref())?;
        let border = if self.no_border {
            Border::Hidden
        } else {
            Border::Shown
        };
        let mut gif = self.gif.as_ref().map(|_| Gif::new(border));
        let mut trace = self
            .trace
            .as_deref()
            .map(|path| Trace::create(path, &self))
            .transpose()?;
        zx81.machine_mut()
            .record_sound(self.sound.as_ref().map(|_| SAMPLE_RATE));
        self.session.schedule_keys(&mut zx81);

        let end = zx81.now() + self.session.seconds;
        let mut limit = NoticeLimit::default();
        loop {
            let notices = zx81.take_notices().into_iter();
            self.machine
                .deliver(notices.filter_map(|notice| limit.admit(notice)))?;
            if let Some(gif) = &mut gif {
                gif.push(zx81.machine().picture(), zx81.now());
            }
            match (SLICE.min(end - zx81.now()), &mut trace) {
                (Time(0), _) => break,
                (slice, Some(trace)) => trace.run(&mut zx81, slice)?,
                (slice, None) => zx81.run(slice),
            }
        }
        self.machine.deliver(limit.finish())?;

        write(self.png.as_deref(), || {
            zx81_headless::png(zx81.machine().picture(), border)
        })?;
        write(self.gif.as_deref(), || {
            gif.map(Gif::finish).unwrap_or_default()
        })?;
        write(self.snapshot.as_deref(), || zx81.snapshot())?;
        write(self.sound.as_deref(), || {
            wav(&zx81.machine_mut().take_sound())
        })?;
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

struct Trace {
    path: PathBuf,
    out: BufWriter<Box<dyn Write>>,
    symbols: Symbols,
    with_display: bool,
}

impl Trace {
    fn create(path: &Path, run: &Run) -> Result<Self> {
        let symbols = run
            .symbols
            .as_ref()
            .map(Symbols::open)
            .transpose()?
            .unwrap_or_default();
        let out: Box<dyn Write> = match path.to_str() {
            Some("-") => Box::new(io::stdout()),
            _ if run.file.is_none() && zx81_tape::open(path, &Default::default()).is_ok() => {
                anyhow::bail!(
                    "{}: the trace would overwrite this program; put it before --trace",
                    path.display()
                )
            }
            _ => Box::new(File::create(path).with_context(|| path.display().to_string())?),
        };
        Ok(Self {
            path: path.to_owned(),
            out: BufWriter::new(out),
            symbols,
            with_display: run.trace_display,
        })
    }

    fn run(&mut self, zx81: &mut Zx81, time: Time) -> Result<()> {
        let mut result = Ok(());
        zx81.trace(time, |step| {
            if result.is_ok() && (self.with_display || !step.display) {
                result = writeln!(self.out, "{}", step.labelled(&self.symbols));
            }
        });
        match result.and_then(|()| self.out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.with_context(|| self.path.display().to_string()),
        }
    }
}

fn wav(samples: &[i16]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        samples
            .iter()
            .try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.expect("memory takes any write");
    file.into_inner()
}
