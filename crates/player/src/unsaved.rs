//! Keeps a copy of a program that has been typed and not saved.
//!
//! The copy is written as the program changes, so it outlives even a window that is killed.

use std::path::PathBuf;

use anyhow::Result;
use zx81_basic::sysvar;
use zx81_headless::{Activity, Image, Time, Zx81};

use crate::Host;
use crate::input::listing;

/// A program that is the same this far apart is not halfway through an edit.
const INTERVAL: Time = Time::millis(60);

pub struct Unsaved {
    folder: PathBuf,
    /// The copy of the program in memory, if that has unsaved changes.
    file: Option<PathBuf>,
    /// The program when it was last whole.
    known: Option<Vec<u8>>,
    seen: Vec<u8>,
    seen_at: Time,
}

impl Unsaved {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            file: None,
            known: None,
            seen: Vec::new(),
            seen_at: Time(0),
        }
    }

    /// The folder, if it holds any program.
    pub fn folder(&self, host: &dyn Host) -> Option<PathBuf> {
        let programs = host.files().list(&self.folder);
        (!programs.is_empty()).then(|| self.folder.clone())
    }

    pub fn follow(&mut self, zx81: &Zx81, host: &mut dyn Host) -> Result<()> {
        let is_recent = (self.seen_at..self.seen_at + INTERVAL).contains(&zx81.now());
        if zx81.activity() != Activity::Editing || is_recent {
            return Ok(());
        }
        let area = sysvar::PROGRAM..zx81.machine().peek_word(sysvar::D_FILE);
        let program: Vec<u8> = area.map(|address| zx81.peek(address)).collect();
        let is_steady = std::mem::replace(&mut self.seen, program.clone()) == program;
        self.seen_at = zx81.now();
        // Entering a line leaves no report, unlike LOAD or a program that changes itself.
        let has_run = zx81.report().is_some() || zx81.is_in_input();
        if (is_steady || has_run)
            && self
                .known
                .replace(program)
                .is_some_and(|known| known != self.seen)
        {
            if has_run || self.seen.is_empty() {
                // This is another program, whose edits must not replace the old copy.
                self.file = None;
            } else {
                self.keep(&zx81.image()?, host)?;
            }
        }
        Ok(())
    }

    pub fn keep(&mut self, image: &Image, host: &mut dyn Host) -> Result<()> {
        // As text, since an image would start from wherever the program last stopped.
        let text = listing(image.lines());
        self.known = Some(image.program().to_vec());
        match &self.file {
            Some(file) => host.replace(file, text.as_bytes())?,
            None => {
                self.file = Some(host.store(&self.folder, "program", "bas", text.as_bytes())?)
            }
        }
        Ok(())
    }

    /// SAVE has made the copy needless.
    pub fn discard(&mut self, host: &mut dyn Host) {
        if let Some(file) = self.file.take() {
            host.remove(&file);
        }
    }

    /// The program is leaving memory. Returns the news of where its copy is.
    pub fn leave(&mut self) -> Option<String> {
        self.known = None;
        let file = self.file.take()?;
        Some(format!("the unsaved program is kept in {}", file.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{FakeHost, running};
    use zx81_headless::Chord;

    fn copies(program: &str, keys: &str) -> Vec<String> {
        let mut host = FakeHost::default();
        let mut unsaved = Unsaved::new("/unsaved".into());
        let mut zx81 = running(program);
        keys.chars()
            .for_each(|key| zx81.queue(Chord::for_char(key).unwrap()));
        for _ in 0..1200 {
            zx81.run(Time::millis(10));
            unsaved.follow(&zx81, &mut host).unwrap();
        }
        let mut copies = host.texts("/unsaved");
        copies.sort();
        copies
    }

    #[test]
    fn edits_are_kept_past_new() {
        assert_eq!(
            copies("1 CLS", "2P\n3T\nA\n4Y\n"),
            ["1 CLS\n2 PRINT\n3 RAND\n", "4 RETURN\n"]
        );
    }

    #[test]
    fn loading_another_program_spares_the_copy() {
        assert_eq!(
            copies("1 CLS", "2P\nJ\"\"\n3T\n"),
            ["1 CLS\n2 PRINT\n", "1 CLS\n3 RAND\n"]
        );
    }

    #[test]
    fn a_program_that_changes_itself_is_not_kept() {
        assert!(copies("1 REM A\n2 POKE 16514,PEEK 16514+1", "R\nR\n").is_empty());
    }
}
