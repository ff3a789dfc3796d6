//! Seeded random bytes as ROM and RAM.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_machine::{
    Access, AddOn, CLOCK_HZ, Config, Fit, Key, Machine, ROM_SIZE, Ram, Stop, Tv, Watches,
};

use crate::bench::*;

const FRAME: u64 = Tv::Pal.frame_time();

struct Chaos(Xoshiro256PlusPlus);

impl Chaos {
    fn new(seed: u64) -> Chaos {
        Chaos(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    fn machine(&mut self, fits: &[Fit]) -> Machine {
        let config = Config::new(self.pick(&Ram::ALL), self.pick(&[Tv::Pal, Tv::Ntsc]));
        let config = AddOn::ALL.iter().fold(config, |config, &add_on| {
            config.with(add_on, self.pick(fits))
        });
        let mut machine = Machine::new(config, &self.0.random::<[u8; ROM_SIZE]>());
        // Half the machines get long rows of characters, as in a display file.
        let mask = self.pick(&[0xFF, 0xBF]);
        for address in 0x2000..=0xFFFF {
            let byte: u8 = self.0.random();
            machine.poke(address, if address % 29 == 0 { byte } else { byte & mask });
        }
        machine
    }

    fn watches(&mut self) -> Watches {
        let mut watches = Watches::default();
        watches.keyboard(true);
        watches.strays(true);
        watches.add(Access::Enter, 0..=0x1FFF);
        let highest = self.pick(&[0x7000, 0x7000, 0xF000]);
        for access in [
            Access::Execute,
            Access::Read,
            Access::ReadFromRam,
            Access::Write,
        ] {
            let start = self.0.random_range(0..highest);
            watches.add(access, start..=start + 0x100);
        }
        watches
    }

    /// Random code soon sticks in a loop or a HALT. This throws it somewhere else, by way of an OUT.
    fn kick(&mut self, machine: &mut Machine) {
        let [target, sp, af, ir]: [u16; 4] = self.0.random();
        let port = self.pick(&[0x7FEF, 0xCF, 0x0F, 0xFB, 0xFD, 0xFE, 0xFF]);
        let [low, high] = target.to_le_bytes();
        pokes(machine, 0x4000, &[0xED, 0x79, 0xC3, low, high]); // OUT (C),A / JP target
        jump(machine, 0x4000);
        set(machine, |cpu| {
            (cpu.bc, cpu.sp, cpu.af, cpu.iff1) = (port, sp, af, self.0.random());
            [cpu.i, cpu.r] = ir.to_le_bytes();
        });
        machine.set_key_at(
            machine.now() + u64::from(low),
            self.pick(&Key::ALL),
            self.0.random(),
        );
    }
}

#[test]
fn shortcuts_give_the_state_and_the_stops_that_single_steps_do() {
    for seed in 0..60 {
        let mut chaos = Chaos::new(seed);
        let mut fast = chaos.machine(&[Fit::Auto, Fit::On, Fit::Off]);
        fast.record_sound(Some(8_000));
        fast.record_mic(true);
        let watches = chaos.watches();
        while fast.now() < 8 * FRAME {
            chaos.kick(&mut fast);
            let mut plain = fast.clone();
            let until = fast.now() + chaos.0.random_range(1..FRAME / 8);
            let mut stops = Vec::new();
            while plain.now() < until {
                stops.push(plain.step(&watches));
            }
            stops.retain(|&stop| stop != Stop::Time);
            // A run to the present returns the stops that are left.
            stops.extend(all_stops(&mut plain, 0, &watches));
            assert_eq!(all_stops(&mut fast, until, &watches), stops, "seed {seed}");
            assert_eq!(fast, plain, "seed {seed}");
        }
    }
}

#[cfg(feature = "serde")]
fn serialised(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}

#[cfg(feature = "serde")]
#[test]
fn a_serialised_machine_is_whole_but_for_its_rom() {
    for seed in 0..20 {
        let mut chaos = Chaos::new(seed);
        let mut machine = chaos.machine(&[Fit::Auto, Fit::On, Fit::Off]);
        machine.play_tape([FRAME as u32; 5].into());
        for _ in 0..20 {
            chaos.kick(&mut machine);
            machine.record_sound(Some(8_000));
            machine.run_until(machine.now() + chaos.0.random_range(1..FRAME));
            machine.record_sound(None);
            let mut restored: Machine = ciborium::from_reader(&serialised(&machine)[..]).unwrap();
            assert_eq!(restored.rom(), &[0; ROM_SIZE]);
            restored.set_rom(machine.rom());
            assert_eq!(restored, machine);
        }
    }
}

fn endure(seed: u64, seconds: u64) -> Machine {
    let mut chaos = Chaos::new(seed);
    let mut machine = chaos.machine(&[Fit::On]);
    machine.record_sound(Some(8_000));
    for second in 1..=seconds {
        let frames = machine.frames();
        while machine.now() < second * CLOCK_HZ {
            chaos.kick(&mut machine);
            machine.run_until(machine.now() + FRAME / 4);
        }
        assert!(machine.frames() - frames >= 35, "seed {seed}");
        assert!(
            machine.take_sound().len().abs_diff(8_000) < 100,
            "seed {seed}"
        );
    }
    machine
}

#[test]
fn random_bytes_keep_running() {
    (0..20).for_each(|seed| _ = endure(seed, 3));
}

#[cfg(feature = "serde")]
#[test]
#[ignore = "needs a minute"]
fn random_bytes_keep_running_for_an_hour_in_the_same_space() {
    // The printer's roll has its own limit, and its own test.
    let size = |machine: &Machine| serialised(&machine).len() - serialised(&machine.paper()).len();
    assert!(size(&endure(81, 3_600)) < size(&endure(81, 1)) + 1_000);
}
