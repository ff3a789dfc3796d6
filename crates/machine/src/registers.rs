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

/// The CPU crate has no dependencies, so its types are described to serde here.
#[cfg(feature = "serde")]
pub(crate) mod stored {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(remote = "zx81_cpu::Cpu")]
    pub struct Cpu {
        a: u8,
        f: u8,
        bc: u16,
        de: u16,
        hl: u16,
        ix: u16,
        iy: u16,
        sp: u16,
        pc: u16,
        af_alt: u16,
        bc_alt: u16,
        de_alt: u16,
        hl_alt: u16,
        wz: u16,
        #[serde(with = "ir")]
        ir: zx81_cpu::Ir,
        im: u8,
        iff1: bool,
        iff2: bool,
        #[serde(with = "Previous")]
        previous: zx81_cpu::Previous,
    }

    mod ir {
        use serde::{Deserialize, Deserializer, Serializer};
        use zx81_cpu::Ir;

        pub fn serialize<S: Serializer>(ir: &Ir, to: S) -> Result<S::Ok, S::Error> {
            to.serialize_u16(ir.address())
        }

        pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Ir, D::Error> {
            u16::deserialize(from).map(Ir::from)
        }
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(remote = "zx81_cpu::Previous")]
    enum Previous {
        Other,
        SetFlags,
        ReadIff2,
        Ei,
        RestoredIff1,
        Halt,
        PrefixIx,
        PrefixIy,
    }
}
