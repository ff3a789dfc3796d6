//! The program in memory.

use zx81_basic::sysvar;

use super::monitor::CDFLAG_SLOW;
use crate::{Activity, Image, Machine, Result};

/// The program with its screen and variables, as SAVE would write it.
pub(crate) fn image(machine: &Machine, activity: Activity) -> Result<Image> {
    let end = machine.peek_word(sysvar::E_LINE).max(sysvar::PROGRAM);
    let mut memory: Vec<u8> = (sysvar::VERSN..end)
        .map(|address| machine.peek(address))
        .collect();
    // SAVE works in FAST mode, and LOAD starts the display only if this says that it is off.
    memory[offset(sysvar::CDFLAG)] &= !CDFLAG_SLOW;
    let image = Image::new(&memory)?;
    match activity {
        Activity::Editing => without_autorun(&image),
        _ => Ok(image),
    }
}

/// The image with NXTLIN at the display file, where the ROM finds no line to run.
pub(crate) fn without_autorun(image: &Image) -> Result<Image> {
    let mut bytes = image.bytes().to_vec();
    if image.autorun() {
        let d_file = offset(sysvar::D_FILE);
        bytes.copy_within(d_file..d_file + 2, offset(sysvar::NXTLIN));
    }
    Ok(Image::new(&bytes)?)
}

fn offset(address: u16) -> usize {
    usize::from(address - sysvar::VERSN)
}
