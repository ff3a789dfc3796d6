//! Switching on, and loading a program.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_basic::sysvar;
use zx81_machine::Config;
use zx81_tape::Name;

use super::Zx81;
use super::booted::Boot;
use crate::drive::deck::Deck;
use crate::drive::loader::Loader;
use crate::inspect::image::without_autorun;
use crate::inspect::monitor::Event;
use crate::inspect::source::Source;
use crate::{
    AddOn, Chord, Error, Fit, Image, Machine, Notice, Opening, Options, Program, Ram, Result,
    Start, Time,
};

const LOAD_KEYS: &str = "J\"\"\n";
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
        let boot = Boot::plain(ram, options);
        Ok(Self::booted(boot, options).unwrap_or_else(|_| Self::power_on(boot.config, options)))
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
        let read = zx81_basic::tokenise(text, &reading)?;
        let program = Program::new(Name::from_text("PROGRAM"), read.image);
        let (path, listing) = (None, read.listing);
        let mut zx81 = Self::load(&[program], 0, options)?;
        zx81.set_source(Source { path, listing });
        Ok(zx81)
    }

    /// Puts `programs` in the deck, then loads and starts the one at `index`. This returns at the
    /// end of loading or, if RUN or GOTO is needed, as the first line starts.
    pub fn load(programs: &[Program], index: usize, options: &Options) -> Result<Self> {
        let mut zx81 = Self::with_tape(programs, index, options, true)?;
        let limit = LOAD_LIMIT + Time(SLOWEST_BYTE.0 * programs[index].to_bytes().len() as u64);
        match zx81.advance(limit, |_, event| event == Event::Started) {
            true => Ok(zx81),
            false => Err(Error::NotLoaded),
        }
    }

    /// As [`load`](Self::load), but returns at the K cursor. The rest happens as the machine runs.
    pub fn start_loading(programs: &[Program], index: usize, options: &Options) -> Result<Self> {
        Self::with_tape(programs, index, options, false)
    }

    fn with_tape(
        programs: &[Program],
        index: usize,
        options: &Options,
        hurries: bool,
    ) -> Result<Self> {
        let mut programs = programs.to_vec();
        let missing = || Error::Invalid(format!("the tape has no program {}", index + 1));
        let image = &mut programs.get_mut(index).ok_or_else(missing)?.image;
        let ram = choose_ram(image, options.ram)?;
        let boot = Boot {
            raises_ramtop: !has_room(image, Ram::K16, WORKING_ROOM) && ram > Ram::K16,
            enters_load: hurries && options.rom.is_known(),
            ..Boot::plain(ram, options)
        };
        let mut zx81 = Self::booted(boot, options)?;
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
        if boot.enters_load {
            let (deck, mut leads) = zx81.deck_and_leads();
            deck.enter_load(&mut leads);
        } else {
            zx81.keyboard.extend(Chord::for_text(LOAD_KEYS)?);
        }
        zx81.loader = Loader::Loading { then };
        zx81.history = Default::default();
        Ok(zx81)
    }

    fn booted(boot: Boot, options: &Options) -> Result<Self> {
        boot.once(options, || {
            let mut zx81 = Self::power_on(boot.config, options);
            if !zx81.advance(BOOT_LIMIT, |zx81, _| zx81.monitor.idle) {
                return Err(Error::NotLoaded);
            }
            if boot.raises_ramtop {
                zx81.raise_ramtop(boot.config.ram)?;
            }
            if boot.enters_load {
                zx81.keyboard.extend(Chord::for_text(LOAD_KEYS)?);
                zx81.advance(BOOT_LIMIT, |zx81, _| zx81.deck.is_in_load());
                // It has found no tape, which goes in next.
                zx81.notices = Default::default();
            }
            Ok(zx81)
        })
    }

    /// Start-up counts only 16K, so do what a user would: POKE RAMTOP, then NEW.
    fn raise_ramtop(&mut self, ram: Ram) -> Result<()> {
        let top = u16::try_from(ram_end(ram)).unwrap_or(u16::MAX);
        self.machine.poke_word(sysvar::RAMTOP, top);
        self.type_keys(&Chord::for_text("A\n")?)
    }

    fn power_on(config: Config, options: &Options) -> Self {
        let ram = config.ram;
        let mut machine = Machine::new(config, options.rom.image());
        options.rom.fit(&mut machine);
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

impl Boot {
    fn plain(ram: Ram, options: &Options) -> Self {
        let mut config = Config::new(ram, options.tv);
        if options.ram.is_none() {
            config = config.with(AddOn::HighRam, Fit::Auto);
        }
        for &(add_on, fit) in &options.add_ons {
            config = config.with(add_on, fit);
        }
        Self {
            config,
            noise: options.noise,
            raises_ramtop: false,
            enters_load: false,
        }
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
