//! A program image as text that the tokeniser reads back.

use std::fmt::{self, Write};

use crate::charset::{self, QUOTE_IMAGE, SPACE};
use crate::image::{self, Image, Line};
use crate::keyword::{self, *};
use crate::number::Number;
use crate::token::{Kind, tokens};
use crate::tokenise::{self, HIDDEN_VALUE, RAW, STORED_SPACE};

const HEX_BYTES_A_LINE: usize = 48;

/// The listing. Tokenising it gives the same program area and variables.
pub fn list(image: &Image) -> String {
    let lines: Vec<Line> = image.lines().collect();
    let mut listing = settings(image, &lines);
    listing += &faithful_lines(&lines);
    for (name, bytes) in [
        ("after-lines", image.after_lines()),
        ("variables", image.variable_bytes()),
    ] {
        listing.extend(
            bytes
                .chunks(HEX_BYTES_A_LINE)
                .map(|chunk| format!("#!{name} {}\n", hex::encode_upper(chunk))),
        );
    }
    listing
}

/// The directives for whatever a plain listing would not give.
fn settings(image: &Image, lines: &[Line]) -> String {
    let mut text = String::new();
    match image.start_line() {
        Some(start) if lines.iter().any(|line| line.number == start) => {
            text += &format!("#!autorun {start}\n")
        }
        Some(_) => text += "# The original starts itself from outside these lines.\n",
        None => {}
    }
    if image.is_fast() {
        text += "#!fast\n";
    }
    if image.is_collapsed()
        != image::collapses_by_default(image.program().len() + image.variable_bytes().len())
    {
        text += if image.is_collapsed() {
            "#!display collapsed\n"
        } else {
            "#!display full\n"
        };
    }
    if !lines.is_sorted_by(|a, b| a.number < b.number)
        || lines.last().is_none_or(|last| last.number > 9999)
    {
        text += "#!as-written\n";
    }
    text
}

/// Lists each line as BASIC, or code by code if that would not read back the same.
fn faithful_lines(lines: &[Line]) -> String {
    let mut texts: Vec<String> = lines.iter().map(|line| format!("{line}\n")).collect();
    loop {
        let listing = texts.concat();
        let mut settled = true;
        for ((line, text), codes) in lines.iter().zip(&mut texts).zip(tokenise::reread(&listing)) {
            if codes.as_deref() != Some(line.text) {
                let raw = format!("{} {RAW}{}\n", line.number, remark(line.text));
                // A raw line may hide an assignment, and so change how other lines read.
                settled &= *text == raw;
                *text = raw;
            }
        }
        if settled {
            return listing;
        }
    }
}

/// The line as BASIC text, such as `10 PRINT "HI"`.
impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = format!("{} ", self.number);
        for token in tokens(self.text) {
            match token.kind {
                Kind::Remark => text += &remark(token.shown),
                Kind::Text => text.extend(token.shown.iter().map(|&code| match code {
                    QUOTE_IMAGE => "\"\"".into(),
                    _ => character(code),
                })),
                _ => token
                    .shown
                    .iter()
                    .for_each(|&code| push_code(&mut text, code)),
            }
            if let Kind::Number(Some(hidden)) = token.kind
                && token.spelling().parse().ok().and_then(Number::from_f64) != Some(hidden)
            {
                write!(text, "{HIDDEN_VALUE}{}}}", hidden.shortest())?;
            }
        }
        f.pad(text.trim_end())
    }
}

fn push_code(text: &mut String, code: u8) {
    let word = match keyword::word(code) {
        Some(word) => word,
        None if code == SPACE => return *text += STORED_SPACE,
        None => return *text += &character(code),
    };
    let joins_previous = text.ends_with(|c: char| c.is_ascii_alphanumeric());
    let is_symbol = matches!(code, POWER | AT_MOST | AT_LEAST | UNEQUAL);
    if !is_symbol && (joins_previous || code >= OR && !text.ends_with(' ')) {
        text.push(' ');
    }
    *text += word;
    if !is_symbol && code > PI {
        text.push(' ');
    }
}

fn remark(codes: &[u8]) -> String {
    match codes.split_last() {
        Some((&SPACE, start)) => {
            start.iter().copied().map(character).collect::<String>() + STORED_SPACE
        }
        _ => codes.iter().copied().map(character).collect(),
    }
}

/// One code of a string or a REM.
fn character(code: u8) -> String {
    match (code, keyword::word(code)) {
        (0..=63 | 128..=138, _) => charset::glyph(code).into(),
        (140..=191, _) => format!("%{}", charset::glyph(code)),
        (_, Some(word)) => format!("\\{{{word}}}"),
        (_, None) => format!("\\{{{code}}}"),
    }
}
