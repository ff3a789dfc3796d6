//! From the stored form to the machine.

use zx81_cpu::{Cpu, Previous};

use super::format1::{self, ADD_ON_BITS};
use super::{Impossible, checks};
use crate::add_ons::AddOnSet;
use crate::add_ons::ay::{Ay, Divider};
use crate::add_ons::chroma::Chroma;
use crate::add_ons::printer::Printer;
use crate::add_ons::quicksilva::Quicksilva;
use crate::add_ons::sound::Sound;
use crate::add_ons::zxpand::Zxpand;
use crate::bus::BusState;
use crate::cassette::{Cassette, Playback};
use crate::display_work::{DisplayWork, Interruption};
use crate::fitting::Clues;
use crate::hardware::Hardware;
use crate::keyboard::Keyboard;
use crate::memory::Memory;
use crate::tv::{Pulse, TvSet};
use crate::ula::Ula;
use crate::{Config, Machine, Picture, ROM_SIZE, Ram};

type Result<T> = std::result::Result<T, Impossible>;

impl TryFrom<format1::Machine> for Machine {
    type Error = Impossible;

    fn try_from(stored: format1::Machine) -> Result<Self> {
        let machine = Machine {
            now: stored.now,
            cpu: cpu(stored.cpu),
            bus: BusState {
                address: stored.bus.address,
                instruction: stored.bus.instruction,
                reported: stored.bus.reported,
                ..BusState::default()
            },
            hardware: Box::new(hardware(stored.hardware)?),
        };
        checks::check(&machine)?;
        Ok(machine)
    }
}

impl TryFrom<format1::Config> for Config {
    type Error = Impossible;

    fn try_from(stored: format1::Config) -> Result<Self> {
        if stored.on.0 & stored.off.0 != 0 {
            return Err(Impossible("config.off"));
        }
        Ok(Config {
            ram: stored.ram,
            tv: stored.tv,
            on: add_ons(stored.on, "config.on")?,
            off: add_ons(stored.off, "config.off")?,
        })
    }
}

impl TryFrom<format1::Picture> for Picture {
    type Error = Impossible;

    fn try_from(stored: format1::Picture) -> Result<Self> {
        picture(stored, "picture")
    }
}

fn cpu(cpu: format1::Cpu) -> Cpu {
    Cpu {
        a: cpu.a,
        f: cpu.f,
        bc: cpu.bc,
        de: cpu.de,
        hl: cpu.hl,
        ix: cpu.ix,
        iy: cpu.iy,
        sp: cpu.sp,
        pc: cpu.pc,
        af_alt: cpu.af_alt,
        bc_alt: cpu.bc_alt,
        de_alt: cpu.de_alt,
        hl_alt: cpu.hl_alt,
        wz: cpu.wz,
        ir: cpu.ir.into(),
        im: cpu.im,
        iff1: cpu.iff1,
        iff2: cpu.iff2,
        previous: match cpu.previous {
            format1::Previous::Other => Previous::Other,
            format1::Previous::SetFlags => Previous::SetFlags,
            format1::Previous::ReadIff2 => Previous::ReadIff2,
            format1::Previous::Ei => Previous::Ei,
            format1::Previous::RestoredIff1 => Previous::RestoredIff1,
            format1::Previous::Halt => Previous::Halt,
            format1::Previous::PrefixIx => Previous::PrefixIx,
            format1::Previous::PrefixIy => Previous::PrefixIy,
        },
    }
}

