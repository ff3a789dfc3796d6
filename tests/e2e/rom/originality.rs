//! Our image is not a copy. The key and keyword tables have only one right form, and the font is judged by glyph.

use std::collections::HashSet;

use super::*;

const FIRST_SIGN: usize = FONT + 11 * 8;

/// How many of our bytes lie in a run of this length that is also somewhere in `other`.
fn shared_bytes(other: &[u8], run: usize) -> usize {
    let is_free = |address: usize| !matches!(address, 0x7E..=0x1FB | FONT..);
    let runs: HashSet<_> = other.windows(run).collect();
    let ours = zx81_rom::IMAGE.windows(run).enumerate();
    let shared = ours
        .filter(|(_, bytes)| runs.contains(bytes))
        .map(|(start, _)| start..start + run);
    let counted = shared.filter(|run| run.clone().all(is_free));
    counted.flatten().collect::<HashSet<_>>().len()
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM"]
fn little_is_shared_with_the_original() {
    let original = original_image().expect("set ZX81_ORIGINAL_ROM");
    let shared = shared_bytes(&original, 8);
    println!("{shared} bytes lie in shared runs of 8 or more");
    assert!(shared < original.len() / 20);
    assert_eq!(shared_bytes(&original, 33), 0);

    // A thin L or minus sign has only one shape, so some glyphs may coincide.
    let glyphs = zx81_rom::IMAGE[FIRST_SIGN..].chunks(8);
    let pairs = glyphs.zip(original[FIRST_SIGN..].chunks(8));
    let different = pairs.filter(|(ours, theirs)| ours != theirs).count();
    println!("{different} of the 53 letters, digits and signs differ");
    assert!(different >= 35);
}
