//! Snapshots that are changed and then given a true CRC.

use std::io::Write;
use std::panic::catch_unwind;

use ciborium::Value;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zx81_headless::{Key, Ram, TapeSpeed};

use super::*;

const HEADER: &[u8] = b"ZX81SNAP\x01\x00";

pub fn decode(file: &[u8]) -> Value {
    ciborium::from_reader(GzDecoder::new(&file[HEADER.len()..])).unwrap()
}

fn unpack(zx81: &Zx81) -> Value {
    decode(&zx81.snapshot())
}

fn pack(snapshot: &Value) -> Vec<u8> {
    let mut body = Vec::new();
    ciborium::into_writer(snapshot, &mut body).unwrap();
    let mut packer = GzEncoder::new(HEADER.to_vec(), Compression::none());
    packer.write_all(&body).unwrap();
    packer.finish().unwrap()
}

fn restore(snapshot: &Value) -> zx81_headless::Result<Zx81> {
    Zx81::restore(&pack(snapshot), &options())
}

/// The value at a path such as `monitor.cdflag_read.1`.
pub fn field<'a>(snapshot: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(snapshot, |value, step| match value {
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        Value::Map(entries) => {
            let mut entries = entries.iter_mut();
            &mut entries
                .find(|(key, _)| key.as_text() == Some(step))
                .expect(path)
                .1
        }
        _ => panic!("{path}"),
    })
}

/// The path of every value, but of a list only its ends.
pub fn paths(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Map(entries) => (entries.iter())
            .map(|(key, value)| (key.as_text().unwrap().to_owned(), value))
            .collect(),
        Value::Array(items) => (items.iter().enumerate())
            .filter(|&(index, _)| index < 2 || index == items.len() - 1)
            .map(|(index, value)| (index.to_string(), value))
            .collect(),
        _ => Vec::new(),
    };
    let with_descendants = |(step, child): (String, &Value)| {
        let below = paths(child)
            .into_iter()
            .map(|path| format!("{step}.{path}"));
        [below.collect(), vec![step]].concat()
    };
    children.into_iter().flat_map(with_descendants).collect()
}

/// Typing, then loading, then saving, then polling with a key queued.
fn moments() -> [Value; 4] {
    let real = options().ram(Ram::K1).tape_speed(TapeSpeed::Real);
    let tape = [program(
        "A",
        "10 SAVE \"B\"\n20 IF INKEY$<>\"X\" THEN GOTO 20",
    )];
    let mut zx81 = Zx81::start_loading(&tape, 0, &real).unwrap();
    let after = |zx81: &mut Zx81, seconds| {
        zx81.run(Time::seconds(seconds));
        unpack(zx81)
    };
    let (typing, loading) = (after(&mut zx81, 0.05), after(&mut zx81, 2.0));
    zx81.wait(Until::Line(10), LONG).unwrap();
    let saving = after(&mut zx81, 6.3);
    zx81.wait(Until::Poll, LONG).unwrap();
    zx81.queue(Key::A);
    zx81.tap_later(Key::B, Time::millis(70), SECOND);
    [typing, loading, saving, after(&mut zx81, 0.05)]
}

fn wrong_values(value: &Value, now: u64, random: &mut impl RngExt) -> Vec<Value> {
    let numbers = [0, 1, 255, 65_535, u32::MAX.into(), 1 << 62, u64::MAX];
    let times = [now - 3_000_000, now + 500, now + 3_000_000];
    let anywhere = random.random::<u64>() >> random.random_range(0..64);
    let numbers = numbers.into_iter().chain(times).chain([anywhere]);
    match value {
        Value::Integer(_) | Value::Null => numbers.map(Value::from).collect(),
        Value::Bool(truth) => vec![Value::Bool(!truth)],
        Value::Bytes(bytes) => [0, 1, bytes.len(), bytes.len() + 1]
            .map(|length| Value::Bytes(vec![random.random(); length]))
            .into(),
        _ => vec![Value::Null, Value::Array(vec![]), "\x1b[2J".into()],
    }
}

