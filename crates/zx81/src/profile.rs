//! `zx81 profile`.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use zx81_headless::{Kind, Profile as Findings, Symbols, Time};

use crate::options::MachineOptions;
use crate::output::{claim, print, write};
use crate::session::{Session, take_notices, tell_report};

#[derive(Args)]
pub struct Profile {
    /// A tape, recording, listing or snapshot, or a shipped game's name
    file: PathBuf,
    #[command(flatten)]
    session: Session,
    /// Also give the time of each routine in a symbol file of pasmo or sjasmplus, an .sld, or z88dk's map
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Write a PNG of when each line ran, the keyboard was polled and each key was down
    #[arg(long, value_name = "FILE")]
    timeline: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Profile {
    pub fn run(self) -> Result<ExitCode> {
        self.machine.check_save_dir()?;
        let inputs = self.symbols.iter().chain(&self.machine.rom);
        let timeline = (self.timeline.as_deref(), Kind::Png);
        claim(inputs.chain([&self.file]), &[timeline])?;
        let symbols = self.symbols.as_ref().map(Symbols::open).transpose()?;
        let mut zx81 = self.machine.open(Some(&self.file))?;
        let program = zx81.image().ok();
        zx81.log_keys(true);
        self.session.schedule_keys(&mut zx81);
        let findings = zx81.profile(self.session.seconds, symbols.as_ref());
        let notices = take_notices(&mut zx81, &symbols.unwrap_or_default());
        self.machine.deliver(notices)?;
        tell_report(&zx81);
        write(self.timeline.as_deref(), || findings.timeline())?;

        let lines = program.iter().flat_map(|image| image.lines());
        let listing: Listing = lines.map(|line| (line.number, line.to_string())).collect();
        print(&match self.json {
            true => format!("{:#}\n", to_json(&findings, &listing)),
            false => to_tables(&findings, &listing),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

type Listing = std::collections::HashMap<u16, String>;

fn share(part: Time, findings: &Findings) -> f64 {
    part.0 as f64 / findings.time.0.max(1) as f64
}

fn to_json(findings: &Findings, listing: &Listing) -> Value {
    let lines = findings.lines.iter().map(|(line, cost)| {
        json!({
            "line": line, "text": listing.get(line), "count": cost.count, "t_states": cost.time.0,
            "display_t_states": cost.display.0, "share": share(cost.time, findings),
        })
    });
    let labels = findings.labels.iter().map(|(label, cost)| {
        json!({ "label": label, "count": cost.count, "t_states": cost.time.0, "share": share(cost.time, findings) })
    });
    let routines = findings.routines.iter().map(|routine| {
        json!({
            "routine": routine.name, "count": routine.count, "own_t_states": routine.own.0,
            "inclusive_t_states": routine.inclusive.0, "share": share(routine.own, findings),
        })
    });
    let presses = findings
        .presses
        .iter()
        .map(|(at, key)| json!({ "at": at.0, "key": key.name() }));
    let intervals = findings.poll_intervals;
    json!({
        "t_states": findings.time.0,
        "display": { "t_states": findings.display.0, "share": share(findings.display, findings) },
        "lines": Value::from_iter(lines),
        "labels": Value::from_iter(labels),
        "routines": Value::from_iter(routines),
        "polls": {
            "count": findings.polls,
            "least": intervals.map(|intervals| intervals.least.0),
            "mean": intervals.map(|intervals| intervals.mean.0),
            "greatest": intervals.map(|intervals| intervals.greatest.0),
        },
        "presses": Value::from_iter(presses),
    })
}

fn to_tables(findings: &Findings, listing: &Listing) -> String {
    let percent = |time| format!("{:.1}%", 100.0 * share(time, findings));
    let columns = |count: &str, time: &str, each: &str, share: &str| {
        format!("{count:>9} {time:>12} {each:>10} {share:>7}")
    };
    let figures = |count: u64, time: Time| {
        let each = time.0.checked_div(count).map(|each| each.to_string());
        columns(
            &count.to_string(),
            &time.0.to_string(),
            &each.unwrap_or_default(),
            &percent(time),
        )
    };
    let mut text =
        columns("count", "T-states", "each", "share") + "  line, with the display's time\n";
    let mut lines = Vec::from_iter(&findings.lines);
    lines.sort_by_key(|(_, cost)| Reverse(cost.time));
    for (line, cost) in lines {
        let what = listing.get(line).cloned().unwrap_or(line.to_string());
        text += &format!("{}  {what:.48}\n", figures(cost.count, cost.time));
    }
    if !findings.routines.is_empty() {
        let heading = columns("count", "own T-states", "each", "share");
        text += &format!(
            "\n{heading} {:>12} {:>7}  routine, without the display's time\n",
            "inclusive", "share"
        );
    }
    for routine in &findings.routines {
        let (own, all) = (figures(routine.count, routine.own), routine.inclusive);
        text += &format!(
            "{own} {:>12} {:>7}  {:.48}\n",
            all.0,
            percent(all),
            routine.name
        );
    }
    let in_lines = findings
        .lines
        .values()
        .fold(Time(0), |sum, cost| sum + cost.time);
    text += &format!(
        "\ntime:     {}, {} of it in BASIC lines\n",
        findings.time,
        percent(in_lines)
    );
    text += &format!(
        "display:  {}, {}\n",
        findings.display,
        percent(findings.display)
    );
    text += &format!("polls:    {}\n", findings.polls);
    if let Some(gaps) = findings.poll_intervals {
        text += &format!(
            "interval: least {}, mean {}, greatest {}\n",
            gaps.least, gaps.mean, gaps.greatest
        );
    }
    text
}
