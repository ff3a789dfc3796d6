//! A program's size against the RAM.

use std::fmt;

use serde::Serialize;

use crate::document::Document;

const END_OF_1K: i32 = 0x4400;
const END_OF_16K: i32 = 0x8000;
/// The bytes of a display file of empty rows, and of one of full rows.
const COLLAPSED_DISPLAY: i32 = 25;
const FULL_DISPLAY: i32 = 793;

/// What is left is negative if the program does not fit. The stack and any new variables must come out of it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Size {
    /// Of the .p file.
    pub bytes: usize,
    /// With an empty screen, which grows as it is printed on.
    pub left_in_1k: i32,
    /// With the full screen that this machine keeps.
    pub left_in_16k: i32,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [small, large] = [self.left_in_1k, self.left_in_16k].map(|left| match left {
            0.. => format!("{left} left in"),
            _ => format!("{} over", -left),
        });
        write!(f, "{} bytes: {small} 1K, {large} 16K", self.bytes)
    }
}

impl Document {
    /// The size, where a faulty line counts as far as its fault. `None` with no lines, or over 48K.
    pub fn size(&self) -> Option<Size> {
        let image = self.draft.as_ref()?;
        let end = i32::from(image.end());
        let without_display = end - image.display().len() as i32;
        // Past 1K a listing gets a full display file, which would hide how little must be cut.
        let at_best = END_OF_1K - without_display - COLLAPSED_DISPLAY;
        Some(Size {
            bytes: image.bytes().len(),
            left_in_1k: if at_best < 0 {
                at_best
            } else {
                END_OF_1K - end
            },
            left_in_16k: END_OF_16K - without_display - FULL_DISPLAY,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_of_the_program_leaves_one_less() {
        let size = |length| {
            let size = Document::new(&format!("1 REM {}", "X".repeat(length))).size();
            size.map(|size| (size.bytes, size.left_in_1k, size.left_in_16k))
        };
        assert_eq!(size(867), Some((1015, 0, 14592)));
        assert_eq!(size(868), Some((1784, -1, 14591)));
        assert_eq!(size(50_000), None);
    }
}