fn hardware(stored: format1::Hardware) -> Result<Hardware> {
    let playback = stored.cassette.playback.map(|playback| Playback {
        durations: playback.durations.into(),
        position: playback.position,
        position_reached: playback.position_reached,
    });
    let outermost = stored.display_work.outermost.map(|nmi| Interruption {
        time: nmi.time,
        sp: nmi.sp,
        instruction: nmi.instruction,
    });
    let quicksilva = stored.sound.quicksilva;
    Ok(Hardware {
        memory: memory(stored.memory, stored.config.ram)?,
        config: stored.config.try_into()?,
        ula: ula(stored.ula)?,
        keyboard: Keyboard {
            down: stored.keyboard.down,
            changes: stored.keyboard.changes.into(),
        },
        cassette: Cassette {
            playback,
            mic_edges: None,
        },
        display_work: DisplayWork {
            outermost,
            finished_time: stored.display_work.finished_time,
        },
        fitted: add_ons(stored.fitted, "fitted")?,
        clues: Clues {
            wrote_high_ram: stored.wrote_high_ram,
            next_chroma_search: stored.next_chroma_search,
            quicksilva_registers: quicksilva.written,
        },
        drew_rom_bytes: stored.drew_rom_bytes,
        chroma: Chroma(stored.chroma.0),
        sound: Sound {
            zonx: ay(stored.sound.zonx),
            quicksilva: Quicksilva {
                chip: ay(quicksilva.chip),
                selected_at: quicksilva.selected_at,
            },
            recorder: None,
        },
        printer: printer(stored.printer),
        joystick: stored.joystick,
        zxpand: Zxpand(stored.zxpand),
    })
}

fn add_ons(format1::AddOns(bits): format1::AddOns, key: &'static str) -> Result<AddOnSet> {
    if bits >> ADD_ON_BITS.len() != 0 {
        return Err(Impossible(key));
    }
    let mut set = AddOnSet::default();
    for (bit, add_on) in ADD_ON_BITS.into_iter().enumerate() {
        set.set(add_on, bits >> bit & 1 != 0);
    }
    Ok(set)
}

fn memory(stored: format1::Memory, ram: Ram) -> Result<Memory> {
    let no_rom = &[0; ROM_SIZE];
    let mut memory = Memory::new(ram, no_rom);
    memory.bytes = sized(stored.bytes.into_vec(), "memory.bytes")?;
    memory.lines = sized(stored.lines, "memory.lines")?;
    memory.set_rom(no_rom);
    Ok(memory)
}

fn ula(ula: format1::Ula) -> Result<Ula> {
    Ok(Ula {
        hsync: ula.hsync,
        next_edge: ula.next_edge,
        vsync: ula.vsync,
        line_counter: ula.line_counter,
        nmi_enabled: ula.nmi_enabled,
        nmi_pending: ula.nmi_pending,
        tv: tv(ula.tv)?,
    })
}

fn tv(tv: format1::TvSet) -> Result<TvSet> {
    Ok(TvSet {
        standard: tv.standard,
        border: tv.border,

        sync: tv.sync.map(|pulse| Pulse {
            time: pulse.time,
            line: pulse.line,
        }),
        line: tv.line,
        line_started: tv.line_started,
        line_pixels: sized(tv.line_pixels.into_vec(), "tv.line_pixels")?,
        drawing: picture(tv.drawing, "tv.drawing")?,
        shown: picture(tv.shown, "tv.shown")?,
        frames: tv.frames,
        frame_started: tv.frame_started,
    })
}

fn picture(stored: format1::Picture, key: &'static str) -> Result<Picture> {
    sized(stored.0.into_vec(), key).map(Picture)
}

fn ay(ay: format1::Ay) -> Ay {
    Ay {
        selected: ay.selected,
        registers: ay.registers,
        tone_dividers: ay.tone_dividers.map(|divider| Divider(divider.0)),
        tones: ay.tones,
        noise_divider: Divider(ay.noise_divider.0),
        noise: ay.noise,
        envelope_divider: Divider(ay.envelope_divider.0),
        envelope_step: ay.envelope_step,
    }
}

fn printer(printer: format1::Printer) -> Printer {
    Printer {
        control: printer.control,
        place: printer.place,
        place_reached: printer.place_reached,
        dot_due: printer.dot_due,
        out_of_paper: printer.out_of_paper,
        paper: printer.paper,
    }
}

/// A list as an array of the one length that it may have.
fn sized<T, Array: TryFrom<Vec<T>>>(list: Vec<T>, key: &'static str) -> Result<Array> {
    list.try_into().map_err(|_| Impossible(key))
}
