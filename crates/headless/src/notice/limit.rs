//! What keeps a program in a loop from filling the memory, the disk or the terminal.

use std::collections::{HashMap, VecDeque};
use std::mem::{Discriminant, discriminant, replace, take};
use std::sync::Arc;

use zx81_tape::signal::Pulse;

use super::Notice;

const MOST_OF_A_KIND: usize = 50;
/// A SAVE counts as one file, or as two with its signal.
const MOST_FILES: usize = 90;
const MOST_SIGNAL_BYTES: u64 = 128 << 20;
/// With one signal, these bring the files to 100.
pub(super) const NAMES_HELD: usize = 9;
/// A WAV has a byte for this many T-states, rounded down.
const T_STATES_PER_WAV_BYTE: u64 = 73;

/// Lets the first notices of a run through, and counts the rest.
///
/// That is 50 of each kind, but for SAVE 90 files or 128 MB of signal. Of later SAVEs it holds back
/// the last of each of the last nine names, so that the work that matters most is not lost.
#[derive(Clone, Debug, Default)]
pub struct NoticeLimit {
    counts: HashMap<Discriminant<Notice>, usize>,
    files: usize,
    signal_bytes: u64,
    /// Whether the user has been told that SAVEs are being held back.
    is_full: bool,
    /// The oldest first. Forks share them.
    held: VecDeque<Arc<Notice>>,
    saves_left_out: u64,
    others_left_out: u64,
}

impl NoticeLimit {
    /// What to deliver now for this notice, if anything.
    pub fn admit(&mut self, notice: Notice) -> Option<Notice> {
        match notice {
            Notice::Saved { .. } | Notice::SavedBytes { .. } => {
                let signal = match &notice {
                    Notice::Saved { signal, .. } => &signal[..],
                    _ => &[],
                };
                self.files = self
                    .files
                    .saturating_add(if signal.is_empty() { 1 } else { 2 });
                self.signal_bytes = self.signal_bytes.saturating_add(size(signal));
                let fits = self.files <= MOST_FILES && self.signal_bytes <= MOST_SIGNAL_BYTES;
                if fits && !self.is_full {
                    return Some(notice);
                }
                self.hold(notice);
                self.admit(Notice::SaveLimit)
            }
            Notice::SaveLimit => (!replace(&mut self.is_full, true)).then_some(notice),
            Notice::LeftOut { saves, others } => {
                self.saves_left_out += saves;
                self.others_left_out += others;
                None
            }
            _ => {
                let mut fits = true;
                if let Notice::Sent { signal, .. } = &notice {
                    self.signal_bytes = self.signal_bytes.saturating_add(size(signal));
                    fits = !self.is_full && self.signal_bytes <= MOST_SIGNAL_BYTES;
                }
                let count = self.counts.entry(discriminant(&notice)).or_default();
                fits &= *count < MOST_OF_A_KIND;
                *count += usize::from(fits);
                self.others_left_out += u64::from(!fits);
                fits.then_some(notice)
            }
        }
    }

    /// What to deliver as a run ends: the SAVEs held back, and the count of the rest. The limit starts afresh.
    pub fn finish(&mut self) -> Vec<Notice> {
        let ended = take(self);
        let (saves, others) = (ended.saves_left_out, ended.others_left_out);
        let count = (saves + others > 0).then_some(Notice::LeftOut { saves, others });
        let held = ended.held.into_iter().map(Arc::unwrap_or_clone);
        count.into_iter().chain(held).collect()
    }

    fn hold(&mut self, save: Notice) {
        if let Some(Notice::Saved { signal, .. }) = self.held.back_mut().map(Arc::make_mut) {
            *signal = Vec::new();
        }
        let name = |notice: &Notice| match notice {
            Notice::Saved { program, .. } => Some((discriminant(notice), program.name.clone())),
            Notice::SavedBytes { name, .. } => Some((discriminant(notice), name.clone())),
            _ => None,
        };
        let same = self.held.iter().position(|held| name(held) == name(&save));
        if let Some(outdated) = same.or((self.held.len() == NAMES_HELD).then_some(0)) {
            self.held.remove(outdated);
            self.saves_left_out += 1;
        }
        self.held.push_back(Arc::new(save));
    }
}

/// What a signal takes in memory or as a WAV, whichever is more.
fn size(signal: &[Pulse]) -> u64 {
    let length: u64 = signal.iter().map(|pulse| u64::from(pulse.length)).sum();
    (length / T_STATES_PER_WAV_BYTE).max(size_of_val(signal) as u64)
}

/// The notices that no one has taken yet, within the limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notices {
    limit: NoticeLimit,
    /// Forks share them.
    waiting: Vec<Arc<Notice>>,
}

impl Notices {
    pub fn push(&mut self, notice: Notice) {
        self.waiting.extend(self.limit.admit(notice).map(Arc::new));
    }

    pub fn take(&mut self) -> Vec<Notice> {
        let waiting = self.waiting.drain(..).map(Arc::unwrap_or_clone);
        waiting.chain(self.limit.finish()).collect()
    }
}
