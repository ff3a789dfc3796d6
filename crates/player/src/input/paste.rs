//! What pasted text means to the machine as it stands.

use anyhow::{Context, Result, anyhow, ensure};
use zx81_basic::{Line, Options, charset};
use zx81_headless::{Activity, Chord, Image, Key, Zx81};

use super::layout::shifted;
use super::legends::{Cursor, LEGENDS};

/// Far more than the listing of a program that fills the memory.
const LONGEST: usize = 1 << 20;
/// Starts the five hidden bytes that follow a number.
const NUMBER_MARK: u8 = 0x7e;

pub enum Paste {
    /// Numbered lines.
    Program {
        image: Image,
        /// Whether they have joined the lines in memory, as if they had been typed.
        joined: bool,
        warnings: Vec<String>,
    },
    Keys(Vec<Chord>),
}

impl Paste {
    pub fn new(text: &str, zx81: &Zx81) -> Result<Self> {
        ensure!(text.len() <= LONGEST, "the clipboard holds more than 1 MB");
        let in_editor = zx81.activity() == Activity::Editing && !zx81.is_in_input();
        if text.lines().any(is_numbered) {
            match program(text, in_editor.then(|| zx81.image().ok()).flatten()) {
                // At a prompt, "10 DOWNING STREET" is an answer.
                Err(_) if !in_editor && text.trim().lines().count() == 1 => {}
                result => return result,
            }
        }
        let command = (in_editor && Cursor::of(zx81) == Cursor::Keyword)
            .then(|| command(text))
            .flatten();
        command.map_or_else(|| plain(text), Ok).map(Self::Keys)
    }
}

/// The lines alone, without the variables and settings that a full listing has.
pub fn listing<'a>(lines: impl IntoIterator<Item = Line<'a>>) -> String {
    lines.into_iter().map(|line| format!("{line}\n")).collect()
}

fn is_numbered(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < line.len() && rest.trim_start().starts_with(char::is_alphabetic)
}

fn program(text: &str, old: Option<Image>) -> Result<Paste> {
    let new = zx81_basic::tokenise(text, &Options::default())
        .map_err(|errors| anyhow!("pasted text: {errors}"))?;
    let mut image = new.image;
    let joined = old.is_some();
    if let Some(old) = old.filter(|old| !old.program().is_empty() || old.has_variables()) {
        image = old
            .with_lines_of(&image)
            .context("pasted text: the program would not fit in memory")?;
    }
    let warnings = new
        .warnings
        .iter()
        .map(|warning| format!("pasted text: {warning}"))
        .collect();
    Ok(Paste::Program {
        image,
        joined,
        warnings,
    })
}

/// The keys for one BASIC command, where each keyword has a key of its own.
fn command(text: &str) -> Option<Vec<Chord>> {
    let image = zx81_basic::tokenise(&format!("1 {}", text.trim()), &Options::default())
        .ok()?
        .image;
    let mut codes = image.lines().next()?.text.iter().copied();
    let mut keys = Vec::new();
    while let Some(code) = codes.next() {
        if code == NUMBER_MARK {
            codes.nth(4);
        } else {
            keys.extend(keys_for(&charset::spelling(code))?);
        }
    }
    keys.extend(text.ends_with('\n').then_some(Chord::from(Key::Newline)));
    Some(keys)
}

fn keys_for(word: &str) -> Option<Vec<Chord>> {
    if word == " " {
        return Some(vec![Key::Space.into()]);
    }
    LEGENDS.iter().find_map(|legend| match legend.key {
        key if word == key.name() || word == legend.keyword => Some(vec![key.into()]),
        key if word == legend.shifted => Some(vec![shifted(key)]),
        key if word == legend.function => Some(vec![shifted(Key::Newline), key.into()]),
        _ => None,
    })
}

fn plain(text: &str) -> Result<Vec<Chord>> {
    (text.replace("\r\n", "\n").chars())
        .map(|character| {
            let typed = match character {
                '\r' => '\n',
                '\u{201c}' | '\u{201d}' => '"',
                '\t' | '\u{a0}' => ' ',
                other => other,
            };
            Chord::for_char(typed)
                .ok_or_else(|| anyhow!("pasted text: the ZX81 has no key for {character:?}"))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{boot, running};
    use zx81_headless::Time;

    fn settled(listing: &str) -> Zx81 {
        let mut zx81 = running(listing);
        zx81.run(Time::seconds(1.0));
        zx81
    }

    fn outcome(text: &str, zx81: &Zx81) -> String {
        match Paste::new(text, zx81) {
            Ok(Paste::Program { image, .. }) => zx81_basic::list(&image),
            Ok(Paste::Keys(keys)) => keys.iter().map(|key| format!("{key} ")).collect(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn lines_join_a_stopped_program_and_replace_a_running_one() {
        let stopped = settled("10 CLS\n20 CLS\n30 STOP");
        assert_eq!(
            outcome("20 print 1\r\n5 rand\r\n", &stopped),
            "5 RAND\n10 CLS\n20 PRINT 1\n30 STOP\n"
        );
        assert_eq!(outcome("5 RAND", &settled("10 GOTO 10")), "5 RAND\n");
    }

    #[test]
    fn joining_lines_keeps_the_variables() {
        let Ok(Paste::Program { image, .. }) = Paste::new("20 CLS", &settled("10 LET A=7")) else {
            panic!("not a program");
        };
        let [variable] = image.variables().try_into().unwrap();
        assert_eq!((variable.name.as_str(), image.lines().count()), ("A", 2));
    }

    #[test]
    fn a_command_is_typed_with_its_keywords() {
        assert_eq!(
            outcome("print int 2.5\n", &boot()),
            "P SHIFT+NEWLINE R 2 . 5 NEWLINE "
        );
    }

    #[test]
    fn an_answer_is_typed_letter_by_letter() {
        let asking = settled("10 INPUT A$");
        assert_eq!(outcome("run\r\n", &asking), "R U N NEWLINE ");
        assert_eq!(outcome("1 st", &asking), "1 SPACE S T ");
    }

    #[test]
    fn what_cannot_be_entered_is_named() {
        assert!(outcome("10 CLS\n20 PRINT (", &boot()).starts_with("pasted text: 2:"));
        assert!(outcome("a@b", &boot()).contains("'@'"));
    }
}
