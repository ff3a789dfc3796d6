//! What is on one tape, or a catalogue of many.

mod catalogue;
mod entry;
mod gallery;
mod table;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::Value;
use zx81_headless::Kind;

use super::Source;
use super::folder;
use super::waveform::Waveform;
use crate::output::{claim, exit_code, print, tell, write};
use catalogue::Catalogue;
use entry::{Entry, Trials};

const EXAMPLES: &str = "\
Examples:
  zx81 info side-a.wav
  zx81 info tapes/ --csv > tapes.csv
  zx81 info tapes/ --gallery tapes.html";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    /// Tapes, recordings, listings, zips or shipped games' names, and folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print JSON, with each program's SHA-1 too
    #[arg(long)]
    json: bool,
    /// Print CSV: a header, then a row for each program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a web page with a picture of each program
    #[arg(long, value_name = "FILE")]
    gallery: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    waveform: Waveform,
}

impl Info {
    pub fn run(self) -> Result<ExitCode> {
        let gallery = (self.gallery.as_deref(), Kind::Page);
        claim(&self.paths, &[gallery, self.waveform.output()])?;
        let is_one = matches!(&self.paths[..], [path] if !path.is_dir());
        let trials = Trials {
            machine: self.json || is_one && !self.csv,
            pictures: self.gallery.is_some(),
        };
        let catalogue = match is_one {
            true => self.one_file(trials)?,
            false => self.many_files(trials)?,
        };
        let entries = &catalogue.entries;
        print(&match (self.csv, self.json, is_one) {
            (true, ..) => table::csv(entries),
            (_, true, true) => format!("{:#}\n", entries[0].json()),
            (_, true, false) => {
                format!("{:#}\n", entries.iter().map(Entry::json).collect::<Value>())
            }
            (_, false, true) => table::one_file(&entries[0]),
            (_, false, false) => table::many_files(entries),
        })?;
        write(self.gallery.as_deref(), || {
            gallery::page(entries).into_bytes()
        })?;
        Ok(exit_code(catalogue.is_whole))
    }

    fn one_file(&self, trials: Trials) -> Result<Catalogue> {
        let (tape, index) = self.source.open(&self.paths[0])?;
        let programs = self.source.chosen(&tape, index);
        self.waveform.offer(&tape, programs)?;
        let mut catalogue = Catalogue::default();
        catalogue.add(Entry::new(&tape, index, trials));
        catalogue.is_whole = self.source.is_whole(&tape, programs);
        Ok(catalogue)
    }

    fn many_files(&self, trials: Trials) -> Result<Catalogue> {
        self.waveform.refuse_for_many()?;
        ensure!(
            self.source.program.is_none(),
            "--program takes one file, not several or a folder"
        );
        let mut catalogue = Catalogue::default();
        let mut skipped = 0;
        let is_whole = folder::read_each(
            &self.paths,
            None,
            &self.source,
            |_, tape| Entry::new(tape, 0, trials),
            |outcome| {
                match outcome {
                    Ok(entry) => catalogue.add(entry),
                    Err(_) => skipped += 1,
                }
                Ok(())
            },
        )?;
        if skipped > 0 {
            tell(format!(
                "note: files that are not tapes or listings, and are left out: {skipped}"
            ));
        }
        catalogue.is_whole = is_whole;
        Ok(catalogue)
    }
}
