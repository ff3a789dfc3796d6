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

/// A burst is present, or strong, if it passes both a multiple of the noise and a share of the signal's full level.
const PRESENT: Threshold = Threshold {
    times_noise: 2.6,
    share_of_level: 0.04,
};
const STRONG: Threshold = Threshold {
    times_noise: 4.0,
    share_of_level: 0.3,
};
/// In squares of the noise, the least contrast at which a burst and its gap cannot be the other way round.
const LEAST_CONTRAST: f32 = 4.0;
/// A long burst with less than this share of both neighbours' strength has a hole in it.
const HOLE_SHARE: f32 = 0.5;

/// Tone in a gap is harmless up to this multiple of the noise.
const HARMLESS_RESIDUE: f32 = 5.0;
/// MP3 smears bursts into their gaps, some far more than others: up to this multiple of the gaps' upper quartile.
const ECHO_SPREAD: f32 = 5.0;
/// A burst with this share of the full level may always leave `LOUD_ECHO` of its strength in its gap. A weaker one
/// may leave only `WEAK_ECHO`, since it may be noise itself. Nothing above `STRONGEST_ECHO` is an echo.
const LOUD_SHARE: f32 = 0.7;
const LOUD_ECHO: f32 = 0.6;
const WEAK_ECHO: f32 = 0.4;
const STRONGEST_ECHO: f32 = 0.85;

/// Hiss in a gap is a crackle above this multiple of the usual.
const CRACKLE_OVER_HISS: f32 = 3.5;
/// It must also pass this share of the gap's tone, which alone gives a quarter as much hiss.
const CRACKLE_OVER_RESIDUE: f32 = 0.3;
/// A burst this many times stronger than a crackle is not harmed by it.
const DROWNS_CRACKLE: f32 = 5.0;

struct Threshold {
    times_noise: f32,
    share_of_level: f32,
}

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
    let loudest_echo = ECHO_SPREAD * quantile(gaps.iter().map(|gap| gap.residue), 0.75);
    let usual_hiss = quantile(gaps.iter().map(|gap| gap.hiss), 0.5);
    let least = |threshold: Threshold| {
        (threshold.times_noise * noise).max(threshold.share_of_level * level)
    };

    let quality = |(index, is_miscounted): (usize, bool)| {
        let (strength, Gap { residue, hiss }) = (bursts[index].strength, &gaps[index]);
        // In proportion to the log of the odds against the burst and its gap being the other way round.
        let contrast = strength * (strength - residue);
        let allowance = if strength > LOUD_SHARE * level {
            LOUD_ECHO
        } else {
            WEAK_ECHO
        };
        let echo = loudest_echo
            .max(allowance * strength)
            .min(STRONGEST_ECHO * strength);
        let crackles = *hiss > (CRACKLE_OVER_HISS * usual_hiss).max(CRACKLE_OVER_RESIDUE * residue)
            && strength < DROWNS_CRACKLE * hiss;
        if strength <= least(PRESENT) {
            Quality::Absent
        } else if is_miscounted {
            Quality::Miscounted
        } else if crackles
            || has_hole(bursts, index)
            || *residue > echo.max(HARMLESS_RESIDUE * noise)
            || contrast < LEAST_CONTRAST * noise.powi(2)
        {
            Quality::Noisy
        } else if strength > least(STRONG) {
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
        if burst.length == ONE && burst.strength < HOLE_SHARE * before.strength.min(after.strength))
}
