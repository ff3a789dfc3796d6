//! Format 1 as it is stored. No name or meaning here may change, and an added key must be optional.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Keyboard {
    pub held: u64,
    pub queue: Vec<u64>,
    pub front: Front,
    pub changed_at: u64,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Front {
    Up,
    DownForRom,
    DownForProgram,
}
