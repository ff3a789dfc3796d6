//! What is told of a file. It holds no image, so that a catalogue of thousands stays small.

use std::fmt;

use serde_json::{Value, json};
use sha1_smol::{Digest, Sha1};
use zx81_basic::sysvar::{PROGRAM, VERSN};
use zx81_headless::{Ram, Time};
use zx81_tape::{Damage, Format, Position, Program, Tape};

use super::trial::{Needs, Trial, smallest_ram};
use crate::options::ram_name;
use crate::tape_commands::sounding;

/// What programs are run for.
#[derive(Clone, Copy)]
pub struct Trials {
    /// The machine that one of them needs.
    pub machine: bool,
    /// A picture of each.
    pub pictures: bool,
}

pub struct Entry {
    pub file: String,
    pub format: Format,
    pub rows: Vec<Row>,
    /// The number of the program that was run, and what it needs or why it does not load.
    pub machine: Option<(usize, Result<Needs, String>)>,
    warnings: Vec<String>,
    losses: Vec<String>,
}

/// One program.
pub struct Row {
    pub number: usize,
    pub name: String,
    pub bytes: usize,
    pub lines: usize,
    pub ram: Ram,
    pub autorun_line: Option<u16>,
    has_variables: bool,
    pub position: Position,
    pub damage: Vec<Damage>,
    /// The length of the signal that follows it.
    pub signal: Time,
    pub sha1: Digest,
    /// Of all but the system variables, unless those may be all that matters.
    pub body_sha1: Option<Digest>,
    pub duplicate: Option<Duplicate>,
    /// As a PNG file.
    pub picture: Option<Vec<u8>>,
}

/// An earlier program that is the same.
#[derive(Clone)]
pub struct Duplicate {
    pub file: String,
    pub number: usize,
    /// Otherwise only their system variables differ.
    pub is_exact: bool,
}

impl fmt::Display for Duplicate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let proviso = if self.is_exact {
            ""
        } else {
            " but for system variables"
        };
        write!(f, "duplicate of {} #{}{proviso}", self.file, self.number)
    }
}

impl Entry {
    /// `chosen` is the index of the program whose machine may be wanted.
    pub fn new(tape: &Tape, chosen: usize, trials: Trials) -> Self {
        let mut machine = None;
        let row = |(index, program)| {
            let wants_machine = trials.machine && index == chosen;
            let mut trial = (wants_machine || trials.pictures)
                .then(|| Trial::run(tape, index, trials.pictures));
            let picture = trial
                .as_mut()
                .and_then(|trial| trial.as_mut().ok()?.picture.take());
            if let Some(trial) = trial.filter(|_| wants_machine) {
                let needs = trial
                    .map(|trial| trial.needs)
                    .map_err(|error| error.to_string());
                machine = Some((index + 1, needs));
            }
            Row::new(index + 1, program, picture)
        };
        Self {
            file: tape.path.to_string_lossy().into(),
            format: tape.format,
            rows: tape.programs.iter().enumerate().map(row).collect(),
            machine,
            warnings: tape.warnings.clone(),
            losses: tape.losses.clone(),
        }
    }

    pub fn json(&self) -> Value {
        let machine = self.machine.as_ref().and_then(|(number, needs)| {
            let needs = needs.as_ref().ok()?;
            let add_ons = (needs.add_ons.iter())
                .map(|it| json!({ "name": it.name(), "reason": it.reason() }));
            Some(json!({
                "program": number,
                "ram": ram_name(needs.ram),
                "ram_reason": needs.ram_reason,
                "add_ons": add_ons.collect::<Value>(),
                "needs_original_rom": needs.original_rom,
            }))
        });
        json!({
            "file": self.file,
            "format": self.format.to_string(),
            "programs": self.rows.iter().map(Row::json).collect::<Value>(),
            "machine": machine,
            "warnings": self.warnings,
            "losses": self.losses,
        })
    }
}

impl Row {
    fn new(number: usize, program: &Program, picture: Option<Vec<u8>>) -> Self {
        /// A blank screen and little else. A 1K program may live in the system variables.
        const BARE_BODY: usize = 32;
        let image = &program.image;
        let lines = image.lines().count();
        let body = image.bytes().get(usize::from(PROGRAM - VERSN)..);
        let body = body.filter(|body| lines > 0 || body.len() > BARE_BODY);
        Self {
            number,
            name: program.name.to_string(),
            bytes: image.bytes().len(),
            lines,
            ram: smallest_ram(image),
            autorun_line: image.start_line(),
            has_variables: image.has_variables(),
            position: program.position.clone(),
            damage: program.damage.clone(),
            signal: sounding(&program.after),
            sha1: Sha1::from(image.bytes()).digest(),
            body_sha1: body.map(|body| Sha1::from(body).digest()),
            duplicate: None,
            picture,
        }
    }

    pub fn found_at(&self) -> String {
        match &self.position {
            Position::Byte(offset) => format!("byte {offset}"),
            Position::Time(start, end) => format!("{start:.1} to {end:.1} s"),
            Position::Entry(path) => path.display().to_string(),
            _ => String::new(),
        }
    }

    /// Whatever is out of the ordinary.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let signal = format!("then {:.1} s of other signal", self.signal.as_seconds());
        [
            (!self.damage.is_empty()).then(|| "DAMAGED".into()),
            (self.signal.0 > 0).then_some(signal),
            self.duplicate.as_ref().map(Duplicate::to_string),
        ]
        .into_iter()
        .flatten()
    }

    fn json(&self) -> Value {
        let milliseconds = |seconds: f64| (seconds * 1000.0).round() / 1000.0;
        let damage = self.damage.iter().map(|damage| {
            json!({ "seconds": milliseconds(damage.time), "line": damage.line, "message": damage.message })
        });
        let duplicate = (self.duplicate.as_ref())
            .map(|it| json!({ "file": it.file, "number": it.number, "exact": it.is_exact }));
        json!({
            "number": self.number,
            "name": self.name,
            "bytes": self.bytes,
            "sha1": self.sha1.to_string(),
            "position": match &self.position {
                Position::Byte(offset) => json!({ "byte": offset }),
                &Position::Time(start, end) => {
                    json!({ "start_seconds": milliseconds(start), "end_seconds": milliseconds(end) })
                }
                Position::Entry(path) => json!({ "entry": path.to_string_lossy() }),
                _ => Value::Null,
            },
            "lines": self.lines,
            "autorun_line": self.autorun_line,
            "has_variables": self.has_variables,
            "ram": ram_name(self.ram),
            "damage": damage.collect::<Value>(),
            "signal_seconds": milliseconds(self.signal.as_seconds()),
            "duplicate_of": duplicate,
        })
    }
}
