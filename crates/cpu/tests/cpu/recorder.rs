//! A bus that writes down what the pins do in every T-state, as the single-step vectors do.

use std::collections::BTreeMap;

use zx81_cpu::{Bus, Cpu};

/// Address, data, and RD, WR, MREQ and IORQ.
pub type Pins = (u16, Option<u8>, &'static str);

const QUIET: &str = "----";

#[derive(Default)]
pub struct Recorder {
    pub memory: BTreeMap<u16, u8>,
    /// What a port read or an interrupt acknowledge gets.
    pub device: u8,
    pub pins: Vec<Pins>,
    pub halted_fetches: usize,
}

impl Recorder {
    /// A CPU about to run `code` at 1000, with its stack at 8000 and no flags set.
    pub fn with_code(code: &[u8]) -> (Cpu, Recorder) {
        let cpu = Cpu {
            pc: 0x1000,
            sp: 0x8000,
            f: 0,
            ..Cpu::default()
        };
        let memory = (0x1000..).zip(code.iter().copied()).collect();
        (
            cpu,
            Recorder {
                memory,
                ..Recorder::default()
            },
        )
    }

    pub fn step(&mut self, cpu: &mut Cpu) -> usize {
        self.pins.clear();
        cpu.step(self);
        self.pins.len()
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.memory.get(&address).copied().unwrap_or_default()
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)])
    }

    pub fn addresses(&self) -> Vec<u16> {
        self.pins.iter().map(|pins| pins.0).collect()
    }

    fn record(&mut self, address: u16, t_states: &[(Option<u8>, &'static str)]) {
        self.pins.extend(
            t_states
                .iter()
                .map(|&(data, strobes)| (address, data, strobes)),
        );
    }
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let byte = self.byte(address);
        self.record(address, &[(None, QUIET), (None, "r-m-")]);
        self.record(refresh, &[(Some(byte), QUIET), (None, QUIET)]);
        byte
    }

    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.halted_fetches += 1;
        self.fetch(address, refresh);
    }

    fn read(&mut self, address: u16) -> u8 {
        let byte = self.byte(address);
        self.record(
            address,
            &[(None, QUIET), (None, "r-m-"), (Some(byte), QUIET)],
        );
        byte
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.insert(address, value);
        self.record(
            address,
            &[(None, QUIET), (Some(value), "-wm-"), (None, QUIET)],
        );
    }

    fn input(&mut self, port: u16) -> u8 {
        self.record(
            port,
            &[
                (None, QUIET),
                (None, QUIET),
                (None, "r--i"),
                (Some(self.device), QUIET),
            ],
        );
        self.device
    }

    fn output(&mut self, port: u16, value: u8) {
        self.record(
            port,
            &[
                (None, QUIET),
                (None, QUIET),
                (Some(value), "-w-i"),
                (None, QUIET),
            ],
        );
    }

    fn acknowledge(&mut self, refresh: u16) -> u8 {
        self.record(
            0,
            &[(None, QUIET), (None, QUIET), (None, QUIET), (None, "---i")],
        );
        self.record(refresh, &[(Some(self.device), QUIET), (None, QUIET)]);
        self.device
    }

    fn idle(&mut self, t_states: u8) {
        let address = self.pins.last().unwrap().0;
        self.record(address, &vec![(None, QUIET); t_states.into()]);
    }
}
