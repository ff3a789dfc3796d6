//! The stack, and the tree of values.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use zx81_headless::Zx81;

use super::{Target, memory, text};
use crate::{Entry, Frame, Group, Names};

/// A `variablesReference` is a place in this list, from 1, or counts on through the variables' parts.
const GROUPS: [Group; 5] = [
    Group::Variables,
    Group::Registers,
    Group::Flags,
    Group::System,
    Group::Screen,
];

pub fn group(reference: &Value) -> Result<Group> {
    let index = reference.as_u64().and_then(|it| it.checked_sub(1));
    let index = index.context("the request needs a `variablesReference`")? as usize;
    Ok(GROUPS
        .get(index)
        .copied()
        .unwrap_or_else(|| Group::Parts(index - GROUPS.len())))
}

fn reference(group: Option<Group>) -> usize {
    match group {
        Some(Group::Parts(index)) => 1 + GROUPS.len() + index,
        _ => GROUPS
            .iter()
            .position(|&it| Some(it) == group)
            .map_or(0, |index| index + 1),
    }
}

/// With the value under the name that the request's answer has for it.
pub fn describe(entry: &Entry, value: &str) -> Value {
    let mut described = json!({ "name": entry.name, value: entry.value, "variablesReference": reference(entry.parts) });
    if let Some((address, _)) = entry.memory {
        described["memoryReference"] = memory::reference(address);
    }
    described
}

/// The part of a list that two arguments ask for. A count of 0 is all.
fn page<T>(list: impl Iterator<Item = T>, start: &Value, count: &Value) -> impl Iterator<Item = T> {
    let count = count
        .as_u64()
        .filter(|&count| count > 0)
        .map_or(usize::MAX, |count| count as usize);
    list.skip(start.as_u64().unwrap_or(0) as usize).take(count)
}

impl Target {
    pub(super) fn stack_trace(&self, arguments: &Value, zx81: &Zx81) -> Value {
        let (frames, symbols) = (self.session.frames(zx81), self.session.symbols());
        let describe = |(id, &frame): (usize, &Frame)| {
            let (name, address) = match frame {
                Frame::Line(line) => (format!("line {line}"), zx81.machine().registers().pc),
                Frame::Code(address) => (symbols.describe(address), address),
            };
            let mut described = json!({
                "id": id, "name": name, "line": 0, "column": 0, "instructionPointerReference": memory::reference(address),
            });
            if let Some((source, line)) = self.sources.place(frame, symbols) {
                (described["source"], described["line"]) = (source, line.into());
                described["column"] = self.sources.first_column().into();
            }
            described
        };
        let shown = page(
            (1..).zip(&frames),
            &arguments["startFrame"],
            &arguments["levels"],
        );
        json!({ "stackFrames": Value::from_iter(shown.map(describe)), "totalFrames": frames.len() })
    }

    /// Whose names come first in the request's frame.
    pub(super) fn names(&self, arguments: &Value, zx81: &Zx81) -> Names {
        let index = arguments["frameId"].as_u64().unwrap_or(1).saturating_sub(1);
        match self.session.frames(zx81).get(index as usize) {
            Some(Frame::Code(_)) => Names::Registers,
            _ => Names::Variables,
        }
    }

    pub(super) fn scopes(&self, arguments: &Value, zx81: &Zx81) -> Value {
        let mut scopes = [
            ("Variables", Group::Variables),
            ("Registers", Group::Registers),
            ("System variables", Group::System),
            ("Screen", Group::Screen),
        ];
        if self.names(arguments, zx81) == Names::Registers {
            scopes.swap(0, 1);
        }
        let describe = |(name, group)| json!({ "name": name, "variablesReference": reference(Some(group)), "expensive": false });
        json!({ "scopes": scopes.map(describe) })
    }

    pub(super) fn variables(&self, arguments: &Value, zx81: &Zx81) -> Result<Value> {
        let entries = self
            .session
            .entries(zx81, group(&arguments["variablesReference"])?)?;
        let shown = page(entries.iter(), &arguments["start"], &arguments["count"]);
        Ok(json!({ "variables": Value::from_iter(shown.map(|entry| describe(entry, "value"))) }))
    }

    pub(super) fn set_variable(&self, arguments: &Value, zx81: &mut Zx81) -> Result<Value> {
        let (group, name) = (
            group(&arguments["variablesReference"])?,
            text(arguments, "name")?,
        );
        // The client offers the old value, `$4082 (16514)`, to be edited.
        let value = text(arguments, "value")?;
        let value = value
            .split_once(" (")
            .filter(|_| value.starts_with('$'))
            .map_or(value, |it| it.0);
        self.session
            .assign(zx81, &self.entry(zx81, group, name)?, value)?;
        Ok(describe(&self.entry(zx81, group, name)?, "value"))
    }

    pub(super) fn entry(&self, zx81: &Zx81, group: Group, name: &str) -> Result<Entry> {
        let mut entries = self.session.entries(zx81, group)?.into_iter();
        let found = entries.find(|entry| entry.name.eq_ignore_ascii_case(name));
        found.with_context(|| format!("there is no `{name:.40}`"))
    }
}
