//! The files that have been read, with each program that was met before marked.

use std::collections::HashMap;

use sha1_smol::Digest;

use super::entry::{Duplicate, Entry};

#[derive(Default)]
pub struct Catalogue {
    pub entries: Vec<Entry>,
    /// Whether nothing is damaged or lost.
    pub is_whole: bool,
    /// The first program with each image, and with each image less its system variables.
    images: HashMap<Digest, Duplicate>,
    bodies: HashMap<Digest, Duplicate>,
}

impl Catalogue {
    pub fn add(&mut self, mut entry: Entry) {
        for row in &mut entry.rows {
            let alike = || self.bodies.get(&row.body_sha1?);
            row.duplicate = self.images.get(&row.sha1).or_else(alike).cloned();
            let this = |is_exact| Duplicate {
                file: entry.file.clone(),
                number: row.number,
                is_exact,
            };
            self.images.entry(row.sha1).or_insert_with(|| this(true));
            if let Some(body) = row.body_sha1 {
                self.bodies.entry(body).or_insert_with(|| this(false));
            }
        }
        self.entries.push(entry);
    }
}
