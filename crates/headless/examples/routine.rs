//! Tests a machine-code routine with every input, and times it.

use zx81_headless::{Error, Options, Time, Zx81};

/// In the printer buffer, which is free while nothing prints.
const ADDRESS: u16 = 16444;
/// HL times three: LD D,H / LD E,L / ADD HL,HL / ADD HL,DE / RET.
const TRIPLE: [u8; 5] = [0x54, 0x5D, 0x29, 0x19, 0xC9];

fn main() -> Result<(), Error> {
    // In FAST mode no sync pulse makes an instruction wait.
    let mut zx81 = Zx81::from_basic("10 FAST\n20 GOTO 20", &Options::default())?;
    zx81.run(Time::millis(100));
    for (address, byte) in (ADDRESS..).zip(TRIPLE) {
        zx81.poke(address, byte);
    }

    let mut slowest = Time(0);
    for number in 0..=u16::MAX {
        let returned = zx81.call(ADDRESS, |registers| registers.hl = number, Time::millis(1))?;
        assert_eq!(returned.registers.hl, number.wrapping_mul(3));
        slowest = slowest.max(returned.time);
    }
    println!("right for every HL, in {slowest} at most");
    Ok(())
}
