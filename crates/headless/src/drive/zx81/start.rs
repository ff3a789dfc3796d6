//! Switching on, and loading a program.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_basic::sysvar;
use zx81_machine::Config;
use zx81_tape::Name;

use super::Zx81;
use crate::drive::deck::Deck;
use crate::drive::loader::Loader;
use crate::inspect::image::without_autorun;
use crate::inspect::monitor::Event;
use crate::{
    AddOn, Chord, Error, Fit, Image, Machine, Notice, Opening, Options, Program, Ram, Result,
    Start, Time,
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

    /// Loads and starts the first program of a tape or listing in any format, or a shipped game, or
    /// restores a snapshot. [`Opening`] has more ways.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Opening::new(&path).start(options)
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
        zx81.history = Default::default();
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

    fn power_on(ram: Ram, options: &Options) -> Self {
        let mut config = Config::new(ram, options.tv);
        if options.ram.is_none() {
            config = config.with(AddOn::HighRam, Fit::Auto);
        }
        for &(add_on, fit) in &options.add_ons {
            config = config.with(add_on, fit);
        }
        let mut machine = Machine::new(config, options.rom.image());
        if let Some(seed) = options.noise {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let start = if ram == Ram::K56 { 0x2000 } else { 0x4000 };
            for address in start..ram_end(ram) {
                machine.poke(address as u16, random.random());
            }
        }
        Self::around(machine, Deck::new(options), options)
    }
}

/// The address just past the RAM that BASIC can use.
fn ram_end(ram: Ram) -> u32 {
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
