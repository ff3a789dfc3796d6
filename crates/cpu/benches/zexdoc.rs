//! The start of ZEXDOC on flat memory: this CPU beside the `z80` and `z80emu` crates.

#[path = "../tests/cpu/flat.rs"]
mod flat;

use std::hint::black_box;
use std::num::{NonZeroU8, NonZeroU16};

use cpu_time::ThreadTime;
use flat::{CPM_START, Flat};
use z80emu::Cpu as _;

const T_STATES: u64 = 400_000_000;
const ROUNDS: usize = 20;

#[inline(never)]
fn ours(flat: &mut Flat) {
    let mut cpu = zx81_cpu::Cpu {
        pc: CPM_START,
        ..Default::default()
    };
    while flat.clock < T_STATES {
        flat.until = flat.clock + 2048;
        cpu.run(flat, flat.clock);
    }
}

#[inline(never)]
fn z80(bus: &mut Flat) {
    let mut cpu = z80::Z80::new();
    cpu.pc = CPM_START;
    let mut clock = 0;
    while clock < T_STATES {
        clock += u64::from(cpu.step(bus));
    }
}

#[inline(never)]
fn z80emu(bus: &mut Flat) {
    let mut cpu = z80emu::Z80NMOS::default();
    cpu.set_pc(CPM_START);
    cpu.execute_with_limit(bus, &mut Clock(0), T_STATES)
        .unwrap();
}

fn main() {
    let program = Flat::with_cpm_exerciser("zexdoc.com");
    let cores = [
        ("zx81-cpu", ours as fn(&mut Flat)),
        ("z80", z80),
        ("z80emu", z80emu),
    ];
    // Turn about, so that a change in the host's load falls on all alike.
    let rounds = [(); ROUNDS].map(|()| {
        cores.map(|(_, run)| {
            let mut bus = program.clone();
            let start = ThreadTime::now();
            run(&mut bus);
            black_box(&bus);
            T_STATES as f64 / 1e6 / start.elapsed().as_secs_f64()
        })
    });
    let best = |core: usize| rounds.iter().map(|speeds| speeds[core]).fold(0.0, f64::max);
    println!("| Core | Emulated MHz | zx81-cpu's lead |\n| --- | ---: | ---: |");
    for (core, (name, _)) in cores.iter().enumerate() {
        println!(
            "| `{name}` | {:.0} | {:.2} |",
            best(core),
            best(0) / best(core)
        );
    }
}

struct Clock(u64);

impl z80emu::Clock for Clock {
    type Limit = u64;
    type Timestamp = ();

    fn is_past_limit(&self, limit: u64) -> bool {
        self.0 >= limit
    }

    fn add_irq(&mut self, _pc: u16) {
        self.0 += 6;
    }

    fn add_no_mreq(&mut self, _address: u16, t_states: NonZeroU8) {
        self.0 += u64::from(t_states.get());
    }

    fn add_m1(&mut self, _address: u16) {
        self.0 += 4;
    }

    fn add_mreq(&mut self, _address: u16) {
        self.0 += 3;
    }

    fn add_io(&mut self, _port: u16) {
        self.0 += 4;
    }

    fn add_wait_states(&mut self, _bus: u16, t_states: NonZeroU16) {
        self.0 += u64::from(t_states.get());
    }

    fn as_timestamp(&self) {}
}

impl z80emu::Io for Flat {
    type Timestamp = ();
    type WrIoBreak = ();
    type RetiBreak = ();
}

impl z80emu::Memory for Flat {
    type Timestamp = ();

    fn read_debug(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn write_mem(&mut self, address: u16, value: u8, _time: ()) {
        self.memory[usize::from(address)] = value;
    }
}
