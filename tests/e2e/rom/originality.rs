//! Our image is not a copy. The key and keyword tables and the block graphics have only one right form.

use std::collections::HashSet;

use super::*;

const FIRST_SIGN: usize = FONT + 11 * 8;

/// How many of our bytes lie in a run of this length that is also somewhere in `other`.
fn shared_bytes(other: &[u8], run: usize) -> usize {
    let is_free = |address: usize| !matches!(address, 0x7E..=0x1FB | FONT..FIRST_SIGN);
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

    let glyphs = zx81_rom::IMAGE[FIRST_SIGN..].chunks(8);
    assert!(
        glyphs
            .zip(original[FIRST_SIGN..].chunks(8))
            .all(|(ours, theirs)| ours != theirs)
    );
}
