//! The ROM, seen from outside. With `ZX81_ORIGINAL_ROM` set, each test also runs on Sinclair's ROM, which shows that
//! the values written here are the right ones.

mod basic;
mod calculator;
mod corpus;
mod display;
mod editor;
mod entry_points;
mod generated;
mod generator;
mod missing;
mod numbers;
mod originality;
mod others;
mod peripherals;

use zx81_headless::{Chord, Options, Rom, Time, Until, Zx81};

const PATIENCE: Time = Time::seconds(120.0);
const FONT: usize = 0x1E00;

fn original_image() -> Option<[u8; 8192]> {
    let path = std::env::var_os("ZX81_ORIGINAL_ROM")?;
    Some(std::fs::read(path).unwrap().try_into().unwrap())
}

fn original() -> Option<Options> {
    Some(Options::default().rom(Rom::from(&original_image()?)))
}

/// Ours, then the original if there is one.
fn roms() -> impl Iterator<Item = Options> {
    [Some(Options::default()), original()].into_iter().flatten()
}

/// Ours, then the original, for the tests that compare them.
fn both_roms() -> [Options; 2] {
    [
        Options::default(),
        original().expect("set ZX81_ORIGINAL_ROM"),
    ]
}

/// Numbers each statement, from 10 in tens, and starts the program.
fn start(statements: &str, options: &Options) -> Zx81 {
    let lines = statements.split(" | ").zip((10..).step_by(10));
    let listing: String = lines
        .map(|(text, line)| format!("{line} {text}\n"))
        .collect();
    let header = "#!dialect zxtext2p\n#!autorun\n";
    Zx81::from_basic(&format!("{header}{listing}"), options).unwrap()
}

/// As `start`, and runs it to its report.
fn finish(statements: &str, options: &Options) -> Zx81 {
    let mut zx81 = start(statements, options);
    zx81.wait(Until::Ready, PATIENCE).unwrap();
    zx81
}

/// The rows that are not blank, joined by `|`.
fn shown(zx81: &Zx81) -> String {
    let screen = zx81.screen().to_string();
    let rows: Vec<_> = screen.lines().filter(|row| !row.is_empty()).collect();
    rows.join("|")
}

/// Checks what each program leaves on the screen.
#[track_caller]
fn check_programs(cases: &[(&str, &str)]) {
    for (rom, options) in roms().enumerate() {
        for (statements, expected) in cases {
            assert_eq!(
                shown(&finish(statements, &options)),
                *expected,
                "ROM {rom}: {statements}"
            );
        }
    }
}

/// Presses each of the space-separated keys when the machine is ready for it.
fn press(zx81: &mut Zx81, keys: &str) {
    for key in keys.split_whitespace() {
        zx81.queue(key.parse::<Chord>().unwrap());
    }
    zx81.wait(Until::Ready, PATIENCE).expect(keys);
}

fn poke(zx81: &mut Zx81, address: u16, bytes: &[u8]) {
    (address..)
        .zip(bytes)
        .for_each(|(address, &byte)| zx81.poke(address, byte));
}

fn peek(zx81: &Zx81, addresses: std::ops::Range<u16>) -> Vec<u8> {
    addresses.map(|address| zx81.peek(address)).collect()
}

fn word(zx81: &Zx81, address: u16) -> u16 {
    zx81.machine().peek_word(address)
}

/// Where tests put machine code.
const CODE: u16 = 28000;

/// A machine in FAST or SLOW mode whose program has just entered `code` through USR.
fn enter(mode: &str, code: &[u8], options: &Options) -> Zx81 {
    let mut zx81 = start(
        &format!("{mode} | CLS | RAND USR {CODE} | PRINT \"BACK\""),
        options,
    );
    poke(&mut zx81, CODE, code);
    zx81.wait(Until::Pc(CODE), PATIENCE).unwrap();
    zx81
}

/// `JR $`
const SPIN: [u8; 2] = [0x18, 0xFE];
