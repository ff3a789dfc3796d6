//! The window's files in the user's own folders.

use std::path::PathBuf;

pub fn settings() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("zx81").join("settings.json"))
}

/// The player uses the ROM here, if there is one and no other has been chosen.
pub fn original_rom() -> Option<PathBuf> {
    Some(settings()?.with_file_name("original.rom"))
}

pub fn unsaved_programs() -> PathBuf {
    dirs::data_dir()
        .unwrap_or_default()
        .join("zx81")
        .join("unsaved")
}
