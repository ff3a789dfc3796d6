//! Recordings that cannot be read exactly, and must say so.

use zx81_basic::Image;
use zx81_tape::{Damage, Name, Program};

use crate::cassette::{RECORDER, Recorder, Sound, counts, time_of};
use crate::{assert_holds, error, program, read};

/// The first bit of a byte of the line with this number.
fn bit_in_line(program: &Program, number: u16, offset: usize) -> usize {
    let line = program
        .image
        .lines()
        .find(|line| line.number == number)
        .unwrap();
    8 * (program.name.codes().len() + usize::from(line.address - 0x4009) + offset)
}

fn only_program(sound: &Sound) -> Program {
    let [program] = read(&sound.wav()).unwrap().programs.try_into().unwrap();
    program
}

#[track_caller]
fn assert_at(damage: &[Damage], time: f64, line: u16) {
    assert!(
        matches!(damage, [only] if (only.time - time).abs() < 0.008 && only.line == Some(line)),
        "{time}: {damage:?}"
    );
}

fn wrong_bytes(a: &Program, b: &Program) -> usize {
    a.to_bytes()
        .iter()
        .zip(b.to_bytes())
        .filter(|(a, b)| *a != b)
        .count()
}

#[test]
fn a_bit_of_six_or_seven_pulses_is_located() {
    let original = program("COUNT", 3);
    for (rate, hiss) in [(22_050, 0.1), (11_025, 0.25)] {
        for (offset, pulses) in [(0, 6), (3, 7), (9, 6), (14, 7)] {
            let mut bits = counts(&original.to_bytes());
            let bit = bit_in_line(&original, 20, 25) + offset;
            bits[bit] = pulses;
            let found = only_program(&Recorder { rate, ..RECORDER }.record(&bits).hiss(hiss, 1));
            assert_at(&found.damage, time_of(&bits, bit), 20);
            assert!(wrong_bytes(&found, &original) <= 1);
        }
    }
}

#[test]
fn a_hole_in_a_long_burst_never_passes_as_other_bits() {
    let original = program("SWAP", 3);
    let bits = counts(&original.to_bytes());
    let start = bit_in_line(&original, 20, 22);
    let one = (start..).find(|&bit| bits[bit - 1..=bit + 1] == [4, 9, 4]);
    let time = time_of(&bits, one.unwrap());
    for step in 0..24 {
        let hole = time + f64::from(step - 6) * 150e-6;
        let found = only_program(&RECORDER.record(&bits).fade(hole, 0.002, 0.0).hiss(0.2, 1));
        assert!(
            wrong_bytes(&found, &original) == 0 || !found.damage.is_empty(),
            "{step}"
        );
    }
}

#[test]
fn what_follows_a_dropout_or_a_crackle_is_kept() {
    let original = program("HOLE", 4);
    let bits = counts(&original.to_bytes());
    let time = time_of(&bits, bit_in_line(&original, 30, 22));
    for (seconds, noise) in [(0.01, 0.0), (0.1, 0.0), (0.05, 1.0)] {
        let crackle = RECORDER.record(&bits).map(|_, _| 0.0).hiss(noise, 2);
        let mut crackle = crackle.samples.into_iter();
        let sound = RECORDER.record(&bits).map(|now, value| {
            crackle
                .next()
                .filter(|_| (time..time + seconds).contains(&now))
                .unwrap_or(value)
        });
        let found = only_program(&sound.hiss(0.02, 1));
        assert_at(&found.damage, time, 30);
        assert!(wrong_bytes(&found, &original) <= 5);
    }
}

#[test]
fn a_short_program_is_found_though_a_dropout_shifts_its_screen() {
    let original = program("TINY", 1);
    let bits = counts(&original.to_bytes());
    let time = time_of(&bits, bit_in_line(&original, 10, 25));
    for milliseconds in (10..40).step_by(3) {
        let sound = RECORDER.record(&bits);
        let found = only_program(&sound.fade(time, f64::from(milliseconds) / 1000.0, 0.0));
        assert_eq!(found.name, original.name);
        assert_at(&found.damage, time, 10);
    }
}

