//! The printer and the joystick.

use zx81_machine::{AddOn, CLOCK_HZ, Joystick, Machine, Ram};

use crate::assembler::assemble;
use crate::bench::*;

#[test]
fn an_add_on_that_is_off_does_not_answer() {
    let mut machine = Machine::new(bare(Ram::K16), &assemble("IN A,(C)"));
    for port in [0x00FB, 0x001F, 0x7FEF, 0x00CF] {
        set(&mut machine, |cpu| (cpu.pc, cpu.bc) = (0, port));
        step(&mut machine);
        assert_eq!(machine.registers().af >> 8, 0xFF, "{port:04X}");
    }
    assert_eq!(machine.add_ons().count(), 0);
}

#[test]
fn names_lead_back_to_their_add_ons() {
    for &add_on in AddOn::ALL {
        assert_eq!(
            AddOn::from_name(&add_on.name().to_uppercase()),
            Some(add_on)
        );
    }
}

#[test]
fn the_kempston_joystick_is_active_high() {
    let mut machine = boot("IN A,($1F) / LD B,A / IN A,($1F)");
    machine.set_joystick(Joystick {
        right: true,
        up: true,
        ..Joystick::default()
    });
    step(&mut machine);
    machine.set_joystick(Joystick {
        left: true,
        fire: true,
        ..Joystick::default()
    });
    run_to(&mut machine, 5);
    assert_eq!(
        [machine.registers().bc >> 8, machine.registers().af >> 8],
        [0x09, 0x12]
    );
}

#[test]
fn the_printer_burns_what_software_sends_it() {
    for speed in ["$00", "$02"] {
        let mut machine = boot(&format!(
            "       LD HL,$4000
            row:    LD A,{speed} / OUT ($FB),A
            edge:   IN A,($FB) / RLA / JR NC,edge
            byte:   LD C,(HL) / LD B,$08
            dot:    IN A,($FB) / RRA / JR NC,dot
                    LD A,C / AND $80 / OR {speed} / OUT ($FB),A / RL C / DJNZ dot
                    INC L / LD A,L / AND $1F / JR NZ,byte
                    LD A,L / CP $60 / JR NZ,row
                    LD A,$04 / OUT ($FB),A / HALT"
        ));
        let dots: Vec<u8> = (0..96u8)
            .map(|place| place.wrapping_mul(37) | 0x81)
            .collect();
        pokes(&mut machine, 0x4000, &dots);
        machine.run_until(CLOCK_HZ);
        assert_eq!(machine.paper().as_flattened(), dots);
        assert_eq!(Vec::from_iter(machine.add_ons()), [AddOn::Printer]);
    }
}

#[test]
fn a_printer_left_running_runs_out_of_paper() {
    let mut machine = boot("LD A,$80 / OUT ($FB),A / HALT");
    machine.run_until(1_750 * CLOCK_HZ);
    assert_eq!(machine.paper().len(), 65_536);
    assert!(machine.paper().iter().all(|row| *row == [0xFF; 32]));
}
