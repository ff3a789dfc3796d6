//! What a tape holds besides programs.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_tape::signal::{self, Pulse, Signal};
use zx81_tape::{Format, Name, Program};

use crate::cassette::{RECORDER, Recorder, Sound, counts};
use crate::{assert_holds, error, program, read};

const CLOCK_HZ: f64 = 3_250_000.0;
const TZX_HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

fn loader() -> Program {
    let listing = zx81_basic::tokenise("10 RAND USR 16514", &Default::default());
    Program::new(Name::from_text("LOADER"), listing.unwrap().image)
}

/// Enough for several of the decoder's blocks.
fn data() -> Vec<bool> {
    (0..3000u32)
        .map(|bit| bit.wrapping_mul(2_654_435_761) >> 31 == 1)
        .collect()
}

/// A second of silence, then one short or long pulse for each bit.
fn fast(bits: &[bool]) -> Vec<Pulse> {
    let pulse = |high, length| Pulse { high, length };
    let bits = bits
        .iter()
        .flat_map(|&one| [pulse(true, if one { 1150 } else { 450 }), pulse(false, 650)]);
    [pulse(false, 3_250_000)].into_iter().chain(bits).collect()
}

fn bits_in(signal: &Signal) -> Vec<bool> {
    let highs = signal.pulses().filter(|pulse| pulse.high);
    highs.map(|pulse| pulse.length > 800).collect()
}

fn sampled(pulses: impl IntoIterator<Item = Pulse>, rate: u32) -> Sound {
    let (mut samples, mut time) = (Vec::new(), 0.0);
    for pulse in pulses {
        time += f64::from(pulse.length) / CLOCK_HZ;
        samples.resize(
            (time * f64::from(rate)) as usize,
            if pulse.high { 1.0 } else { -1.0 },
        );
    }
    Sound { rate, samples }
}

#[test]
fn a_fast_loaders_data_is_kept_however_it_was_recorded() {
    let programs = [loader(), program("NEXT", 1)];
    for (rate, gain, offset, hiss) in [
        (44_100, 1.0, 0.0, 0.0),
        (22_050, -1.0, 0.0, 0.1),
        (96_000, 0.05, 0.5, 0.005),
    ] {
        let [first, next] = programs
            .each_ref()
            .map(|it| Recorder { rate, ..RECORDER }.record(&counts(&it.to_bytes())));
        let sound = first.then(sampled(fast(&data()), rate)).then(next);
        let wav = sound
            .map(|_, value| value * gain + offset)
            .hiss(hiss, 1)
            .wav();
        assert_holds(&wav, &programs, "fast");
        let found = read(&wav).unwrap().programs;
        assert!(bits_in(&found[0].after) == data(), "{rate}");
        assert!(found[0].before.is_empty() && found[1].after.is_empty());
    }
}

#[test]
fn every_format_that_holds_a_signal_gives_it_back() {
    let mut programs = [loader(), program("NEXT", 1)];
    programs[0].before = fast(&data()[..100]).into_iter().collect();
    programs[0].after = fast(&data()).into_iter().collect();
    for format in [Format::Tzx, Format::Csw, Format::Wav] {
        let file = format.encode(&programs).unwrap();
        assert_holds(&file, &programs, &format.to_string());
        let found = read(&file).unwrap().programs;
        assert!(format.holds_signal() && found[1].after.is_empty());
        assert!(
            bits_in(&found[0].before) == data()[..100] && bits_in(&found[0].after) == data(),
            "{format}"
        );
    }
}

#[test]
fn ordinary_bits_with_no_name_are_data_after_a_loader_and_else_a_loss() {
    let block: Vec<u8> = (1..=90).collect();
    let pulses: usize = counts(&block).iter().sum();
    for (first, losses) in [(loader(), 0), (program("PLAIN", 1), 1)] {
        let sound = RECORDER
            .record(&counts(&first.to_bytes()))
            .then(RECORDER.record(&counts(&block)));
        let tape = read(&sound.then(RECORDER.record(&[])).hiss(0.1, 1).wav()).unwrap();
        assert_eq!((tape.programs.len(), tape.losses.len()), (1, losses));
        assert_eq!(bits_in(&tape.programs[0].after).len(), pulses);
    }
}

#[test]
fn hiss_and_hum_are_not_kept() {
    let silence = || {
        sampled(
            [Pulse {
                high: false,
                length: 6_500_000,
            }],
            RECORDER.rate,
        )
    };
    for (hiss, hum) in [(0.25, 0.0), (0.02, 0.5)] {
        let sound = silence()
            .then(RECORDER.record(&counts(&loader().to_bytes())))
            .then(silence());
        let sound = sound
            .map(|time, value| value + hum * (time * 314.0).sin())
            .hiss(hiss, 1);
        let found = &read(&sound.wav()).unwrap().programs[0];
        assert!(found.before.is_empty() && found.after.is_empty(), "{hiss}");
    }
}

