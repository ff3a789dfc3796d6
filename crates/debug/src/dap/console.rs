//! Hovers, watches, and what is typed in the debug console.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use zx81_headless::{Chord, Zx81};

use super::{Target, inspect, text};
use crate::{Entry, Group, Names};

const HELP: &str = "\
An expression, such as A$(2) or PEEK (D_FILE+1), is worked out on a copy of the machine.
screen        shows the screen
type TEXT     types it when the machine runs; \\n is NEWLINE
let X=VALUE   changes a variable, an element or a register";

impl Target {
    pub(super) fn evaluate(&self, arguments: &Value, zx81: &mut Zx81) -> Result<Value> {
        let (line, names) = (
            text(arguments, "expression")?.trim(),
            self.names(arguments, zx81),
        );
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        // A hover or a watch is asked again and again, and must change nothing.
        let is_console = matches!(arguments["context"].as_str(), None | Some("repl"));
        let result = match (&*word.to_lowercase(), rest.trim()) {
            ("help" | "?", "") if is_console => HELP.to_owned(),
            ("screen", "") => zx81.screen().to_string(),
            ("type", keys) if is_console && !keys.is_empty() => {
                let keys = keys
                    .strip_prefix('"')
                    .and_then(|it| it.strip_suffix('"'))
                    .unwrap_or(keys);
                let chords = Chord::for_text(&keys.replace("\\n", "\n"))?;
                chords.iter().for_each(|&chord| zx81.queue(chord));
                format!("keys to be typed: {}", chords.len())
            }
            ("let", rest) if is_console => {
                let (name, value) = rest.split_once('=').context("write it as `let X=5`")?;
                let name = name.replace(' ', "");
                let find = |zx81: &Zx81| {
                    self.find(zx81, &name, names)
                        .with_context(|| format!("there is no `{name:.40}`"))
                };
                self.session.assign(zx81, &find(zx81)?, value)?;
                find(zx81)?.value
            }
            _ => match self.find(zx81, line, names) {
                Some(entry) => return Ok(inspect::describe(&entry, "result")),
                None => self.session.evaluate(zx81, line, names)?,
            },
        };
        Ok(json!({ "result": result, "variablesReference": 0 }))
    }

    /// A variable, an array, one of its elements, or a register.
    fn find(&self, zx81: &Zx81, name: &str, names: Names) -> Option<Entry> {
        let look = |group, name: &str| self.entry(zx81, group, name).ok();
        let in_basic = || {
            let stem = name.split('(').next()?;
            let array = || {
                look(Group::Variables, &format!("{stem}()"))
                    .or_else(|| look(Group::Variables, stem))
            };
            look(Group::Variables, name).or_else(|| {
                if stem == name {
                    array()
                } else {
                    look(array()?.parts?, name)
                }
            })
        };
        match names {
            Names::Variables => in_basic(),
            // Such as B, which is not listed.
            Names::Registers if name.parse::<zx81_headless::Register>().is_ok() => {
                look(Group::Registers, name).or_else(|| look(Group::Flags, name))
            }
            Names::Registers => in_basic(),
        }
    }
}
