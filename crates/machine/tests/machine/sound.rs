//! The two sound boards, and one-bit music.

use std::f64::consts::TAU;

use zx81_machine::{AddOn, CLOCK_HZ, Machine};

use crate::bench::*;

const RATE: u32 = 44_100;
const TONE_A: (u8, u8) = (7, 0x3E);

fn zonx(registers: &[(u8, u8)]) -> Machine {
    playing(registers, "OUT ($DF),A", "OUT ($0F),A")
}

fn playing(registers: &[(u8, u8)], select: &str, write: &str) -> Machine {
    let set = |(register, value): &(u8, u8)| {
        format!("LD A,${register:02X} / {select} / LD A,${value:02X} / {write}\n")
    };
    boot(&(registers.iter().map(set).collect::<String>() + "HALT"))
}

fn one_second(machine: &mut Machine) -> Vec<i16> {
    machine.record_sound(Some(RATE));
    machine.run_until(machine.now() + CLOCK_HZ + 16);
    let samples = machine.take_sound();
    assert_eq!(samples.len(), RATE as usize);
    samples
}

/// Cycles in the samples, counted by their sharp falls.
fn cycles(samples: &[i16]) -> usize {
    let falling: Vec<bool> = samples
        .windows(3)
        .map(|three| three[0] - three[2] > 4_000)
        .collect();
    falling
        .windows(2)
        .filter(|pair| pair == &[false, true])
        .count()
}

#[test]
fn the_zonx_clock_is_1_625_mhz() {
    for channel in 0..3 {
        let mut machine = zonx(&[(channel * 2, 0xE7), (7, !(1 << channel)), (8 + channel, 15)]);
        assert!(cycles(&one_second(&mut machine)).abs_diff(1_625_000 / 16 / 0xE7) <= 1);
        assert_eq!(Vec::from_iter(machine.add_ons()), [AddOn::Zonx]);
    }
}

#[test]
fn the_quicksilva_clock_is_half_that() {
    let mut machine = playing(&[(1, 1), TONE_A, (8, 15)], "LD ($7FFF),A", "LD ($7FFE),A");
    assert!(cycles(&one_second(&mut machine)).abs_diff(812_500 / 16 / 0x100) <= 1);
    assert_eq!(Vec::from_iter(machine.add_ons()), [AddOn::Quicksilva]);
}

#[test]
fn a_stack_at_the_top_of_ram_is_no_tune() {
    let mut machine =
        boot("LD SP,$8000 / LD HL,$073E / PUSH HL / POP HL / LD HL,$080F / PUSH HL / HALT");
    assert!(one_second(&mut machine).iter().all(|&sample| sample == 0));
    assert_eq!(machine.add_ons().count(), 0);
}

#[test]
fn two_volume_steps_double_the_swing() {
    let [quiet, loud] = [13, 15].map(|volume| {
        let samples = one_second(&mut zonx(&[(0, 0x40), TONE_A, (8, volume)]));
        f64::from(*samples[20_000..].iter().max().unwrap())
    });
    assert!((loud / quiet - 2.0).abs() < 0.01, "{quiet} {loud}");
}

#[test]
fn envelope_shapes_repeat_or_end() {
    // A ramp takes 256 clocks times the period: here 1/99.2 s. Only a rising sawtooth falls sharply.
    for (shape, falls) in [
        (0x0C, 99),
        (0x04, 1),
        (0x0F, 1),
        (0x0D, 0),
        (0x0E, 0),
        (0x08, 0),
    ] {
        let mut machine = zonx(&[(7, 0x3F), (11, 0x40), (13, shape), (8, 16)]);
        assert_eq!(cycles(&one_second(&mut machine)), falls, "shape {shape}");
    }
}

#[test]
fn noise_changes_at_about_half_its_steps() {
    let steps = 1_625_000 / 16 / 31;
    let falls = cycles(&one_second(&mut zonx(&[(6, 31), (7, 0x37), (8, 15)])));
    assert!((steps / 5..steps / 3).contains(&falls), "{falls}");
}

#[test]
fn a_zonx_register_reads_back_its_own_bits() {
    let mut machine = boot("LD A,$01 / OUT ($CF),A / LD A,$FF / OUT ($1F),A / IN A,($CF) / HALT");
    machine.run_until(100);
    assert_eq!(machine.registers().af >> 8, 0x0F);
}

#[test]
fn the_zonx_answers_on_every_port_that_it_decodes() {
    for high in 0..7 {
        let select = format!("OUT (${:X}F),A", 8 + high);
        let mut machine = playing(
            &[(0, 0xE7), TONE_A, (8, 15)],
            &select,
            &format!("OUT (${:X}F),A", high + 1),
        );
        assert!(
            cycles(&one_second(&mut machine)).abs_diff(440) <= 1,
            "{select}"
        );
    }
}

/// Turns MIC over and over, with so many turns of a 26 T loop in each half.
fn square(low: u16, high: u16) -> Machine {
    let wait = |turns: u16| {
        let [low, high] = turns.to_le_bytes();
        // LD DE,turns, then DEC DE / LD A,D / OR E / JR NZ back.
        [0x11, low, high, 0x1B, 0x7A, 0xB3, 0x20, 0xFB]
    };
    let (read, write, again) = ([0xDB, 0xFE], [0xD3, 0xFF], [0xC3, 0x00, 0x40]);
    let mut machine = boot("HALT");
    pokes(
        &mut machine,
        0x4000,
        &[&read[..], &wait(low), &write, &wait(high), &again].concat(),
    );
    jump(&mut machine, 0x4000);
    machine
}

#[test]
fn one_bit_music_has_its_pitch_and_no_aliases() {
    let samples = one_second(&mut square(10, 10));
    let amplitude = |hz: f64| {
        let wave = |phase: f64| {
            let terms = samples.iter().zip(0..).map(|(&sample, index)| {
                let time = f64::from(index) / f64::from(RATE);
                f64::from(sample) * (1.0 - (TAU * time).cos()) * (TAU * hz * time + phase).cos()
            });
            terms.sum::<f64>() * 2.0 / f64::from(RATE)
        };
        wave(0.0).hypot(wave(TAU / 4.0))
    };
    let pitch = CLOCK_HZ as f64 / f64::from(2 * (11 + 10 + 10 * 26 - 5) + 10);
    assert!(amplitude(pitch) > 6000.0, "{}", amplitude(pitch));
    for harmonic in [5.0, 7.0, 9.0] {
        let alias = amplitude(harmonic * pitch - f64::from(RATE));
        assert!(alias < 3.0, "{harmonic}: {alias}");
    }
}

#[test]
fn sync_at_the_rate_of_frames_is_silent() {
    for rest in [2030, 2420] {
        assert!(
            one_second(&mut square(48, rest))
                .iter()
                .all(|&sample| sample == 0)
        );
    }
}
