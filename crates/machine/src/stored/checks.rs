//! What holds of every machine between two runs. Running on from any other state could panic or hang.
//!
//! Each function lists its rules with the key that they blame. A rule may rely on those before it.

use super::Impossible;
use crate::add_ons::ay::{Ay, LAST_ENVELOPE_STEP, REGISTER_BITS};
use crate::add_ons::printer::{BELT, Printer, ROLL};
use crate::cassette::Playback;
use crate::hardware::Hardware;
use crate::memory::QS_RAM;
use crate::picture::doubled;
use crate::ula::{HSYNC_TIME, LINE_TIME};
use crate::{AddOn, CLOCK_HZ, Key, Machine};

/// Some 20,000 years. Below this, sums of times cannot overflow.
const LATEST: u64 = 1 << 61;

type Checked = Result<(), Impossible>;

fn rule(key: &'static str, holds: bool) -> Checked {
    holds.then_some(()).ok_or(Impossible(key))
}

pub fn check(machine: &Machine) -> Checked {
    let (now, hardware) = (machine.now, &*machine.hardware);
    rule("machine.now", now <= LATEST)?;
    rule("cpu.im", machine.cpu.im <= 2)?;
    let reported = machine.bus.reported;
    rule("bus.reported", reported.is_none_or(|(at, _)| at <= now))?;
    add_ons(hardware, now)?;
    ula(hardware, now)?;
    tv(hardware, now)?;
    keyboard(hardware, now)?;
    display_work(hardware, now)?;
    if let Some(playing) = &hardware.cassette.playback {
        playback(playing, now)?;
    }
    ay(&hardware.sound.zonx)?;
    ay(&hardware.sound.quicksilva.chip)?;
    let selected_at = hardware.sound.quicksilva.selected_at;
    rule("quicksilva.selected_at", selected_at <= now)?;
    printer(&hardware.printer, now)
}

fn add_ons(hardware: &Hardware, now: u64) -> Checked {
    let Hardware {
        config,
        fitted,
        clues,
        memory,
        ..
    } = hardware;
    let mut rebuilt = Hardware::new(*config, memory.rom());
    for &add_on in AddOn::ALL {
        if fitted.has(add_on) {
            rule("fitted", !config.off.has(add_on))?;
            rebuilt.fit(add_on);
        }
    }
    rule("fitted", rebuilt.fitted == *fitted)?;
    // A QS board that was taken off again leaves its RAM behind.
    if memory.lines != rebuilt.memory.lines && clues.wrote_high_ram {
        rebuilt.memory.add_ram(QS_RAM);
    }
    rule("memory.lines", memory.lines == rebuilt.memory.lines)?;
    rule(
        "chroma",
        hardware.chroma.0 == 0 || fitted.has(AddOn::Chroma),
    )?;
    rule(
        "next_chroma_search",
        clues.next_chroma_search <= now + CLOCK_HZ,
    )
}

fn ula(Hardware { ula, .. }: &Hardware, now: u64) -> Checked {
    let longest = if ula.hsync {
        HSYNC_TIME
    } else {
        LINE_TIME - HSYNC_TIME
    };
    rule(
        "ula.next_edge",
        (now..=now + longest).contains(&ula.next_edge),
    )?;
    rule("ula.line_counter", ula.line_counter < 8)?;
    rule("tv.sync", ula.tv.sync.is_some() == (ula.hsync || ula.vsync))
}

fn tv(hardware: &Hardware, now: u64) -> Checked {
    let tv = &hardware.ula.tv;
    rule("tv.standard", tv.standard == hardware.config.tv)?;
    rule("tv.border", tv.border == doubled(hardware.chroma.border()))?;
    rule("tv.line", tv.line < *tv.frame_lines().end())?;
    rule(
        "tv.line_started",
        tv.line_started <= now && now <= tv.line_end(),
    )?;
    rule(
        "tv.sync",
        tv.sync
            .is_none_or(|pulse| pulse.time <= now && pulse.line <= tv.line),
    )?;
    rule("tv.frames", tv.frames <= now / LINE_TIME)?;
    rule("tv.frame_started", tv.frame_started <= now)
}

fn keyboard(Hardware { keyboard, .. }: &Hardware, now: u64) -> Checked {
    rule("keyboard.down", keyboard.down >> Key::ALL.len() == 0)?;
    let times = keyboard.changes.iter().map(|&(at, ..)| at);
    rule(
        "keyboard.changes",
        [now].into_iter().chain(times).is_sorted(),
    )
}

fn display_work(Hardware { display_work, .. }: &Hardware, now: u64) -> Checked {
    let began = display_work.outermost.map_or(now, |nmi| nmi.time);
    rule("outermost.time", began <= now)?;
    rule(
        "display_work.finished_time",
        display_work.finished_time <= began,
    )
}

fn playback(playback: &Playback, now: u64) -> Checked {
    let duration = playback.durations.get(playback.position);
    let duration = *duration.ok_or(Impossible("playback.position"))?;
    let played = now.checked_sub(playback.position_reached);
    rule(
        "playback.position_reached",
        played.is_some_and(|played| played < duration.into()),
    )
}

fn ay(ay: &Ay) -> Checked {
    let mut registers = ay.registers.into_iter().zip(REGISTER_BITS);
    rule(
        "registers",
        registers.all(|(value, bits)| u16::from(value) >> bits == 0),
    )?;
    // Each divider counts up to its period. Those of the noise and the envelope count to twice that.
    rule(
        "tone_dividers",
        ay.tone_dividers.iter().all(|it| it.0 < 1 << 12),
    )?;
    rule("noise_divider", ay.noise_divider.0 < 2 << 5)?;
    rule("envelope_divider", ay.envelope_divider.0 < 2 << 16)?;
    rule("tones", ay.tones < 1 << 3)?;
    rule("noise", ay.noise < 1 << 17)?;
    rule("envelope_step", ay.envelope_step <= LAST_ENVELOPE_STEP)
}

fn printer(printer: &Printer, now: u64) -> Checked {
    rule("printer.place", printer.place < BELT)?;
    rule(
        "printer.place_reached",
        printer.place_reached <= now && printer.next_dot().is_none_or(|next| next > now),
    )?;
    rule(
        "printer.out_of_paper",
        !printer.out_of_paper || printer.paper.len() == ROLL,
    )
}
