//! Limits on what a running script gathers, which `repeat` could otherwise make endless.

use std::collections::HashMap;

use crate::{Error, Result, Time, Zx81};

const MOST_MEASURES: usize = 100_000;
const MOST_SAVED_MEGABYTES: usize = 200;
const MOST_PRINTED_MEGABYTES: usize = 16;
const MOST_KEY_CHANGES_AT_ONCE: usize = 1000;

#[derive(Default)]
pub struct Budget<'a> {
    measures: usize,
    printed_bytes: usize,
    saved_bytes: HashMap<&'a str, usize>,
    /// A moment, and how many commands have changed keys at it. The machine keeps each until time passes.
    key_changes: (Time, usize),
}

impl<'a> Budget<'a> {
    pub fn measure(&mut self) -> Result<()> {
        self.measures += 1;
        within(self.measures, MOST_MEASURES, "measures")
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.printed_bytes += size_of::<String>() + text.len();
        let megabytes = self.printed_bytes.div_ceil(1 << 20);
        within(
            megabytes,
            MOST_PRINTED_MEGABYTES,
            "MB of `print` and `trace`",
        )
    }

    pub fn save(&mut self, name: &'a str, zx81: &Zx81) -> Result<()> {
        self.saved_bytes.insert(name, zx81.footprint());
        let megabytes = self.saved_bytes.values().sum::<usize>() >> 20;
        within(megabytes, MOST_SAVED_MEGABYTES, "MB of saved moments")
    }

    /// Another machine may be at the same moment.
    pub fn change_machine(&mut self) {
        self.key_changes.1 = 0;
    }

    pub fn change_keys(&mut self, now: Time) -> Result<()> {
        let (at, count) = self.key_changes;
        self.key_changes = (now, if at == now { count + 1 } else { 1 });
        within(
            self.key_changes.1,
            MOST_KEY_CHANGES_AT_ONCE,
            "key commands with no time between them",
        )
    }
}

fn within(count: usize, most: usize, what: &str) -> Result<()> {
    match count <= most {
        true => Ok(()),
        false => Err(Error::Invalid(format!(
            "a script has at most {most} {what}"
        ))),
    }
}
