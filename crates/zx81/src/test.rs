//! `zx81 test`.

mod find;
mod junit;
mod monkey;
pub mod parallel;
mod summary;
mod watch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Error, Result, ensure};
use clap::Args;
use zx81_headless::{Coverage, Kind, Notice, Options, Script, Time};

use crate::options::{MachineOptions, describe};
use crate::output::{claim, exit_code, print, tell, write};
use crate::session::seconds;
use summary::{refuse_broken, summary};

#[derive(Args)]
pub struct Test {
    /// Scripts, or folders to search for .zxtest files; with --monkey, programs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the file of each `expect screen` and `expect png` instead of comparing with it
    #[arg(long)]
    update: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write which lines of BASIC and assembly ran, as lcov
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
    /// Run again whenever a script, or a file that one reads, is saved
    #[arg(long, conflicts_with = "update")]
    watch: bool,
    /// Play N runs of random keys into each program, and print a script for each crash or error report met
    #[arg(long, value_name = "N", conflicts_with_all = ["update", "junit", "coverage", "watch"], value_parser = clap::value_parser!(u32).range(1..))]
    monkey: Option<u32>,
    /// The emulated time of each --monkey run
    #[arg(long, value_name = "S", default_value = "60", requires = "monkey", value_parser = seconds)]
    seconds: Time,
    #[command(flatten)]
    machine: MachineOptions,
}

/// What came of one script.
struct Case {
    name: String,
    took: Duration,
    verdict: Verdict,
    /// What it printed, its measures and its notices.
    remarks: Vec<String>,
}

/// What a run of the scripts gathers, besides their verdicts.
#[derive(Default)]
struct Gathered {
    coverage: Coverage,
    read: BTreeSet<PathBuf>,
    written: BTreeSet<PathBuf>,
}

