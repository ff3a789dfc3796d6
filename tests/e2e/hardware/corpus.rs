//! Sinclair's ROM and real tapes, as black boxes. Neither can be shipped, so the environment names them.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use zx81_headless::{Options, Rom, Time, Zx81};
use zx81_machine::{CLOCK_HZ, Picture, Tv, Watches};

use super::next_frame;

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("{variable} is not set"))
        .into()
}

fn original() -> Options {
    Options::default().rom(Rom::open(path_in("ZX81_ORIGINAL_ROM")).unwrap())
}

fn tapes() -> Vec<PathBuf> {
    let folder = std::fs::read_dir(path_in("ZX81_CORPUS")).unwrap();
    folder.map(|entry| entry.unwrap().path()).collect()
}

fn open_on_original(id: &str) -> Zx81 {
    let tape = tapes()
        .into_iter()
        .find(|tape| tape.file_stem().unwrap() == id);
    Zx81::open(tape.unwrap_or_else(|| panic!("no tape {id}")), &original()).unwrap()
}

/// The size of the box around the black pixels, and the start of their SHA-1.
fn digest(picture: &Picture) -> String {
    let is_black = |x, y| picture.pixel(x, y) == 0;
    let span = |used: Vec<usize>| used[0]..used[used.len() - 1] + 1;
    let columns = span(
        (0..Picture::WIDTH)
            .filter(|&x| (0..Picture::HEIGHT).any(|y| is_black(x, y)))
            .collect(),
    );
    let rows = span(
        (0..Picture::HEIGHT)
            .filter(|&y| columns.clone().any(|x| is_black(x, y)))
            .collect(),
    );
    let pixels = rows
        .clone()
        .flat_map(|y| columns.clone().map(move |x| u8::from(is_black(x, y))));

    let mut sha1 = Command::new("sha1sum")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    sha1.stdin
        .take()
        .unwrap()
        .write_all(&Vec::from_iter(pixels))
        .unwrap();
    let hash = String::from_utf8(sha1.wait_with_output().unwrap().stdout).unwrap();
    format!("{}x{}:{}", columns.len(), rows.len(), &hash[..12])
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM"]
fn the_original_sends_the_standard_frame() {
    for (tv, length) in [(Tv::Pal, 64_170), (Tv::Ntsc, 54_234)] {
        let mut zx81 = Zx81::boot(&original().tv(tv)).unwrap();
        zx81.run(Time(CLOCK_HZ));
        assert_eq!(
            [(); 3].map(|()| next_frame(zx81.machine_mut())),
            [length; 3]
        );
    }
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM and ZX81_CORPUS"]
fn clckfreq_takes_1863_frames() {
    let mut zx81 = open_on_original("8d27b0921f");
    zx81.run(Time(60 * CLOCK_HZ));
    assert!(
        zx81.screen().contains("FRAMES TAKEN:   1863"),
        "{}",
        zx81.screen()
    );
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM, ZX81_CORPUS and the reference material"]
fn hi_res_tapes_show_their_pictures_steadily() {
    let table = std::fs::read_to_string(path_in("SHARED").join("corpus/expected.tsv")).unwrap();
    let rows = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>());
    let pictures: Vec<_> = rows.filter(|row| row[3] != "-").collect();
    assert!(!pictures.is_empty());
    for row in pictures {
        let mut zx81 = open_on_original(row[0]);
        zx81.run(Time(16 * CLOCK_HZ));
        let machine = zx81.machine_mut();
        let picture = machine.picture().clone();
        assert_eq!(digest(&picture), row[3], "{}", row[0]);
        for frame in 0..50 {
            next_frame(machine);
            assert_eq!(*machine.picture(), picture, "{}, frame {frame}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM and ZX81_CORPUS"]
fn shortcuts_equal_single_steps_at_every_frame_of_every_tape() {
    let no_watches = Watches::default();
    let mut compared = 0;
    for tape in tapes() {
        for options in [original(), Options::default()] {
            let Ok(mut zx81) = Zx81::open(&tape, &options) else {
                continue;
            };
            zx81.run(Time(10 * CLOCK_HZ));
            let fast = zx81.machine_mut();
            fast.run_until(0);
            let mut plain = fast.clone();
            for frame in 0..50 {
                fast.run_until(fast.now() + Tv::Pal.frame_time());
                while plain.now() < fast.now() {
                    plain.step(&no_watches);
                }
                assert_eq!(*fast, plain, "{}, frame {frame}", tape.display());
            }
            compared += 1;
        }
    }
    assert!(compared > tapes().len(), "only {compared} runs started");
    println!("{compared} runs compared");
}
