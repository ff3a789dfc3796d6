//! Files for the ZX81's relatives, which people often have in the same folder.

use std::path::Path;

pub const ZX80: &str = "a ZX80 program";

/// Such as "a ZX Spectrum tape".
pub fn identify(path: &Path, bytes: &[u8]) -> Option<&'static str> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if is_zx80(bytes) || extension == "o" || extension == "80" {
        Some(ZX80)
    } else if is_spectrum_tap(bytes) || bytes.starts_with(b"PZXT") || extension == "tap" {
        Some("a ZX Spectrum tape")
    } else if bytes.starts_with(b"ZXST")
        || [49_179, 131_103].contains(&bytes.len())
        || extension == "z80"
    {
        Some("a ZX Spectrum snapshot")
    } else {
        None
    }
}

/// A ZX80 saves from 0x4000. Its variables end with 0x80 just before E_LINE, the end of the file.
pub fn is_zx80(bytes: &[u8]) -> bool {
    const START: usize = 0x4000;
    const PROGRAM: usize = 0x4028;
    let word = |offset: usize| {
        bytes
            .get(offset..offset + 2)
            .map_or(0, |word| usize::from(word[0]) | usize::from(word[1]) << 8)
    };
    let (variables, e_line) = (word(8), word(10));
    (PROGRAM..e_line).contains(&variables)
        && bytes.get(e_line - START - 1) == Some(&0x80)
        && bytes.len() < e_line - START + 256
}

/// The first block is a length, then a flag and data that XOR to zero.
fn is_spectrum_tap(bytes: &[u8]) -> bool {
    let Some((&length, rest)) = bytes.split_first_chunk() else {
        return false;
    };
    let block = rest.get(..usize::from(u16::from_le_bytes(length)));
    let is_header = bytes.starts_with(&[19, 0, 0]) && matches!(block, Some([0, 0..=3, ..]));
    is_header
        || matches!(block, Some(block @ [0xFF, _, ..]) if block.iter().fold(0, |sum, byte| sum ^ byte) == 0)
}
