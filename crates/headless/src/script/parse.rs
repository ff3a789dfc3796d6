//! Turns a script's lines into commands, and finds its mistakes.

mod checks;
pub mod complete;
mod files;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::command::{Command, Duration, Line, Quantity, Setting, Tracing};
use super::words::{Parsed, Words};
use super::{Mistake, Script};
use crate::drive::call::Register;
use crate::{AddOn, Chord, Fit, Ram, Rom, Symbols, TapeSpeed, Time, Tv};
use files::Loaded;
use values::{chord, integer, joystick, message};

pub const COMMANDS: [&str; 32] = [
    "ram",
    "tv",
    "rom",
    "with",
    "without",
    "noise",
    "tape-speed",
    "symbols",
    "allow",
    "load",
    "boot",
    "seed",
    "poke",
    "press",
    "release",
    "tap",
    "type",
    "joystick",
    "run",
    "wait",
    "call",
    "mark",
    "save",
    "restore",
    "measure",
    "expect",
    "print",
    "trace",
    "png",
    "snapshot",
    "repeat",
    "end",
];
const DEFAULT_TAP: Duration = Duration::Fixed(Time::millis(100));
const MOST_REPEATS: u32 = 1_000_000;
const DEEPEST_REPEAT: usize = 16;
const MOST_MISTAKES: usize = 20;
const MOST_COUNTED: usize = 100;
const MOST_LINES: usize = 500_000;
/// Room for a `poke` of all memory.
const LONGEST_LINE: usize = 500_000;

pub fn script(text: &str, path: &Path) -> Result<Script, Vec<Mistake>> {
    let mut parser = Parser::new(path);
    let (mut mistakes, mut more) = (Vec::new(), None);
    let mistake = |line, text: &str, message: String| Mistake {
        path: path.to_owned(),
        line,
        message: format!("{message:.1000}"),
        text: format!("{text:.200}"),
    };
    let lines = (1..).zip(text.lines().map(str::trim));
    let too_long =
        |&(number, text): &(usize, &str)| number > MOST_LINES || text.len() > LONGEST_LINE;
    if let Some((number, text)) = lines.clone().find(too_long) {
        let message = format!(
            "a script has at most {MOST_LINES} lines, of at most {LONGEST_LINE} bytes each"
        );
        return Err(vec![mistake(number, text, message)]);
    }
    for (number, text) in lines {
        match parser.line(number, text) {
            Ok(()) => {}
            Err(message) if mistakes.len() < MOST_MISTAKES => {
                mistakes.push(mistake(number, text, message))
            }
            Err(_) => more.get_or_insert((number, text, 0)).2 += 1,
        }
        // A mistake may cost a search of every symbol or file for what was meant.
        if more.is_some_and(|(.., count)| count == MOST_COUNTED) {
            break;
        }
    }
    if let Some((number, text, count)) = more {
        let or_more = if count == MOST_COUNTED {
            " or more"
        } else {
            ""
        };
        mistakes.push(mistake(
            number,
            text,
            format!("further mistakes from this line on: {count}{or_more}"),
        ));
        return Err(mistakes);
    }
    for (repeat, _) in parser.open_repeats {
        mistakes.push(mistake(
            repeat.number,
            &repeat.text,
            "this `repeat` has no `end`".into(),
        ));
    }
    if let Some(Line { number, text, .. }) = parser.unused_setting.filter(|_| parser.started) {
        mistakes.push(mistake(
            number,
            &text,
            "this has no effect here; put it before `load` or `boot`".into(),
        ));
    }
    if mistakes.is_empty() {
        let read = parser.roms.into_keys().chain(parser.symbol_files);
        Ok(Script {
            path: path.to_owned(),
            lines: parser.lines,
            symbols: parser.symbols,
            covers: false,
            allows_crash: parser.allows_crash,
            read: read.chain([path.to_owned()]).collect(),
        })
    } else {
        Err(mistakes)
    }
}

