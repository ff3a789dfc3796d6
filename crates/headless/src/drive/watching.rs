//! Running with a debugger's watches.

use std::ops::RangeInclusive;

use zx81_machine::{Access, Stop};

use crate::inspect::monitor::Event;
use crate::{Time, Zx81};

/// A place between two instructions where a run can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// BASIC starts this line.
    Line(u16),
    /// The instruction at this address is next.
    Instruction(u16),
    /// An instruction has just read or written.
    Access {
        /// Which of the two.
        access: Access,
        /// Where.
        address: u16,
        /// The instruction.
        by: u16,
    },
}

impl Zx81 {
    /// Runs until `ends` accepts a place, and says whether it did so `within` the time. It is asked at each
    /// line and each of these watches, and at some others that the machine has for itself.
    #[doc(hidden)]
    pub fn run_watching(
        &mut self,
        within: Time,
        watches: &[(Access, RangeInclusive<u16>)],
        mut ends: impl FnMut(&Self, Passing) -> bool,
    ) -> bool {
        let made = |access, address, by| Passing::Access {
            access,
            address,
            by,
        };
        let ends = |zx81: &Self, event| {
            let passing = match event {
                Event::Line(line) => Passing::Line(line),
                Event::Stop(Stop::Execute { address, .. }) => Passing::Instruction(address),
                Event::Stop(Stop::Read { address, pc, .. }) => made(Access::Read, address, pc),
                Event::Stop(Stop::Write { address, pc, .. }) => made(Access::Write, address, pc),
                _ => return false,
            };
            ends(zx81, passing)
        };
        let [instructions, reads, writes] =
            [Access::Execute, Access::Read, Access::Write].map(|access| {
                let ranges = watches.iter().filter(|watch| watch.0 == access);
                Vec::from_iter(ranges.flat_map(|watch| watch.1.clone()))
            });
        self.watching(Access::Execute, &instructions, |zx81| {
            zx81.watching(Access::Read, &reads, |zx81| {
                zx81.watching(Access::Write, &writes, |zx81| zx81.advance(within, ends))
            })
        })
    }
}
