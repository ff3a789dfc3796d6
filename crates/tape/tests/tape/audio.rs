//! Poor recordings that must still be read exactly.

use std::f64::consts::TAU;

use hound::SampleFormat::{Float, Int};
use zx81_tape::{Format, Name, Position, Program, signal};

use crate::cassette::{LEAD_IN, RECORDER, Recorder, Sound, counts};
use crate::{assert_holds, contents, error, program, read};

/// 12 dB below a signal of amplitude 1.
const HISS: f64 = 0.25;

fn hum(sound: Sound) -> Sound {
    sound.map(|time, value| value + 0.6 * (TAU * 50.0 * time).sin())
}

fn drift(sound: Sound) -> Sound {
    sound.map(|time, value| value + (TAU * 0.8 * time).sin())
}

#[test]
fn each_fault_alone_at_each_rate() {
    let programs = [program("FAULT", 2)];
    let bits = counts(&programs[0].to_bytes());
    for (rate, rest) in [
        (11_025, -1.0),
        (11_025, 0.0),
        (22_050, 0.0),
        (44_100, -1.0),
        (96_000, 0.0),
    ] {
        let recorder = Recorder {
            rate,
            rest,
            ..RECORDER
        };
        let clean = || recorder.record(&bits);
        for (fault, sound) in [
            (
                "slow",
                Recorder {
                    speed: 0.8,
                    ..recorder
                }
                .record(&bits),
            ),
            (
                "fast",
                Recorder {
                    speed: 1.2,
                    ..recorder
                }
                .record(&bits),
            ),
            (
                "wow",
                Recorder {
                    wow: 0.03,
                    ..recorder
                }
                .record(&bits),
            ),
            ("hiss", clean().hiss(HISS, rate.into())),
            ("hum", hum(clean())),
            (
                "clipping",
                hum(clean()).map(|_, value| (3.0 * value).clamp(-2.5, 2.5)),
            ),
            ("drift", drift(clean())),
            ("polarity", clean().map(|_, value| -value)),
            (
                "dropouts",
                clean()
                    .fade(1.0, 0.03, 0.33)
                    .fade(3.1, 0.1, 0.33)
                    .fade(4.0, 0.7, 0.33),
            ),
        ] {
            assert_holds(&sound.wav(), &programs, &format!("{fault}, {recorder:?}"));
        }
    }
}

#[test]
fn a_long_recording_in_heavy_hiss_at_the_lowest_rate_raises_no_doubt() {
    let programs = [program("LONG", 100)];
    let recorder = Recorder {
        rate: 11_025,
        ..RECORDER
    };
    let sound = recorder.record(&counts(&programs[0].to_bytes()));
    assert_holds(&sound.hiss(HISS, 1).wav(), &programs, "long");
}

#[test]
fn the_level_may_fall_or_rise_anywhere_in_a_burst() {
    let programs = [program("STEPS", 20)];
    let sound = RECORDER.record(&counts(&programs[0].to_bytes()));
    let sound = sound.map(|time, value| match (time / 0.0731) as u32 % 2 {
        0 => value,
        _ => value / 3.0,
    });
    assert_holds(&sound.wav(), &programs, "steps");
}

#[test]
fn all_faults_at_once() {
    let programs = [program("ALL", 2)];
    for (seed, speed) in [(1, 0.8), (2, 1.0), (3, 1.2)] {
        let sound = Recorder {
            rate: 44_100,
            speed,
            wow: 0.03,
            ..RECORDER
        }
        .record(&counts(&programs[0].to_bytes()));
        let sound = drift(hum(sound.fade(3.0, 0.05, 0.33).hiss(HISS, seed)));
        assert_holds(
            &sound.wav_as(16, Int, &[0.0, -0.02]),
            &programs,
            &format!("speed {speed}"),
        );
    }
}

#[test]
fn any_sample_format_level_and_channel() {
    let programs = [program("FORMAT", 1)];
    let sound = RECORDER.record(&counts(&programs[0].to_bytes()));
    for (bits, format, gains) in [
        (8, Int, &[0.02][..]),
        (16, Int, &[0.5, -0.5]),
        (24, Int, &[0.0, 0.02]),
        (32, Int, &[1.0, 0.0]),
        (32, Float, &[0.02]),
    ] {
        assert_holds(
            &sound.wav_as(bits, format, gains),
            &programs,
            &format!("{bits} bits, {gains:?}"),
        );
    }
}