#[derive(Default)]
struct Parser {
    folder: PathBuf,
    lines: Vec<Line>,
    /// Each `repeat` that awaits its `end`, with the lines that came before it.
    open_repeats: Vec<(Line, Vec<Line>)>,
    symbols: Symbols,
    /// The kind and name of each mark, saved moment and measure so far.
    names: BTreeSet<(&'static str, String)>,
    /// The program in the machine at this line, and the one in each saved moment.
    loaded: Option<Rc<Loaded>>,
    saved: BTreeMap<String, Option<Rc<Loaded>>>,
    written: BTreeSet<PathBuf>,
    roms: BTreeMap<PathBuf, Rom>,
    symbol_files: Vec<PathBuf>,
    called: bool,
    allows_crash: bool,
    /// Whether some command has needed a machine.
    started: bool,
    unused_setting: Option<Line>,
}

impl Parser {
    fn new(script: &Path) -> Self {
        Self {
            folder: script.parent().unwrap_or(script).to_owned(),
            ..Self::default()
        }
    }

    fn line(&mut self, number: usize, text: &str) -> Parsed<()> {
        let words = &mut Words::new(text);
        if words.is_empty() {
            return Ok(());
        }
        self.words(number, text, words)
    }

    fn words(&mut self, number: usize, text: &str, words: &mut Words) -> Parsed<()> {
        match words.choice("a command", &COMMANDS)? {
            "symbols" => self.read_symbols(words)?,
            "allow" => {
                words.keyword("crash")?;
                self.allows_crash = true;
            }
            "end" => self.end_repeat()?,
            name => {
                let command = self.command(name, words)?;
                self.add(Line {
                    number,
                    text: text.to_owned(),
                    command,
                })?;
            }
        }
        words.end()
    }

    fn add(&mut self, line: Line) -> Parsed<()> {
        match &line.command {
            Command::Boot => self.loaded = None,
            Command::Save(name) => drop(self.saved.insert(name.clone(), self.loaded.clone())),
            Command::Restore(name) => self.loaded = self.saved.get(name).cloned().flatten(),
            _ => {}
        }
        match line.command {
            Command::Repeat(..) if self.open_repeats.len() == DEEPEST_REPEAT => {
                return Err(format!("`repeat` nests {DEEPEST_REPEAT} deep at most"));
            }
            Command::Repeat(..) => {
                self.open_repeats
                    .push((line, std::mem::take(&mut self.lines)));
                return Ok(());
            }
            Command::Set(_) if self.started => self.unused_setting = Some(line.clone()),
            Command::Set(_) => {}
            Command::Load { .. } | Command::Boot => {
                (self.started, self.unused_setting) = (true, None)
            }
            _ => self.started = true,
        }
        self.lines.push(line);
        Ok(())
    }

    fn end_repeat(&mut self) -> Parsed<()> {
        let (mut repeat, before) = self
            .open_repeats
            .pop()
            .ok_or("this `end` has no `repeat`")?;
        if let Command::Repeat(_, body) = &mut repeat.command {
            *body = std::mem::replace(&mut self.lines, before);
        }
        self.lines.push(repeat);
        Ok(())
    }

    fn command(&mut self, name: &str, words: &mut Words) -> Parsed<Command> {
        Ok(match name {
            "load" => self.load(words)?,
            "boot" => Command::Boot,
            "seed" => Command::Seed(integer(words, 0, u16::MAX)?),
            "poke" => self
                .bytes(words)
                .map(|(start, bytes)| Command::Poke(start, bytes))?,
            "press" => Command::Press(chord(words)?),
            "release" => Command::Release(chord(words)?),
            "tap" => Command::Tap(
                chord(words)?,
                self.optional_duration(words, "for", DEFAULT_TAP)?,
            ),
            "type" => Command::Type(Chord::for_text(&words.string()?).map_err(message)?),
            "joystick" => Command::Joystick(joystick(words)?),
            "run" => Command::Run(self.duration(words)?),
            "wait" => Command::Wait(self.goal(words)?, self.limit(words)?),
            "call" => self.call(words)?,
            "mark" => Command::Mark(self.new_name("mark", words)?),
            "save" => Command::Save(self.new_name("saved moment", words)?),
            "restore" => Command::Restore(self.known_name("saved moment", words)?),
            "measure" => self.measure(words)?,
            "expect" => self.expectation(words)?,
            "print" => Command::Print(self.shown(words)?),
            "trace" => Command::Trace(
                match words.choice("a kind of trace", &["on", "registers", "off"])? {
                    "on" => Tracing::On,
                    "registers" => Tracing::WithRegisters,
                    _ => Tracing::Off,
                },
            ),
            "png" => Command::Png(self.path(words, &[])?),
            "snapshot" => {
                let path = self.path(words, &[])?;
                self.written.insert(path.clone());
                Command::Snapshot(path)
            }
            "repeat" => Command::Repeat(integer(words, 1, MOST_REPEATS)?, Vec::new()),
            setting => Command::Set(self.setting(setting, words)?),
        })
    }

