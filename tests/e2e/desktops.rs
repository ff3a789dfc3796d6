//! The window on other desktops. `.ci/steps/windows.sh` and `.ci/steps/wayland.sh` run these.

use crate::window::EMPTY;
use crate::window::desktop::Desktop;

const WHITE: u32 = 0xffffff;
const SELECTION: u32 = 0xffd24a;
const SCREEN: (usize, usize) = (1280, 1024);
const WINDOW: (usize, usize) = (1056, 816);

#[test]
#[ignore = "needs Wine, and ZX81 to start zx81.exe in it"]
fn wine() {
    let mut desktop = Desktop::new();
    types_plays_and_saves(&mut desktop, "mousedown 1");

    // Ctrl+A is where a US keyboard has Ctrl+Q, and the digits need Shift.
    desktop.set_layout("fr");
    open(&mut desktop, &[]);
    desktop.see(EMPTY);
    desktop.xdo("key ctrl+a");
    desktop.type_text("p\"azqw$12\"\n");
    desktop.see("AZQW$12\n");
    desktop.quit();

    // AltGr+2 is @, which the ZX81 lacks, and AltGr+4 is $.
    desktop.set_layout("se");
    open(&mut desktop, &[]);
    desktop.see(EMPTY);
    desktop.type_text("p\"a");
    desktop.see("\"A");
    // The keys go by their X11 codes. AltGr stays down, since Wine looks at it only when it gets round to them.
    desktop.xdo("keydown 108 key 11 13");
    desktop.see("\"A$");
    desktop.xdo("keyup 108");
    desktop.quit_by("key alt+F4");
}

#[test]
#[ignore = "needs weston"]
fn weston() {
    let mut desktop = Desktop::new();
    desktop.set_layout("fr");
    desktop.start_weston();
    types_plays_and_saves(&mut desktop, "click 1");

    let listing = "10 PRINT AT 0,0;\"KEY \";INKEY$;\". \"\n20 GOTO 10\n";
    std::fs::write(desktop.path("keys.bas"), listing).unwrap();
    let (left, top) = open(&mut desktop, &["keys.bas", "--keyboard", "position"]);
    desktop.see("KEY .");
    desktop.xdo("keydown eacute sleep 1");
    desktop.see("KEY 2.");
    desktop.xdo("keyup eacute");
    desktop.see("KEY .");

    // The window has a frame, with a button that closes it.
    let (x, y) = (left + WINDOW.0 - 13, top - 13);
    desktop.quit_by(&format!("mousemove {x} {y} click 1"));
}

/// `click` is how xdotool presses the button. Windows can miss a click that is over within one redraw.
fn types_plays_and_saves(desktop: &mut Desktop, click: &str) {
    open(desktop, &[]);
    desktop.see(EMPTY);
    desktop.type_text("10u1<2");
    // This is THEN, by the key's X11 code, which is the same in any layout.
    desktop.xdo("key alt+12");
    desktop.type_text("p\"(6*7)=\";6*7\nr\n");
    desktop.see("(6*7)=42\n");
    desktop.type_text("s\"mine\"\n");
    desktop.until("the save", |desktop| desktop.read("stderr").contains(".p"));

    desktop.type_text("123456");
    desktop.see("123456");
    desktop.xdo("keydown BackSpace");
    desktop.until("key repeat", |desktop| desktop.text().ends_with(EMPTY));
    desktop.xdo("keyup BackSpace key ctrl+l");
    desktop.until("the listing", |desktop| {
        desktop.clipboard().contains("10 IF 1<2 THEN PRINT")
    });
    desktop.quit();

    let (left, top) = open(desktop, &["MINE.p"]);
    desktop.see("(6*7)=42\n");

    // Two turns of the wheel go down the menu to Death Valley, and a click opens it.
    let selected = |desktop: &Desktop| {
        let pixel = desktop.pixels();
        (top..top + WINDOW.1).rfind(|&y| pixel(left + 400, y) == SELECTION)
    };
    desktop.xdo("key Escape");
    desktop.until("the menu", |desktop| selected(desktop).is_some());
    for _ in 0..2 {
        let before = selected(desktop);
        desktop.xdo("click 5");
        desktop.until("the next row", |desktop| selected(desktop) > before);
    }
    let row = selected(desktop).unwrap() - 4;
    desktop.xdo(&format!("mousemove {} {row} {click}", left + 400));
    desktop.until("no menu", |desktop| selected(desktop).is_none());
    desktop.xdo(&format!("mouseup 1 mousemove {left} {top}"));
    desktop.see("PRESS NEWLINE TO START");
    desktop.type_text("\n9\n");
    desktop.see("HOME");
    desktop.xdo("keydown Right");
    desktop.see("*I");
    desktop.see("CRASHED AT STEP");
    desktop.xdo("keyup Right");

    desktop.xdo("key F11");
    desktop.until("full screen", |desktop| {
        desktop.pixels()(SCREEN.0 - 2, SCREEN.1 / 2) == WHITE
    });
    desktop.xdo("key F11");
    find(desktop);
}

fn open(desktop: &mut Desktop, args: &[&str]) -> (usize, usize) {
    // A window lingers while weston fades it out.
    desktop.kill();
    desktop.until("no window", |desktop| corner(desktop).is_none());
    desktop.open(args);
    find(desktop)
}

/// Finds the window wherever the desktop has put it, and clicks in it. Gives its corner.
fn find(desktop: &mut Desktop) -> (usize, usize) {
    // The pointer is drawn into the frame buffer, so it keeps out of the way. weston follows only its moves, and
    // learns its place at opposite corners.
    desktop.xdo("mousemove 0 0 mousemove 1279 1023");
    desktop.until("a picture", |desktop| corner(desktop).is_some());
    let (left, top) = corner(desktop).unwrap();
    desktop.paper = (left + 48 * 3, top + 40 * 3, 3);
    desktop.xdo(&format!("mousemove {} {} click 1", left + 9, top + 9));
    (left, top)
}

/// Where a white border of the window's width begins.
fn corner(desktop: &Desktop) -> Option<(usize, usize)> {
    let pixel = desktop.pixels();
    let top = (0..=SCREEN.1 - WINDOW.1).find(|&y| (y..y + 99).all(|y| pixel(500, y) == WHITE))?;
    let white = Vec::from_iter((0..SCREEN.0).filter(|&x| pixel(x, top + 50) == WHITE));
    let left = *white
        .iter()
        .find(|&&x| (x..x + 9).all(|x| white.contains(&x)))?;
    let width = (left..SCREEN.0)
        .take_while(|&x| pixel(x, top + 50) == WHITE)
        .count();
    (width == WINDOW.0).then_some((left, top))
}
