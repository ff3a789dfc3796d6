//! Times the decoding of 44.1 kHz stereo cassette sides, beside hound merely reading their samples.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;

use cpu_time::ProcessTime;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_tape::{Format, Name, Program};

const RATE: u32 = 44_100;

fn main() -> Result<(), Box<dyn Error>> {
    let text: String = (1..=60)
        .map(|n| format!("{n} PRINT \"LINE {}\";{n}\n", n * 7919))
        .collect();
    let program = Program::new(
        Name::from_text("SIDE"),
        zx81_basic::tokenise(&text, &Default::default())?.image,
    );
    let recording = Format::Wav.encode(std::slice::from_ref(&program))?;
    let file = tempfile::NamedTempFile::new()?;

    println!("minutes  programs  decode s  hound s  ratio  peak memory");
    for minutes in [5, 15, 45] {
        let copies = write_side(file.path(), &recording, minutes)?;
        let start = ProcessTime::now();
        let tape = zx81_tape::open(file.path(), &Default::default())?;
        let decode = start.elapsed().as_secs_f64();
        let exact = tape
            .programs
            .iter()
            .filter(|found| found.image == program.image && found.damage.is_empty());
        assert_eq!(exact.count(), copies);

        let start = ProcessTime::now();
        black_box(
            hound::WavReader::open(&file)?
                .samples::<i16>()
                .flatten()
                .map(i64::from)
                .sum::<i64>(),
        );
        let hound = start.elapsed().as_secs_f64();
        println!(
            "{minutes:7}  {copies:8}  {decode:8.2}  {hound:7.2}  {:5.1}  {}",
            decode / hound,
            peak_memory()
        );
    }
    Ok(())
}

/// Fills a side with whole copies of a recording, with hiss. Returns their number.
fn write_side(path: &Path, recording: &[u8], minutes: usize) -> Result<usize, hound::Error> {
    let signal: Vec<i8> = hound::WavReader::new(recording)?
        .samples()
        .collect::<Result<_, _>>()?;
    let frames = minutes * 60 * RATE as usize;
    let copies = frames / signal.len();
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, spec)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for &level in signal
        .iter()
        .cycle()
        .take(copies * signal.len())
        .chain(std::iter::repeat(&0))
        .take(frames)
    {
        for _ in 0..spec.channels {
            writer.write_sample(i16::from(level) * 100 + random.random_range(-2000..2000))?;
        }
    }
    writer.finalize()?;
    Ok(copies)
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap_or("unknown")
        .trim()
        .into()
}