#[test]
fn noise_that_is_spread_evenly_is_not_kept() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let sound = RECORDER
        .record(&counts(&loader().to_bytes()))
        .then(sampled(fast(&data()), RECORDER.rate));
    let wav = sound
        .map(|_, value| value + random.random_range(-0.3..0.3))
        .wav();
    assert!(bits_in(&read(&wav).unwrap().programs[0].after) == data());
}

#[test]
fn the_flicker_of_a_silent_8_bit_recording_is_not_kept() {
    let sound = RECORDER
        .record(&counts(&loader().to_bytes()))
        .then(RECORDER.record(&[]))
        .then(RECORDER.record(&[]));
    let wav = sound
        .hiss(0.005, 1)
        .wav_as(8, hound::SampleFormat::Int, &[0.303]);
    let found = &read(&wav).unwrap().programs[0];
    assert!(found.before.is_empty() && found.after.is_empty());
}

#[test]
fn a_sampled_tzx_or_csw_holds_programs_and_data() {
    let bytes = loader().to_bytes();
    let lead = [Pulse {
        high: false,
        length: 1_000_000,
    }];
    let sound = sampled(
        lead.into_iter()
            .chain(signal::pulses(&bytes))
            .chain(fast(&data())),
        43_750,
    );
    let byte = |eight: &[f64]| {
        (0..8).fold(0, |byte, bit| {
            byte << 1 | u8::from(eight.get(bit) == Some(&1.0))
        })
    };
    let levels: Vec<u8> = sound.samples.chunks(8).map(byte).collect();
    let direct = [
        TZX_HEADER,
        b"\x15\x50\0\0\0\x08",
        &(levels.len() as u32).to_le_bytes()[..3],
        &levels,
    ]
    .concat();

    let run = |run: &[f64]| match u8::try_from(run.len()) {
        Ok(short) => vec![short],
        Err(_) => [&[0][..], &(run.len() as u32).to_le_bytes()].concat(),
    };
    let runs: Vec<u8> = sound
        .samples
        .chunk_by(|a, b| a == b)
        .flat_map(run)
        .collect();
    // Its flags wrongly say that it starts high.
    let csw = [
        &b"Compressed Square Wave\x1A\x01\x01\xE6\xAA\x01\x01\0\0\0"[..],
        &runs,
    ]
    .concat();
    let length = (runs.len() as u32 + 10).to_le_bytes();
    let csw_block = [
        TZX_HEADER,
        b"\x18",
        &length,
        b"\0\0\xE6\xAA\0\x01\0\0\0\0",
        &runs,
    ]
    .concat();

    for file in [direct, csw, csw_block] {
        assert_holds(&file, &[loader()], "sampled");
        assert!(bits_in(&read(&file).unwrap().programs[0].after) == data());
    }
}

#[test]
fn a_fast_block_is_for_the_loader_though_it_holds_an_image() {
    let game = program("GAME", 1).to_bytes();
    let symbols = b"\x02\x02\x03\xE5\x01\xBC\x02\x03\xD6\x04\xBC\x02";
    let body = [
        &[0; 8][..],
        &(8 * game.len() as u32).to_le_bytes(),
        symbols,
        &game,
    ]
    .concat();
    let first = Format::Tzx.encode(&[loader()]).unwrap();
    let file = [
        &first[..],
        b"\x19",
        &(body.len() as u32).to_le_bytes(),
        &body,
    ]
    .concat();
    assert_holds(&file, &[loader()], "fast image");
    let bits: Vec<bool> = counts(&game).iter().map(|&pulses| pulses == 9).collect();
    assert!(bits_in(&read(&file).unwrap().programs[0].after) == bits);
}

#[test]
fn a_signal_past_the_limit_is_refused() {
    let tones = b"\x12\xFF\xFF\xFF\xFF".repeat(7);
    assert!(error(&[TZX_HEADER, &tones].concat()).contains("over 2 hours"));
}

#[test]
fn an_eightyone_snapshot_gives_its_program() {
    let original = program("TAPE", 2);
    let hex: String = original
        .image
        .bytes()
        .iter()
        .map(|byte| format!("{byte:02X} "))
        .collect();
    let text = format!(
        "[MACHINE]\r\nMODEL ZX81\r\n[MEMORY]\r\nMEMRANGE 2000 7FFF\r\n*2009 00 {hex}*FFFFFFF 00\r\n[EOF]"
    );
    assert_holds(text.as_bytes(), &[original], "z81");
    assert!(error(text.replace("*2009", "*200G").as_bytes()).contains("damaged"));
    assert!(
        error(b"[MACHINE] MODEL ZX80 [MEMORY] MEMRANGE 4000 7FFF *4000 00")
            .contains("of a ZX80 holds no")
    );
}
