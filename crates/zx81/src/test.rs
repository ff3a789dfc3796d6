//! `zx81 test`.

mod junit;
mod monkey;
mod parallel;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::Args;
use walkdir::WalkDir;
use zx81_headless::{Notice, Options, Script, Time};

use crate::options::MachineOptions;
use crate::output::{exit_code, print, write};
use crate::session::seconds;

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
    /// A file that it names could not be used.
    Broken(String),
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(runs) = self.monkey {
            return monkey::play(&self.paths, runs, self.seconds, &self.machine).map(exit_code);
        }
        ensure!(
            self.machine.source.program.is_none(),
            "a script picks a program itself, with `load FILE program NAME`"
        );
        let (started, options) = (Instant::now(), self.machine.options()?);
        let scripts = read_scripts(&self.paths)?;
        print(&format!(
            "\nrunning {} test{}\n",
            scripts.len(),
            if scripts.len() == 1 { "" } else { "s" }
        ))?;
        let mut cases = Vec::new();
        parallel::in_order(
            scripts.len(),
            |index| self.run_script(&scripts[index].0, &scripts[index].1, &options),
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
        print(&summary(&cases, started.elapsed()))?;
        write(self.junit.as_deref(), || junit::xml(&cases).into_bytes())?;
        for case in &cases {
            if let Verdict::Broken(error) = &case.verdict {
                bail!("{error}");
            }
        }
        Ok(exit_code(cases.iter().all(|case| case.details().is_none())))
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
                    _ => format!("note: {notice}"),
                });
            }
            Ok(outcome
                .failure
                .map_or(Verdict::Passed, |failure| Verdict::Failed {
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
    fn details(&self) -> Option<&str> {
        match &self.verdict {
            Verdict::Passed => None,
            Verdict::Failed { details, .. } | Verdict::Broken(details) => Some(details),
        }
    }
}

/// Every script, or else all their mistakes.
fn read_scripts(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Script)>> {
    let (mut scripts, mut mistakes) = (Vec::new(), Vec::new());
    for path in paths {
        for file in find_scripts(path)? {
            match Script::open(&file) {
                Ok(script) => scripts.push((file, script)),
                Err(error) => mistakes.push(error.to_string()),
            }
        }
    }
    ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    Ok(scripts)
}

fn find_scripts(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry?.into_path();
        // Hidden files are the litter of editors and of macOS.
        let hidden = file
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if !hidden
            && file.is_file()
            && file
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("zxtest"))
        {
            found.push(file);
        }
    }
    ensure!(
        !found.is_empty(),
        "{}: there is no .zxtest script in this folder",
        path.display()
    );
    Ok(found)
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
