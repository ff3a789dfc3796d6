//! The CPU's state, for debuggers and snapshots.

use zx81_cpu::{Cpu, Previous};

/// The registers that a programmer can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the registers go by Zilog's names")]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// While halted, the address after the HALT.
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub halted: bool,
}

macro_rules! conversions {
    ($($register:ident)*) => {
        impl Registers {
            pub(crate) fn of(cpu: &Cpu) -> Registers {
                let [i, r] = cpu.ir.address().to_be_bytes();
                Registers { af: cpu.af(), i, r, halted: cpu.is_halted(), $($register: cpu.$register,)* }
            }

            pub(crate) fn store(self, cpu: &mut Cpu) {
                // Whatever was under way belongs to the old PC.
                if (self.pc, self.halted) != (cpu.pc, cpu.is_halted()) {
                    cpu.previous = if self.halted { Previous::Halt } else { Previous::Other };
                }
                cpu.set_af(self.af);
                cpu.ir = u16::from_be_bytes([self.i, self.r]).into();
                $(cpu.$register = self.$register;)*
            }
        }
    };
}

conversions!(bc de hl af_alt bc_alt de_alt hl_alt ix iy sp pc im iff1 iff2);