/// Each field gets this many wrong values. It is refused as damage, or else the machine runs on.
fn fuzz(moments: impl IntoIterator<Item = Value>, tries: usize) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut refused, mut ran) = (0, 0);
    for mut snapshot in moments {
        let now = restore(&snapshot).unwrap().now().0.max(3_000_000);
        for path in paths(&snapshot) {
            let right = field(&mut snapshot, &path).clone();
            for wrong in wrong_values(&right, now, &mut random).sample(&mut random, tries) {
                *field(&mut snapshot, &path) = wrong.clone();
                let outcome = catch_unwind(|| {
                    let mut zx81 = restore(&snapshot).map_err(|error| error.to_string())?;
                    zx81.tap(Key::Space, Time::millis(100));
                    Ok::<_, String>(())
                });
                match outcome.unwrap_or_else(|_| panic!("{path} = {wrong:.40?}")) {
                    Ok(()) => ran += 1,
                    Err(message) => {
                        assert!(message.contains("damaged"), "{path}: {message}");
                        assert!(!message.contains(char::is_control), "{path}: {message:?}");
                        refused += 1;
                    }
                }
            }
            *field(&mut snapshot, &path) = right;
        }
    }
    assert!(refused > 30 && ran > 30, "{refused} refused, {ran} ran");
}

#[test]
fn no_wrong_value_in_any_field_panics() {
    let [.., polling] = moments();
    fuzz([polling], 1);
}

#[test]
#[ignore = "slow"]
fn no_wrong_value_in_any_field_panics_at_any_moment() {
    fuzz(moments(), usize::MAX);
}

#[test]
fn values_that_contradict_the_rest_are_named() {
    let [.., polling] = moments();
    let now = restore(&polling).unwrap().now().0;
    let list = |numbers: &[u64]| Value::Array(numbers.iter().map(|&it| it.into()).collect());
    for (path, wrong, named) in [
        ("now", Value::from(now + LONG.0), "now"),
        ("now", 0.into(), "now"),
        ("monitor.idle_at", (now + 1000).into(), "monitor.idle_at"),
        ("monitor.poll_count", u64::MAX.into(), "monitor.poll_count"),
        ("keyboard.held", (1_u64 << 40).into(), "keyboard.held"),
        (
            "keyboard.changed_at",
            u64::MAX.into(),
            "keyboard.changed_at",
        ),
        ("machine.cpu.im", 3.into(), "cpu.im"),
        ("machine.hardware.fitted", (1 << 30).into(), "fitted"),
        ("machine.hardware.config.ram", "K16".into(), "memory.lines"),
        ("machine.hardware.ula.next_edge", 0.into(), "ula.next_edge"),
        ("machine.hardware.ula.tv.line", 410.into(), "tv.line"),
        (
            "machine.hardware.sound.zonx.registers.1",
            16.into(),
            "registers",
        ),
        (
            "machine.hardware.printer.control",
            0.into(),
            "printer.place_reached",
        ),
        ("deck.next", 3.into(), "deck.next"),
        ("deck.recorded", list(&[2]), "deck.recorded"),
        ("deck.recorded", list(&[1, 1]), "deck.recorded"),
        ("deck.recorded", list(&[1; 101]), "at most 100 items"),
        ("deck.mic", list(&[now, now, now]), "deck.mic"),
    ] {
        let mut snapshot = polling.clone();
        *field(&mut snapshot, path) = wrong;
        let message = restore(&snapshot).unwrap_err().to_string();
        assert!(
            message.contains("damaged") && message.contains(named),
            "{message}"
        );
    }
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../../docs/snapshots.md");
    for path in moments().iter().flat_map(paths) {
        let key = path.rsplit('.').next().unwrap();
        let is_named = [format!("`{key}`"), format!(".{key}`")]
            .iter()
            .any(|it| manual.contains(it));
        assert!(is_named || key.parse::<usize>().is_ok(), "{path}");
    }
}

/// The first release wrote 20 MB for 48K that was loading at real speed.
#[test]
fn a_large_file_opens_and_a_key_that_is_not_known_is_ignored() {
    let zx81 = start("10 PRINT 7");
    let mut snapshot = unpack(&zx81);
    let padding = Value::Bytes(vec![0; 21 << 20]);
    snapshot
        .as_map_mut()
        .unwrap()
        .push(("later".into(), padding));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pack(&snapshot)).unwrap();
    assert_eq!(
        Zx81::open(&file, &options()).unwrap().machine(),
        zx81.machine()
    );
}
