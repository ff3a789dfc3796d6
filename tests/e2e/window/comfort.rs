//! Settings, the chooser and the picture's size.

use super::*;

const SETTINGS: &str = ".config/zx81/settings.json";
const SELECTION: u32 = 0xffd24a;
const WHITE: u32 = 0xffffff;
/// MARGIN is 55 at 50 Hz and 31 at 60 Hz.
const SHOW_TV: &str = "10 PRINT \"MARGIN \";PEEK 16424";

#[test]
#[ignore = "needs Xvfb"]
fn a_setting_is_remembered_by_the_window_alone_and_yields_to_a_flag() {
    let mut desktop = running(SHOW_TV, &[]);
    desktop.see("MARGIN 55");
    desktop.xdo("key Escape s Return t Return Escape");
    desktop.see("MARGIN 31");
    desktop.play(&["test.bas", "--tv", "pal"]);
    desktop.see("MARGIN 55");
    desktop.play(&[]);
    desktop.see(EMPTY);
    // The chooser begins with the recent files.
    desktop.xdo("key ctrl+o Return Return");
    desktop.see("MARGIN 31");
    let run = desktop.zx81().args(["run", "test.bas"]).output().unwrap();
    assert!(run.stdout.starts_with(b"MARGIN 55"));
}

#[test]
#[ignore = "needs Xvfb"]
fn damaged_settings_are_set_aside_and_the_window_opens() {
    let mut desktop = Desktop::new();
    desktop.configure("settings.json", "{\"version\": 1, \"tv\": ");
    desktop.play(&[]);
    desktop.until("the news", |desktop| {
        desktop.read("stderr").contains("set aside")
    });
    desktop.see(EMPTY);
    assert_eq!(
        desktop.read(".config/zx81/settings-damaged.json"),
        "{\"version\": 1, \"tv\": "
    );
    assert!(!desktop.path(SETTINGS).exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_fills_a_low_window_above_the_keyboard() {
    let desktop = booted(&[]);
    desktop.xdo("key p F2 windowsize WINDOW 1266 700");
    // It is 467 high, which shows the whole width at just under twice the size.
    desktop.until("a full picture", |desktop| {
        let pixel = desktop.pixels();
        let width = (0..1266).filter(|&x| pixel(x, 0) == WHITE).count();
        width == 685 && pixel(633, 466) == WHITE
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_follows_the_mouse_and_previews_the_game_under_it() {
    let desktop = booted(&[]);
    let selected = |desktop: &Desktop| {
        let pixel = desktop.pixels();
        (0..816).rfind(|&y| pixel(300, y) == SELECTION)
    };
    let preview = |desktop: &Desktop| {
        let pixel = desktop.pixels();
        let dots = (200..450).flat_map(|y| (600..960).map(move |x| (x, y)));
        Vec::from_iter(dots.map(|(x, y)| pixel(x, y)))
    };
    desktop.xdo("key Escape");
    desktop.until("a preview", |desktop| {
        selected(desktop).is_some() && preview(desktop).contains(&WHITE)
    });
    let (first, escape) = (selected(&desktop).unwrap(), preview(&desktop));
    // The third row is Death Valley.
    desktop.xdo(&format!("mousemove 300 {}", first + 40));
    desktop.until("the next preview", |desktop| {
        let now = preview(desktop);
        selected(desktop) > Some(first + 40) && now.contains(&WHITE) && now != escape
    });
    desktop.xdo("click 1");
    desktop.see("PRESS NEWLINE TO START");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_games_keys_light_up_and_the_arrows_keep_their_mapping() {
    const LIT: u32 = 0x7fe08a;
    let game = "10 PRINT \"GO\"
        20 IF INKEY$=\"8\" THEN PRINT AT 1,0;\"RIGHT\"
        30 IF INKEY$=\"Z\" THEN PRINT AT 2,0;\"LEFT\"
        40 GOTO 20";
    let mut desktop = running(game, &[]);
    desktop.see("GO");
    desktop.xdo("key ctrl+k");
    // The corners of the keys 8 and Z.
    desktop.until("lit keys", |desktop| {
        let pixel = desktop.pixels();
        pixel(742, 548) == LIT && pixel(112, 752) == LIT && pixel(637, 548) != LIT
    });
    desktop.xdo("key F2 Right");
    desktop.see("RIGHT");
    desktop.xdo("key ctrl+j Return z Escape Left");
    desktop.see("LEFT");
    desktop.play(&["test.bas"]);
    desktop.see("GO");
    desktop.xdo("key Left");
    desktop.see("LEFT");
}
