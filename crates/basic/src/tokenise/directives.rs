//! Lines that start with `#!`, which most other tools skip as comments.

use std::collections::HashSet;
use std::ops::Range;

use super::Dialect;
use super::cursor::Cursor;
use super::dialect;
use super::files::{Content, Insert};
use super::labels::Labels;
use super::parser::{Context, Parsed, Parser};
use crate::diagnostic::{Diagnostic, Place, Report};
use crate::image::{COLUMNS, Layout, ROWS};
use crate::sysvar::{SYSTEM_VARIABLES, VERSN};

#[derive(Default)]
pub struct Directives {
    pub autorun: Option<Autorun>,
    /// Each line number, and the file whose bytes become its REM.
    pub binaries: Vec<(u16, Insert)>,
    pub dialect: Option<Dialect>,
    /// Whether any is one of zx81-bastop's.
    pub is_bastops: bool,
    pub as_written: bool,
    pub after_lines: Vec<u8>,
    /// All of the image but its program.
    pub layout: Layout,
}

pub struct Autorun {
    /// A line number, a label, or nothing for the first line.
    pub target: String,
    /// The error to give if there is no such line.
    pub missing: Diagnostic,
}

impl Directives {
    /// Takes `#!` if a name follows. A row of `#!!!` and a Unix `#!/bin/...` are comments.
    pub fn starts(cursor: &mut Cursor) -> bool {
        let mut ahead = *cursor;
        let is_directive = ahead.eat_text("#! ") && ahead.peek().is_some_and(char::is_alphabetic);
        if is_directive {
            *cursor = ahead;
        }
        is_directive
    }

    /// Reads from the name on.
    pub fn read(&mut self, mut cursor: Cursor, warnings: &mut Report) -> Parsed {
        let start = cursor;
        let name = cursor
            .take_while(|c| !c.is_whitespace() && c != '=' && c != ':')
            .to_lowercase();
        let name_range = start.range_to(cursor);
        self.is_bastops |=
            name.starts_with("basic-") || name.starts_with("dfile") || name == "system-vars";
        if name == "dfile" && cursor.take_if(|c| c == ':').is_some() {
            return self.screen_row(cursor, warnings);
        }
        cursor.skip_spaces();
        cursor.take_if(|c| c == '=' || c == ':');
        cursor.skip_spaces();
        let range = cursor.range_to(cursor.end());
        let argument = String::from_iter(cursor.rest());
        let argument = argument.trim_end();
        let expected =
            |what: &str| Diagnostic::new(range.clone(), format!("#!{name} expects {what}"));
        let bytes =
            || hex::decode(argument.replace(' ', "")).map_err(|_| expected("pairs of hex digits"));
        let layout = &mut self.layout;
        match (name.as_str(), argument.to_lowercase().as_str()) {
            ("autorun" | "basic-start", _) => {
                self.autorun = Some(Autorun {
                    target: argument.into(),
                    missing: expected("a line of the program"),
                });
            }
            ("binary", _) => (self.binaries).push(
                binary(argument, &range).ok_or_else(|| expected("a line number and a file"))?,
            ),
            ("dialect", name) => {
                self.dialect = Some(name.parse().map_err(|_| expected(dialect::NAMES))?);
            }
            ("display", "collapsed") | ("dfile-collapsed", "") => layout.collapsed = Some(true),
            ("display", "full") => layout.collapsed = Some(false),
            ("display", _) => return Err(expected("collapsed or full")),
            ("fast", "") => layout.fast = true,
            ("as-written", "") => self.as_written = true,
            ("fast" | "as-written" | "dfile-collapsed", _) => {
                return Err(expected("nothing after it"));
            }
            ("after-lines", _) => self.after_lines.extend(bytes()?),
            ("variables", _) => layout.variables.extend(bytes()?),
            ("basic-vars", list) => (layout.variables)
                .extend(byte_list(list).ok_or_else(|| expected("bytes such as [1,2]"))?),
            ("system-vars", setting) => {
                layout
                    .system_variables
                    .push(system_variable(setting).ok_or_else(|| {
                        expected("a saved system variable, = and a value of its size")
                    })?)
            }
            // `#! Note` is likelier to be a comment than a slip.
            _ if start.previous() != Some('!') => warnings.push(Diagnostic::new(
                name_range,
                "this is not a directive, so the line is skipped as a comment",
            )),
            _ => {
                return Err(Diagnostic::new(
                    name_range,
                    "unknown directive: expected autorun, binary, dialect, display, fast, as-written, after-lines or variables",
                ));
            }
        }
        Ok(())
    }

    fn screen_row(&mut self, cursor: Cursor, warnings: &mut Report) -> Parsed {
        let context = Context {
            dialect: Dialect::Bastop,
            labels: &Labels::default(),
            variables: &HashSet::new(),
            is_padded: false,
        };
        let row = Parser::new(cursor, &context, false).run(Parser::remark).out;
        row.error.map_or(Ok(()), Err)?;
        warnings.append(row.warnings, "");
        if row.codes.len() > COLUMNS || self.layout.screen.len() >= ROWS {
            let message = "the screen has 24 rows of 32 characters, so some of this is dropped";
            warnings.push(cursor.diagnostic_to(cursor.end(), message));
        }
        self.layout.screen.push(row.codes);
        self.layout.collapsed.get_or_insert(false);
        Ok(())
    }
}

/// `1 code.bin`.
fn binary(argument: &str, range: &Range<Place>) -> Option<(u16, Insert)> {
    let (number, name) = argument.split_once(char::is_whitespace)?;
    let insert = Insert {
        at: 1,
        content: Content::File(name.trim().trim_matches('"').into()),
        range: range.clone(),
    };
    Some((number.parse().ok().filter(|&n| n <= 9999)?, insert))
}

/// `[1,2,3]`.
fn byte_list(text: &str) -> Option<Vec<u8>> {
    let values = text
        .strip_prefix('[')?
        .strip_suffix(']')?
        .split([',', ' ', '\t']);
    values
        .filter(|value| !value.is_empty())
        .map(|value| value.parse().ok())
        .collect()
}

/// `SEED=1`, `16507=1` or `PRBUFF=[0,...]`, as an address and bytes.
fn system_variable(setting: &str) -> Option<(u16, Vec<u8>)> {
    let (name, value) = setting.split_once('=')?;
    let (name, value) = (name.trim(), value.trim());
    let variable = SYSTEM_VARIABLES
        .iter()
        .filter(|it| it.address >= VERSN)
        .find(|it| it.name.eq_ignore_ascii_case(name) || name.parse() == Ok(it.address))?;
    let bytes = byte_list(value).or_else(|| match variable.size {
        1 => Some(vec![value.parse().ok()?]),
        _ => Some(value.parse::<u16>().ok()?.to_le_bytes().into()),
    })?;
    (bytes.len() == usize::from(variable.size)).then_some((variable.address, bytes))
}
