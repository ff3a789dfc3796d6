//! The options of every command that runs a machine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zx81_headless::{
    AddOn, Disk, Error, Fit, Notice, Opening, Options, Ram, Rom, Start, TapeSpeed, Tv, Zx81,
    store_notice,
};

use crate::output::tell;
use crate::tape_commands::{Source, with_progress};

#[derive(Args, Clone)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// RAM size [default: 16k, unless the program needs more]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = one_of(&Ram::ALL, ram_name))]
    pub ram: Option<Ram>,
    /// 50 or 60 Hz [default: pal]
    #[arg(long, ignore_case = true, value_parser = one_of(&[Tv::Pal, Tv::Ntsc], debug_name))]
    pub tv: Option<Tv>,
    /// An 8K or 10K ROM image to use instead of the built-in one
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,
    /// Fit these add-ons from the start [default: each when the program first uses it]
    #[arg(long, value_name = "ADD-ONS", value_delimiter = ',', ignore_case = true, value_parser = add_on())]
    pub with: Vec<AddOn>,
    /// Never fit these add-ons
    #[arg(long, value_name = "ADD-ONS", value_delimiter = ',', ignore_case = true, value_parser = add_on(), hide_possible_values = true)]
    pub without: Vec<AddOn>,
    /// Fill RAM with random bytes at power-on
    #[arg(long, value_name = "SEED")]
    pub noise: Option<u64>,
    /// Whether LOAD and SAVE take no time, or send pulses through the cassette port [default: instant]
    #[arg(long, value_name = "SPEED", ignore_case = true,
        value_parser = one_of(&[TapeSpeed::Instant, TapeSpeed::Real], debug_name))]
    pub tape_speed: Option<TapeSpeed>,
    /// Load the program, but do not start it
    #[arg(long, conflicts_with = "goto")]
    pub no_run: bool,
    /// Start with GOTO instead of RUN, which keeps saved variables
    #[arg(long, value_name = "LINE", value_parser = clap::value_parser!(u16).range(..=16383))]
    pub goto: Option<u16>,
    /// Where SAVE writes, and where LOAD "NAME" looks for NAME.p [default: the current folder]
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Let SAVE take its real time, and also write the MIC signal as NAME.wav
    #[arg(long)]
    pub save_wav: bool,
    #[command(flatten)]
    pub source: Source,
}

impl MachineOptions {
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default()
            .tv(self.tv.unwrap_or_default())
            .tape_speed(self.tape_speed.unwrap_or_default());
        if let Some(path) = &self.rom {
            options.rom = Rom::open(path)?;
        }
        options.ram = self.ram;
        options
            .add_ons
            .extend(self.with.iter().map(|&add_on| (add_on, Fit::On)));
        options
            .add_ons
            .extend(self.without.iter().map(|&add_on| (add_on, Fit::Off)));
        options.noise = self.noise;
        options.dialect = self.source.dialect;
        options.start = match self.goto {
            Some(line) => Start::Goto(line),
            None if self.no_run => Start::Stopped,
            None => Start::Run,
        };
        options.record_saves = self.save_wav;
        options.folders.push(self.save_dir().to_owned());
        Ok(options)
    }

    /// The machine with a tape, listing, snapshot or shipped game loaded and started.
    pub fn open(&self, file: Option<&Path>) -> Result<Zx81> {
        let (options, program) = (self.options()?, self.source.program.as_deref());
        let mut zx81 = match file {
            Some(path) => start(Opening::new(path).program(program), &options)?,
            None => Zx81::boot(&options)?,
        };
        self.deliver(zx81.take_notices())?;
        Ok(zx81)
    }

    /// Writes what a SAVE made. Gives any notice as a line for the user.
    pub fn deliver_one(&self, notice: Notice) -> Result<String> {
        let paths = store_notice(&Disk, self.save_dir(), &notice, self.save_wav)?;
        if paths.is_empty() {
            return Ok(describe(&notice));
        }
        let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        Ok(format!("saved {}", paths.join(" and ")))
    }

    /// Delivers notices to stderr.
    pub fn deliver(&self, notices: impl IntoIterator<Item = Notice>) -> Result<()> {
        for notice in notices {
            let kind = match notice {
                Notice::Warning(_) => "warning",
                _ => "note",
            };
            tell(format_args!("{kind}: {}", self.deliver_one(notice)?));
        }
        Ok(())
    }

    /// Checks that SAVE could write in `--save-dir`, or make it.
    pub fn check_save_dir(&self) -> Result<()> {
        let Some(folder) = &self.save_dir else {
            return Ok(());
        };
        let whole = std::path::absolute(folder)?;
        let nearest = whole.ancestors().find(|it| it.exists()).unwrap_or(&whole);
        let probed = zx81_tape::writable(&nearest.join("NAME.p")).map(drop);
        probed.with_context(|| format!("--save-dir {}", folder.display()))
    }

    fn save_dir(&self) -> &Path {
        self.save_dir.as_deref().unwrap_or(Path::new("."))
    }
}

/// Opens with progress on stderr.
pub fn start(opening: Opening, options: &Options) -> Result<Zx81> {
    with_progress(|progress| opening.progress(progress).start(options)).map_err(with_hint)
}

/// A notice, with the flag that answers it. The library knows no flags.
pub fn describe(notice: &Notice) -> String {
    match notice {
        Notice::VariablesCleared => format!("{notice}; --goto LINE keeps them"),
        Notice::NeedsOriginalRom(_) => format!("{notice}; give that with --rom FILE"),
        _ => notice.to_string(),
    }
}

fn with_hint(error: Error) -> anyhow::Error {
    match &error {
        Error::File { cause, .. } if matches!(**cause, Error::NeedsRom(_)) => {
            anyhow!("{error}; give it with --rom FILE")
        }
        _ => error.into(),
    }
}

pub fn ram_name(ram: Ram) -> String {
    format!("{}k", ram.kilobytes())
}

pub fn debug_name(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn add_on() -> impl TypedValueParser<Value = AddOn> {
    one_of(AddOn::ALL, |add_on| add_on.name().to_owned())
}

/// Parses the name of one of `values`, and lists them in the help.
fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> String,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name)).map(move |text| {
        let found = values
            .iter()
            .find(|&&value| name(value).eq_ignore_ascii_case(&text));
        *found.expect("clap lets only possible values through")
    })
}
