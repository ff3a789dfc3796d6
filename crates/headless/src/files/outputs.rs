//! The one rule for a file that a flag or a script command writes: it replaces no input, and no
//! file of another kind. So `--png game.bas`, where the flag swallowed the program, loses nothing.

use std::fmt;
use std::path::{Path, PathBuf};

use zx81_tape::Format;

use super::disk::read_text;
use crate::{Disk, Error, Files, Result, SNAPSHOT_SIGNATURE, Script};

/// Enough of a file to tell its kind, and all of a screen.
const START: usize = 4096;
/// In a WAV's header: PCM, one channel, 44,100 Hz, 16 bits. Our cassettes have 8.
const SOUND_FORMAT: &[u8] = b"fmt \x10\0\0\0\x01\0\x01\0\x44\xAC\0\0\x88\x58\x01\0\x02\0\x10\0";

/// What a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A still picture.
    Png,
    /// An animation.
    Gif,
    /// A whole machine.
    Snapshot,
    /// What the speakers played.
    Sound,
    /// Instructions, one to a line.
    Trace,
    /// The 24 rows as text.
    Screen,
    /// Test results.
    Junit,
    /// The lines that ran, as lcov.
    Coverage,
    /// A `.zxtest` file.
    Script,
    /// A web page.
    Page,
    /// A tape, listing or recording.
    Tape(Format),
}

/// The files of one command. Each output is claimed before the work starts.
#[derive(Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    /// For a command that reads these files.
    pub fn beside(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let real = inputs.into_iter().map(|it| it.as_ref().canonicalize());
        Self {
            inputs: real.flatten().collect(),
            claimed: Vec::new(),
        }
    }

    /// Checks that a file of this kind can be written at `path`, and would destroy nothing.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<()> {
        let refuse = |why: String| Err(Error::Invalid(why).in_file(path));
        let size = match path.metadata() {
            // A device or a pipe holds nothing, and takes any number of outputs.
            Ok(there) if !there.is_file() && !there.is_dir() => return Ok(()),
            there => there.map_or(0, |there| there.len()),
        };
        let real = zx81_tape::writable(path)?;
        if self.inputs.contains(&real) {
            return refuse(
                "IN and OUT are the same file, and no output may replace an input".into(),
            );
        } else if self.claimed.contains(&real) {
            return refuse("two outputs are to go to this one file".into());
        } else if let (1.., Err(there)) = (size, kind.may_replace(path)) {
            let there = there.map_or("another kind of file".into(), |kind| kind.to_string());
            return refuse(format!(
                "this is {there}, so {kind} may not replace it; give the output another name"
            ));
        }
        self.claimed.push(real);
        Ok(())
    }
}

impl Kind {
    /// The error is what the file is instead, if that is known.
    fn may_replace(self, path: &Path) -> Result<(), Option<Self>> {
        let start = Disk.read(path, START).map_err(|_| None)?;
        let agrees = |there: Self| (there == self).then_some(()).ok_or(Some(there));
        if let Some(there) = Self::by_signature(&start) {
            return agrees(there);
        } else if self == Self::Sound && start.get(12..36) == Some(SOUND_FORMAT) {
            // Cassettes are recorded in that form too.
            return Self::by_content(path).map_or(Ok(()), agrees);
        }
        let named = Self::by_name(path);
        named.map_or(Ok(()), agrees)?;
        // A trace or a screen may well pass for a listing, so their own forms come first.
        let text = String::from_utf8_lossy(&start);
        if self.is_form_of(&text) {
            return Ok(());
        } else if let Some(there) = Self::by_content(path).or(named) {
            return agrees(there);
        }
        let is_usual = match path.extension() {
            Some(it) => (self.extensions().iter()).any(|usual| it.eq_ignore_ascii_case(usual)),
            None => !text.contains(|c: char| c.is_control() && !c.is_whitespace()),
        };
        is_usual.then_some(()).ok_or(None)
    }

    fn by_signature(start: &[u8]) -> Option<Self> {
        let signatures = [
            (&b"\x89PNG"[..], Self::Png),
            (b"GIF8", Self::Gif),
            (SNAPSHOT_SIGNATURE, Self::Snapshot),
        ];
        let found = signatures.iter().find(|it| start.starts_with(it.0));
        found.map(|it| it.1)
    }

    fn by_name(path: &Path) -> Option<Self> {
        match path.extension()?.eq_ignore_ascii_case("zxtest") {
            true => Some(Self::Script),
            false => Format::from_extension(path).map(Self::Tape),
        }
    }

    fn by_content(path: &Path) -> Option<Self> {
        let mut options = zx81_tape::Options::default();
        options.among_others = true;
        if let Ok(tape) = zx81_tape::open(path, &options) {
            return Some(Self::Tape(tape.format));
        }
        let text = read_text(path).ok()?;
        // A listing may have mistakes in it, and a name that says nothing.
        let is_numbered = |line: &&str| {
            let (number, rest) = line.trim().split_once(' ').unwrap_or_default();
            number.parse::<u16>().is_ok() && rest.starts_with(char::is_alphabetic)
        };
        match 2 * text.lines().filter(is_numbered).count() > text.lines().count() {
            true => Some(Self::Tape(Format::Bas)),
            false => Script::starts(&text).then_some(Self::Script),
        }
    }

    fn is_form_of(self, text: &str) -> bool {
        let second_word = text.split_whitespace().nth(1);
        match self {
            Self::Trace => (second_word.and_then(|word| word.strip_suffix('T')))
                .is_some_and(|length| length.parse::<u32>().is_ok()),
            Self::Screen => {
                text.lines().count() == 24 && text.lines().all(|row| row.chars().count() <= 32)
            }
            Self::Page => text.starts_with("<!DOCTYPE html>"),
            Self::Junit => text.contains("<testsuite"),
            Self::Coverage => text.starts_with("TN:") || text.starts_with("SF:"),
            _ => false,
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png"],
            Self::Gif => &["gif"],
            Self::Snapshot => &["z81s"],
            Self::Trace => &["txt", "log", "trace", "out"],
            Self::Screen => &["txt", "screen"],
            Self::Junit => &["xml"],
            Self::Page => &["html", "htm"],
            Self::Coverage => &["info", "lcov"],
            Self::Sound | Self::Script | Self::Tape(_) => &[],
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF",
            Self::Snapshot => "a snapshot",
            Self::Sound => "the machine's sound",
            Self::Trace => "a trace",
            Self::Screen => "a screen",
            Self::Junit => "a JUnit report",
            Self::Coverage => "a coverage report",
            Self::Script => "a script",
            Self::Page => "a web page",
            Self::Tape(Format::Bas) => "a listing",
            Self::Tape(Format::Wav) => "a recording",
            Self::Tape(format) => return write!(f, "a .{format} file"),
        })
    }
}
