//! Format 1 as it is stored. No name or meaning here may change, and an added key must be optional.
//! docs/snapshots.md says what each key means.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zx81_machine::at_most;

use crate::Machine;

/// No SAVE has more.
pub const MOST_EDGES: usize = 7_200_000;
const MOST_PROGRAMS: usize = 250_000;
const MOST_QUEUED: usize = 1 << 22;
/// Of programs, and of blocks of bytes.
pub const MOST_RECORDED: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub rom: Rom,
    pub now: u64,
    /// It has stored types and checks of its own.
    pub machine: Machine,
    pub monitor: Monitor,
    pub keyboard: Keyboard,
    pub loader: Loader,
    pub deck: Deck,
    #[serde(deserialize_with = "at_most::<MOST_PROGRAMS, _, _>")]
    pub tape: Vec<ByteBuf>,
    #[serde(default, deserialize_with = "at_most::<MOST_PROGRAMS, _, _>")]
    pub signals: Vec<ByteBuf>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rom {
    Image(ByteBuf),
    /// Any ROM but the project's may be someone's copyright, so it is only named.
    Sha1(String),
}

#[derive(Serialize, Deserialize)]
pub struct Monitor {
    pub activity: Activity,
    pub poll_count: u64,
    pub idle: bool,
    pub ready: bool,
    pub spun: bool,
    pub scanned_at: Option<u64>,
    #[serde(default)]
    pub read_last_k: bool,
    pub polls: Polls,
    pub ppc_low_written: bool,
    pub at_editor: bool,
    pub cdflag_read: (u16, u64),
    pub sweep_at: Option<u64>,
    pub idle_at: u64,
    pub settles_at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Activity {
    Editing,
    Running,
}

#[derive(Serialize, Deserialize)]
pub struct Polls {
    pub swept: u8,
    pub swept_at: u64,
    pub rom_began: Option<u64>,
    pub doubtful: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Keyboard {
    pub held: u64,
    #[serde(deserialize_with = "at_most::<MOST_QUEUED, _, _>")]
    pub queue: Vec<u64>,
    pub front: Front,
    pub changed_at: u64,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Front {
    Up,
    DownForRom,
    DownForProgram,
}

#[derive(Serialize, Deserialize)]
pub enum Loader {
    Done,
    Loading { then: Start },
    Starting,
    Reached { line: u16, at: u64 },
}

#[derive(Serialize, Deserialize)]
pub enum Start {
    Run,
    Stopped,
    Goto(u16),
}

#[derive(Serialize, Deserialize)]
pub struct Deck {
    pub next: usize,
    pub playing: bool,
    pub in_load: bool,
    pub last_read: u64,
    pub reads_in_a_row: u32,
    pub listened_at: u64,
    /// Written empty: `mic` says the same in a form that packs far better.
    #[serde(deserialize_with = "at_most::<MOST_EDGES, _, _>")]
    pub recording: Vec<(u64, bool)>,
    #[serde(default, deserialize_with = "at_most::<MOST_EDGES, _, _>")]
    pub mic: Vec<u64>,
    #[serde(default, deserialize_with = "at_most::<MOST_RECORDED, _, _>")]
    pub recorded: Vec<usize>,
    pub speed: Option<Speed>,
    #[serde(default)]
    pub record_saves: bool,
    pub place: Option<u64>,
    #[serde(default)]
    pub placed_at: u64,
    #[serde(default, deserialize_with = "at_most::<MOST_RECORDED, _, _>")]
    pub blocks: Vec<(ByteBuf, ByteBuf)>,
}

#[derive(Serialize, Deserialize)]
pub enum Speed {
    Instant,
    Real,
}

/// Each edge as the time since the one before, doubled, plus 1 if MIC went high.
pub fn mic(edges: impl Iterator<Item = (u64, bool)>) -> Vec<u64> {
    let mut last = 0;
    let step = |(at, high)| (at - std::mem::replace(&mut last, at)) * 2 + u64::from(high);
    edges.map(step).collect()
}

impl Deck {
    /// The time and level of each edge in `recording` and in `mic`.
    pub fn edges(&self) -> impl Iterator<Item = (u64, bool)> {
        let from_mic = self.mic.iter().scan(0, |at: &mut u64, step| {
            *at = at.saturating_add(step / 2);
            Some((*at, step % 2 == 1))
        });
        self.recording.iter().copied().chain(from_mic)
    }
}
