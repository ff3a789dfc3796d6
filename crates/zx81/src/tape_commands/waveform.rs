//! A picture of the damaged places in a recording, for a person to judge by eye.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use zx81_headless::Kind;
use zx81_tape::{Format, Position, Program, Tape};

use crate::output::tell;

const MOST_STRIPS: usize = 10;
const MILLISECONDS: usize = 40;
const PIXELS_A_MILLISECOND: usize = 30;
const WIDTH: usize = MILLISECONDS * PIXELS_A_MILLISECOND;
const STRIP_HEIGHT: usize = 160;
const MARGIN: usize = 10;

/// White paper, grey ticks, a red mark and a black trace.
const PALETTE: [u8; 12] = [255, 255, 255, 200, 200, 200, 230, 60, 60, 0, 0, 0];
const TICK: u8 = 1;
const MARK: u8 = 2;
const TRACE: u8 = 3;

#[derive(Args)]
pub struct Waveform {
    /// Draw the damaged places of a recording, one under another, as a PNG file
    #[arg(long, value_name = "FILE")]
    waveform: Option<PathBuf>,
}

impl Waveform {
    pub fn refuse_for_many(&self) -> Result<()> {
        ensure!(
            self.waveform.is_none(),
            "--waveform takes one recording, not several or a folder"
        );
        Ok(())
    }

    pub fn output(&self) -> (Option<&Path>, Kind) {
        (self.waveform.as_deref(), Kind::Png)
    }

    /// Draws the programs' damage if that was asked for, or else says how to ask.
    pub fn offer(&self, tape: &Tape, programs: &[Program]) -> Result<()> {
        let recorded = programs.iter().filter(|program| {
            matches!(program.position, Position::Time(..)) && tape.format != Format::Csw
        });
        let times: Vec<f64> = recorded
            .flat_map(|program| &program.damage)
            .map(|damage| damage.time)
            .take(MOST_STRIPS)
            .collect();
        match (&self.waveform, times.is_empty()) {
            (None, true) => {}
            (None, false) => tell("note: --waveform FILE.png draws the damaged places"),
            (Some(path), true) => tell(format!(
                "note: there is no damaged audio to draw, so {} was not written",
                path.display()
            )),
            (Some(path), false) => {
                let strips = zx81_tape::waveforms(tape, &times, MILLISECONDS as f64 / 1000.0)?;
                zx81_tape::write_file(path, &picture(&strips)?, true)?;
                let times: Vec<String> = times.iter().map(|time| format!("{time:.3}")).collect();
                tell(format!(
                    "note: {} shows {MILLISECONDS} ms around {} s, with a tick each millisecond",
                    path.display(),
                    times.join(", ")
                ));
            }
        }
        Ok(())
    }
}

fn picture(strips: &[Vec<f32>]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(
        &mut file,
        WIDTH as u32,
        (strips.len() * STRIP_HEIGHT) as u32,
    );
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&PALETTE[..]);
    let pixels: Vec<u8> = strips.iter().flat_map(|samples| strip(samples)).collect();
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}

fn strip(samples: &[f32]) -> Vec<u8> {
    let mut pixels = vec![0; WIDTH * STRIP_HEIGHT];
    let mut draw = |x: usize, from: usize, to: usize, colour: u8| {
        (from.min(to)..=from.max(to)).for_each(|y| pixels[y * WIDTH + x] = colour)
    };
    for x in (0..WIDTH).step_by(PIXELS_A_MILLISECOND) {
        draw(
            x,
            MARGIN / 2,
            STRIP_HEIGHT - MARGIN / 2,
            if x == WIDTH / 2 { MARK } else { TICK },
        );
    }
    let (low, high) = samples
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), &sample| {
            (low.min(sample), high.max(sample))
        });
    let row = |x: usize| {
        let at = (x * (samples.len() - 2)) as f32 / WIDTH as f32;
        let value =
            samples[at as usize] * (1.0 - at.fract()) + samples[at as usize + 1] * at.fract();
        MARGIN
            + (((high - value) / (high - low)).clamp(0.0, 1.0) * (STRIP_HEIGHT - 2 * MARGIN) as f32)
                as usize
    };
    (0..WIDTH).for_each(|x| draw(x, row(x), row(x + 1), TRACE));
    pixels
}
