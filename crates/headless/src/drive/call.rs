//! Calling a machine-code routine.

use std::str::FromStr;

use zx81_machine::{Registers, Step};

use crate::error::suggestion;
use crate::inspect::monitor::is_slow;
use crate::{Error, Notice, Result, Time, Until, Zx81};

/// Where a called routine returns to. It is in the font, so no program runs there.
pub(crate) const RETURN_TO: u16 = 0x1FFF;
const BYTE: u16 = 0xFF;
const WORD: u16 = 0xFFFF;

type Pair = fn(&mut Registers) -> &mut u16;

/// Each register's name, the pair that holds it, and its bits there.
const REGISTERS: [(&str, Pair, u16); 26] = [
    ("a", |r| &mut r.af, BYTE << 8),
    ("f", |r| &mut r.af, BYTE),
    ("b", |r| &mut r.bc, BYTE << 8),
    ("c", |r| &mut r.bc, BYTE),
    ("d", |r| &mut r.de, BYTE << 8),
    ("e", |r| &mut r.de, BYTE),
    ("h", |r| &mut r.hl, BYTE << 8),
    ("l", |r| &mut r.hl, BYTE),
    ("af", |r| &mut r.af, WORD),
    ("bc", |r| &mut r.bc, WORD),
    ("de", |r| &mut r.de, WORD),
    ("hl", |r| &mut r.hl, WORD),
    ("af'", |r| &mut r.af_alt, WORD),
    ("bc'", |r| &mut r.bc_alt, WORD),
    ("de'", |r| &mut r.de_alt, WORD),
    ("hl'", |r| &mut r.hl_alt, WORD),
    ("ix", |r| &mut r.ix, WORD),
    ("iy", |r| &mut r.iy, WORD),
    ("sp", |r| &mut r.sp, WORD),
    ("pc", |r| &mut r.pc, WORD),
    ("carry", |r| &mut r.af, 0x01),
    ("subtract", |r| &mut r.af, 0x02),
    ("parity", |r| &mut r.af, 0x04),
    ("half", |r| &mut r.af, 0x10),
    ("zero", |r| &mut r.af, 0x40),
    ("sign", |r| &mut r.af, 0x80),
];

/// A register, pair or flag, by the name that scripts use.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// In lower case.
    pub name: &'static str,
    pair: Pair,
    bits: u16,
}

impl Register {
    /// Its greatest value.
    pub fn greatest(self) -> u16 {
        self.bits >> self.bits.trailing_zeros()
    }

    /// Its value.
    pub fn get(self, mut registers: Registers) -> u16 {
        (*(self.pair)(&mut registers) & self.bits) >> self.bits.trailing_zeros()
    }

    /// Changes it.
    pub fn set(self, registers: &mut Registers, value: u16) {
        let pair = (self.pair)(registers);
        *pair = *pair & !self.bits | value << self.bits.trailing_zeros() & self.bits;
    }
}

impl FromStr for Register {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match REGISTERS
            .into_iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(text))
        {
            Some((name, pair, bits)) => Ok(Self { name, pair, bits }),
            None => {
                let hint = suggestion(text, REGISTERS.map(|(name, ..)| name));
                Err(Error::Invalid(format!(
                    "no register is called `{text}`{hint}"
                )))
            }
        }
    }
}

/// What a routine came back with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Returned {
    /// The registers after its RET.
    pub registers: Registers,
    /// From its first instruction to the end of its RET, less the display's time.
    pub time: Time,
}

impl Zx81 {
    /// Interrupts whatever is running to call the routine at `address`, with BC holding that
    /// address as for USR, and then as `set_up` leaves them. Afterwards the interrupted code gets
    /// its registers back, and can go on. A stack left uneven gives a notice.
    pub fn call(
        &mut self,
        address: u16,
        set_up: impl FnOnce(&mut Registers),
        within: Time,
    ) -> Result<Returned> {
        self.leave_display();
        let interrupted = self.machine().registers();
        let mut registers = interrupted;
        registers.bc = address;
        registers.halted = false;
        set_up(&mut registers);
        registers.pc = address;
        let even = registers.sp;
        registers.sp = even.wrapping_sub(2);
        self.machine_mut().poke_word(registers.sp, RETURN_TO);
        self.machine_mut().set_registers(registers);

        let own_time = |zx81: &Self| Time(zx81.machine().now() - zx81.machine().display_time());
        let start = own_time(self);
        if !self.reaches(&Until::Pc(RETURN_TO), within) {
            return Err(Error::NoReturn { address, within });
        }
        let registers = self.machine().registers();
        if registers.sp != even {
            let bytes = even.wrapping_sub(registers.sp).cast_signed();
            self.tell(Notice::UnevenStack { address, bytes });
        }
        let mut resumed = interrupted;
        // These belong to the display, which has moved on.
        (resumed.ix, resumed.af_alt) = (registers.ix, registers.af_alt);
        (resumed.i, resumed.r) = (registers.i, registers.r);
        self.machine_mut().set_registers(resumed);
        Ok(Returned {
            registers,
            time: own_time(self) - start,
        })
    }

    /// Runs on, for two frames at most, to a point between instructions outside the display.
    #[doc(hidden)]
    pub fn leave_display(&mut self) {
        let end = self.now().0 + 2 * self.machine().config().tv.frame_time();
        while self.now().0 < end && !self.is_outside_display() {
            self.run(Time(self.machine().now().saturating_sub(self.now().0) + 1));
        }
    }

    fn is_outside_display(&self) -> bool {
        let machine = self.machine();
        // In FAST mode the waiting ROM draws the picture itself, with one interrupt or the other on.
        let fast_display = !is_slow(machine) && (machine.nmi_enabled() || machine.registers().iff1);
        !machine.in_display() && machine.next_step() == Step::Instruction && !fast_display
    }
}
