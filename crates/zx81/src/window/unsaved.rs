//! Keeps a copy on disk of a program that has been typed and not saved.
//!
//! The copy is written as the program changes, so it outlives even a window that is killed.

use std::path::PathBuf;

use anyhow::{Context, Result};
use zx81_basic::sysvar;
use zx81_headless::{Activity, Image, Time, Zx81};

use super::paste::listing;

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
    pub fn folder(&self) -> Option<PathBuf> {
        self.folder
            .read_dir()
            .ok()?
            .next()
            .map(|_| self.folder.clone())
    }

    pub fn follow(&mut self, zx81: &Zx81) -> Result<()> {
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
                self.keep(&zx81.image()?)?;
            }
        }
        Ok(())
    }

    pub fn keep(&mut self, image: &Image) -> Result<()> {
        // As text, since an image would start from wherever the program last stopped.
        let text = listing(image.lines());
        self.known = Some(image.program().to_vec());
        std::fs::create_dir_all(&self.folder).with_context(|| self.folder.display().to_string())?;
        match &self.file {
            Some(file) => zx81_tape::write_file(file, text.as_bytes(), true)?,
            None => {
                self.file = Some(zx81_tape::save_new(
                    &self.folder,
                    "program",
                    "bas",
                    text.as_bytes(),
                )?)
            }
        }
        Ok(())
    }

    /// SAVE has made the copy needless.
    pub fn discard(&mut self) {
        if let Some(file) = self.file.take() {
            std::fs::remove_file(file).ok();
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
    use crate::window::testing::running;
    use zx81_headless::Chord;

    fn copies(program: &str, keys: &str) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let mut unsaved = Unsaved::new(folder.path().to_owned());
        let mut zx81 = running(program);
        keys.chars()
            .for_each(|key| zx81.queue(Chord::for_char(key).unwrap()));
        for _ in 0..1200 {
            zx81.run(Time::millis(10));
            unsaved.follow(&zx81).unwrap();
        }
        let files = folder.path().read_dir().unwrap();
        let mut copies: Vec<_> = files
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
            .collect();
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
