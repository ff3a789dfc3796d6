//! `zx81 test`.

mod find;
mod junit;
mod monkey;
mod parallel;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, ensure};
use clap::Args;
use zx81_headless::{Kind, Notice, Options, Script, Time};

use crate::options::{MachineOptions, describe};
use crate::output::{claim, exit_code, print, write};
use crate::session::seconds;

const MOST_BROKEN_SHOWN: usize = 10;

#[derive(Args)]
pub struct Test {
    /// Scripts, or folders to search for .zxtest files; with --monkey, programs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the file of each `expect screen` instead of comparing with it
    #[arg(long)]
    update: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Play N runs of random keys into each program, and print a script for each error report met
    #[arg(long, value_name = "N", conflicts_with_all = ["update", "junit"], value_parser = clap::value_parser!(u32).range(1..))]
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
    /// Its measures and notices.
    remarks: Vec<String>,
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
        claim(inputs, &[(self.junit.as_deref(), Kind::Junit)])?;
        let started = Instant::now();
        let (scripts, mut cases) = self.read_scripts();
        let options = self.options();
        cases.extend(
            options
                .as_ref()
                .err()
                .map(|error| Case::broken(Path::new("options"), error)),
        );
        if let (Ok(options), []) = (&options, cases.as_slice()) {
            cases = self.run_scripts(&scripts, options)?;
            print(&summary(&cases, started.elapsed()))?;
        } else {
            cases.extend(
                scripts
                    .iter()
                    .map(|(path, _)| Case::not_run(path, Verdict::Skipped)),
            );
        }
        write(self.junit.as_deref(), || junit::xml(&cases).into_bytes())?;
        refuse_broken(&cases)?;
        Ok(exit_code(cases.iter().all(|case| case.details().is_none())))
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
                        Ok(script) => scripts.push((file, script)),
                        Err(error) => broken.push(Case::broken(&file, &error.into())),
                    }),
                Err(error) => broken.push(Case::broken(path, &error)),
            }
        }
        (scripts, broken)
    }

    fn run_scripts(&self, scripts: &[(PathBuf, Script)], options: &Options) -> Result<Vec<Case>> {
        print(&format!(
            "\nrunning {} test{}\n",
            scripts.len(),
            if scripts.len() == 1 { "" } else { "s" }
        ))?;
        let mut cases = Vec::new();
        parallel::in_order(
            scripts.len(),
            |index| self.run_script(&scripts[index].0, &scripts[index].1, options),
            |case| {
                let word = if case.details().is_some() {
                    "FAILED"
                } else {
                    "ok"
                };
                let remarks: String = case
                    .remarks
                    .iter()
                    .map(|remark| format!("    {remark}\n"))
                    .collect();
                let line = format!("test {} ... {word}\n{remarks}", case.name);
                cases.push(case);
                print(&line)
            },
        )?;
        Ok(cases)
    }

    fn run_script(&self, path: &Path, script: &Script, options: &Options) -> Case {
        let (started, mut remarks) = (Instant::now(), Vec::new());
        let mut perform = || -> Result<Verdict> {
            let outcome = if self.update {
                script.update(options)?
            } else {
                script.run(options)?
            };
            remarks.extend(
                outcome
                    .measures
                    .iter()
                    .map(|(name, time)| format!("{name} = {time}")),
            );
            for notice in outcome.notices {
                // A test leaves files behind only when asked to.
                remarks.push(match notice {
                    Notice::Saved { .. } if self.machine.save_dir.is_some() => {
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
        Case {
            name: path.display().to_string(),
            took: started.elapsed(),
            verdict,
            remarks,
        }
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

/// Bad input is an error, where a failed expectation is only a result.
fn refuse_broken(cases: &[Case]) -> Result<()> {
    let mut errors = cases.iter().filter_map(|case| match &case.verdict {
        Verdict::Broken(error) => Some(error.clone()),
        _ => None,
    });
    let mut shown: Vec<String> = errors.by_ref().take(MOST_BROKEN_SHOWN).collect();
    if let rest @ 1.. = errors.count() {
        shown.push(format!("and {rest} more scripts cannot be run"));
    }
    ensure!(shown.is_empty(), "{}", shown.join("\n"));
    Ok(())
}

fn summary(cases: &[Case], took: Duration) -> String {
    let failures: Vec<_> = cases
        .iter()
        .filter_map(|case| Some((&case.name, case.details()?)))
        .collect();
    let mut text = String::new();
    if !failures.is_empty() {
        text += "\nfailures:\n";
        text.extend(
            failures
                .iter()
                .map(|(name, details)| format!("\n---- {name} ----\n{}\n", details.trim_end())),
        );
        text += "\nfailures:\n";
        text.extend(failures.iter().map(|(name, _)| format!("    {name}\n")));
    }
    let (failed, word) = (
        failures.len(),
        if failures.is_empty() { "ok" } else { "FAILED" },
    );
    let passed = cases.len() - failed;
    text + &format!(
        "\ntest result: {word}. {passed} passed; {failed} failed; finished in {:.2}s\n\n",
        took.as_secs_f64()
    )
}
