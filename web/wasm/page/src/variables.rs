//! BASIC's variables, as the debugger lists them.

use anyhow::Result;
use serde_json::{Value, json};
use zx81_debug::{Entry, Group, Session};
use zx81_headless::{Symbols, Zx81};

/// The elements of an array that are shown.
const MOST_PARTS: usize = 1000;

/// A list of `Variable` in tools.ts. Only those that are `opened` come with their parts.
pub fn describe(zx81: &Zx81, opened: &[String]) -> Result<Value> {
    let session = Session::join(zx81, Symbols::default());
    let describe = |entry: &Entry| {
        let parts = match entry.parts.filter(|_| opened.contains(&entry.name)) {
            Some(group) => session.entries(zx81, group)?,
            None => Vec::new(),
        };
        let shown = parts.iter().take(MOST_PARTS);
        let shown = Vec::from_iter(shown.map(|part| (&part.name, &part.value)));
        Ok(json!({
            "name": entry.name,
            "value": entry.value,
            "parts": entry.parts.map(|_| shown),
            "moreParts": parts.len().saturating_sub(MOST_PARTS),
        }))
    };
    let entries = session.entries(zx81, Group::Variables)?;
    entries.iter().map(describe).collect()
}
