//! Lines that start with `#!`, which other tools skip as comments.

use super::Dialect;
use super::cursor::Cursor;
use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Directives {
    pub autorun: Option<Autorun>,
    pub binaries: Vec<Binary>,
    pub collapsed: Option<bool>,
    pub dialect: Option<Dialect>,
    pub fast: bool,
    pub as_written: bool,
    pub after_lines: Vec<u8>,
    pub variables: Vec<u8>,
}

pub struct Autorun {
    /// A line number, a label, or nothing for the first line.
    pub target: String,
    /// The error to give if there is no such line.
    pub missing: Diagnostic,
}

/// A file whose bytes become a REM line.
pub struct Binary {
    pub number: u16,
    pub path: String,
    pub place: Diagnostic,
}

impl Directives {
    /// Reads what follows `#!`.
    pub fn read(&mut self, mut cursor: Cursor) -> Result<(), Diagnostic> {
        cursor.skip_spaces();
        let start = cursor;
        let name = cursor
            .take_while(|c| !c.is_whitespace() && c != '=')
            .to_lowercase();
        cursor.eat_text("=");
        cursor.skip_spaces();
        let argument = String::from_iter(cursor.rest());
        let argument = argument.trim_end();
        let expected = |what: &str| cursor.diagnostic(format!("#!{name} expects {what}"));
        let bytes =
            || hex::decode(argument.replace(' ', "")).map_err(|_| expected("pairs of hex digits"));
        match (name.as_str(), argument.to_lowercase().as_str()) {
            ("autorun" | "basic-start", target) => {
                let missing = expected("a line of the program");
                self.autorun = Some(Autorun {
                    target: target.into(),
                    missing,
                });
            }
            ("binary", _) => {
                let (number, path) = argument
                    .split_once(char::is_whitespace)
                    .and_then(|(number, path)| {
                        Some((number.parse().ok().filter(|&n| n <= 9999)?, path))
                    })
                    .ok_or_else(|| expected("a line number and a file"))?;
                let path = path.trim().trim_matches('"').into();
                self.binaries.push(Binary {
                    number,
                    path,
                    place: cursor.diagnostic(""),
                });
            }
            ("dialect", dialect) => {
                self.dialect = Some(
                    dialect
                        .parse()
                        .map_err(|_| expected("zxtext2p or zmakebas"))?,
                );
            }
            ("display", "collapsed") => self.collapsed = Some(true),
            ("display", "full") => self.collapsed = Some(false),
            ("display", _) => return Err(expected("collapsed or full")),
            ("fast", "") => self.fast = true,
            ("as-written", "") => self.as_written = true,
            ("fast" | "as-written", _) => return Err(expected("nothing after it")),
            ("after-lines", _) => self.after_lines.extend(bytes()?),
            ("variables", _) => self.variables.extend(bytes()?),
            // A Unix interpreter line.
            _ if name.starts_with('/') => {}
            _ => {
                return Err(start.diagnostic(
                    "unknown directive: expected autorun, binary, dialect, display, fast, as-written, after-lines or variables",
                ));
            }
        }
        Ok(())
    }
}
