//! The display file, read as text.

use std::fmt;
use std::str::FromStr;

use zx81_basic::{charset, sysvar};
use zx81_machine::Machine;

use crate::Error;
use crate::inspect::monitor::LAST_LINE;

const ROWS: usize = 24;
const COLUMNS: usize = 32;
/// Inverse K, L, F and G.
const CURSORS: [u8; 4] = [0xB0, 0xB1, 0xAB, 0xAC];

/// The characters of the display file. It displays as 24 rows of Unicode, inverse text as plain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen([[u8; COLUMNS]; ROWS]);

impl Screen {
    pub(crate) fn read(machine: &Machine) -> Self {
        let mut codes = [[0; COLUMNS]; ROWS];
        let mut address = machine.peek_word(sysvar::D_FILE).wrapping_add(1);
        for row in &mut codes {
            for cell in row {
                match machine.peek(address) {
                    charset::NEWLINE => break,
                    code => *cell = code,
                }
                address = address.wrapping_add(1);
            }
            if machine.peek(address) == charset::NEWLINE {
                address = address.wrapping_add(1);
            }
        }
        Self(codes)
    }

    /// The character codes. Short rows are padded with spaces, code 0.
    pub fn codes(&self) -> &[[u8; COLUMNS]; ROWS] {
        &self.0
    }

    /// Row 0 to 23, without the spaces at its end. Any other row is empty.
    pub fn row(&self, row: usize) -> String {
        let text = self.0.get(row).map(glyphs).unwrap_or_default();
        text.trim_end().to_owned()
    }

    /// Whether `text` shows, in either case. It may wrap from the end of one row to the next,
    /// and `\n` in it stands for the blank end of a row.
    pub fn contains(&self, text: &str) -> bool {
        let shown: String = match text.contains('\n') {
            true => self.to_string(),
            false => self.0.iter().map(glyphs).collect(),
        };
        shown.contains(&text.to_ascii_uppercase())
    }

    /// The rows with their numbers, in a frame.
    #[cfg(feature = "scripts")]
    pub(crate) fn framed(&self) -> String {
        let edge = format!("   +{:-<COLUMNS$}+", "");
        let rows = (0..ROWS).map(|row| format!("{row:>2} |{:<COLUMNS$}|\n", self.row(row)));
        format!("{edge}\n{}{edge}", String::from_iter(rows))
    }

    /// Whether all of `text` shows in inverse video, in either case. It may wrap.
    pub fn contains_inverse(&self, text: &str) -> bool {
        let flipped = |character| Some(charset::code(character)? ^ charset::INVERSE);
        let codes: Option<Vec<u8>> = text.chars().map(flipped).collect();
        let shown = self.0.as_flattened();
        codes.is_some_and(|codes| (0..shown.len()).any(|at| shown[at..].starts_with(&codes)))
    }
}

/// The report on the bottom row. The ROM prints it over whatever was there, so PPC says where it ends.
pub(crate) fn report(machine: &Machine) -> Option<Report> {
    let screen = Screen::read(machine);
    let row = screen.row(ROWS - 1);
    let line = Some(machine.peek_word(sysvar::PPC))
        .filter(|&line| line <= LAST_LINE)
        .unwrap_or(0);
    let report = Report {
        code: row.chars().next().filter(char::is_ascii_alphanumeric)?,
        line,
    };
    (row.starts_with(&report.to_string()) && !has_cursor(&screen.0[ROWS - 1..])).then_some(report)
}

/// Whether the lower screen holds a cursor or a report.
pub(crate) fn has_prompt(machine: &Machine) -> bool {
    let top = ROWS.saturating_sub(machine.peek(sysvar::DF_SZ).into());
    has_cursor(&Screen::read(machine).0[top..]) || report(machine).is_some()
}

fn has_cursor(rows: &[[u8; COLUMNS]]) -> bool {
    rows.as_flattened()
        .iter()
        .any(|code| CURSORS.contains(code))
}

fn glyphs(row: &[u8; COLUMNS]) -> String {
    row.iter().map(|&code| charset::glyph(code)).collect()
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..ROWS).try_for_each(|row| writeln!(f, "{}", self.row(row)))
    }
}

/// Why and where BASIC stopped. It displays and parses as on the screen: `9/210`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// `0` to `9`, or a letter.
    pub code: char,
    /// The line, or 0 after a direct command.
    pub line: u16,
}

impl Report {
    /// What its code means, such as "a number too big".
    pub fn meaning(self) -> &'static str {
        zx81_basic::report_meaning(self.code)
    }

    /// False for the program's end, STOP and BREAK.
    pub fn is_error(self) -> bool {
        !matches!(self.code, '0' | '9' | 'D')
    }
}

impl FromStr for Report {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (code, line) = text.split_once('/')?;
            let code = code.parse().ok().filter(char::is_ascii_alphanumeric)?;
            Some(Self {
                code: code.to_ascii_uppercase(),
                line: line.parse().ok()?,
            })
        };
        parse().ok_or_else(|| Error::Invalid(format!("`{text}` is not a report such as 9/210")))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.code, self.line)
    }
}
