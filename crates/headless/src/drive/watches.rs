//! What the machine must stop for.

use std::sync::{Arc, LazyLock};

use zx81_basic::sysvar::{CDFLAG, LAST_K, PPC};
use zx81_machine::{Access, Watches};

use crate::Rom;
use crate::crash::add_tripwires;
use crate::drive::deck::{LOAD_ENTRY, SAVE_ENTRY, TAPE_EXIT};
use crate::drive::zxpand::JOYSTICK_CALL;
use crate::inspect::missing_rom::Scope;
use crate::inspect::monitor::{LAST_K_HIGH, PPC_HIGH};

/// Two tables, shared between forks. Once the idle loop or a poll of LAST_K has been seen, the second
/// lets the rest of its turns in that frame run without a stop.
#[derive(Clone)]
pub(crate) struct WatchSet {
    tables: Arc<[Watches; 2]>,
    /// What they hold besides the plain watches: those for a missing ROM, and those that were asked for.
    scope: Scope,
    added: Arc<[(Access, u16)]>,
}

impl WatchSet {
    pub fn new(scope: Scope) -> Self {
        static USUAL: LazyLock<WatchSet> =
            LazyLock::new(|| WatchSet::build(Scope::of(&Rom::default()), Arc::default()));
        match scope == Scope::of(&Rom::default()) {
            true => USUAL.clone(),
            false => Self::build(scope, Arc::default()),
        }
    }

    fn build(scope: Scope, added: Arc<[(Access, u16)]>) -> Self {
        let mut tables = plain();
        for table in &mut tables {
            scope.watch(table);
            add(table, &added);
        }
        Self {
            tables: Arc::new(tables),
            scope,
            added,
        }
    }

    pub fn get(&mut self, scope: Scope, has_seen_enough: bool) -> &Watches {
        if scope != self.scope {
            *self = Self::build(scope, self.added.clone());
        }
        &self.tables[usize::from(has_seen_enough)]
    }

    pub fn with(&self, access: Access, addresses: &[u16]) -> Self {
        let more: Vec<_> = addresses.iter().map(|&at| (access, at)).collect();
        let mut with = self.clone();
        for table in Arc::make_mut(&mut with.tables) {
            add(table, &more);
        }
        with.added = [&self.added, &more[..]].concat().into();
        with
    }
}

fn add(table: &mut Watches, watches: &[(Access, u16)]) {
    for &(access, address) in watches {
        table.add(access, address..=address);
    }
}

fn plain() -> [Watches; 2] {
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
    [looking, spun]
}
