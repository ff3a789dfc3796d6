//! The host's keyboard in its layouts, and the one on the screen.

use super::*;

const SHOW_KEY: &str = "10 PRINT AT 0,0;\"KEY \";INKEY$;\".  \"\n20 GOTO 10\n";
const KEY_LIGHT: u32 = 0xffd24a;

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
        let mut desktop = Desktop::new();
        desktop.configure("settings.json", r#"{"version": 1, "look": "whole-pixels"}"#);
        desktop.play(&[]);
        desktop.see(EMPTY);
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
fn keywords_can_be_spelt_or_keyed() {
    let desktop = booted(&[]);
    desktop.type_text("10 if inkey$<>\"a\" then print \"hello\"\n20 p\"to\"\nrun\n");
    desktop.see("HELLO\nTO\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cyrillic_layout_types_by_place_and_has_shortcuts() {
    let mut desktop = Desktop::new();
    desktop.set_layout("ru");
    desktop.play(&[]);
    desktop.see(EMPTY);
    desktop.type_text("з\"йцукея\"\n");
    desktop.see("QWERTZ\n");
    desktop.quit_by("key ctrl+Cyrillic_shorti");
}
