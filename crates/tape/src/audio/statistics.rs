//! Typical values, which clicks and damage do not sway.

/// Unlike `f32::max` this ignores NaN, and so is one instruction.
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

pub fn sorted(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_unstable_by(f32::total_cmp);
    values
}

/// The value that `share` of them, less than all, lie below, or 0 if there are none.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    if values.is_empty() {
        return 0.0;
    }
    let index = (values.len() as f32 * share) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

/// The mean, without the highest eighth and the lowest.
pub fn middle_mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let values = sorted(values);
    let middle = &values[values.len() / 8..values.len() - values.len() / 8];
    (!middle.is_empty()).then(|| middle.iter().sum::<f32>() / middle.len() as f32)
}
