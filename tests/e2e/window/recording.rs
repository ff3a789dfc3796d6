//! Scripts and pictures made of play.

use super::*;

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
