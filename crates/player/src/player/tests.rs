use std::time::Duration;

use super::*;
use crate::testing::{FakeHost, typed};

fn playing(listing: &str) -> (FakeHost, Player) {
    let host = FakeHost::default();
    host.put("/game.bas", listing);
    let player = host.player(Some("/game.bas"));
    (host, player)
}

/// The emulated seconds that pass in so many milliseconds of the host's.
fn pace(host: &FakeHost, player: &mut Player, millis: u32) -> f64 {
    let before = player.zx81().now().as_seconds();
    host.pass(millis, || player.tick());
    ((player.zx81().now().as_seconds() - before) * 1000.0).round() / 1000.0
}

#[test]
fn time_keeps_pace_pauses_hurries_and_goes_back() {
    let (host, mut player) = playing("10 GOTO 10");
    assert_eq!(pace(&host, &mut player, 3000), 3.0);
    player.perform(Command::Pause);
    assert_eq!(pace(&host, &mut player, 300), 0.0);
    player.perform(Command::Pause);
    host.pass(300, || player.stand_still());
    assert_eq!(pace(&host, &mut player, 100), 0.1);

    player.perform(Command::Rewind(true));
    assert!(pace(&host, &mut player, 400) < -1.0);
    player.perform(Command::Rewind(false));
    player.perform(Command::Turbo);
    host.0.borrow_mut().creep = Duration::from_millis(1);
    assert!(pace(&host, &mut player, 100) > 0.5);
}

#[test]
fn speed_steps_between_half_and_double() {
    let (host, mut player) = playing("10 GOTO 10");
    use Command::{Faster, Slower};
    for (command, seconds) in [
        (Slower, 0.1),
        (Slower, 0.1),
        (Faster, 0.2),
        (Faster, 0.4),
        (Faster, 0.4),
        (Slower, 0.2),
    ] {
        player.perform(command);
        assert_eq!(pace(&host, &mut player, 200), seconds);
    }
}

#[test]
fn the_speakers_get_their_own_rate_at_any_speed() {
    // LD A,8 / OUT ($DF),A / OUT ($0F),A / RET
    let (host, mut player) =
        playing("1 REM \\{62}\\{8}\\{211}\\{223}\\{211}\\{15}\\{201}\n2 RAND USR 16514");
    for command in [Command::Slower, Command::Faster, Command::Faster] {
        player.perform(command);
        host.pass(1000, || player.tick());
        host.0.borrow_mut().samples.clear();
        host.pass(500, || player.tick());
        assert!(host.0.borrow().samples.len().abs_diff(4000) < 10);
    }
}

#[test]
fn one_bit_music_turns_the_speakers_on_and_a_picture_does_not() {
    // OUT ($FD),A, then for ever IN A,($FE) / DJNZ $ / OUT ($FF),A / DJNZ $
    let code = [211, 253, 219, 254, 16, 254, 211, 255, 16, 254, 24, 246]
        .map(|byte| format!("\\{{{byte}}}"));
    for (line, is_heard) in [("RAND USR 16514", true), ("GOTO 2", false)] {
        let (host, mut player) = playing(&format!("1 REM {}\n2 {line}", code.concat()));
        host.pass(2000, || player.tick());
        assert_eq!(!host.0.borrow().samples.is_empty(), is_heard);
    }
}

#[test]
fn a_load_leaves_the_speakers_off_wherever_a_tick_falls() {
    for offset in 0..20 {
        let (host, mut player) = playing("10 PRINT");
        player.perform(Command::Set(Setting::TapeSpeed(
            zx81_headless::TapeSpeed::Real,
        )));
        player.start().unwrap();
        host.0.borrow_mut().now += std::time::Duration::from_micros(500 * offset);
        host.pass(2500, || player.tick());
        assert!(player.status().starts_with("TAPE"));
        assert!(host.0.borrow().samples.is_empty(), "{offset}");
    }
}

#[test]
fn the_status_shows_a_tapes_position_while_it_plays() {
    let (host, mut player) = playing("10 PRINT");
    player.perform(Command::Set(Setting::TapeSpeed(
        zx81_headless::TapeSpeed::Real,
    )));
    player.start().unwrap();
    let mut seen = std::collections::BTreeSet::new();
    host.pass(9000, || {
        player.tick();
        seen.insert(player.status());
    });
    assert!(
        seen.contains("") && seen.iter().any(|it| it.starts_with("TAPE 0:02/0:0")),
        "{seen:?}"
    );
}

#[test]
fn a_typed_program_is_kept_until_it_is_saved() {
    let host = FakeHost::default();
    let mut player = host.player(None);
    let mut enter = |text: &str| {
        text.chars().for_each(|key| player.press(typed(key)));
        host.pass(3000, || player.tick());
    };
    enter("");
    enter("10V\n");
    assert_eq!(host.texts("/unsaved"), ["10 CLS\n"]);
    enter("S\"A\"\n");
    assert!(host.texts("/unsaved").is_empty());
    assert_eq!(host.texts("/saves").len(), 1);
}