enum Verdict {
    Passed,
    Failed {
        summary: String,
        details: String,
    },
    /// It has mistakes, or a file that it names could not be used.
    Broken(String),
    /// A mistake elsewhere stopped all from running.
    Skipped,
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        self.machine.check_save_dir()?;
        if let Some(runs) = self.monkey {
            return monkey::play(&self.paths, runs, self.seconds, &self.machine).map(exit_code);
        }
        let inputs = self.paths.iter().chain(&self.machine.rom);
        let outputs = [
            (self.junit.as_deref(), Kind::Junit),
            (self.coverage.as_deref(), Kind::Coverage),
        ];
        claim(inputs, &outputs)?;
        // Files stay watched from run to run, since a listing with a mistake names none.
        let mut gathered = Gathered::default();
        gathered.read.extend(
            self.paths
                .iter()
                .filter(|it| !it.is_dir())
                .chain(&self.machine.rom)
                .cloned(),
        );
        loop {
            let started = SystemTime::now();
            match self.run_once(&mut gathered) {
                result if !self.watch => return result.map(exit_code),
                Err(error) => tell(format!("error: {error:#}")),
                Ok(_) => {}
            }
            tell("note: waiting for a save; Ctrl+C ends");
            watch::until_saved(&self.paths, &gathered.read, started, &gathered.written);
        }
    }

    /// Whether every script passed.
    fn run_once(&self, gathered: &mut Gathered) -> Result<bool> {
        let started = Instant::now();
        let (scripts, mut cases) = self.read_scripts();
        for (read, written) in scripts.iter().map(|(_, script)| script.read_and_written()) {
            gathered.read.extend(read);
            gathered.written.extend(written);
        }
        let options = self.options();
        cases.extend(
            options
                .as_ref()
                .err()
                .map(|error| Case::broken(Path::new("options"), error)),
        );
        if let (Ok(options), []) = (&options, cases.as_slice()) {
            cases = self.run_scripts(&scripts, options, gathered)?;
            print(&summary(&cases, started.elapsed()))?;
            let lcov = std::mem::take(&mut gathered.coverage).lcov();
            if self.coverage.is_some() && lcov.is_empty() {
                tell(
                    "note: there is no source to cover; load a listing, or give `symbols` that have lines",
                );
            }
            write(self.coverage.as_deref(), || lcov.into_bytes())?;
        } else {
            cases.extend(
                scripts
                    .iter()
                    .map(|(path, _)| Case::not_run(path, Verdict::Skipped)),
            );
        }
        write(self.junit.as_deref(), || junit::xml(&cases).into_bytes())?;
        refuse_broken(&cases)?;
        Ok(cases.iter().all(|case| case.details().is_none()))
    }

    fn options(&self) -> Result<Options> {
        ensure!(
            self.machine.source.program.is_none(),
            "a script picks a program itself, with `load FILE program NAME`"
        );
        self.machine.options()
    }

    /// The scripts that can run, and a case for each that cannot.
    fn read_scripts(&self) -> (Vec<(PathBuf, Script)>, Vec<Case>) {
        let (mut scripts, mut broken) = (Vec::new(), Vec::new());
        for path in &self.paths {
            match find::scripts(path) {
                Ok(files) => files
                    .into_iter()
                    .for_each(|file| match Script::open(&file) {
                        Ok(script) if self.coverage.is_some() => {
                            scripts.push((file, script.covering()))
                        }
                        Ok(script) => scripts.push((file, script)),
                        Err(error) => broken.push(Case::broken(&file, &error.into())),
                    }),
                Err(error) => broken.push(Case::broken(path, &error)),
            }
        }
        (scripts, broken)
    }

    fn run_scripts(
        &self,
        scripts: &[(PathBuf, Script)],
        options: &Options,
        gathered: &mut Gathered,
    ) -> Result<Vec<Case>> {
        print(&format!(
            "\nrunning {} test{}\n",
            scripts.len(),
            if scripts.len() == 1 { "" } else { "s" }
        ))?;
        let mut cases = Vec::new();
        parallel::in_order(
            scripts.len(),
            |index| self.run_script(&scripts[index].0, &scripts[index].1, options),
            |(mut case, own): (Case, Gathered)| {
                gathered.coverage.merge(&own.coverage);
                gathered.read.extend(own.read);
                let word = if case.details().is_some() {
                    "FAILED"
                } else {
                    "ok"
                };
                let remarks: String = case
                    .remarks
                    .iter()
                    .flat_map(|remark| remark.lines())
                    .map(|remark| format!("    {remark}\n"))
                    .collect();
                let line = format!("test {} ... {word}\n{remarks}", case.name);
                if self.junit.is_none() {
                    case.remarks = Vec::new();
                }
                cases.push(case);
                print(&line)
            },
        )?;
        Ok(cases)
    }

    fn run_script(&self, path: &Path, script: &Script, options: &Options) -> (Case, Gathered) {
        let mut gathered = Gathered::default();
        let (started, mut remarks) = (Instant::now(), Vec::new());
        let mut perform = || -> Result<Verdict> {
            let outcome = if self.update {
                script.update(options)?
            } else {
                script.run(options)?
            };
            (gathered.coverage, gathered.read) = (outcome.coverage, outcome.files);
            remarks = outcome.printed;
            remarks.extend(
                outcome
                    .measures
                    .iter()
                    .map(|(name, time)| format!("{name} = {time}")),
            );
            for notice in outcome.notices {
                // A test leaves files behind only when asked to.
                remarks.push(match notice {
                    Notice::Saved { .. } | Notice::SavedBytes { .. } | Notice::Sent { .. }
                        if self.machine.save_dir.is_some() =>
                    {
                        self.machine.deliver_one(notice)?
                    }
                    _ => format!("note: {}", describe(&notice)),
                });
            }
            let mut failure = outcome.failure;
            if let Some(failure) = failure.as_mut().filter(|failure| failure.updatable) {
                failure.found += "; if the screen is right, --update writes the file";
            }
            Ok(failure.map_or(Verdict::Passed, |failure| Verdict::Failed {
                summary: format!(
                    "line {}: expected {}, found {}",
                    failure.line, failure.expected, failure.found
                ),
                details: failure.to_string(),
            }))
        };
        let verdict = perform().unwrap_or_else(|error| Verdict::Broken(format!("{error:#}")));
        let case = Case {
            name: path.display().to_string(),
            took: started.elapsed(),
            verdict,
            remarks,
        };
        (case, gathered)
    }
}

impl Case {
    fn broken(path: &Path, error: &Error) -> Self {
        Self::not_run(path, Verdict::Broken(format!("{error:#}")))
    }

    fn not_run(path: &Path, verdict: Verdict) -> Self {
        Self {
            name: path.display().to_string(),
            took: Duration::ZERO,
            verdict,
            remarks: Vec::new(),
        }
    }

    fn details(&self) -> Option<&str> {
        match &self.verdict {
            Verdict::Passed | Verdict::Skipped => None,
            Verdict::Failed { details, .. } | Verdict::Broken(details) => Some(details),
        }
    }
}
