//! `LOAD "FILE;ADDRESS"` and `SAVE "FILE;ADDRESS,LENGTH"`. They use no tape, so they take no time.

use std::sync::Arc;

use zx81_basic::sysvar::ERR_NR;
use zx81_tape::Name;

use super::{Deck, Leads, leave_tape_routine};
use crate::Notice;
use crate::files::names::Block;
use crate::files::shelf::{Content, MEMORY_SIZE, Wanted};
use crate::snapshot::format1::MOST_RECORDED;

/// The reports that end a command which fails.
const OUT_OF_RANGE: u8 = 0xB;
const NO_FILE: u8 = 0xD;

type Outcome = Result<(), (u8, String)>;

impl Deck {
    pub(super) fn load_block(&mut self, name: &Name, block: &Block, leads: &mut Leads) {
        // The program stays, so this is no LOAD for anything else to follow.
        self.in_load = false;
        let outcome = self.bytes_of(&block.file, leads).and_then(|bytes| {
            let length = block.length.unwrap_or(u64::MAX).min(bytes.len() as u64);
            let addresses = addresses(block.address, length)?;
            addresses
                .zip(&*bytes)
                .for_each(|(address, &byte)| leads.machine.poke(address, byte));
            Ok(())
        });
        finish("LOAD", name, outcome, leads);
    }

    fn bytes_of(&self, file: &Name, leads: &mut Leads) -> Result<Arc<[u8]>, (u8, String)> {
        if let Some((_, bytes)) = self.blocks.iter().find(|(name, _)| name == file) {
            return Ok(bytes.clone());
        }
        match self.shelf.take(file, Wanted::Bytes, leads.machine.now()) {
            Some(Ok((path, Content::Bytes(bytes)))) => {
                let name = file.clone();
                leads.notices.push(Notice::Loaded { name, path });
                Ok(bytes)
            }
            Some(Err(cause)) => Err((NO_FILE, cause)),
            _ => Err((
                NO_FILE,
                "there is no such file beside the tape or in the save folder".into(),
            )),
        }
    }

    pub(super) fn save_block(&mut self, name: &Name, block: &Block, leads: &mut Leads) {
        let outcome = addresses(block.address, block.length.unwrap_or(1)).map(|addresses| {
            let bytes: Vec<u8> = addresses
                .map(|address| leads.machine.peek(address))
                .collect();
            let name = block.file.clone();
            let blocks = Arc::make_mut(&mut self.blocks);
            blocks.retain(|(other, _)| *other != name);
            blocks.insert(0, (name.clone(), bytes[..].into()));
            blocks.truncate(MOST_RECORDED);
            leads.notices.push(Notice::SavedBytes { name, bytes });
        });
        finish("SAVE", name, outcome, leads);
    }
}

fn addresses(first: u64, length: u64) -> Result<impl Iterator<Item = u16>, (u8, String)> {
    match u16::try_from(first) {
        Ok(address) if first.saturating_add(length) <= MEMORY_SIZE as u64 => {
            Ok((address..=u16::MAX).take(length as usize))
        }
        _ => Err((OUT_OF_RANGE, "it runs past address 65535".into())),
    }
}

fn finish(command: &str, name: &Name, outcome: Outcome, leads: &mut Leads) {
    if let Err((report, cause)) = outcome {
        let message = format!("{command} \"{name}\" failed: {cause}");
        leads.notices.push(Notice::Warning(message));
        // BASIC looks here after each statement, for one less than the report.
        leads.machine.poke(ERR_NR, report - 1);
    }
    leave_tape_routine(leads.machine);
}
