//! Boots the machine, types `LOAD ""` and starts the program.

use std::path::Path;

use serde::{Deserialize, Serialize};
use zx81_basic::sysvar;
use zx81_tape::Name;

use crate::inspect::monitor::Event;
use crate::{
    Chord, Error, Image, Notice, Options, Program, Ram, Result, Start, Time, Zx81, snapshot,
};

const RAM_START: u32 = 0x4000;
/// What LOAD itself has on the stack.
const LOAD_STACK: u32 = 8;
/// The least room for the stack and workspace in which a program counts as fitting its RAM.
const WORKING_ROOM: u32 = 64;
const BOOT_LIMIT: Time = Time::seconds(10.0);
/// Loading gets this long, and the time that the slowest byte takes for each of the program's.
const LOAD_LIMIT: Time = Time::seconds(30.0);
const SLOWEST_BYTE: Time = Time::millis(33);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Loader {
    #[default]
    Done,
    /// `LOAD ""` is under way; `then` is the command that must follow.
    Loading { then: Start },
    /// RUN or GOTO is under way.
    Starting,
    /// RUN or GOTO reached its first line at this T-state.
    Reached { line: u16, at: u64 },
}

impl Zx81 {
    /// An empty machine at its first K cursor. With a ROM that shows none, it is at power-on.
    pub fn boot(options: &Options) -> Result<Self> {
        let ram = options.ram.unwrap_or_default();
        let mut zx81 = Self::power_on(ram, options);
        Ok(match zx81.reach_cursor() {
            Ok(()) => zx81,
            Err(_) => Self::power_on(ram, options),
        })
    }