#[test]
fn a_recording_that_stops_early_keeps_its_start() {
    let original = program("SHORT", 3);
    let cut = bit_in_line(&original, 30, 20);
    let bits = counts(&original.to_bytes());
    let found = only_program(&RECORDER.record(&bits[..cut]));
    assert_at(&found.damage, time_of(&bits, cut), 30);
    assert_eq!(found.to_bytes()[..cut / 8], original.to_bytes()[..cut / 8]);
}

#[test]
fn a_program_whose_start_is_lost_is_rebuilt_from_its_lines() {
    let lines = program("LATE", 5).image.program().to_vec();
    let image = Image::from_parts(&lines, &[0x66, 0x81, 0, 0, 0, 0]).unwrap();
    let original = Program::new(Name::from_text("LATE"), image);
    let bits = counts(&original.to_bytes());
    let numbers =
        |program: &Program| -> Vec<u16> { program.image.lines().map(|line| line.number).collect() };

    for lost in [50, 301, 700] {
        let found = only_program(&RECORDER.record(&bits[lost..]));
        assert_eq!(
            (found.image, found.damage.len()),
            (original.image.clone(), 1)
        );
    }
    for hole in [0.5, 0.6, 0.7] {
        let found = only_program(&RECORDER.record(&bits).fade(hole, 0.03, 0.0));
        assert!(
            found.image.program() == lines && !found.damage.is_empty(),
            "{hole}"
        );
    }

    let late = &bits[bit_in_line(&original, 10, 9) + 3..];
    assert_eq!(
        numbers(&only_program(&RECORDER.record(late))),
        [20, 30, 40, 50]
    );
    let hole = time_of(&bits[301..], bit_in_line(&original, 30, 9) - 301);
    let found = only_program(&RECORDER.record(&bits[301..]).fade(hole, 0.03, 0.0));
    assert_eq!(
        (numbers(&found), found.damage.len()),
        (vec![10, 20, 40, 50], 2)
    );

    let no_lines = &bits[bit_in_line(&original, 50, 4)..];
    assert!(error(&RECORDER.record(no_lines).wav()).contains("whose start is lost"));
}

#[test]
fn clean_bits_that_break_the_structure_are_damage() {
    let original = program("SHAPE", 3);
    let mut bits = counts(&original.to_bytes());
    let bit = bit_in_line(&original, 20, 2) + 7;
    for wrong in [bit, bit + 7] {
        bits[wrong] = 13 - bits[wrong];
    }
    assert_at(
        &only_program(&RECORDER.record(&bits)).damage,
        time_of(&bits, bit - 23),
        20,
    );
}

#[test]
fn two_damaged_copies_mend_each_other() {
    let first = program("TWICE", 4);
    let mut later = first.image.bytes().to_vec();
    later[0x4034 - 0x4009] = 7;
    let second = Program::new(first.name.clone(), Image::new(&later).unwrap());
    let record = |program: &Program, speed: f64, holes: &[f64]| {
        let sound = Recorder { speed, ..RECORDER }.record(&counts(&program.to_bytes()));
        holes
            .iter()
            .fold(sound, |sound, &time| sound.fade(time, 0.08, 0.0))
    };
    let wav = record(&first, 1.0, &[2.3, 4.0, 6.0])
        .then(record(&second, 1.02, &[0.32, 5.0]))
        .hiss(0.05, 3)
        .wav();
    assert_holds(&wav, &[first, second], "two copies");
    assert_eq!(read(&wav).unwrap().warnings.len(), 5);
}

#[test]
fn another_version_does_not_mend() {
    let first = program("VERSION", 4);
    let mut edited = first.to_bytes();
    edited[bit_in_line(&first, 40, 24) / 8] ^= 1;
    let sound = RECORDER
        .record(&counts(&first.to_bytes()))
        .fade(4.0, 0.05, 0.0)
        .then(RECORDER.record(&counts(&edited)));
    let damaged: Vec<bool> = read(&sound.wav())
        .unwrap()
        .programs
        .iter()
        .map(|program| !program.damage.is_empty())
        .collect();
    assert_eq!(damaged, [true, false]);
}
