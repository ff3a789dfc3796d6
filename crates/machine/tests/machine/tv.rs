//! The TV, and where things fall in its picture.

use zx81_machine::{CLOCK_HZ, Config, Machine, Picture, Ram, Tv};

use crate::bench::*;

#[test]
fn the_standard_picture_is_centred_in_a_clean_border() {
    for tv in [Tv::Pal, Tv::Ntsc] {
        let mut machine = Machine::new(Config::new(Ram::K1, tv), &display_rom(tv));
        pokes(&mut machine, 0x4000, &[&[0x80; 32][..], &[HALT]].concat());
        machine.run_until(300_000);
        let (left, top) = (Picture::PAPER_LEFT, Picture::PAPER_TOP);
        let paper: Vec<_> = (top..top + 192)
            .flat_map(|y| (left..left + 256).map(move |x| (x, y)))
            .collect();
        assert!(black_pixels(machine.picture()) == paper, "{tv:?}");
        assert_eq!(
            (2 * left + 256, 2 * top + 192),
            (Picture::WIDTH, Picture::HEIGHT)
        );
    }
}

#[test]
fn the_line_counter_picks_each_row_of_a_character_in_turn() {
    let mut rom = display_rom(Tv::Pal);
    rom[0x1E08..][..8].copy_from_slice(&[0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01]);
    let mut machine = Machine::new(Config::default(), &rom);
    pokes(&mut machine, 0x4000, &[0, 1, HALT]);
    machine.run_until(300_000);
    let diagonals: Vec<_> = (0..192)
        .map(|y| (Picture::PAPER_LEFT + 8 + y % 8, Picture::PAPER_TOP + y))
        .collect();
    assert_eq!(black_pixels(machine.picture()), diagonals);
}

#[test]
fn without_frame_sync_the_tv_gives_white_frames_of_410_lines() {
    let mut machine = boot("HALT");
    next_frame(&mut machine);
    assert_eq!(next_frame(&mut machine), 410 * LINE);
    assert!(machine.picture().pixels().all(|colour| colour == WHITE));
}

#[test]
fn endless_sync_gives_black_frames() {
    let mut machine = boot("IN A,($FE) / HALT");
    next_frame(&mut machine);
    assert_eq!(next_frame(&mut machine), 410 * 222);
    assert!(machine.picture().pixels().all(|colour| colour == BLACK));
}

/// The length of the TV's frames when sync lasts `pulse` T-states, every so many lines.
fn frame_with_sync(pulse: u64, lines: u64) -> u64 {
    let mut machine = boot("IN A,($FE) / OUT ($FF),A");
    let mut lengths = Vec::new();
    for frame in 1..5 {
        let (start, last_flyback) = (frame * lines * LINE + 25, machine.frame_started());
        for (address, time) in [(0, start), (2, start + pulse)] {
            start_at(&mut machine, address, time);
            step(&mut machine);
        }
        lengths.push(machine.frame_started() - last_flyback);
    }
    lengths[3]
}

#[test]
fn frame_sync_needs_170_t_and_enough_lines() {
    assert_eq!(frame_with_sync(170, 359), 359 * LINE);
    assert_eq!(frame_with_sync(170, 215), 215 * LINE);
    assert_eq!(frame_with_sync(169, 359), 410 * LINE);
    assert_eq!(frame_with_sync(170, 150), 300 * LINE);
}

#[test]
fn sync_that_causes_no_flyback_is_drawn_black() {
    let mut machine = boot("IN A,($FE) / OUT ($FF),A / HALT");
    start_at(&mut machine, 0, 100 * LINE + 71 - 8);
    machine.run_until(CLOCK_HZ / 30);
    let columns: Vec<_> = black_pixels(machine.picture())
        .iter()
        .map(|pixel| pixel.0)
        .collect();
    assert_eq!(
        columns,
        Vec::from_iter(Picture::PAPER_LEFT..Picture::PAPER_LEFT + 22)
    );
}
