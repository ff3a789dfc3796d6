//! Turns a block of samples into highs and lows, knowing nothing of what they encode.

use std::ops::Range;

use super::statistics::{larger, sorted};

/// The threshold follows the level in steps of this time, each judged with its two neighbours.
const STEP_SECONDS: f64 = 0.01;
/// As shares of the swing, from its middle: where it rises, where it falls, and where a sample counts as at a peak.
/// A cassette's first pulses after a silence ride high, so a fall takes less.
const RISE: f32 = 0.18;
const FALL: f32 = 0.08;
const PEAK: f32 = 0.3;
/// Pulses spend more time at their peaks than on the way there. For hiss this ratio is under 0.3.
const LEAST_PEAK_RATIO: f32 = 0.55;
/// A step with less than this share of the block's swing is silence.
const QUIET: f32 = 0.3;
/// So is one with less than this share of a program's. Failing that, it must pass the flicker of an 8-bit recording.
const FAINT: f32 = 0.15;
const FAINTEST: f32 = 0.04;
/// The loudest few steps may be clicks.
const CLICKS: usize = 3;

/// The spans of samples in which it is high. `sign` is -1 for a recording that is upside down. `programs` is the swing
/// of the latest program, if there has been one.
pub fn highs(samples: &[f32], rate: f64, sign: f32, programs: Option<f32>) -> Vec<Range<f64>> {
    let step = (rate * STEP_SECONDS) as usize;
    let bounds: Vec<[f32; 2]> = samples.chunks(step).map(bounds).collect();
    let swings = sorted(bounds.iter().map(|[low, high]| high - low));
    let loudest = swings.into_iter().nth_back(CLICKS).unwrap_or_default();
    let quiet = (QUIET * loudest).max(programs.map_or(FAINTEST, |swing| FAINT * swing));

    let (mut highs, mut rise) = (Vec::new(), None);
    for index in 1..bounds.len().saturating_sub(2) {
        let around = &bounds[index - 1..=index + 1];
        let [low, high] = self::bounds(around.as_flattened());
        let (middle, swing) = ((low + high) / 2.0, high - low);
        let start = index * step;
        if !(swing > quiet && has_two_levels(&samples[start - step..][..3 * step], middle, swing)) {
            highs.extend(rise.take().map(|rise| rise..start as f64));
            continue;
        }
        // A signal that comes to rest at its middle does not rise again.
        let moves = bounds[index][1] - bounds[index][0] > quiet;
        for at in (start..start + step).filter(|_| moves) {
            let (towards, threshold) = rise.map_or((sign, RISE), |_| (-sign, FALL));
            let excess = |at: usize| (samples[at] - middle) * towards - threshold * swing;
            if excess(at) > 0.0 {
                let edge =
                    at as f64 - f64::from(excess(at) / (excess(at) - excess(at - 1).min(0.0)));
                match rise.take() {
                    Some(rise) => highs.push(rise..edge),
                    None => rise = Some(edge),
                }
            }
        }
    }
    highs
}

/// The least and the greatest, found in lanes, which the compiler can vectorise.
pub fn bounds(samples: &[f32]) -> [f32; 2] {
    let (mut depths, mut heights) = ([f32::MIN; 8], [f32::MIN; 8]);
    let (whole, rest) = samples.as_chunks::<8>();
    for eight in whole {
        depths = std::array::from_fn(|lane| larger(-eight[lane], depths[lane]));
        heights = std::array::from_fn(|lane| larger(eight[lane], heights[lane]));
    }
    let depth = rest.iter().map(|sample| -sample).chain(depths);
    let height = rest.iter().copied().chain(heights);
    [-depth.fold(f32::MIN, larger), height.fold(f32::MIN, larger)]
}

fn has_two_levels(samples: &[f32], middle: f32, swing: f32) -> bool {
    let beyond = |share: f32| {
        let far = |sample: &f32| u32::from((sample - middle).abs() > share * swing);
        samples.iter().map(far).sum::<u32>() as f32
    };
    let at_peaks = beyond(PEAK);
    at_peaks > LEAST_PEAK_RATIO * (beyond(PEAK / 2.0) - at_peaks) && !is_white(samples)
}

/// Whether each sample owes nothing to the one before. The steps between such have twice the power of the samples.
fn is_white(samples: &[f32]) -> bool {
    const ROUGHEST_PULSES: f32 = 1.6;
    let mean = samples.iter().sum::<f32>() / samples.len() as f32;
    let power: f32 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).powi(2));
    steps.sum::<f32>() > ROUGHEST_PULSES * power
}

/// Whether some samples, which start in a gap and run on into a burst, leave the gap upwards.
pub fn rises(samples: &[f32]) -> bool {
    /// A burst swings twice as far from a gap that rests low as from one that rests in the middle.
    const FIRST_SWING: f32 = 0.4;
    let swings = || samples.iter().map(|sample| sample - samples[0]);
    let least = FIRST_SWING * swings().map(f32::abs).fold(0.0, larger);
    (swings().find(|swing| swing.abs() > least)).is_none_or(|swing| swing > 0.0)
}
