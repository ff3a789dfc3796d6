//! Frank Cringle's ZEXALL and Patrik Rak's z80test, whose checksums come from real chips.

use zx81_cpu::Cpu;

use crate::flat::{BDOS, CPM_START, Flat, RET};

/// Runs until PC is 0, and collects what `print` makes of each call to `routine`.
fn run(mut cpu: Cpu, mut bus: Flat, routine: u16, print: fn(&Cpu, &Flat) -> Vec<u8>) -> String {
    let mut text = Vec::new();
    while cpu.pc != 0 && bus.clock < 50_000_000_000 {
        if cpu.pc == routine {
            text.extend(print(&cpu, &bus));
        }
        cpu.step(&mut bus);
    }
    String::from_utf8_lossy(&text).replace('\r', "\n")
}

#[test]
#[ignore = "needs half a minute"]
fn zexall() {
    let cpu = Cpu {
        pc: CPM_START,
        ..Cpu::default()
    };
    let text = run(
        cpu,
        Flat::with_cpm_exerciser("zexall.com"),
        BDOS,
        |cpu, bus| {
            let string = bus.memory[usize::from(cpu.de)..].iter().copied();
            match cpu.bc as u8 {
                2 => vec![cpu.de as u8],
                _ => string.take_while(|&letter| letter != b'$').collect(),
            }
        },
    );
    assert_eq!(text.matches("OK").count(), 67, "{text}");
}

#[test]
#[ignore = "needs several seconds"]
fn z80test() {
    const START: u16 = 0x8000;
    const PRINT: u16 = 0x0010;
    const OPEN_CHANNEL: u16 = 0x1601;

    for variant in ["full", "doc", "flags", "docflags", "ccf", "memptr"] {
        let mut bus = Flat::with_exerciser(&format!("z80{variant}.out"), START);
        bus.memory[usize::from(PRINT)] = RET;
        bus.memory[usize::from(OPEN_CHANNEL)] = RET;
        let cpu = Cpu {
            pc: START,
            sp: 0x7000,
            ..Cpu::default()
        };
        let text = run(cpu, bus, PRINT, |cpu, _| vec![cpu.a]);
        let failures: Vec<_> = text.lines().filter(|line| !line.ends_with("OK")).collect();
        assert!(
            text.contains("all tests passed."),
            "z80{variant}: {failures:#?}"
        );
        assert_eq!(
            text.matches("OK").count(),
            152,
            "z80{variant}: {failures:#?}"
        );
    }
}