    fn setting(&mut self, name: &str, words: &mut Words) -> Parsed<Setting> {
        Ok(match name {
            "ram" => {
                let name = |ram: Ram| format!("{}k", ram.kilobytes());
                words.offer(|| Ram::ALL.map(name));
                Setting::Ram(words.value("1k, 2k, 16k, 32k, 48k or 56k", |word| {
                    (Ram::ALL.into_iter()).find(|&ram| word.eq_ignore_ascii_case(&name(ram)))
                })?)
            }
            "tv" => Setting::Tv(match words.choice("a TV standard", &["pal", "ntsc"])? {
                "pal" => Tv::Pal,
                _ => Tv::Ntsc,
            }),
            "rom" => Setting::Rom(self.rom(words)?),
            "with" | "without" => {
                let names: Vec<_> = AddOn::ALL.iter().map(|add_on| add_on.name()).collect();
                let add_on = AddOn::from_name(words.choice("an add-on", &names)?)
                    .expect("it is one of the names");
                Setting::AddOn(add_on, if name == "with" { Fit::On } else { Fit::Off })
            }
            "noise" => Setting::Noise(words.value("a whole number", |word| word.parse().ok())?),
            _ => Setting::TapeSpeed(match words.choice("a tape speed", &["instant", "real"])? {
                "instant" => TapeSpeed::Instant,
                _ => TapeSpeed::Real,
            }),
        })
    }

    /// An address, and the bytes from there up.
    fn bytes(&self, words: &mut Words) -> Parsed<(u16, Vec<u8>)> {
        let (address, mut bytes) = (self.number(words, u16::MAX)?, Vec::new());
        while bytes.is_empty() || !words.is_empty() && !words.clone().accept("within") {
            let _ = words.accept_sign(",") || words.accept_sign("=");
            bytes.push(self.number(words, u8::MAX.into())? as u8);
        }
        Ok((address, bytes))
    }

    fn call(&mut self, words: &mut Words) -> Parsed<Command> {
        self.called = true;
        let (address, mut registers) = (self.number(words, u16::MAX)?, Vec::new());
        let mut more = words.accept("with");
        while more {
            let register: Register = words.word("a register")?.parse().map_err(message)?;
            words.accept_sign("=");
            registers.push((register, self.number(words, register.greatest())?));
            more = words.accept_sign(",") || !words.is_empty() && !words.clone().accept("within");
        }
        Ok(Command::Call {
            address,
            registers,
            within: self.limit(words)?,
        })
    }

    fn measure(&mut self, words: &mut Words) -> Parsed<Command> {
        let name = self.new_name("measure", words)?;
        words.accept_sign("=");
        let quantity = match words.choice("something to measure", &["deadline", "tap"])? {
            "deadline" => Quantity::Deadline,
            _ => Quantity::Tap,
        };
        let keys = chord(words)?;
        words.keyword("gives")?;
        let (effect, within) = (self.goal(words)?, self.limit(words)?);
        match within {
            Duration::Measured(ref limit, _) if *limit == name => {
                Err("a measure cannot be its own limit".into())
            }
            _ => Ok(Command::Measure {
                name,
                quantity,
                keys,
                effect,
                within,
            }),
        }
    }
}
