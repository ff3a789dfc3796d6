//! Screens of other sizes and depths, and displays that cannot be used.

use super::*;

const WHITE: u32 = 0xffffff;

/// How many dots are white in a row of the screen that crosses the picture's top border.
fn white_across(desktop: &Desktop, width: usize) -> usize {
    let pixel = desktop.pixels();
    (0..width).filter(|&x| pixel(x, 1) == WHITE).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn black_and_white_are_right_at_any_depth() {
    for screen in ["1280x1024x16", "1280x1024x30"] {
        let mut desktop = Desktop::with_screen(screen);
        desktop.play(&[]);
        desktop.see(EMPTY);
        assert!(desktop.property("_MOTIF_WM_HINTS").contains("not found"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_window_fits_a_low_screen_and_f11_fills_it() {
    let mut desktop = Desktop::with_screen("1366x768x24");
    desktop.play(&[]);
    let is_twice_the_size = |desktop: &Desktop| white_across(desktop, 1366) == 2 * 352;
    desktop.until("a window that fits", is_twice_the_size);
    desktop.xdo("key F11");
    desktop.until("full screen", |desktop| {
        white_across(desktop, 1366) >= 3 * 352
    });
    desktop.xdo("key F11");
    desktop.until("the window again", is_twice_the_size);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dock_can_tell_whose_window_it_is() {
    let desktop = booted(&[]);
    assert!(desktop.property("WM_CLASS").contains(r#""zx81", "zx81""#));
    assert!(desktop.property("_NET_WM_ICON").contains("64 x 64"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_cannot_open_says_why_and_points_to_run() {
    let desktop = Desktop::new();
    for (display, wayland, cause) in [
        ("", "", "there is no display"),
        ("", "weston", "no XWayland"),
        ("nonsense", "", "display \"nonsense\" cannot be reached"),
    ] {
        let names = [("DISPLAY", display), ("WAYLAND_DISPLAY", wayland)];
        let output = desktop.zx81().arg("escape").envs(names).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(2), 1),
            "{message}"
        );
        assert!(
            message.contains(cause) && message.contains("zx81 run"),
            "{message}"
        );
    }
}
