//! From the machine to its stored form.

use serde_bytes::ByteBuf;
use zx81_cpu::{Cpu, Previous};

use super::format1::{self, ADD_ON_BITS};
use crate::add_ons::AddOnSet;
use crate::add_ons::ay::Ay;
use crate::add_ons::printer::Printer;
use crate::hardware::Hardware;
use crate::memory::Memory;
use crate::tv::TvSet;
use crate::ula::Ula;
use crate::{Config, Machine, Picture, ROM_SIZE};

impl From<Machine> for format1::Machine {
    fn from(machine: Machine) -> Self {
        Self {
            now: machine.now,
            cpu: cpu(machine.cpu),
            bus: format1::Bus {
                address: machine.bus.address,
                instruction: machine.bus.instruction,
                reported: machine.bus.reported,
            },
            hardware: hardware(*machine.hardware),
        }
    }
}

impl From<Config> for format1::Config {
    fn from(config: Config) -> Self {
        Self {
            ram: config.ram,
            tv: config.tv,
            on: add_ons(config.on),
            off: add_ons(config.off),
        }
    }
}

impl From<Picture> for format1::Picture {
    fn from(picture: Picture) -> Self {
        Self(ByteBuf::from(&picture.0[..]))
    }
}

fn cpu(cpu: Cpu) -> format1::Cpu {
    format1::Cpu {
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
        ir: cpu.ir.address(),
        // `set_registers` takes any number, and those above 2 act as 2.
        im: cpu.im.min(2),
        iff1: cpu.iff1,
        iff2: cpu.iff2,
        previous: match cpu.previous {
            Previous::Other => format1::Previous::Other,
            Previous::SetFlags => format1::Previous::SetFlags,
            Previous::ReadIff2 => format1::Previous::ReadIff2,
            Previous::Ei => format1::Previous::Ei,
            Previous::RestoredIff1 => format1::Previous::RestoredIff1,
            Previous::Halt => format1::Previous::Halt,
            Previous::PrefixIx => format1::Previous::PrefixIx,
            Previous::PrefixIy => format1::Previous::PrefixIy,
        },
    }
}

fn hardware(hardware: Hardware) -> format1::Hardware {
    let playback = hardware
        .cassette
        .playback
        .map(|playback| format1::Playback {
            durations: playback.durations.to_vec(),
            position: playback.position,
            position_reached: playback.position_reached,
        });
    let outermost = hardware
        .display_work
        .outermost
        .map(|nmi| format1::Interruption {
            time: nmi.time,
            sp: nmi.sp,
            instruction: nmi.instruction,
        });
    let quicksilva = hardware.sound.quicksilva;
    format1::Hardware {
        memory: memory(hardware.memory),
        config: hardware.config.into(),
        ula: ula(hardware.ula),
        keyboard: format1::Keyboard {
            down: hardware.keyboard.down,
            changes: hardware.keyboard.changes.into(),
        },
        cassette: format1::Cassette { playback },
        display_work: format1::DisplayWork {
            outermost,
            finished_time: hardware.display_work.finished_time,
        },
        fitted: add_ons(hardware.fitted),
        wrote_high_ram: hardware.clues.wrote_high_ram,
        next_chroma_search: hardware.clues.next_chroma_search,
        drew_rom_bytes: hardware.drew_rom_bytes,
        chroma: format1::Chroma(hardware.chroma.0),
        sound: format1::Sound {
            zonx: ay(hardware.sound.zonx),
            quicksilva: format1::Quicksilva {
                chip: ay(quicksilva.chip),
                selected_at: quicksilva.selected_at,
                written: hardware.clues.quicksilva_registers,
            },
        },
        printer: printer(hardware.printer),
        joystick: hardware.joystick,
        zxpand: hardware.zxpand.0,
    }
}

fn add_ons(set: AddOnSet) -> format1::AddOns {
    let from_the_top = ADD_ON_BITS.into_iter().rev();
    format1::AddOns(from_the_top.fold(0, |bits, add_on| bits << 1 | u32::from(set.has(add_on))))
}

/// Memory with zeros for the ROM, which may not be the user's to pass on.
fn memory(mut memory: Memory) -> format1::Memory {
    memory.set_rom_extension(None);
    memory.set_rom(&[0; ROM_SIZE]);
    format1::Memory {
        bytes: ByteBuf::from(memory.bytes),
        lines: memory.lines.into(),
    }
}

fn ula(ula: Ula) -> format1::Ula {
    format1::Ula {
        hsync: ula.hsync,
        next_edge: ula.next_edge,
        vsync: ula.vsync,
        line_counter: ula.line_counter,
        nmi_enabled: ula.nmi_enabled,
        nmi_pending: ula.nmi_pending,
        tv: tv(ula.tv),
    }
}

fn tv(tv: TvSet) -> format1::TvSet {
    format1::TvSet {
        standard: tv.standard,
        border: tv.border,

        sync: tv.sync.map(|pulse| format1::Pulse {
            time: pulse.time,
            line: pulse.line,
        }),
        line: tv.line,
        line_started: tv.line_started,
        line_pixels: ByteBuf::from(tv.line_pixels),
        drawing: tv.drawing.into(),
        shown: tv.shown.into(),
        frames: tv.frames,
        frame_started: tv.frame_started,
    }
}

fn ay(ay: Ay) -> format1::Ay {
    format1::Ay {
        selected: ay.selected,
        registers: ay.registers,
        tone_dividers: ay.tone_dividers.map(|divider| format1::Divider(divider.0)),
        tones: ay.tones,
        noise_divider: format1::Divider(ay.noise_divider.0),
        noise: ay.noise,
        envelope_divider: format1::Divider(ay.envelope_divider.0),
        envelope_step: ay.envelope_step,
    }
}

fn printer(printer: Printer) -> format1::Printer {
    format1::Printer {
        control: printer.control,
        place: printer.place,
        place_reached: printer.place_reached,
        dot_due: printer.dot_due,
        out_of_paper: printer.out_of_paper,
        paper: printer.paper,
    }
}
