//! Tells the display's work from the program's, with no knowledge of the ROM: it is all that runs under an NMI.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Interruption {
    pub time: u64,
    pub sp: u16,
    /// The program's last instruction.
    pub instruction: u16,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct DisplayWork {
    pub outermost: Option<Interruption>,
    pub finished_time: u64,
}

impl DisplayWork {
    pub fn is_active(&self) -> bool {
        self.outermost.is_some()
    }

    pub fn time(&self, now: u64) -> u64 {
        self.finished_time + self.outermost.map_or(0, |nmi| now - nmi.time)
    }

    #[inline(always)]
    pub fn enter(&mut self, nmi: Interruption) {
        // A handler may have dropped its return address.
        self.unwind(nmi.time, nmi.sp);
        self.outermost.get_or_insert(nmi);
    }

    /// Ends the work if the stack is back to where the NMI found it, and returns that NMI.
    #[inline(always)]
    pub fn unwind(&mut self, time: u64, sp: u16) -> Option<Interruption> {
        let nmi = self
            .outermost
            .take_if(|nmi| sp.wrapping_sub(nmi.sp) < 0x8000)?;
        self.finished_time += time - nmi.time;
        Some(nmi)
    }
}
