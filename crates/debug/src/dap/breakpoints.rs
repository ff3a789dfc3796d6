//! The client's breakpoints, which it sets a whole file or kind at a time.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use zx81_headless::{Zx81, parse_integer};
use zx81_machine::Access;

use super::{Target, inspect, memory, text};
use crate::{Breakpoint, Group, Names, Trigger};

const ERRORS: &str = "setExceptionBreakpoints";
const MOST_IN_A_SET: usize = 10_000;

pub struct Breakpoints {
    /// By the request that set them and its file.
    sets: BTreeMap<(String, String), Vec<Breakpoint>>,
    last_id: u64,
    /// False for a launch without debugging.
    are_on: bool,
}

impl Breakpoints {
    pub fn new(are_on: bool) -> Self {
        // Helix sends no filters, so the default is applied here.
        let errors = (
            (ERRORS.into(), String::new()),
            vec![Breakpoint::new(0, Trigger::Error)],
        );
        Self {
            sets: [errors].into(),
            last_id: 0,
            are_on,
        }
    }

    pub fn all(&self) -> Vec<Breakpoint> {
        self.sets
            .values()
            .flatten()
            .filter(|_| self.are_on)
            .cloned()
            .collect()
    }
}

impl Target {
    pub(super) fn set_breakpoints(
        &mut self,
        command: &str,
        arguments: &Value,
        zx81: &Zx81,
    ) -> Result<Value> {
        let source = &arguments["source"];
        let list = |name: &str| arguments[name].as_array().cloned().unwrap_or_default();
        let wanted = match (command, arguments["breakpoints"].is_array()) {
            (ERRORS, _) => list("filters"),
            (_, true) => list("breakpoints"),
            (_, false) => list("lines")
                .iter()
                .map(|line| json!({ "line": line }))
                .collect(),
        };
        ensure!(
            wanted.len() <= MOST_IN_A_SET,
            "a request sets at most {MOST_IN_A_SET} breakpoints"
        );
        let (mut set, mut answers) = (Vec::new(), Vec::new());
        for wanted in &wanted {
            self.breakpoints.last_id += 1;
            let id = self.breakpoints.last_id;
            let mut answer = json!({ "id": id });
            let bound = self
                .triggers(command, source, wanted, zx81, &mut answer)
                .and_then(|triggers| {
                    let made = triggers
                        .into_iter()
                        .map(|trigger| with_terms(Breakpoint::new(id, trigger), wanted));
                    made.collect::<Result<Vec<_>>>()
                });
            answer["verified"] = bound.is_ok().into();
            match bound {
                Ok(breakpoints) => set.extend(breakpoints),
                Err(why) => answer["message"] = why.to_string().into(),
            }
            answers.push(answer);
        }
        let file = source["path"].as_str().unwrap_or_default();
        self.breakpoints
            .sets
            .insert((command.into(), file.into()), set);
        self.session.set_breakpoints(zx81, self.breakpoints.all());
        Ok(json!({ "breakpoints": answers }))
    }

    fn triggers(
        &self,
        command: &str,
        source: &Value,
        wanted: &Value,
        zx81: &Zx81,
        answer: &mut Value,
    ) -> Result<Vec<Trigger>> {
        Ok(match command {
            "setBreakpoints" => {
                let (line, triggers) = self.sources.bind(source, &wanted["line"])?;
                answer["line"] = line.into();
                triggers
            }
            "setFunctionBreakpoints" => vec![self.named_place(text(wanted, "name")?.trim(), zx81)?],
            "setInstructionBreakpoints" => vec![Trigger::Instruction(memory::address(
                wanted,
                "instructionReference",
            )?)],
            "setDataBreakpoints" => data(text(wanted, "dataId")?, &wanted["accessType"])?,
            _ if wanted == "error" => vec![Trigger::Error],
            _ => bail!("the only filter is `error`"),
        })
    }

    /// A label of either language, `line 100`, or an address.
    fn named_place(&self, name: &str, zx81: &Zx81) -> Result<Trigger> {
        let symbols = self.session.symbols();
        let number = name
            .to_lowercase()
            .strip_prefix("line")
            .and_then(|it| it.trim().parse().ok());
        let address = parse_integer(name).and_then(|address| address.try_into().ok());
        Ok(
            match (
                symbols.get(name).or(address),
                number.or(zx81.line_of_label(name)),
            ) {
                (None, Some(line)) => Trigger::Line(line),
                (Some(address), _) => Trigger::Instruction(address),
                (None, None) => Trigger::Instruction(symbols.address(name)?),
            },
        )
    }

    /// An id is a variable's name, or `ADDRESS:BYTES`.
    pub(super) fn data_breakpoint_info(&self, arguments: &Value, zx81: &Zx81) -> Value {
        let describe = || -> Result<Value> {
            let name = text(arguments, "name")?;
            let group = inspect::group(&arguments["variablesReference"]).ok();
            let entries = self
                .session
                .entries(zx81, group.unwrap_or(Group::Variables))?;
            let entry = entries.iter().find(|it| it.name.eq_ignore_ascii_case(name));
            let (address, bytes) = match (entry.filter(|_| arguments["asAddress"] != true), group) {
                (Some(entry), None | Some(Group::Variables)) => {
                    return Ok(
                        json!({ "dataId": entry.name, "description": entry.name, "accessTypes": ["write"] }),
                    );
                }
                (Some(entry), _) => entry.memory.context("it is not in memory")?,
                (None, _) => {
                    let address = self.session.evaluate(zx81, name, Names::Registers)?.parse();
                    let bytes = arguments["bytes"]
                        .as_u64()
                        .unwrap_or(1)
                        .clamp(1, u16::MAX.into());
                    (
                        address.with_context(|| format!("`{name}` is not an address"))?,
                        bytes as u16,
                    )
                }
            };
            Ok(json!({
                "dataId": format!("{address}:{bytes}"),
                "description": format!("{name}: {address:04X} to {:04X}", last(address, bytes)),
                "accessTypes": ["write", "read", "readWrite"],
            }))
        };
        describe().unwrap_or_else(|why| json!({ "dataId": null, "description": why.to_string() }))
    }
}

fn last(address: u16, bytes: u16) -> u16 {
    address.saturating_add(bytes.saturating_sub(1))
}

fn data(id: &str, access: &Value) -> Result<Vec<Trigger>> {
    let Some((address, bytes)) = id.split_once(':') else {
        return Ok(vec![Trigger::Variable(id.to_uppercase())]);
    };
    let (address, bytes) = (address.parse()?, bytes.parse()?);
    let accesses: &[Access] = match access.as_str() {
        Some("read") => &[Access::Read],
        Some("readWrite") => &[Access::Read, Access::Write],
        _ => &[Access::Write],
    };
    Ok(accesses
        .iter()
        .map(|&access| Trigger::Memory(access, address..=last(address, bytes)))
        .collect())
}

fn with_terms(mut breakpoint: Breakpoint, wanted: &Value) -> Result<Breakpoint> {
    let term = |name: &str| {
        wanted[name]
            .as_str()
            .filter(|it| !it.trim().is_empty())
            .map(str::to_owned)
    };
    (breakpoint.condition, breakpoint.log) = (term("condition"), term("logMessage"));
    term("hitCondition")
        .map(|hits| breakpoint.count_hits(&hits))
        .transpose()?;
    Ok(breakpoint)
}
