//! Format 1 as it is stored. No name or meaning here may change, and an added key must be optional.
//! docs/snapshots.md says what each key means. The public types used here are released, and so cannot change either.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::at_most;
use crate::{AddOn, Joystick, Key, Ram, Tv};

const PAGES: usize = 64;
const MOST_KEY_CHANGES: usize = 1 << 22;
/// Over four times those of the longest program.
const MOST_DURATIONS: usize = 1 << 25;
const MOST_PAPER_ROWS: usize = 1 << 16;

/// The add-on for each bit of an [`AddOns`], from bit 0.
pub const ADD_ON_BITS: [AddOn; 14] = [
    AddOn::Wrx,
    AddOn::LowRam,
    AddOn::HighRam,
    AddOn::Udg,
    AddOn::Chr128,
    AddOn::Qs,
    AddOn::M1not,
    AddOn::Chroma,
    AddOn::Zonx,
    AddOn::Quicksilva,
    AddOn::Printer,
    AddOn::Kempston,
    AddOn::TopRam,
    AddOn::Zxpand,
];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct AddOns(pub u32);

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub now: u64,
    pub cpu: Cpu,
    pub bus: Bus,
    pub hardware: Hardware,
}

#[derive(Serialize, Deserialize)]
pub struct Cpu {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub wz: u16,
    pub ir: u16,
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub previous: Previous,
}

#[derive(Serialize, Deserialize)]
pub enum Previous {
    Other,
    SetFlags,
    ReadIff2,
    Ei,
    RestoredIff1,
    Halt,
    PrefixIx,
    PrefixIy,
}

#[derive(Serialize, Deserialize)]
pub struct Bus {
    pub address: u16,
    pub instruction: u16,
    pub reported: Option<(u64, u16)>,
}

#[derive(Serialize, Deserialize)]
pub struct Hardware {
    pub memory: Memory,
    pub config: Config,
    pub ula: Ula,
    pub keyboard: Keyboard,
    pub cassette: Cassette,
    pub display_work: DisplayWork,
    pub fitted: AddOns,
    pub wrote_high_ram: bool,
    #[serde(default)]
    pub next_chroma_search: u64,
    pub drew_rom_bytes: bool,
    pub chroma: Chroma,
    pub sound: Sound,
    pub printer: Printer,
    pub joystick: Joystick,
    #[serde(default)]
    pub zxpand: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub bytes: ByteBuf,
    #[serde(deserialize_with = "at_most::<PAGES, _, _>")]
    pub lines: Vec<u16>,
}

#[derive(Serialize, Deserialize)]
pub struct Config {
    pub ram: Ram,
    pub tv: Tv,
    pub on: AddOns,
    pub off: AddOns,
}

#[derive(Serialize, Deserialize)]
pub struct Ula {
    pub hsync: bool,
    pub next_edge: u64,
    pub vsync: bool,
    pub line_counter: u8,
    pub nmi_enabled: bool,
    pub nmi_pending: bool,
    pub tv: TvSet,
}

#[derive(Serialize, Deserialize)]
pub struct TvSet {
    pub standard: Tv,
    pub border: u8,
    pub sync: Option<Pulse>,
    pub line: usize,
    pub line_started: u64,
    pub line_pixels: ByteBuf,
    pub drawing: Picture,
    pub shown: Picture,
    pub frames: u64,
    pub frame_started: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Pulse {
    pub time: u64,
    pub line: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Picture(pub ByteBuf);

#[derive(Serialize, Deserialize)]
pub struct Keyboard {
    pub down: u64,
    #[serde(deserialize_with = "at_most::<MOST_KEY_CHANGES, _, _>")]
    pub changes: Vec<(u64, Key, bool)>,
}

#[derive(Serialize, Deserialize)]
pub struct Cassette {
    pub playback: Option<Playback>,
}

#[derive(Serialize, Deserialize)]
pub struct Playback {
    #[serde(deserialize_with = "at_most::<MOST_DURATIONS, _, _>")]
    pub durations: Vec<u32>,
    pub position: usize,
    pub position_reached: u64,
}

#[derive(Serialize, Deserialize)]
pub struct DisplayWork {
    pub outermost: Option<Interruption>,
    pub finished_time: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Interruption {
    pub time: u64,
    pub sp: u16,
    pub instruction: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Chroma(pub u8);

#[derive(Serialize, Deserialize)]
pub struct Sound {
    pub zonx: Ay,
    pub quicksilva: Quicksilva,
}

#[derive(Serialize, Deserialize)]
pub struct Quicksilva {
    pub chip: Ay,
    pub selected_at: u64,
    pub written: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Ay {
    pub selected: u8,
    pub registers: [u8; 16],
    pub tone_dividers: [Divider; 3],
    pub tones: u8,
    pub noise_divider: Divider,
    pub noise: u32,
    pub envelope_divider: Divider,
    pub envelope_step: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Divider(pub u32);

#[derive(Serialize, Deserialize)]
pub struct Printer {
    pub control: u8,
    pub place: u16,
    pub place_reached: u64,
    pub dot_due: bool,
    pub out_of_paper: bool,
    #[serde(deserialize_with = "at_most::<MOST_PAPER_ROWS, _, _>")]
    pub paper: Vec<[u8; 32]>,
}
