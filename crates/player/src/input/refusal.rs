//! Why the editor has refused a line, in words.

use zx81_basic::analysis::Remedy;
use zx81_basic::charset::{self, NEWLINE};
use zx81_basic::{Diagnostic, Image, keyword};
use zx81_headless::Zx81;

use super::edit_line::{EditLine, without_hidden_numbers};
use crate::HAS_TOOLS;

const LINE_NUMBERS: std::ops::RangeInclusive<u32> = 1..=9999;

/// An explanation, while the editor shows its inverse S. `typed` is the line as the user spelt it, if that is known.
pub fn explain(zx81: &Zx81, typed: Option<&str>) -> Option<String> {
    let line = EditLine::of(zx81).filter(|line| line.shows_marker('S'))?;
    if zx81.is_in_input() {
        return Some(
            "INPUT cannot read this: it takes a number, or text between the quotes that it gives"
                .into(),
        );
    }
    let (why, meant) = match HAS_TOOLS {
        true => (fault(&line.codes()), typed.and_then(mended)),
        false => (None, None),
    };
    let why = why.unwrap_or("the inverse S marks the place".into());
    let meant = meant.map(|line| format!(". Did you mean {line}?"));
    Some(format!(
        "the ZX81 refuses this line: {why}{}",
        meant.unwrap_or_default()
    ))
}

fn fault(codes: &[u8]) -> Option<String> {
    let is_number = |&&code: &&u8| matches!(charset::glyph(code), '0'..='9' | ' ');
    let (number, statement) = codes.split_at(codes.iter().take_while(is_number).count());
    let digits = charset::decode(number).replace(' ', "");
    if !digits.is_empty()
        && !digits
            .parse()
            .is_ok_and(|number| LINE_NUMBERS.contains(&number))
    {
        return Some("a line number is from 1 to 9999".into());
    }
    let length = (statement.len() as u16 + 1).to_le_bytes();
    let stored = Image::from_parts(&[&[0, 1], &length, statement, &[NEWLINE]].concat(), &[])?;
    match tokenise(&stored.lines().next()?.to_string()) {
        Err(error) => Some(error.message.trim_start_matches("line 1: ").into()),
        // The tokeniser reads keywords in letters, which the ZX81 does not.
        Ok(image) => {
            let count = |codes: &[u8], code| codes.iter().filter(|&&it| it == code).count();
            let meant = without_hidden_numbers(image.lines().next()?.text);
            let lacking = meant
                .iter()
                .filter(|&&code| count(&meant, code) > count(statement, code));
            let word = lacking.copied().find_map(keyword::word)?;
            Some(format!(
                "{word} must be one keyword, and not separate characters; its keys are {}",
                zx81_language::keys_of(word)?
            ))
        }
    }
}

/// The line with its first word put right. That word's first letter became some other keyword, which hides the slip.
fn mended(typed: &str) -> Option<String> {
    let statement = typed.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let line = match tokenise(&format!("1 {statement}")).err()?.remedy? {
        Remedy::Before(word @ "LET ") => format!("{word}{statement}"),
        Remedy::Instead(word) => word + statement.trim_start_matches(char::is_alphabetic),
        _ => return None,
    };
    tokenise(&format!("1 {line}")).is_ok().then_some(line)
}

fn tokenise(line: &str) -> Result<Image, Diagnostic> {
    let listing = zx81_basic::tokenise(line, &Default::default());
    let first = |errors: zx81_basic::Diagnostics| {
        errors.iter().next().expect("there is at least one").clone()
    };
    listing.map(|listing| listing.image).map_err(first)
}
