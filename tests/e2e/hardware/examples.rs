//! The programs in tapes/examples.

use zx81_headless::{Options, Time, Zx81};
use zx81_machine::{AddOn, CLOCK_HZ, Config, Machine, Picture, Tv};

use super::next_frame;

const LEFT: usize = Picture::PAPER_LEFT;
const TOP: usize = Picture::PAPER_TOP;

fn open(name: &str) -> Zx81 {
    Zx81::open(format!("../tapes/examples/{name}.bas"), &Options::default()).unwrap()
}

/// The machine after so many seconds, in which the program must have fitted this add-on alone.
fn run(name: &str, seconds: u64, add_on: AddOn) -> Machine {
    let mut zx81 = open(name);
    zx81.run(Time(seconds * CLOCK_HZ));
    assert_eq!(Vec::from_iter(zx81.machine().add_ons()), [add_on]);
    zx81.machine().clone()
}

#[test]
fn our_rom_sends_the_standard_frame() {
    for tv in [Tv::Pal, Tv::Ntsc] {
        let mut machine = Machine::new(Config::new(Default::default(), tv), zx81_rom::IMAGE);
        machine.run_until(5 * CLOCK_HZ);
        assert_eq!(next_frame(&mut machine), tv.frame_time());
    }
}

#[test]
fn hi_res_shows_its_bitmap_bit_for_bit() {
    let mut machine = run("hi-res", 120, AddOn::Wrx);
    assert_eq!(next_frame(&mut machine), Tv::Pal.frame_time());
    let is_black = |x: usize, y: usize| machine.picture().pixel(LEFT + x, TOP + y) == 0;
    for (x, y) in (0..192).flat_map(|y| (0..256).map(move |x| (x, y))) {
        let byte = machine.peek(0x6000 + (y * 32 + x / 8) as u16);
        assert_eq!(is_black(x, y), byte << (x % 8) >= 0x80, "at {x}, {y}");
    }
    for x in 1..255 {
        let y = 96.5 - (256.0 - x as f64) / 3.0 * (x as f64 / 9.0).sin();
        assert!(is_black(x, y as usize), "the wave is missing at {x}");
    }
    let frame = 2 * 256 + 2 * 190;
    assert_eq!(
        machine
            .picture()
            .pixels()
            .filter(|&colour| colour == 0)
            .count(),
        frame + 254
    );
}

#[test]
fn colour_shows_sixteen_bars_in_a_blue_border() {
    let machine = run("colour", 25, AddOn::Chroma);
    let row: Vec<u8> = (0..Picture::WIDTH)
        .map(|x| machine.picture().pixel(x, TOP + 100))
        .collect();
    let bars: Vec<u8> = (0..=255).map(|x| x / 16).collect();
    assert_eq!(row, [&[1; LEFT], &bars[..], &[1; LEFT]].concat());
    let mut title: Vec<u8> = (0..256)
        .map(|x| machine.picture().pixel(LEFT + x, TOP + 11))
        .collect();
    title.sort();
    title.dedup();
    assert_eq!(title, [0, 14], "yellow on black");
}

#[test]
fn sound_ends_on_440_hz_even_after_a_snapshot() {
    let mut zx81 = open("sound");
    assert!(zx81.wait_for(|zx81| zx81.screen().contains("440 HZ"), Time(20 * CLOCK_HZ)));
    zx81.run(Time(CLOCK_HZ));
    let mut zx81 = Zx81::restore(&zx81.snapshot(), &Options::default()).unwrap();
    zx81.machine_mut().record_sound(Some(44_100));
    zx81.run(Time(CLOCK_HZ * 3 / 2));
    let samples = zx81.machine_mut().take_sound();
    let last_second = &samples[samples.len() - 44_100..];
    let cycles = last_second
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count();
    assert!((439..=440).contains(&cycles), "{cycles} Hz");
}

#[test]
fn printer_prints_a_line_and_then_the_screen() {
    let machine = run("printer", 30, AddOn::Printer);
    let (line, copy) = machine.paper().split_at(8);
    let letter_a: Vec<u8> = line.iter().map(|row| row[0]).collect();
    assert_eq!(letter_a, zx81_rom::IMAGE[0x1E00 + 38 * 8..][..8]);
    assert_eq!(copy.len(), 22 * 8);
    assert!(copy.as_flattened().iter().any(|&dots| dots != 0));
    for (y, row) in copy.iter().enumerate() {
        for x in 0..256 {
            let is_black = machine.picture().pixel(LEFT + x, TOP + y) == 0;
            assert_eq!(row[x / 8] << (x % 8) >= 0x80, is_black, "at {x}, {y}");
        }
    }
}
