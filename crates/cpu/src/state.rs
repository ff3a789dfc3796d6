//! The registers, hidden ones included.

use core::fmt;

/// The whole state of a Z80.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the registers go by Zilog's names")]
pub struct Cpu {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    /// The hidden address register, also called MEMPTR.
    pub wz: u16,
    pub ir: Ir,
    /// The interrupt mode: 0, 1 or 2.
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub previous: Previous,
}

/// I and R. They are kept rotated, with R's 7 counting bits on top, so that a fetch costs one addition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ir(u16);

impl Ir {
    /// The refresh address: I, then R.
    #[inline(always)]
    pub fn address(self) -> u16 {
        self.0.rotate_left(7)
    }
}

impl From<u16> for Ir {
    #[inline(always)]
    fn from(address: u16) -> Self {
        Ir(address.rotate_right(7))
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address().fmt(out)
    }
}

/// What the last step did, as far as it bears on the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Previous {
    /// Nothing that matters.
    Other,
    /// It computed flags, so the hidden register Q equals F. SCF and CCF show this.
    SetFlags,
    /// LD A,I or LD A,R. It computed flags, and an INT now clears P/V.
    ReadIff2,
    /// EI. No INT is taken yet.
    Ei,
    /// A RETN or RETI that changed IFF1. No INT is taken yet.
    RestoredIff1,
    /// HALT, or a fetch after it.
    Halt,
    /// A run of prefixes, so far ending in DD. No interrupt is taken inside one.
    PrefixIx,
    /// A run of prefixes, so far ending in FD.
    PrefixIy,
}

impl Default for Cpu {
    /// The state at power-on.
    fn default() -> Self {
        Cpu {
            a: 0xFF,
            f: 0xFF,
            bc: 0xFFFF,
            de: 0xFFFF,
            hl: 0xFFFF,
            ix: 0xFFFF,
            iy: 0xFFFF,
            sp: 0xFFFF,
            pc: 0,
            af_alt: 0xFFFF,
            bc_alt: 0xFFFF,
            de_alt: 0xFFFF,
            hl_alt: 0xFFFF,
            wz: 0,
            ir: Ir::from(0),
            im: 0,
            iff1: false,
            iff2: false,
            previous: Previous::Other,
        }
    }
}

impl Cpu {
    /// A and F as a pair.
    #[inline(always)]
    pub fn af(&self) -> u16 {
        word(self.a, self.f)
    }

    /// Sets A and F.
    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    /// Whether /HALT is low.
    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.previous == Previous::Halt
    }

    /// Returns the next refresh address, and counts `fetches` in the low 7 bits of R.
    #[inline(always)]
    pub fn refresh(&mut self, fetches: u8) -> u16 {
        let address = self.ir.address();
        self.ir.0 = self.ir.0.wrapping_add(u16::from(fetches) << 9);
        address
    }
}

#[inline(always)]
pub(crate) fn word(high: u8, low: u8) -> u16 {
    u16::from_be_bytes([high, low])
}

#[inline(always)]
pub(crate) fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub(crate) fn low(word: u16) -> u8 {
    word as u8
}
