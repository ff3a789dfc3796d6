//! Real programs, played with the same keys on our ROM and on the original.

use zx81_headless::Screen;

use super::*;

/// A key and the seconds to wait after it; the screen is compared after each wait.
const PLAY: [(&str, f64); 8] = [
    ("SHIFT", 8.0),
    ("NEWLINE", 3.0),
    ("1", 0.5),
    ("NEWLINE", 3.0),
    ("Y", 0.5),
    ("NEWLINE", 3.0),
    ("5", 0.5),
    ("NEWLINE", 8.0),
];

/// Plays with every time stretched by `pace`. Also says whether the program borrowed from the original's code.
fn play(path: &std::path::Path, options: &Options, pace: f64) -> (Vec<Screen>, bool) {
    let mut zx81 = Zx81::open(path, options).unwrap();
    let screens = PLAY.map(|(key, seconds)| {
        zx81.tap(key.parse::<Chord>().unwrap(), Time::seconds(0.2 * pace));
        zx81.run(Time::seconds(seconds * pace));
        zx81.screen()
    });
    let borrows = |notice: &zx81_headless::Notice| notice.to_string().contains("--rom");
    (screens.to_vec(), zx81.take_notices().iter().any(borrows))
}

/// A screen counts only if the original gives it at three slightly different paces, which leaves out those that are
/// moving or that depend on the clock.
#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM and ZX81_CORPUS"]
fn real_programs_play_alike() {
    let [ours, original] = both_roms();
    let folder = std::env::var_os("ZX81_CORPUS").expect("set ZX81_CORPUS");
    let (mut alike, mut warned, mut unlike) = (0, 0, 0);
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let [slow, steady, quick] = [0.93, 1.0, 1.07].map(|pace| play(&path, &original, pace).0);
        let (found, borrows) = play(&path, &ours, 1.0);
        let is_steady =
            |step: &usize| slow[*step] == steady[*step] && quick[*step] == steady[*step];
        match (0..PLAY.len())
            .filter(is_steady)
            .find(|&step| found[step] != steady[step])
        {
            None => alike += 1,
            Some(_) if borrows => warned += 1,
            Some(step) => {
                println!("{} differs at step {step}", path.display());
                unlike += 1;
            }
        }
    }
    println!("{alike} alike, {warned} unlike with a notice, {unlike} unlike without");
    assert!(unlike <= 14, "roms/README.md accounts for 14");
}
