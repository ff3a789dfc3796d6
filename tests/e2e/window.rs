//! Uses the real window as a person would. `.ci/steps/window.sh` runs these.

mod desktop;

use desktop::Desktop;

const EMPTY: &str = "\n\nK\n";
const SHOW_KEY: &str = "10 PRINT AT 0,0;\"KEY \";INKEY$;\".  \"\n20 GOTO 10\n";
const ERROR_RED: u32 = 0xa01818;
const KEY_LIGHT: u32 = 0xffd24a;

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

fn assert_replays(desktop: &Desktop) {
    let replay = desktop
        .zx81()
        .args(["test", "test.zxtest"])
        .output()
        .unwrap();
    assert!(
        replay.status.success(),
        "{}",
        String::from_utf8_lossy(&replay.stdout)
    );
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
        desktop.text().lines().nth(21).unwrap().find('*')
            < desktop.text().lines().nth(21).unwrap().rfind('I')
    );
    desktop.type_text("y9\n");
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
fn symbols_follow_the_hosts_layout() {
    for (layout, extra) in [("de", "<"), ("fr", "£")] {
        let mut desktop = Desktop::new();
        desktop.set_layout(layout);
        desktop.play(&[]);
        desktop.see(EMPTY);
        desktop.type_text(&format!("p\"azqy+,$1.2{extra}\";3*4\n"));
        desktop.see(&format!("AZQY+,$1.2{extra}12\n"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn by_position_every_key_is_its_own() {
    let desktop = booted(&["--keyboard", "position"]);
    desktop.type_text("pP1234567890qwertyuiopasdfghjklzxcvbnm. xP");
    desktop.xdo("key Left shift+k Return");
    desktop.see("1234567890QWERTYUIOPASDFGHJKLZXC\nVBNM. X+\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn by_position_the_hosts_layout_does_not_matter() {
    let mut desktop = Desktop::new();
    desktop.set_layout("fr");
    desktop.play(&["--keyboard", "position"]);
    desktop.see(EMPTY);
    // What a French keyboard has where a US one has `pP122qwazm.P`.
    desktop.type_text("pP&ééazqw,:P\n");
    desktop.see("122QWAZM.\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_a_us_keyboard_lacks_can_be_held() {
    let mut desktop = Desktop::new();
    desktop.set_layout("fr");
    let listing = "10 IF INKEY$=\"\" THEN GOTO 10\n20 FOR I=1 TO 40\n30 IF INKEY$<>\"2\" THEN STOP\n40 NEXT I\n\
                   50 PRINT \"HELD\"\n60 IF INKEY$<>\"\" THEN GOTO 60";
    std::fs::write(
        desktop.path("test.bas"),
        format!("5 PRINT \"GO\"\n{listing}"),
    )
    .unwrap();
    desktop.play(&["test.bas"]);
    desktop.see("GO");
    desktop.xdo("keydown eacute");
    desktop.see("HELD");
    desktop.xdo("keyup eacute");
    desktop.see("0/60");
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_focus_lets_keys_up() {
    let desktop = running(SHOW_KEY, &[]);
    desktop.see("KEY .");
    desktop.xdo("keydown w");
    desktop.see("KEY W.");
    desktop.xdo("mousemove 1200 1000 search --maxdepth 0 --name ^$ windowfocus %1");
    desktop.see("KEY .");
    desktop.xdo("keyup w windowfocus --sync WINDOW keydown w");
    desktop.see("KEY W.");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_is_sharp_and_keys_take_clicks_at_any_size() {
    for (width, height, scale) in [(1056, 816, 2), (701, 603, 1)] {
        let mut desktop = booted(&[]);
        desktop.xdo(&format!("windowsize WINDOW {width} {height} key F2"));
        let tv_height = height - height / 3;
        desktop.paper = (
            (width - 256 * scale) / 2,
            (tv_height - 192 * scale) / 2,
            scale,
        );
        desktop.see(EMPTY);
        let place = |row: usize, column: usize| {
            (
                width * (2 * column + 1) / 20,
                tv_height + height / 12 * row + 6,
            )
        };
        let click = |(x, y)| desktop.xdo(&format!("mousemove {x} {y} click 1"));
        // PRINT 6*7, then NEWLINE.
        [
            place(1, 9),
            place(0, 5),
            place(3, 0),
            place(3, 5),
            place(0, 6),
            place(2, 9),
        ]
        .into_iter()
        .for_each(click);
        desktop.see("42\n");

        let (x, y) = place(2, 6);
        assert_ne!(desktop.pixels()(x, y), KEY_LIGHT);
        desktop.xdo("keydown j");
        desktop.until("a lit key", |desktop| desktop.pixels()(x, y) == KEY_LIGHT);
    }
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
fn recorded_play_replays_exactly() {
    // What it prints depends on just when each key came.
    let mut desktop = running(
        "10 PRINT \"GO\"\n20 INPUT A$\n30 IF RND>1 OR INKEY$=\"\" THEN GOTO 30\n40 PRINT A$;RND;\" \";PEEK 16436",
        &[],
    );
    desktop.see("\"L\"");
    desktop.xdo("key ctrl+r ctrl+g");
    desktop.type_text("ab$\n");
    desktop.xdo("sleep 2 key x");
    desktop.see("0/40");
    desktop.xdo("key F12 F4 F12");
    desktop.quit();

    assert!(desktop.read("test.zxtest").contains("expect row 1 = \"AB$"));
    assert_replays(&desktop);
    assert!(
        std::fs::read(desktop.path("test.gif"))
            .unwrap()
            .starts_with(b"GIF89a")
    );
    for (name, size) in [("test.png", (352, 272)), ("test-2.png", (256, 192))] {
        let file = std::io::Cursor::new(std::fs::read(desktop.path(name)).unwrap());
        assert_eq!(
            png::Decoder::new(file).read_info().unwrap().info().size(),
            size
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recorded_joystick_replays_exactly() {
    // IN A,($1F) / LD C,A / LD B,0 / RET
    let mut desktop = running(
        "1 REM \\{219}\\{31}\\{79}\\{6}\\{0}\\{201}\n10 PRINT \"GO\"\n20 IF RND>1 OR USR 16514<>18 THEN GOTO 20\n30 PRINT RND",
        &[],
    );
    desktop.see("GO");
    desktop.xdo("key ctrl+r sleep 0.5 keydown Left keydown Tab");
    desktop.see("0/30");
    desktop.xdo("keyup Left keyup Tab");
    desktop.quit();
    assert!(desktop.read("test.zxtest").contains("joystick left fire\n"));
    assert_replays(&desktop);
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

#[test]
#[ignore = "needs Xvfb"]
fn with_no_display_it_points_to_run() {
    let output = Desktop::new()
        .zx81()
        .arg("escape")
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(2), 1),
        "{message}"
    );
    assert!(message.contains("no display") && message.contains("zx81 run"));
}
