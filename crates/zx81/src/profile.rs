//! `zx81 profile`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use zx81_headless::{Cost, Kind, Profile as Findings, Symbols, Time};

use crate::options::MachineOptions;
use crate::output::{claim, print, write};
use crate::session::Session;

#[derive(Args)]
pub struct Profile {
    /// A tape, recording, listing or snapshot, or a shipped game's name
    file: PathBuf,
    #[command(flatten)]
    session: Session,
    /// Also give the time of each label in a pasmo, sjasmplus or z88dk symbol file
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
        self.machine.deliver(zx81.take_notices())?;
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
    let heading = |what| {
        format!(
            "{:>9} {:>12} {:>10} {:>7}  {what}\n",
            "count", "T-states", "each", "share"
        )
    };
    let row = |cost: &Cost, what: &str| {
        let each = cost
            .time
            .0
            .checked_div(cost.count)
            .map(|each| each.to_string())
            .unwrap_or_default();
        format!(
            "{:>9} {:>12} {each:>10} {:>7}  {what:.48}\n",
            cost.count,
            cost.time.0,
            percent(cost.time)
        )
    };
    let mut text = heading("line, with the display's time");
    for (line, cost) in &findings.lines {
        text += &row(
            cost,
            &listing
                .get(line)
                .cloned()
                .unwrap_or_else(|| line.to_string()),
        );
    }
    if !findings.labels.is_empty() {
        text += "\n";
        text += &heading("label, without the display's time");
        text.extend(findings.labels.iter().map(|(label, cost)| row(cost, label)));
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