#[test]
fn a_header_left_by_a_streaming_recorder_is_repaired() {
    let programs = [program("STREAM", 1)];
    let wav = RECORDER.record(&counts(&programs[0].to_bytes())).wav();
    for length in [0, u32::MAX, 0x7FFF_0000] {
        let length = length.to_le_bytes();
        let odd_chunk = b"LIST\x03\0\0\0abc\0";
        let file = [
            b"RIFF",
            &length[..],
            &wav[8..36],
            odd_chunk,
            b"data",
            &length,
            &wav[44..],
        ]
        .concat();
        assert_holds(&file, &programs, &format!("{length:?}"));
    }
}

/// Vowels with a gliding pitch, between hissed consonants.
fn speech() -> Sound {
    let silence = Sound {
        rate: RECORDER.rate,
        samples: vec![0.0; 3 * RECORDER.rate as usize],
    };
    silence.hiss(0.5, 9).map(|time, noise| {
        let phase = TAU * (130.0 * time + 4.0 * (5.0 * time).sin());
        let vowel: f64 = (1..30)
            .map(|harmonic| (phase * f64::from(harmonic)).sin() / f64::from(harmonic))
            .sum();
        if (time * 3.0).fract() < 0.3 {
            noise
        } else {
            vowel
        }
    })
}

#[test]
fn a_side_with_speech_and_silence_gives_each_program_and_its_time() {
    let programs = [program("ONE", 1), program("TWO", 2), program("3", 1)];
    let record = |index: usize, speed| {
        Recorder { speed, ..RECORDER }.record(&counts(&programs[index].to_bytes()))
    };
    let side = speech()
        .then(record(0, 1.05))
        .then(record(1, 0.9).map(|_, value| value / 5.0))
        .then(speech())
        .then(record(2, 1.0))
        .then(speech());
    let wav = side.hiss(0.02, 1).wav();
    assert_holds(&wav, &programs, "side");
    let position = read(&wav).unwrap().programs[0].position.clone();
    assert!(
        matches!(position, Position::Time(start, _) if (start - 3.0 - LEAD_IN / 1.05).abs() < 0.002),
        "{position:?}"
    );
    assert_eq!(
        error(&speech().wav()),
        "tape.dat: no ZX81 signal was heard in its 3.0 s"
    );
}

#[test]
fn our_pulses_have_the_roms_timing_and_read_back() {
    let lengths: Vec<u32> = signal::pulses(&[0x40])
        .map(|pulse| pulse.length)
        .take(26)
        .collect();
    assert_eq!(lengths[..8], [492, 483, 492, 483, 492, 483, 492, 4872]);
    assert_eq!(lengths[8..].iter().sum::<u32>(), 9 * 492 + 8 * 483 + 4872);
    let programs = [program("MIC", 1)];
    assert_eq!(
        contents(&signal::programs(signal::pulses(&programs[0].to_bytes()))),
        contents(&programs)
    );
}

#[test]
fn long_runs_of_one_value_read_back() {
    let bytes = [[r"\{255}"; 63].concat(), r"\{127}".into()]
        .concat()
        .repeat(6);
    let image = zx81_basic::tokenise(&format!("1 REM {bytes}"), &Default::default())
        .unwrap()
        .image;
    let programs = [Program::new(Name::from_text("ONES"), image)];
    assert_holds(&Format::Wav.encode(&programs).unwrap(), &programs, "ones");
}

#[test]
fn audio_past_a_limit_is_refused_from_its_header() {
    let mut wav = Format::Wav.encode(&[program("X", 1)]).unwrap();
    wav[24..32].copy_from_slice(&[0; 8]);
    assert!(error(&wav).starts_with("tape.dat: "));
    wav[24..32].copy_from_slice(&[8000u32.to_le_bytes(); 2].concat());
    wav[40..44].fill(0);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &wav[..44]).unwrap();
    file.as_file().set_len(8000 * 7300).unwrap();
    let refusal = zx81_tape::open(file.path(), &Default::default()).unwrap_err();
    assert!(
        refusal
            .to_string()
            .ends_with("over 2 hours long, which is the limit")
    );
}
