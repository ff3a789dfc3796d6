//! The picture's timing, and the hooks for programs' own display drivers.

use zx81_basic::sysvar;
use zx81_headless::{Key, Picture, Tv};

use super::*;

/// The lengths of the next few vertical syncs and the gaps between them, in turn.
fn sync_times(zx81: &mut Zx81) -> Vec<u64> {
    zx81.machine_mut().record_mic(true);
    let end = zx81.machine().now() + 400_000;
    zx81.machine_mut().run_until(end);
    let edges = zx81.machine_mut().take_mic();
    let times: Vec<_> = edges
        .iter()
        .skip_while(|(_, high)| *high)
        .map(|(at, _)| at)
        .collect();
    times
        .windows(2)
        .take(6)
        .map(|pair| pair[1] - pair[0])
        .collect()
}

/// The 8 pixels from this point of the paper, as a byte.
fn pixels(zx81: &Zx81, column: usize, line: usize) -> u8 {
    let picture = zx81.machine().picture();
    let (x, y) = (Picture::PAPER_LEFT + 8 * column, Picture::PAPER_TOP + line);
    let paper = picture.pixel(0, 0);
    (0..8).fold(0, |byte, bit| {
        byte << 1 | u8::from(picture.pixel(x + bit, y) != paper)
    })
}

#[test]
fn frames_are_steady_whatever_the_keys_do() {
    for options in roms() {
        for (tv, frame) in [(Tv::Pal, 64_170), (Tv::Ntsc, 54_234)] {
            let mut zx81 = enter("SLOW", &SPIN, &options.clone().tv(tv));
            zx81.run(Time::millis(200));
            zx81.press(Key::A);
            let times = sync_times(&mut zx81);
            assert_eq!(times, [1232, frame - 1232].repeat(3));
        }
    }
}

#[test]
fn the_picture_is_in_the_same_place_in_slow_and_fast() {
    for options in roms() {
        for mode in ["SLOW", "FAST"] {
            let mut zx81 = finish(&format!(r#"{mode} | PRINT "A";AT 21,31;"%B""#), &options);
            zx81.run(Time::millis(200));
            for line in 0..8 {
                let pattern = |code: usize| zx81.machine().rom()[FONT + 8 * code + line];
                assert_eq!(pixels(&zx81, 0, line), pattern(38), "{mode}");
                assert_eq!(pixels(&zx81, 31, 21 * 8 + line), !pattern(39), "{mode}");
            }
        }
    }
}

#[test]
fn the_frame_scan_keeps_its_variables() {
    for options in roms() {
        let mut zx81 = enter("SLOW", &SPIN, &options);
        zx81.run(Time::millis(200));
        zx81.wait(Until::Pc(0x0281), PATIENCE).unwrap();
        zx81.machine_mut().poke_word(sysvar::FRAMES, 0x8002);
        zx81.press(Key::A);
        let frames = [
            (0x8001, 0xFDFD, 0, 0xC0),
            (0x0000, 0xFDFD, 15, 0xC1),
            (0xFFFF, 0xFDFD, 15, 0xC0),
        ];
        for expected in frames {
            zx81.wait(Until::Pc(0x0281), PATIENCE).unwrap();
            let [count, keys] =
                [sysvar::FRAMES, sysvar::LAST_K].map(|address| word(&zx81, address));
            assert_eq!(
                (
                    count,
                    keys,
                    zx81.peek(sysvar::DEBOUNCE),
                    zx81.peek(sysvar::CDFLAG)
                ),
                expected
            );
        }
    }
}

/// Hooks `driver` through IX, and checks that it gives standard frames with inverse row 0 at the top left.
fn check_driver(driver: &[u8], options: &Options) {
    let [low, high] = (CODE + 6).to_le_bytes();
    let mut zx81 = enter("SLOW", &SPIN, options);
    let display = word(&zx81, sysvar::D_FILE);
    zx81.poke(display + 1, 128);
    poke(&mut zx81, CODE + 6, driver);
    poke(&mut zx81, CODE, &[0xDD, 0x21, low, high, 0x18, 0xFE]); // LD IX,driver / JR $
    zx81.run(Time::seconds(1.0));
    zx81.wait(Until::Pc(CODE + 6), Time::millis(25)).unwrap();

    let count = word(&zx81, sysvar::FRAMES);
    let times = sync_times(&mut zx81);
    assert_eq!(times[0] + times[1], 64_170);
    assert_eq!(count - word(&zx81, sysvar::FRAMES), 6);
    assert_eq!(
        [0, 7, 8].map(|line| pixels(&zx81, 0, line)),
        [0xFF, 0xFF, 0]
    );
}

#[test]
fn a_program_can_drive_the_display_through_each_hook() {
    let [low, high] = (CODE + 6).to_le_bytes();
    // LD BC,1901 / LD A,I / LD A,F5 / CALL 02B5
    let picture = [0x01, 0x01, 0x19, 0xED, 0x57, 0x3E, 0xF5, 0xCD, 0xB5, 0x02];
    // CALL 0220 / LD IX,driver / JP 02A4
    let next_frame = [0xCD, 0x20, 0x02, 0xDD, 0x21, low, high, 0xC3, 0xA4, 0x02];
    let [after_low, after_high] = (CODE + 6 + 10 + 10).to_le_bytes();
    let margins: [&[u8]; 3] = [
        &[0xCD, 0x92, 0x02], // CALL 0292
        &[
            0xDD, 0x21, after_low, after_high, 0x3E, 55, 0x00, 0xC3, 0x9E, 0x02,
        ], // LD IX / LD A,55 / NOP / JP 029E
        &[
            0xDD, 0x21, after_low, after_high, 0x0E, 54, 0x0C, 0xC3, 0x9B, 0x02,
        ], // LD IX / LD C,54 / INC C / JP 029B
    ];
    for options in roms() {
        for margin in margins {
            check_driver(&[&picture, margin, &next_frame].concat(), &options);
        }
    }
}

#[test]
fn driver_hooks_take_their_exact_times() {
    for options in roms() {
        let mut zx81 = enter("SLOW", &SPIN, &options);
        let mut reach = |address| {
            zx81.wait(Until::Pc(address), PATIENCE).unwrap();
            zx81.now().0
        };
        let start = reach(0x0281);
        let times = [0x02B5, 0x0038, 0x0292, 0x02A4, 0x028F].map(|address| reach(address) - start);
        assert_eq!(times, [43, 116, 39_922, 40_013, 51_336]);
    }
}
