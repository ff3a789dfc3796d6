//! Seeded random damage to every kind of file. ZX81_FUZZ multiplies the number of cases.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_tape::Format;

use crate::cassette::{RECORDER, Recorder, counts};
use crate::formats::{two_programs, zip};
use crate::{program, read};

fn seeds(usual: u64) -> impl Iterator<Item = Xoshiro256PlusPlus> {
    let factor = std::env::var("ZX81_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    (0..usual * factor).map(Xoshiro256PlusPlus::seed_from_u64)
}

/// Changes, drops or cuts off some of the first `reach` items.
fn mutate<T: Copy>(
    items: &mut Vec<T>,
    reach: usize,
    random: &mut Xoshiro256PlusPlus,
    fresh: fn(&mut Xoshiro256PlusPlus) -> T,
) {
    for _ in 0..random.random_range(1..5) {
        let at = random.random_range(0..reach.min(items.len()));
        match random.random_range(0..10) {
            0 => items.truncate(at + 1),
            1 => drop(items.drain(at + 1..items.len().min(at + random.random_range(1..40)))),
            _ => items[at] = fresh(random),
        }
    }
}

fn byte(random: &mut Xoshiro256PlusPlus) -> u8 {
    [0, 0xFF, 0x40, random.random(), random.random()][random.random_range(0..5)]
}

fn assert_usable_or_refused(bytes: &[u8]) {
    match read(bytes) {
        Ok(tape) => assert!(
            !tape.programs.is_empty()
                && tape
                    .programs
                    .iter()
                    .all(|program| !zx81_basic::list(&program.image).is_empty())
        ),
        Err(error) => assert!(error.to_string().starts_with("tape.dat")),
    }
}

#[test]
fn tape_files() {
    let mut files = [Format::P81, Format::T81, Format::Tzx]
        .map(|format| format.encode(&two_programs()).unwrap())
        .to_vec();
    files.extend([
        program("P", 2).image.bytes().to_vec(),
        zip(&[("a.tzx", &files[2])]),
    ]);
    for mut random in seeds(1500) {
        for file in &files {
            let mut bytes = file.clone();
            mutate(
                &mut bytes,
                [16, 120, 1000][random.random_range(0..3)],
                &mut random,
                byte,
            );
            assert_usable_or_refused(&bytes);
        }
    }
}

#[test]
fn wav_headers() {
    let sound = RECORDER.record(&counts(b"ZX"));
    for mut random in seeds(300) {
        let mut bytes = sound.wav_as(
            [8, 16, 24][random.random_range(0..3)],
            hound::SampleFormat::Int,
            &[0.5],
        );
        mutate(&mut bytes, 68, &mut random, byte);
        assert_usable_or_refused(&bytes);
    }
}

#[test]
fn recordings() {
    let bytes = program("A", 1).to_bytes();
    for mut random in seeds(40) {
        let mut bits = counts(&bytes);
        let mut record = |random: &mut Xoshiro256PlusPlus| {
            mutate(
                &mut bits,
                [150, 2000][random.random_range(0..2)],
                random,
                |random| random.random_range(0..12),
            );
            let sound = Recorder {
                rate: 11_025,
                ..RECORDER
            }
            .record(&bits);
            sound.fade(
                random.random_range(0.2..5.0),
                random.random_range(0.0..0.3),
                0.0,
            )
        };
        assert_usable_or_refused(&record(&mut random).then(record(&mut random)).wav());
    }
}
