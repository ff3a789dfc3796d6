//! Seeded random programs and typing, on our ROM and on the original.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use zx81_basic::sysvar;
use zx81_headless::Screen;

use super::generator::{PRELUDE, generate};
use super::*;

fn cases(template: &str, count: u64) -> impl Iterator<Item = String> {
    (0..count).map(move |seed| generate(template, &mut Xoshiro256PlusPlus::seed_from_u64(seed)))
}

/// The screen, the program and variables, the printout, and the system variables that outlive a statement.
fn state(zx81: &Zx81) -> (Screen, Vec<u8>, Vec<u8>, Vec<String>, [u16; 4]) {
    let [display, variables, end] =
        [sysvar::D_FILE, sysvar::VARS, sysvar::E_LINE].map(|at| word(zx81, at));
    (
        zx81.screen(),
        peek(zx81, sysvar::PROGRAM..display),
        peek(zx81, variables..end),
        peripherals::printed(zx81),
        [sysvar::OLDPPC, sysvar::SEED, sysvar::COORDS, 16507].map(|at| word(zx81, at)),
    )
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM"]
fn programs_end_alike() {
    let roms = both_roms();
    let mut compared = 0;
    for statements in cases(&["{statement}"; 4].join(" | "), 3000) {
        let [ours, original] = roms.each_ref().map(|options| {
            let mut zx81 = start(&format!("{PRELUDE} | {statements}"), options);
            zx81.wait(Until::Ready, Time::seconds(30.0))
                .ok()
                .map(|()| state(&zx81))
        });
        compared += usize::from(original.is_some());
        assert_eq!(ours, original, "{statements}");
    }
    println!("{compared} programs ended");
    assert!(compared > 2900);
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM"]
fn functions_agree_to_one_in_the_last_digit() {
    let roms = both_roms();
    let templates = [
        "{function} {digit}.{digits}",
        "{digit}.{digits}**{digit}.{digit}",
        "ASN .{digits}",
    ];
    for expression in templates.iter().flat_map(|template| cases(template, 700)) {
        let [ours, original] = roms.each_ref().map(|options| {
            let screen = finish(&format!("FAST | PRINT {expression}"), options).screen();
            (screen.row(0).parse().unwrap_or(0.0_f64), screen.row(23))
        });
        // A sine near zero shows the rounding of the subtraction that reduced its angle.
        let last_digit = 10_f64.powf(original.0.abs().max(0.1).log10().floor() - 7.0);
        assert!(
            (ours.0 - original.0).abs() < 1.5 * last_digit,
            "{expression}: {ours:?} {original:?}"
        );
        assert_eq!(ours.1, original.1, "{expression}");
    }
}

#[test]
#[ignore = "needs ZX81_ORIGINAL_ROM"]
fn typing_shows_alike() {
    let long = [r#"IF 0 THEN PRINT "A LINE THAT TAKES TWO ROWS""#; 15].join(" | ");
    for program in ["REM", &long, "INPUT A | INPUT A$ | PRINT A;A$ | RUN"] {
        let ready = both_roms().map(|options| finish(program, &options));
        for keys in cases(&["{key}"; 12].join(" "), 300) {
            let mut machines = ready.clone();
            for key in keys.split(' ') {
                let [ours, original] = machines.each_mut().map(|zx81| {
                    zx81.queue(key.parse::<Chord>().unwrap());
                    let ready = zx81.wait(Until::Ready, Time::seconds(20.0)).is_ok();
                    ready.then(|| (shown(zx81), zx81.screen(), state(zx81).1))
                });
                assert_eq!(ours, original, "{program}: {keys}, at {key}");
            }
        }
    }
}
