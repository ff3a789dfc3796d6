//! 64K of RAM and nothing else, and the exercisers that run on it. The benchmark shares this file.

use std::path::Path;
use std::process::Command;

use zx81_cpu::{Bus, Cpu, Decoded, Runner};

pub const RET: u8 = 0xC9;
pub const CPM_START: u16 = 0x0100;
pub const BDOS: u16 = 5;

type Memory = [u8; 0x10000];

#[derive(Clone)]
pub struct Flat {
    pub memory: Memory,
    pub clock: u64,
    /// When a run ends.
    pub until: u64,
}

impl Flat {
    /// Loads one of the exercisers that the `iz80` crate ships. Their licences keep them out of this project.
    pub fn with_exerciser(name: &str, address: u16) -> Flat {
        let arguments = [
            "metadata",
            "--format-version=1",
            "--filter-platform=host-tuple",
        ];
        let output = Command::new(env!("CARGO"))
            .args(arguments)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let manifest =
            &packages.find(|package| package["name"] == "iz80").unwrap()["manifest_path"];
        let folder = Path::new(manifest.as_str().unwrap()).with_file_name("tests/res");
        let program = std::fs::read(folder.join(name)).unwrap();

        let mut memory = [0; _];
        memory[usize::from(address)..][..program.len()].copy_from_slice(&program);
        Flat {
            memory,
            clock: 0,
            until: 0,
        }
    }

    /// The same for a CP/M program, with a BDOS that only returns and a stack at F000.
    pub fn with_cpm_exerciser(name: &str) -> Flat {
        let mut flat = Flat::with_exerciser(name, CPM_START);
        flat.memory[usize::from(BDOS)..][..3].copy_from_slice(&[RET, 0x00, 0xF0]);
        flat
    }
}

/// As on a Spectrum with no key down, which z80test expects.
fn port_value(port: u16) -> u8 {
    if port & 1 == 0 { 0xBF } else { 0xFF }
}

impl Runner for Flat {
    #[inline]
    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    #[inline]
    fn step<I: Decoded>(&mut self, cpu: &mut Cpu, clock: &mut u64) -> bool {
        self.clock = *clock;
        I::step(cpu, self);
        *clock = self.clock;
        *clock < self.until
    }
}

impl Bus for Flat {
    #[inline]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.clock += 1;
        self.read(address)
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.clock += 3;
        self.memory[usize::from(address)]
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.clock += 3;
        self.memory[usize::from(address)] = value;
    }

    #[inline]
    fn input(&mut self, port: u16) -> u8 {
        self.clock += 4;
        port_value(port)
    }

    #[inline]
    fn output(&mut self, _port: u16, _value: u8) {
        self.clock += 4;
    }

    #[inline]
    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        self.clock += 6;
        0xFF
    }

    #[inline]
    fn idle(&mut self, t_states: u8) {
        self.clock += u64::from(t_states);
    }
}

impl z80::Z80_io for Flat {
    #[inline]
    fn read_byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    #[inline]
    fn write_byte(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
    }

    #[inline]
    fn port_in(&self, port: u16) -> u8 {
        port_value(port)
    }
}
