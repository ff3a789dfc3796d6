//! Uses the real window as a person would. `.ci/steps/window.sh` runs these.

mod comfort;
pub mod desktop;
mod keyboard;
mod recording;
mod screens;

use desktop::Desktop;

pub const EMPTY: &str = "\n\nK\n";
const ERROR_RED: u32 = 0xa01818;

fn booted(args: &[&str]) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.play(args);
    desktop.see(EMPTY);
    desktop
}

fn running(listing: &str, args: &[&str]) -> Desktop {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.path("test.bas"), listing).unwrap();
    desktop.play(&[&["test.bas"], args].concat());
    desktop
}

fn shows_error(desktop: &Desktop) -> bool {
    let pixel = desktop.pixels();
    (700..816).any(|y| pixel(2, y) == ERROR_RED)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_opens_by_its_name() {
    let mut desktop = Desktop::new();
    desktop.play(&["death-valley"]);
    desktop.see("PRESS NEWLINE TO START");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_plays_on_its_keys_and_on_the_arrows() {
    let mut desktop = Desktop::new();
    desktop.play(&["death-valley"]);
    desktop.see("PRESS NEWLINE TO START");
    desktop.type_text("\n9\n");
    desktop.see("HOME");
    desktop.xdo("keydown q");
    desktop.see("CRASHED AT STEP");
    desktop.xdo("keyup q");
    assert!(
        desktop.text().lines().nth(13).unwrap().find('*')
            < desktop.text().lines().nth(13).unwrap().rfind('I')
    );
    desktop.see("PLAY AGAIN?  YES  NO  MENU");
    desktop.type_text("y");
    desktop.see("HOW WIDE (3 TO 9)?");
    desktop.type_text("9\n");
    desktop.see("HOME");
    desktop.xdo("keydown Right");
    desktop.see("*I");
    desktop.see("CRASHED AT STEP");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_program_is_typed_run_saved_and_opened_again() {
    let mut desktop = booted(&[]);
    desktop.type_text("10lA$=\"(1+2)*3,;:?<>/-\"\n20pA$;11+22x");
    desktop.xdo("key BackSpace");
    desktop.type_text("\nr\n");
    desktop.see("(1+2)*3,;:?<>/-33\n");
    desktop.type_text("s\"mine\"\n");
    desktop.until("the saved file", |desktop| {
        desktop.read("stderr").contains(".p")
    });
    desktop.quit();
    assert_eq!(
        desktop
            .path(".local/share/zx81/unsaved")
            .read_dir()
            .unwrap()
            .count(),
        0
    );

    desktop.play(&[]);
    desktop.see(EMPTY);
    desktop.xdo("key ctrl+o m Return");
    desktop.see("(1+2)*3,;:?<>/-33\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn text_is_pasted_and_copied_and_outlives_the_window() {
    let mut desktop = booted(&[]);
    let listing = "10 INPUT A$\n20 PRINT \"HELLO \";A$\n";
    desktop.paste("10 print (");
    desktop.until("an error", shows_error);
    desktop.paste(&listing.to_lowercase());
    desktop.see("0/0");
    desktop.type_text("r\n");
    desktop.see("\"L\"");
    desktop.paste("Clive, 81\n");
    desktop.see("HELLO CLIVE, 81");
    desktop.xdo("key ctrl+l");
    desktop.until("the listing", |desktop| desktop.clipboard() == listing);
    desktop.xdo("key ctrl+c");
    desktop.until("the screen", |desktop| {
        desktop.clipboard().starts_with("HELLO CLIVE, 81\n")
    });

    // The window closes while the editor is still behind.
    desktop.type_text(
        "30v
40p1234567890
",
    );
    desktop.quit();
    let kept = ".local/share/zx81/unsaved/program.bas";
    assert_eq!(
        desktop.read(kept),
        format!(
            "{listing}30 CLS
40 PRINT 1234567890
"
        )
    );
    assert!(desktop.read("stderr").contains(kept));
}

#[test]
#[ignore = "needs Xvfb"]
fn time_pauses_hurries_and_goes_back() {
    let desktop = running("10 FOR I=1 TO 99999\n20 PRINT AT 0,0;I\n30 NEXT I", &[]);
    let count = |desktop: &Desktop| {
        desktop
            .text()
            .lines()
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap_or(0)
    };
    desktop.until("counting", |desktop| count(desktop) > 0);
    // At the ZX81's own speed this takes over a minute.
    desktop.xdo("key F8");
    desktop.until("turbo", |desktop| count(desktop) > 150);
    desktop.xdo("key F8 F5 F9 sleep 0.5");
    let paused = count(&desktop);
    desktop.xdo("sleep 1");
    assert_eq!(count(&desktop), paused);

    desktop.xdo("key --repeat 50 F6");
    desktop.until("single frames", |desktop| {
        (paused + 1..paused + 9).contains(&count(desktop))
    });
    desktop.xdo("keydown F7");
    desktop.until("rewinding", |desktop| {
        (1..paused - 10).contains(&count(desktop))
    });
    desktop.xdo("keyup F7 key F10");
    desktop.until("the snapshot", |desktop| {
        (paused..paused + 5).contains(&count(desktop))
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_watched_listing_reloads_and_shows_its_errors() {
    let desktop = running("10 PRINT \"ONE", &["--watch"]);
    desktop.until("an error", shows_error);
    std::fs::write(desktop.path("test.bas"), "10 PRINT \"TWO\"").unwrap();
    desktop.see("TWO");
    assert!(!shows_error(&desktop));
    std::fs::write(desktop.path("test.bas"), "10 PRINT (").unwrap();
    desktop.until("an error", shows_error);
    assert!(desktop.text().contains("TWO") && desktop.read("stderr").contains("test.bas:1:"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_changes_the_memory_and_opens_games() {
    let desktop = booted(&[]);
    desktop.xdo("key Escape m Return Return");
    desktop.paste("print peek 16389\n");
    desktop.see("68\n");
    desktop.xdo("key Escape Down Return");
    desktop.until("that 1K is too little", shows_error);
    desktop.xdo("key Escape Escape Down Down Down Down Return");
    desktop.see("DIFFICULTY 1-10?");
    desktop.xdo("key ctrl+n");
    desktop.see(EMPTY);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_original_rom_is_asked_for_and_taken_from_the_config_folder() {
    let mut desktop = Desktop::new();
    // The code calls 0BB9, which is no entry point.
    std::fs::write(
        desktop.path("test.bas"),
        "1 REM \\{205}\\{185}\\{11}\\{201}\n2 RAND USR 16514",
    )
    .unwrap();
    desktop.play(&["test.bas"]);
    desktop.until("the notice", |desktop| {
        desktop.read("stderr").contains(".config/zx81/original.rom")
    });

    let mut rom = zx81_rom::IMAGE.to_vec();
    // Only this ROM has this pattern for K.
    rom[0x1e00 + 48 * 8] ^= 0x55;
    desktop.install_rom(rom);
    desktop.play(&[]);
    desktop.see(EMPTY);
}
