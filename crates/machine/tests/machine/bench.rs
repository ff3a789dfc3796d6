//! What the tests share.

use zx81_machine::{
    Access, AddOn, Config, Fit, Machine, Picture, ROM_SIZE, Ram, Registers, Stop, Tv, Watches,
};

use crate::assembler::assemble;

/// The line timer is at 0 at power-on, so until an INT its count is the time modulo this.
pub const LINE: u64 = 207;
pub const BLACK: u8 = 0;
pub const WHITE: u8 = 15;
pub const HALT: u8 = 0x76;

pub fn boot(source: &str) -> Machine {
    Machine::new(Config::default(), &assemble(source))
}

pub fn bare(ram: Ram) -> Config {
    let without = |config: Config, &add_on| config.with(add_on, Fit::Off);
    AddOn::ALL.iter().fold(Config::new(ram, Tv::Pal), without)
}

pub fn set(machine: &mut Machine, change: impl FnOnce(&mut Registers)) {
    let mut registers = machine.registers();
    change(&mut registers);
    machine.set_registers(registers);
}

pub fn jump(machine: &mut Machine, address: u16) {
    set(machine, |registers| {
        (registers.pc, registers.halted) = (address, false)
    });
}

pub fn pokes(machine: &mut Machine, address: u16, bytes: &[u8]) {
    bytes
        .iter()
        .zip(address..=0xFFFF)
        .for_each(|(&byte, address)| machine.poke(address, byte));
}

pub fn watching(access: Access, address: u16) -> Watches {
    let mut watches = Watches::default();
    watches.add(access, address..=address);
    watches
}

/// Returns the time at which the instruction at `address` is about to run.
pub fn run_to(machine: &mut Machine, address: u16) -> u64 {
    let stop = machine.run(
        machine.now() + 1_000_000,
        &watching(Access::Execute, address),
    );
    assert!(
        matches!(stop, Stop::Execute { .. }),
        "{address:04X} was not reached"
    );
    machine.now()
}

/// Returns how long the step took.
pub fn step(machine: &mut Machine) -> u64 {
    let start = machine.now();
    machine.run_until(start + 1);
    machine.now() - start
}

/// Spends time so that the code at `address` starts at exactly `time`, which must be at least 30 T away.
/// No wait state may come before then.
pub fn start_at(machine: &mut Machine, address: u16, time: u64) {
    const SCRATCH: u16 = 0x43F0;
    const CP_N: u8 = 0xFE;
    let saved = machine.registers();
    pokes(machine, SCRATCH, &[CP_N, 0, HALT]);
    set(machine, |registers| registers.iff1 = false);
    while !(time - machine.now()).is_multiple_of(4) {
        jump(machine, SCRATCH);
        step(machine);
    }
    jump(machine, SCRATCH + 2);
    machine.run_until(time - 4);
    // The last refresh leaves /INT high.
    set(machine, |registers| registers.r = 0x40);
    step(machine);
    assert_eq!(machine.now(), time);
    machine.set_registers(saved);
    jump(machine, address);
}

/// Runs until the TV has a new picture, and returns how long that frame was.
pub fn next_frame(machine: &mut Machine) -> u64 {
    let mut watches = Watches::default();
    watches.frames(true);
    let started = machine.frame_started();
    assert_eq!(machine.run(machine.now() + 100_000, &watches), Stop::Frame);
    assert!(
        machine.now() - machine.frame_started() < 2 * LINE,
        "the stop came late"
    );
    machine.frame_started() - started
}

pub fn black_pixels(picture: &Picture) -> Vec<(usize, usize)> {
    let black = picture
        .pixels()
        .enumerate()
        .filter(|&(_, colour)| colour == BLACK);
    black
        .map(|(place, _)| (place % Picture::WIDTH, place / Picture::WIDTH))
        .collect()
}

/// A ROM that sends the standard frame, and shows the row of text at 4000 on each of its 192 lines.
/// It is in step with the line timer only if WAIT, NMI and INT are all exact.
pub fn display_rom(tv: Tv) -> [u8; ROM_SIZE] {
    let (top, bottom) = if tv == Tv::Pal { (55, 56) } else { (31, 32) };
    assemble(&format!(
        "       LD SP,$4400 / IM 1 / LD A,$1E / LD I,A / LD HL,$C000 / JP frame

                ORG $0038                     ; count 9
                POP DE / DEC C / JP Z,bottom / JP line
        line:   LD A,$5D / LD R,A / EI        ; count 43; INT comes after 34 fetches from the row
                JP (HL)                       ; the first is at count 67

                ORG $0066                     ; count 42
                RET

        frame:  IN A,($FE) / LD B,$5D
        vsync:  DJNZ vsync
                OUT ($FE),A / LD B,${top:02X}
        top:    HALT / DJNZ top
                OUT ($FD),A / LD C,$C0 / NOP / LD B,$0C
        align:  DJNZ align
                JP line
        bottom: OUT ($FE),A / LD B,${bottom:02X}
        margin: HALT / DJNZ margin
                OUT ($FD),A / JP frame"
    ))
}

pub fn all_stops(machine: &mut Machine, until: u64, watches: &Watches) -> Vec<Stop> {
    let stops = std::iter::repeat_with(|| machine.run(until, watches));
    stops.take_while(|&stop| stop != Stop::Time).collect()
}
