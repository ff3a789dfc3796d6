//! What the machine must stop for.

use std::sync::{Arc, LazyLock};

use zx81_basic::sysvar::{CDFLAG, LAST_K, PPC};
use zx81_machine::{Access, ROM_SIZE, Watches};

use crate::crash::add_tripwires;
use crate::drive::deck::{LOAD_ENTRY, SAVE_ENTRY, TAPE_EXIT};
use crate::drive::zxpand::JOYSTICK_CALL;
use crate::inspect::missing_rom::{is_missing_code, is_missing_data};
use crate::inspect::monitor::{LAST_K_HIGH, PPC_HIGH};
use crate::rom::Build;

const LAST_OF_ROM: u16 = ROM_SIZE as u16 - 1;

/// Two tables, shared between forks. Once the idle loop or a poll of LAST_K has been seen, the second
/// lets the rest of its turns in that frame run without a stop.
#[derive(Clone)]
pub(crate) struct WatchSet {
    tables: Arc<[Watches; 2]>,
    sees_missing_rom: bool,
}

impl WatchSet {
    pub fn new(build: Option<Build>) -> Self {
        static PLAIN: LazyLock<WatchSet> = LazyLock::new(plain);
        static CURRENT: LazyLock<WatchSet> = LazyLock::new(|| PLAIN.seeing(Build::Current));
        match build {
            None => PLAIN.clone(),
            Some(Build::Current) => CURRENT.clone(),
            Some(build) => PLAIN.seeing(build),
        }
    }

    fn seeing(&self, build: Build) -> Self {
        Self {
            sees_missing_rom: true,
            ..self.changed(|table| watch_missing_rom(build, table))
        }
    }

    pub fn get(&self, has_seen_enough: bool) -> &Watches {
        &self.tables[usize::from(has_seen_enough)]
    }

    pub fn with(&self, access: Access, addresses: &[u16]) -> Self {
        self.changed(|table| addresses.iter().for_each(|&at| table.add(access, at..=at)))
    }

    /// Whether the machine stops when a program uses a part of the original ROM that ours lacks.
    pub fn sees_missing_rom(&self) -> bool {
        self.sees_missing_rom
    }

    pub fn ignore_missing_rom(&mut self) {
        if std::mem::take(&mut self.sees_missing_rom) {
            *self = self.changed(|table| {
                table.remove(Access::ReadFromRam, 0..=LAST_OF_ROM);
            });
        }
    }

    fn changed(&self, change: impl FnMut(&mut Watches)) -> Self {
        let mut changed = self.clone();
        Arc::make_mut(&mut changed.tables)
            .iter_mut()
            .for_each(change);
        changed
    }
}

fn plain() -> WatchSet {
    let mut spun = Watches::default();
    spun.keyboard(true);
    spun.frames(true);
    spun.exact_keys(true);
    spun.add(Access::Write, PPC..=PPC_HIGH);
    spun.add(Access::Write, LAST_K..=LAST_K);
    for address in [LOAD_ENTRY, SAVE_ENTRY, TAPE_EXIT, JOYSTICK_CALL] {
        spun.add(Access::Execute, address..=address);
    }
    add_tripwires(&mut spun);
    let mut looking = spun.clone();
    looking.add(Access::Read, CDFLAG..=CDFLAG);
    looking.add(Access::Read, LAST_K..=LAST_K_HIGH);
    WatchSet {
        tables: Arc::new([looking, spun]),
        sees_missing_rom: false,
    }
}

fn watch_missing_rom(build: Build, table: &mut Watches) {
    for address in [zx81_rom::USR_JUMP, zx81_rom::PEEK_READ] {
        table.add(Access::Execute, address..=address);
    }
    for address in 0..=LAST_OF_ROM {
        if is_missing_code(build, address) {
            table.add(Access::Enter, address..=address);
        }
        if is_missing_data(build, address) {
            table.add(Access::ReadFromRam, address..=address);
        }
    }
}