#[test]
fn a_file_that_fails_to_open_leaves_the_machine_running() {
    let (host, mut player) = playing("10 PRINT 42");
    player.perform(Command::Open("/missing.p".into()));
    host.pass(1000, || player.tick());
    assert_eq!(player.zx81().screen().row(0), "42");
    let [error] = player.take_log().try_into().unwrap();
    assert!(error.weight == crate::Weight::Error && error.text.contains("missing.p"));
    assert!(player.cancel() && !player.cancel());
}

#[test]
fn a_snapshot_brings_the_moment_back_and_its_news_fades() {
    let (host, mut player) = playing("10 GOTO 10");
    player.perform(Command::SaveSnapshot);
    let saved_at = player.zx81().now();
    host.pass(1000, || player.tick());
    assert_eq!(player.messages()[0].text, "saved /saves/game.z81s");
    player.perform(Command::RestoreSnapshot);
    assert_eq!(player.zx81().now(), saved_at);
    host.pass(5000, || player.stand_still());
    assert!(player.messages().is_empty());
}

#[test]
fn a_recorded_script_leaves_out_what_was_rewound() {
    let (host, mut player) = playing("10 INPUT A$\n20 PRINT A$\n30 GOTO 10");
    let enter = |player: &mut Player, text: &str| {
        text.chars().for_each(|key| player.press(typed(key)));
        host.pass(2000, || player.tick());
    };
    enter(&mut player, "A\n");
    player.perform(Command::RecordScript);
    enter(&mut player, "B\n");
    let before = player.zx81().now();
    enter(&mut player, "C\n");
    player.perform(Command::Rewind(true));
    while player.zx81().now() >= before {
        host.pass(10, || player.tick());
    }
    player.perform(Command::Rewind(false));
    enter(&mut player, "D\n");
    player.perform(Command::RecordScript);

    let folder = tempfile::tempdir().unwrap();
    for name in ["game.z81s", "game.zxtest"] {
        let bytes = host
            .files()
            .read(&Path::new("/saves").join(name), usize::MAX);
        std::fs::write(folder.path().join(name), bytes.unwrap()).unwrap();
    }
    let text = &host.texts("/saves/game.zxtest")[0];
    assert!(
        text.contains("row 2 = \"D\"") && !text.contains("press C"),
        "{text}"
    );
    let script = zx81_headless::Script::open(folder.path().join("game.zxtest")).unwrap();
    script.run(&Options::default()).unwrap();
}

#[test]
fn a_crash_is_told_and_rewind_goes_straight_to_before_its_cause() {
    // LD IX,$4086 / JR $
    let listing = "1 REM \\{221}\\{33}\\{134}\\{64}\\{24}\\{254}\n10 PAUSE 100\n20 RAND USR 16514";
    let (host, mut player) = playing(listing);
    host.pass(8000, || player.tick());
    let told = &player.messages()[0].text;
    assert!(told.contains("crashed") && told.contains("IX"), "{told}");
    assert!(told.ends_with("F7 goes back to before that"), "{told}");
    let cause = player.zx81().fault().unwrap().at;

    player.perform(Command::Rewind(true));
    assert!(player.zx81().now() < cause && player.zx81().fault().is_none());
    assert!(
        player
            .messages()
            .iter()
            .all(|it| !it.text.contains("crashed"))
    );
}

#[test]
fn a_move_that_the_program_never_read_is_not_typed_after_it() {
    let (host, mut player) = playing("10 FOR N=1 TO 20\n20 NEXT N");
    player.press(crate::HostKey::Left.into());
    player.release(crate::Finger::Host(crate::HostKey::Left));
    host.pass(2000, || player.tick());
    assert_eq!(player.zx81().screen().row(23), "0/20");
}

#[test]
fn the_need_for_the_original_rom_stays_shown_while_the_picture_is_rubbish() {
    // Line 1 holds LD A,12 / LD I,A / RET, which takes pixels from the ROM's code. Then the 12 becomes the font's 30.
    let (host, mut player) = playing(
        "1 REM \\{62}\\{12}\\{237}\\{71}\\{201}\n2 RAND USR 16514\n3 PAUSE 1000\n4 POKE 16515,30\n5 RAND USR 16514",
    );
    let mut shown_after = |millis| {
        host.pass(millis, || player.tick());
        let messages = player.messages().into_iter();
        messages
            .filter(|it| it.text.contains("needs the original"))
            .count()
    };
    assert_eq!([2000, 15_000, 5000].map(&mut shown_after), [1, 1, 0]);
}
