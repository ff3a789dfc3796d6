//! The files that the client shows, and their lines.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use zx81_headless::{Symbols, Zx81};

use crate::{Frame, Trigger};

/// The `sourceReference` of a tape's listing.
const LISTING: u64 = 1;

pub struct Sources {
    /// The BASIC's file or, for a tape that has none, its name and listing.
    basic: Result<PathBuf, (String, String)>,
    /// The line of text of each BASIC line.
    lines: BTreeMap<u16, usize>,
    /// For each file of machine code, the addresses of each line.
    code: HashMap<PathBuf, BTreeMap<usize, Vec<u16>>>,
    /// What a line's number for the client is less than ours.
    shift: usize,
}

/// The files that a launch names, or else those beside the program.
pub fn symbols(zx81: &Zx81, named: &Value) -> Result<Symbols> {
    let paths = match named {
        Value::Null => return Ok(Symbols::beside(zx81)?),
        Value::Array(paths) => &paths[..],
        path => std::slice::from_ref(path),
    };
    let mut symbols = Symbols::default();
    for path in paths {
        let path = path
            .as_str()
            .context("`symbols` is a path, or a list of them")?;
        symbols.extend(Symbols::open(path)?)?;
    }
    Ok(symbols)
}

impl Sources {
    pub fn new(zx81: &Zx81, symbols: &Symbols, from_zero: bool) -> Self {
        let (path, image) = (zx81.files().into_iter().next(), zx81.image().ok());
        let path = path.unwrap_or_else(|| "snapshot".into());
        let program = || image.iter().flat_map(|image| image.lines());
        let in_file =
            |line: zx81_basic::Line| Some((line.number, zx81.source_line(line.number)?.line));
        let (basic, lines) = match program().map(in_file).collect::<Option<Vec<_>>>() {
            Some(lines) if !lines.is_empty() => (Ok(real(&path)), lines),
            _ => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let listing = program().map(|line| format!("{line}\n")).collect();
                let lines = program().map(|line| line.number).zip(1..).collect();
                (Err((format!("{name}.bas"), listing)), lines)
            }
        };
        let (mut code, mut previous) = (HashMap::<_, BTreeMap<_, Vec<_>>>::new(), None);
        for (address, place) in symbols.source_lines() {
            // A macro has several instructions in a row, and stops at the first.
            if previous.replace(place.clone()).as_ref() != Some(&place) {
                code.entry(place.path)
                    .or_default()
                    .entry(place.line)
                    .or_default()
                    .push(address);
            }
        }
        Self {
            basic,
            lines: lines.into_iter().collect(),
            code: code
                .into_iter()
                .map(|(path, lines)| (real(&path), lines))
                .collect(),
            shift: from_zero.into(),
        }
    }

    /// The `source` and `line` of a frame, if it has them.
    pub fn place(&self, frame: Frame, symbols: &Symbols) -> Option<(Value, usize)> {
        let file = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            json!({ "name": name, "path": path.to_string_lossy() })
        };
        let (source, line) = match (frame, &self.basic) {
            (Frame::Line(line), Ok(path)) => (file(path), *self.lines.get(&line)?),
            (Frame::Line(line), Err((name, _))) => (
                json!({ "name": name, "sourceReference": LISTING }),
                *self.lines.get(&line)?,
            ),
            (Frame::Code(address), _) => {
                let place = symbols.source_line(address)?;
                (file(&real(&place.path)), place.line)
            }
        };
        Some((source, line - self.shift))
    }

    pub fn first_column(&self) -> usize {
        1 - self.shift
    }

    /// The first line at or after this one that has code, and what to stop on for it.
    pub fn bind(&self, source: &Value, line: &Value) -> Result<(usize, Vec<Trigger>)> {
        let line = line.as_u64().context("a breakpoint needs a `line`")? as usize;
        let (line, path) = (
            line.saturating_add(self.shift),
            source["path"].as_str().map(|it| real(it.as_ref())),
        );
        let is_basic = match &self.basic {
            Ok(basic) => path.as_ref() == Some(basic),
            Err(_) => source["sourceReference"] == LISTING,
        };
        let found = if is_basic {
            let later = self.lines.iter().filter(|it| *it.1 >= line);
            (later.min_by_key(|it| it.1))
                .map(|(&number, &line)| (line, vec![Trigger::Line(number)]))
        } else if let Some(lines) = path.and_then(|path| self.code.get(&path)) {
            let triggers = |addresses: &[u16]| {
                addresses
                    .iter()
                    .copied()
                    .map(Trigger::Instruction)
                    .collect()
            };
            lines
                .range(line..)
                .next()
                .map(|(&line, addresses)| (line, triggers(addresses)))
        } else {
            bail!("the program has no lines from this file; machine code needs its `symbols`");
        };
        let (line, triggers) = found.context("there is no code at or after this line")?;
        Ok((line - self.shift, triggers))
    }

    pub fn content(&self, arguments: &Value) -> Result<Value> {
        let references = [
            &arguments["sourceReference"],
            &arguments["source"]["sourceReference"],
        ];
        ensure!(
            references.contains(&&json!(LISTING)),
            "zx81 has no such source; its file is missing"
        );
        let (_, listing) = self
            .basic
            .as_ref()
            .err()
            .context("the program's listing is its own file")?;
        Ok(json!({ "content": listing }))
    }
}

/// One spelling for each file. Editors do not know Windows' `\\?\` form.
fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
