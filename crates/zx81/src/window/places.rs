//! The window's files in the user's own folders.

use std::path::PathBuf;

/// The window uses the ROM here, if there is one and `--rom` names no other.
pub fn original_rom() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("zx81").join("original.rom"))
}

pub fn unsaved_programs() -> PathBuf {
    dirs::data_dir()
        .unwrap_or_default()
        .join("zx81")
        .join("unsaved")
}
