//! `zx81 test --monkey`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zx81_headless::{Crash, Symbols, Time};

use super::parallel;
use crate::options::{MachineOptions, debug_name, ram_name};
use crate::output::{print, quoted, quoted_path, tell};

/// Says whether every run was free of crashes and error reports. Stdout gets one script, which
/// replays the first run to meet each.
pub fn play(programs: &[PathBuf], runs: u32, time: Time, machine: &MachineOptions) -> Result<bool> {
    let mut all_well = true;
    for path in programs {
        ensure!(
            path.is_file(),
            "{}: --monkey needs a program's file",
            path.display()
        );
        let zx81 = machine.open(Some(path))?;
        let (mut crashes, mut kinds) = (0, HashSet::new());
        parallel::in_order(
            runs as usize,
            |seed| (seed, zx81.monkey(seed as u64, time)),
            |(seed, crash)| {
                crashes += u32::from(crash.is_some());
                // One bug can show in many lines.
                let kind = |crash: &Crash| match &crash.fault {
                    Some(fault) => fault.address.to_string(),
                    None => crash.report.to_string(),
                };
                let Some(crash) = crash.filter(|crash| kinds.insert(kind(crash))) else {
                    return Ok(());
                };
                let end = match &crash.fault {
                    Some(fault) => {
                        format!("so: {}", zx81.explain_fault(fault, &Symbols::default()))
                    }
                    None => format!("with report {}.", crash.report),
                };
                let (end, opening) = (end.replace('\n', "\n# "), opening(path, machine)?);
                print(&format!(
                    "# Run {} ends {end}\n{opening}{}\n",
                    seed + 1,
                    crash.commands
                ))
            },
        )?;
        tell(format!(
            "{}: {crashes} of {runs} runs ended in an error report or a crash",
            path.display()
        ));
        all_well &= crashes == 0;
    }
    Ok(all_well)
}

/// The commands that load the program as the options did.
fn opening(path: &Path, machine: &MachineOptions) -> Result<String> {
    let mut lines = vec![
        format!("tv {}", debug_name(machine.tv.unwrap_or_default())),
        format!(
            "tape-speed {}",
            debug_name(machine.tape_speed.unwrap_or_default())
        ),
    ];
    lines.extend(machine.ram.map(|ram| format!("ram {}", ram_name(ram))));
    lines.extend(
        machine
            .rom
            .as_deref()
            .map(quoted_path)
            .transpose()?
            .map(|rom| format!("rom {rom}")),
    );
    lines.extend(
        machine
            .with
            .iter()
            .map(|add_on| format!("with {}", add_on.name())),
    );
    lines.extend(
        machine
            .without
            .iter()
            .map(|add_on| format!("without {}", add_on.name())),
    );
    lines.extend(machine.noise.map(|seed| format!("noise {seed}")));
    let mut load = format!("load {}", quoted_path(path)?);
    load.extend(
        machine
            .source
            .program
            .as_deref()
            .map(|program| format!(" program {}", quoted(program))),
    );
    load.extend(machine.goto.map(|line| format!(" goto {line}")));
    load.extend(machine.no_run.then_some(" no-run"));
    Ok(format!("{}\n{load}\n", lines.join("\n")))
}
