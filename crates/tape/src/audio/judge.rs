//! Says how far each burst can be trusted. The search always finds some sequence, even in pure noise.
//!
//! Positions and lengths are in slots of half a pulse.

use super::bit::Quality;
use super::bursts::{Burst, ONE, ZERO};
use super::carrier::Tone;
use super::count::Counter;
use super::statistics::quantile;

/// The ends of a gap hold the ringing of the bursts.
const CLEARANCE: usize = 2;

/// What is heard in the gap after a burst, scaled so that noise gives as much as it does in four pulses.
struct Gap {
    /// At the pitch of the pulses. Its median is about one standard deviation of the noise.
    residue: f32,
    /// At any pitch.
    hiss: f32,
}

impl Gap {
    fn after(burst: &Burst, tone: &Tone, length: usize) -> Self {
        let start = burst.end() + CLEARANCE;
        let width = (length.saturating_sub(2 * CLEARANCE - 1) / 2 * 2).clamp(2, ZERO);
        let scale = (width as f32 / ZERO as f32).sqrt();
        Self {
            residue: tone.amplitude(start, width) * scale,
            hiss: tone.noise(start, width) * scale,
        }
    }
}

/// `level` is the signal's full strength, and `gap` the usual room between bursts.
pub fn qualities(tone: &Tone, bursts: &[Burst], level: f32, gap: usize) -> Vec<Quality> {
    let gaps: Vec<Gap> = bursts
        .iter()
        .map(|burst| Gap::after(burst, tone, gap))
        .collect();
    let noise = quantile(gaps.iter().map(|gap| gap.residue), 0.5);
    // MP3 smears bursts into their gaps, some far more than others.
    let loudest_echo = 5.0 * quantile(gaps.iter().map(|gap| gap.residue), 0.75);
    let usual_hiss = quantile(gaps.iter().map(|gap| gap.hiss), 0.5);

    let quality = |(index, is_miscounted): (usize, bool)| {
        let (strength, Gap { residue, hiss }) = (bursts[index].strength, &gaps[index]);
        // In proportion to the log of the odds against the burst and its gap being the other way round.
        let contrast = strength * (strength - residue);
        // A weak burst gets less allowance, since it may be noise itself.
        let allowance = if strength > 0.7 * level { 0.6 } else { 0.4 };
        let echo = loudest_echo.max(allowance * strength).min(0.85 * strength);
        // A pure tone gives a quarter as much hiss as residue.
        let crackles = *hiss > (3.5 * usual_hiss).max(0.3 * residue) && strength < 5.0 * hiss;
        if strength <= (2.6 * noise).max(0.04 * level) {
            Quality::Absent
        } else if is_miscounted {
            Quality::Miscounted
        } else if crackles
            || has_hole(bursts, index)
            || *residue > echo.max(5.0 * noise)
            || contrast < 4.0 * noise.powi(2)
        {
            Quality::Noisy
        } else if strength > (4.0 * noise).max(0.3 * level) {
            Quality::Strong
        } else {
            Quality::Faint
        }
    };
    let counter = Counter::new(tone, bursts, level, noise, gap);
    counter.miscounts().enumerate().map(quality).collect()
}

/// Whether a long burst is far weaker than both neighbours. 01 and 10 take the same time, so a hole in one can read as
/// the other.
fn has_hole(bursts: &[Burst], index: usize) -> bool {
    matches!(bursts.get(index.wrapping_sub(1)..index + 2), Some([before, burst, after])
        if burst.length == ONE && burst.strength < 0.5 * before.strength.min(after.strength))
}
