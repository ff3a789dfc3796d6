//! `--trace`: each instruction as a line.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use zx81_headless::{Symbols, Time, Zx81};

use crate::output::printable;

#[derive(Args)]
pub struct TraceOptions {
    /// Write each instruction with its time and T-states; with no FILE or `-`, to stdout before the screen
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    trace: Option<PathBuf>,
    /// Put the display's work in the trace too
    #[arg(long, requires = "trace")]
    trace_display: bool,
    /// Show the registers as each instruction starts
    #[arg(long, requires = "trace")]
    trace_registers: bool,
}

pub struct Trace<'a> {
    options: &'a TraceOptions,
    symbols: &'a Symbols,
    out: BufWriter<Box<dyn Write>>,
}

impl TraceOptions {
    /// Where the trace goes, unless that is stdout.
    pub fn file(&self) -> Option<&Path> {
        self.trace.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn start<'a>(&'a self, symbols: &'a Symbols) -> Result<Option<Trace<'a>>> {
        let out: Box<dyn Write> = match self.file() {
            Some(path) => Box::new(File::create(path).with_context(|| self.name())?),
            None if self.trace.is_some() => Box::new(io::stdout()),
            None => return Ok(None),
        };
        Ok(Some(Trace {
            options: self,
            symbols,
            out: BufWriter::new(out),
        }))
    }

    fn name(&self) -> String {
        let file = self.file();
        file.map_or("stdout".into(), |path| path.display().to_string())
    }
}

impl Trace<'_> {
    /// Runs the machine. Gives the trace back, unless its reader has gone.
    pub fn run(mut self, zx81: &mut Zx81, time: Time) -> Result<Option<Self>> {
        let mut result = Ok(());
        zx81.trace(time, |step| {
            if result.is_ok() && (self.options.trace_display || !step.display) {
                let line = match self.options.trace_registers {
                    true => step.with_registers(self.symbols),
                    false => step.labelled(self.symbols),
                };
                result = writeln!(self.out, "{}", printable(&line));
            }
        });
        match result.and_then(|()| self.out.flush()) {
            Ok(()) => Ok(Some(self)),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(None),
            Err(error) => Err(error).context(self.options.name()),
        }
    }
}
