//! Follows what BASIC is doing from port reads and system variables, so that it holds for any ROM.

mod stored;

use std::mem::take;

use serde::{Deserialize, Serialize};
use zx81_basic::sysvar::{CDFLAG, DEBOUNCE, FLAGS, FLAGX, LAST_K, PPC};
use zx81_machine::{Machine, ROM_SIZE, Stop};

use crate::Time;
use crate::inspect::polls::{FIRST_HALF_ROW, Polls, Read, SCAN_TIME};
use crate::inspect::screen::has_prompt;

pub(crate) const PPC_HIGH: u16 = PPC + 1;
pub(crate) const LAST_K_HIGH: u16 = LAST_K + 1;
pub(crate) const LAST_LINE: u16 = 16383;
const FLAGS_RUNNING: u8 = 0x80;
const FLAGX_INPUT: u8 = 0x20;
const NO_KEY: u16 = 0xFFFF;
pub(crate) const CDFLAG_SLOW: u8 = 0x80;

/// The idle loop comes round to CDFLAG at least this often.
const SPIN_TIME: u64 = 64;
/// The editor is never busy for longer than this; a direct command may be.
const EDITOR_PATIENCE: Time = Time::seconds(5.0);

pub(crate) fn is_rom(address: u16) -> bool {
    usize::from(address) < ROM_SIZE
}

pub(crate) fn is_slow(machine: &Machine) -> bool {
    machine.peek(CDFLAG) & CDFLAG_SLOW != 0
}

pub(crate) fn is_input(machine: &Machine) -> bool {
    machine.peek(FLAGX) & FLAGX_INPUT != 0
}

/// Who has the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Activity {
    /// The editor or INPUT, even while it is busy with the last key.
    Editing,
    /// A program or a command.
    #[default]
    Running,
}

/// Something that a wait can end on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// What the machine itself stopped for.
    Stop(Stop),
    /// BASIC starts this line.
    Line(u16),
    /// The program began a sweep of the keyboard at this T-state, or has read in LAST_K the result of
    /// the frame scan that came just after it.
    Poll(u64),
    /// The frame scan has read the keys.
    Scan,
    /// The frame scan has finished with the system variables.
    Settled,
    /// The loader has finished.
    Started,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Monitor {
    pub activity: Activity,
    pub poll_count: u64,
    /// Whether the ROM was waiting for a key at the last frame scan: in the editor, INPUT or PAUSE.
    pub idle: bool,
    /// Whether it will take a key at the next scan.
    pub ready: bool,
    /// Whether the idle loop has been seen since the last scan.
    spun: bool,
    /// Just before the scan whose result is in LAST_K.
    scanned_at: Option<u64>,
    /// Whether the program has read that result.
    read_last_k: bool,
    polls: Polls,
    ppc_low_written: bool,
    at_editor: bool,
    /// Which instruction last read CDFLAG, and when.
    cdflag_read: (u16, u64),
    sweep_at: Option<u64>,
    idle_at: u64,
    settles_at: Option<u64>,
}

impl Monitor {
    pub fn observe(&mut self, stop: Stop, machine: &Machine) -> Option<Event> {
        match stop {
            Stop::Write { address: PPC, .. } => self.ppc_low_written = true,
            Stop::Write {
                address: PPC_HIGH, ..
            } => return self.line_start(machine),
            Stop::Write {
                address: LAST_K,
                pc,
                at,
                ..
            } if is_rom(pc) => {
                return self.frame_scan(at, machine);
            }
            Stop::Read {
                address: CDFLAG,
                pc,
                at,
            } if is_rom(pc) && !machine.in_display() => {
                let (last_pc, last_at) = std::mem::replace(&mut self.cdflag_read, (pc, at));
                self.spun |= pc == last_pc && at - last_at <= SPIN_TIME;
            }
            // Of the ROM's reads only PEEK's is the program's, and it has the address in BC.
            Stop::Read {
                address: address @ (LAST_K | LAST_K_HIGH),
                pc,
                ..
            } if !self.read_last_k
                && !machine.in_display()
                && (!is_rom(pc) || machine.registers().bc == address) =>
            {
                self.read_last_k = true;
                return self.scanned_at.map(|start| self.poll(start));
            }
            Stop::Keyboard {
                half_rows,
                pc,
                at,
                display,
            } => {
                if half_rows == FIRST_HALF_ROW {
                    self.sweep_at = Some(at);
                }
                // Sinclair's ROM reads the keys for an INKEY$ even as it checks a line that has been typed.
                let is_checking = self.activity == Activity::Editing
                    && is_rom(pc)
                    && machine.peek(FLAGS) & FLAGS_RUNNING == 0;
                if !display && !is_checking {
                    let start = self.polls.read(&Read {
                        half_rows,
                        by_rom: is_rom(pc),
                        at,
                        program_time: at.wrapping_sub(machine.display_time()),
                        slow: machine.nmi_enabled(),
                    });
                    return start.map(|start| self.poll(start));
                }
            }
            _ => {}
        }
        None
    }

    /// Whether reads of CDFLAG and LAST_K can show nothing more before the next scan.
    pub fn has_seen_enough(&self) -> bool {
        self.spun || self.read_last_k
    }

    /// When [`Self::wake`] must next be called.
    pub fn due(&self) -> Option<u64> {
        self.settles_at.or(self.polls.due())
    }

    pub fn wake(&mut self, machine: &Machine) -> Option<Event> {
        if self.settles_at.take().is_none() {
            return self.polls.confirm().map(|start| self.poll(start));
        }
        self.ready =
            self.idle && machine.peek(DEBOUNCE) == 0 && machine.peek_word(LAST_K) == NO_KEY;
        Some(Event::Settled)
    }

    /// Something other than the editor has the processor.
    pub fn note_running(&mut self) {
        self.activity = Activity::Running;
        self.idle = false;
        self.ready = false;
        self.spun = false;
        self.at_editor = false;
    }

    fn line_start(&mut self, machine: &Machine) -> Option<Event> {
        let line = machine.peek_word(PPC);
        // What the editor takes goes into PPC first: the number of a line to store, or a mark for a command.
        let starts =
            take(&mut self.ppc_low_written) && !take(&mut self.at_editor) && line <= LAST_LINE;
        starts.then(|| {
            self.note_running();
            Event::Line(line)
        })
    }

    fn poll(&mut self, start: u64) -> Event {
        self.poll_count += 1;
        self.note_running();
        Event::Poll(start)
    }

    fn frame_scan(&mut self, at: u64, machine: &Machine) -> Option<Event> {
        // LOAD and the clearing of RAM write LAST_K too, but with no sweep before it.
        self.sweep_at
            .take()
            .filter(|sweep| at - sweep <= SCAN_TIME)?;
        self.polls.was_frame_scan();
        (self.scanned_at, self.read_last_k) = (Some(at.saturating_sub(SCAN_TIME)), false);
        // In FAST mode there are frames only while the ROM waits.
        self.idle = take(&mut self.spun) || !is_slow(machine);
        self.ready = false;
        self.settles_at = Some(at + SCAN_TIME);
        if self.idle {
            self.idle_at = at;
            if self.activity == Activity::Running && has_prompt(machine) {
                self.activity = Activity::Editing;
            }
            self.at_editor = self.activity == Activity::Editing && !is_input(machine);
        } else if at - self.idle_at > EDITOR_PATIENCE.0 {
            self.activity = Activity::Running;
        }
        Some(Event::Scan)
    }
}
