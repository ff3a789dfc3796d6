use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use zx81_basic::Image;
use zx81_headless::{AddOn, Notice, Ram, Time, Zx81};
use zx81_tape::{Position, Program, Tape};

use super::Source;
use super::waveform::Waveform;
use crate::options::ram_name;
use crate::output::{exit_code, print};

/// How long a program is run to see what it uses.
const TRIAL_SECONDS: f64 = 16.0;

#[derive(Args)]
pub struct Info {
    /// A tape, a recording, a listing, a zip or a shipped game's name
    file: PathBuf,
    /// Print JSON, with each program's SHA-1 too
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    waveform: Waveform,
}

impl Info {
    pub fn run(self) -> Result<ExitCode> {
        let (tape, index) = self.source.open(&self.file)?;
        let needs = Needs::find(&tape, index);
        print(&if self.json {
            format!("{:#}\n", as_json(&tape, index, &needs))
        } else {
            as_text(&tape, index, &needs)
        })?;
        let programs = self.source.chosen(&tape, index);
        self.waveform.offer(&tape, programs)?;
        Ok(exit_code(self.source.is_whole(&tape, programs)))
    }
}

/// The machine that is picked for a program, found by running it.
struct Needs {
    ram: Ram,
    ram_reason: String,
    add_ons: Vec<AddOn>,
    /// Why the free ROM will not do.
    original_rom: Option<String>,
}

impl Needs {
    fn find(tape: &Tape, index: usize) -> zx81_headless::Result<Self> {
        let mut zx81 = Zx81::load(&tape.programs, index, &Default::default())?;
        zx81.run(Time::seconds(TRIAL_SECONDS));
        let ram = zx81.machine().config().ram;
        let ram_reason = match smallest_ram(&tape.programs[index].image) {
            _ if ram > Ram::K16 => "the program leaves no room in 16k".into(),
            Ram::K16 => "the default, and the least that it loads in".into(),
            smallest => format!("the default; it would load in {}", ram_name(smallest)),
        };
        let original_rom = zx81
            .take_notices()
            .into_iter()
            .find_map(|notice| match notice {
                Notice::NeedsOriginalRom(borrowing) => Some(format!("the program {borrowing}")),
                _ => None,
            });
        Ok(Self {
            ram,
            ram_reason,
            add_ons: zx81.machine().add_ons().collect(),
            original_rom,
        })
    }
}

/// The least RAM that holds the image. Running may need more.
fn smallest_ram(image: &Image) -> Ram {
    let holds = |ram: &Ram| u32::from(image.end()) <= 0x4000 + 1024 * ram.kilobytes();
    Ram::ALL.into_iter().find(holds).unwrap_or(Ram::K48)
}

fn as_text(tape: &Tape, index: usize, needs: &zx81_headless::Result<Needs>) -> String {
    let count = tape.programs.len();
    let mut text = format!(
        "{}: .{}, {count} program{}\n\n",
        tape.path.display(),
        tape.format,
        if count == 1 { "" } else { "s" }
    );
    let width = tape
        .programs
        .iter()
        .map(|program| program.name.to_string().chars().count())
        .fold(4, usize::max);
    let mut row = |[number, name, bytes, lines, ram, starts, position]: [String; 7]| {
        text += &format!(
            "{number:>3}  {name:width$}  {bytes:>5}  {lines:>5}  {ram:>3}  {starts:10}  {position}\n"
        );
    };
    row(["#", "name", "bytes", "lines", "RAM", "starts", "found at"].map(String::from));
    for (
        number,
        Program {
            name,
            image,
            position,
            damage,
            ..
        },
    ) in (1..).zip(&tape.programs)
    {
        let starts = image
            .start_line()
            .map_or("by RUN".into(), |line| format!("line {line}"));
        let mut position = match position {
            Position::Byte(offset) => format!("byte {offset}"),
            Position::Time(start, end) => format!("{start:.1} to {end:.1} s"),
            Position::Entry(path) => path.display().to_string(),
            _ => String::new(),
        };
        position += if damage.is_empty() { "" } else { ", DAMAGED" };
        let (bytes, lines) = (
            image.bytes().len().to_string(),
            image.lines().count().to_string(),
        );
        row([
            number.to_string(),
            name.to_string(),
            bytes,
            lines,
            ram_name(smallest_ram(image)),
            starts,
            position,
        ]);
    }

    text += &format!(
        "\nThe machine for program {}, from its first {TRIAL_SECONDS} s with no key pressed:\n",
        index + 1
    );
    let mut item = |name: &str, reason: &str| text += &format!("  {name:13} {reason}\n");
    match needs {
        Ok(needs) => {
            item(&format!("{} RAM", ram_name(needs.ram)), &needs.ram_reason);
            needs
                .add_ons
                .iter()
                .for_each(|add_on| item(add_on.name(), add_on.reason()));
            needs.original_rom.iter().for_each(|reason| {
                item(
                    "original ROM",
                    &format!("{reason}; give it with --rom FILE"),
                )
            });
        }
        Err(error) => item("none", &error.to_string()),
    }
    text
}

fn as_json(tape: &Tape, index: usize, needs: &zx81_headless::Result<Needs>) -> Value {
    let machine = needs.as_ref().ok().map(|needs| {
        let add_ons: Vec<Value> = needs.add_ons.iter().map(|add_on| json!({ "name": add_on.name(), "reason": add_on.reason() })).collect();
        json!({ "program": index + 1, "ram": ram_name(needs.ram), "ram_reason": needs.ram_reason, "add_ons": add_ons, "needs_original_rom": needs.original_rom })
    });
    json!({
        "file": tape.path.to_string_lossy(),
        "format": tape.format.to_string(),
        "programs": (1..).zip(&tape.programs).map(program_json).collect::<Value>(),
        "machine": machine,
        "warnings": tape.warnings,
        "losses": tape.losses,
    })
}

fn program_json((number, program): (usize, &Program)) -> Value {
    let image = &program.image;
    let milliseconds = |seconds: &f64| (seconds * 1000.0).round() / 1000.0;
    let damage = program.damage.iter().map(|damage| json!({ "seconds": milliseconds(&damage.time), "line": damage.line, "message": damage.message }));
    json!({
        "number": number,
        "name": program.name.to_string(),
        "bytes": image.bytes().len(),
        "sha1": sha1_smol::Sha1::from(image.bytes()).digest().to_string(),
        "position": match &program.position {
            Position::Byte(offset) => json!({ "byte": offset }),
            Position::Time(start, end) => json!({ "start_seconds": milliseconds(start), "end_seconds": milliseconds(end) }),
            Position::Entry(path) => json!({ "entry": path.to_string_lossy() }),
            _ => Value::Null,
        },
        "lines": image.lines().count(),
        "autorun_line": image.start_line(),
        "has_variables": image.has_variables(),
        "ram": ram_name(smallest_ram(image)),
        "damage": damage.collect::<Value>(),
    })
}