    /// Loads and starts the first program of a tape or listing in any format, or restores a snapshot.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::open_program(path.as_ref(), None, options)
    }

    /// `program` is a name, or a number from 1.
    pub(crate) fn open_program(
        path: &Path,
        program: Option<&str>,
        options: &Options,
    ) -> Result<Self> {
        let mut options = options.clone();
        options.folders.extend(path.parent().map(Path::to_owned));
        if snapshot::is_snapshot(path) {
            return Self::restore_file(path, &options);
        }
        let mut reading = zx81_tape::Options::default();
        reading.dialect = options.dialect;
        let tape = zx81_tape::open(path, &reading)?;
        let index = program.map_or(Ok(0), |program| tape.find(program))?;
        let mut zx81 =
            Self::load(&tape.programs, index, &options).map_err(|error| error.in_file(path))?;
        let damage = tape.programs[index]
            .damage
            .iter()
            .map(|damage| format!("{}: {damage}", path.display()));
        let warnings = tape.warnings.into_iter().chain(tape.losses).chain(damage);
        zx81.notices.splice(..0, warnings.map(Notice::Warning));
        Ok(zx81)
    }

    /// Loads and starts a BASIC listing.
    pub fn from_basic(text: &str, options: &Options) -> Result<Self> {
        let mut reading = zx81_basic::Options::default();
        reading.dialect = options.dialect;
        let image = zx81_basic::tokenise(text, &reading)?.image;
        Self::load(
            &[Program::new(Name::from_text("PROGRAM"), image)],
            0,
            options,
        )
    }

    /// Puts `programs` in the deck, then loads and starts the one at `index`. This returns at the
    /// end of loading or, if RUN or GOTO is needed, as the first line starts.
    pub fn load(programs: &[Program], index: usize, options: &Options) -> Result<Self> {
        let mut zx81 = Self::start_loading(programs, index, options)?;
        let limit = LOAD_LIMIT + Time(SLOWEST_BYTE.0 * programs[index].to_bytes().len() as u64);
        match zx81.advance(limit, |_, event| event == Event::Started) {
            true => Ok(zx81),
            false => Err(Error::NotLoaded),
        }
    }

    /// As [`load`](Self::load), but returns at the K cursor. The rest happens as the machine runs.
    pub fn start_loading(programs: &[Program], index: usize, options: &Options) -> Result<Self> {
        let mut programs = programs.to_vec();
        let missing = || Error::Invalid(format!("the tape has no program {}", index + 1));
        let image = &mut programs.get_mut(index).ok_or_else(missing)?.image;
        let ram = choose_ram(image, options.ram)?;
        let mut zx81 = Self::power_on(ram, options);
        zx81.reach_cursor()?;
        if !has_room(image, Ram::K16, WORKING_ROOM) && ram > Ram::K16 {
            zx81.raise_ramtop(ram)?;
        }
        let then = match options.start {
            Start::Run if image.autorun() => Start::Stopped,
            start => {
                *image = without_autorun(image)?;
                start
            }
        };
        if then == Start::Run && image.has_variables() {
            zx81.notices.push(Notice::VariablesCleared);
        }
        zx81.deck.insert(programs, index);
        zx81.keyboard.extend(Chord::for_text("J\"\"\n")?);
        zx81.loader = Loader::Loading { then };
        Ok(zx81)
    }

    fn reach_cursor(&mut self) -> Result<()> {
        let shown = self.advance(BOOT_LIMIT, |zx81, _| zx81.monitor.idle);
        shown.then_some(()).ok_or(Error::NotLoaded)
    }

    /// Start-up counts only 16K, so do what a user would: POKE RAMTOP, then NEW.
    fn raise_ramtop(&mut self, ram: Ram) -> Result<()> {
        let top = u16::try_from(ram_end(ram)).unwrap_or(u16::MAX);
        self.machine.poke_word(sysvar::RAMTOP, top);
        self.type_keys(&Chord::for_text("A\n")?)
    }

    /// Whether the loader finishes with this event. `loaded` says that a LOAD has just ended.
    pub(crate) fn work_loader(&mut self, event: Option<Event>, loaded: bool) -> bool {
        self.loader = match (self.loader, event) {
            (Loader::Loading { then }, _) if loaded => {
                let command = match then {
                    Start::Stopped => String::new(),
                    Start::Run => "R\n".to_owned(),
                    Start::Goto(line) => format!("G{line}\n"),
                };
                self.keyboard
                    .extend(command.chars().filter_map(Chord::for_char));
                if command.is_empty() {
                    Loader::Done
                } else {
                    Loader::Starting
                }
            }
            (Loader::Starting, _) if !self.keyboard.is_empty() => return false,
            (Loader::Starting, Some(Event::Line(line))) => Loader::Reached { line, at: self.now },
            (Loader::Starting, Some(Event::Settled)) if self.monitor.ready => Loader::Done,
            _ => return false,
        };
        self.loader != Loader::Starting
    }
}

/// The address just past the RAM that BASIC can use.
pub(crate) fn ram_end(ram: Ram) -> u32 {
    (RAM_START + ram.kilobytes() * 1024).min(0x1_0000)
}

fn has_room(image: &Image, ram: Ram, spare: u32) -> bool {
    u32::from(image.end()) + spare <= ram_end(ram)
}

fn choose_ram(image: &Image, asked: Option<Ram>) -> Result<Ram> {
    let roomy = [Ram::K16, Ram::K32]
        .into_iter()
        .find(|&ram| has_room(image, ram, WORKING_ROOM));
    let ram = asked.or(roomy).unwrap_or(Ram::K48);
    let bytes = image.bytes().len();
    has_room(image, ram, LOAD_STACK)
        .then_some(ram)
        .ok_or(Error::TooBig { bytes, ram })
}

/// The image with NXTLIN at the display file, where the ROM finds no line to run.
pub(crate) fn without_autorun(image: &Image) -> Result<Image> {
    let mut bytes = image.bytes().to_vec();
    let offset = |address| usize::from(address - sysvar::VERSN);
    if image.autorun() {
        let d_file = offset(sysvar::D_FILE);
        bytes.copy_within(d_file..d_file + 2, offset(sysvar::NXTLIN));
    }
    Ok(Image::new(&bytes)?)
}
