//! Sound files with wrong headers, or joined from several. CI adds those that only an encoder can make.

use std::cell::RefCell;
use std::path::Path;

use zx81_tape::{Format, Options, Position, Program, signal};

use crate::cassette::{LEAD_IN, RECORDER, Recorder, Sound, counts};
use crate::formats::two_programs;
use crate::{assert_holds, error, program, read};

const WAV_HEADER: usize = 44;

fn record(program: &Program, rate: u32) -> Sound {
    Recorder { rate, ..RECORDER }.record(&counts(&program.to_bytes()))
}

#[test]
fn sound_past_the_stated_length_is_heard() {
    let programs = two_programs();
    let [first, second] = [0, 1].map(|index| record(&programs[index], 11_025).wav());
    assert_holds(
        &[&first, &second[WAV_HEADER..]].concat(),
        &programs,
        "stale",
    );
    let rf64 = [b"RF64", &first[4..40], &[0xFF; 4], &first[WAV_HEADER..]].concat();
    assert_holds(&rf64, &programs[..1], "RF64");
}

#[test]
fn chunks_after_the_sound_are_not_heard() {
    let silence = Sound {
        rate: 8000,
        samples: vec![0.0; 8000],
    };
    let file = [&silence.wav()[..], b"LIST\x80\x3E\0\0", &[1; 16_000]].concat();
    assert!(error(&file).ends_with("in its 1.0 s"));
}

#[test]
fn joined_files_may_differ_in_rate_and_channels() {
    let programs = two_programs();
    let first = record(&programs[0], 11_025);
    let second = record(&programs[1], 16_000).wav_as(8, hound::SampleFormat::Int, &[0.0, 0.5]);
    let file = [first.wav(), second].concat();
    assert_holds(&file, &programs, "joined");
    let due = first.samples.len() as f64 / 11_025.0 + LEAD_IN;
    let position = &read(&file).unwrap().programs[1].position;
    assert!(
        matches!(position, Position::Time(start, _) if (start - due).abs() < 0.002),
        "{position:?}"
    );
}

#[test]
fn an_aiff_needs_no_true_length() {
    let programs = [program("AIFF", 1)];
    let samples = record(&programs[0], 16_000).samples;
    let samples: Vec<u8> = samples
        .iter()
        .map(|sample| (sample * 90.0) as i8 as u8)
        .collect();
    let header = b"FORM\0\0\0\0AIFFCOMM\0\0\0\x12\0\x01\0\0\0\0\0\x08\x40\x0C\xFA\0\0\0\0\0\0\0SSND\0\0\0\0\0\0\0\0\0\0\0\0";
    assert_holds(&[&header[..], &samples].concat(), &programs, "AIFF");
}

#[test]
fn sound_that_cannot_be_read_is_named() {
    let mut gsm = record(&program("GSM", 1), 8000).wav();
    gsm[20] = 0x31;
    for (file, kind) in [
        (&gsm[..], "GSM"),
        (b"#!AMR\n\x3C", "AMR"),
        (b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", "WMA"),
        (b"riff\x2E\x91\xCF\x11", "W64"),
    ] {
        let message = error(file);
        assert!(
            message.contains(kind) && message.ends_with("WAV file"),
            "{message}"
        );
    }
}

#[test]
fn progress_rises_to_its_total() {
    let (file, steps) = (
        record(&program("A", 1), 22_050).wav(),
        RefCell::new(Vec::new()),
    );
    let progress = |done, total| steps.borrow_mut().push((done, total));
    let mut options = Options::default();
    options.progress = Some(&progress);
    zx81_tape::read(Path::new("a"), &file, &options).unwrap();
    let steps = steps.into_inner();
    assert!(steps.len() > 3 && steps.is_sorted());
    assert_eq!(steps.last(), Some(&(file.len() as u64, file.len() as u64)));
}

#[test]
fn written_silence_is_at_level_zero() {
    const ZERO: u8 = 128;
    let file = Format::Wav.encode(&[program("A", 1)]).unwrap();
    let samples = &file[WAV_HEADER..file.len() - 1];
    let (lead_in, lead_out) = (&samples[..5 * 44_100], &samples[samples.len() - 43_000..]);
    assert!(lead_in.iter().chain(lead_out).all(|&sample| sample == ZERO));
    let held = signal::wav([signal::Pulse {
        high: true,
        length: 3_250_000,
    }]);
    assert!(
        held[WAV_HEADER] > ZERO
            && held[WAV_HEADER + 500..]
                .iter()
                .all(|&sample| sample == ZERO)
    );
}
