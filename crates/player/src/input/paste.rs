//! What pasted text means to the machine as it stands.

use anyhow::{Context, Result, anyhow, ensure};
use zx81_basic::{Line, Options};
use zx81_headless::{Activity, Chord, Image, Key, Zx81};

use super::edit_line::without_hidden_numbers;
use super::legends::{Cursor, keys_for};

/// Far more than the listing of a program that fills the memory.
const LONGEST: usize = 1 << 20;
/// With this many kilobytes or more, the ROM keeps a full display file.
const ROOM_FOR_DISPLAY: u32 = 4;

pub enum Paste {
    /// Numbered lines.
    Program {
        image: Image,
        /// Whether they have joined the lines in memory, as if they had been typed.
        joined: bool,
        warnings: Vec<String>,
    },
    /// One command, as the ZX81's own keys.
    Command(Vec<Chord>),
    /// The key of each character, as if the user had typed it.
    Text(Vec<Chord>),
}

impl Paste {
    pub fn new(text: &str, zx81: &Zx81) -> Result<Self> {
        ensure!(text.len() <= LONGEST, "the clipboard holds more than 1 MB");
        let in_editor = zx81.activity() == Activity::Editing && !zx81.is_in_input();
        if text.lines().any(is_numbered) {
            match program(text, in_editor.then(|| zx81.image().ok()).flatten(), zx81) {
                // At a prompt, "10 DOWNING STREET" is an answer.
                Err(_) if !in_editor && text.trim().lines().count() == 1 => {}
                result => return result,
            }
        }
        let command = (in_editor && Cursor::of(zx81) == Cursor::Keyword)
            .then(|| command(text))
            .flatten();
        command.map_or_else(
            || plain(text).map(Self::Text),
            |keys| Ok(Self::Command(keys)),
        )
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

fn program(text: &str, old: Option<Image>, zx81: &Zx81) -> Result<Paste> {
    let new = zx81_basic::tokenise(text, &Options::default())
        .map_err(|errors| anyhow!("pasted text: {errors}"))?;
    let mut image = new.image;
    let joined = old.is_some();
    if let Some(old) = old.filter(|old| !old.program().is_empty() || old.has_variables()) {
        image = old
            .with_lines_of(&image)
            .context("pasted text: the program would not fit in memory")?;
    }
    if zx81.machine().config().ram.kilobytes() >= ROOM_FOR_DISPLAY && image.is_collapsed() {
        image = image.with_full_display().unwrap_or(image);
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
    let line = Some(text.trim()).filter(|line| !line.contains(['\n', '\r']))?;
    let image = zx81_basic::tokenise(&format!("1 {line}"), &Options::default())
        .ok()?
        .image;
    let codes = without_hidden_numbers(image.lines().next()?.text);
    let keys: Option<Vec<_>> = codes.into_iter().map(keys_for).collect();
    let enter = text.ends_with('\n').then_some(Chord::from(Key::Newline));
    Some(keys?.into_iter().flatten().chain(enter).collect())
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
            Ok(Paste::Program { image, .. }) => listing(image.lines()),
            Ok(Paste::Command(keys) | Paste::Text(keys)) => {
                keys.iter().map(|key| format!("{key} ")).collect()
            }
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
