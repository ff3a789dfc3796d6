use std::time::Duration;

use super::*;
use crate::testing::{FakeHost, typed};
use crate::{Look, RomChoice};
use HostKey::{Backspace, Down, End, Enter, Escape, F};

const SIZE: Size = Size::new(1056, 816);

struct Desk {
    host: FakeHost,
    ui: Ui,
}

impl Desk {
    fn new(host: &FakeHost, file: Option<&str>) -> Self {
        let (host, ui) = (host.clone(), Ui::new(host.player(file), false));
        Self { host, ui }
    }

    fn keys(&mut self, keys: &[HostKey]) {
        keys.iter().for_each(|&key| self.press(key.into()));
    }

    fn text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.press(typed(letter)));
    }

    fn press(&mut self, press: Press) {
        self.ui.handle(Event::Press(press), SIZE);
        self.pass(10);
    }

    fn pass(&mut self, millis: u32) {
        self.host.pass(millis, || self.ui.tick());
    }

    fn panel(&self) -> view::Panel {
        self.ui.scene(SIZE).panel.unwrap()
    }

    fn labels(&self) -> Vec<String> {
        self.panel().rows.into_iter().map(|row| row.label).collect()
    }

    fn news(&self) -> String {
        self.ui
            .scene(SIZE)
            .messages
            .into_iter()
            .map(|message| message.text)
            .collect()
    }

    /// The chooser, in /tapes.
    fn browsing(host: &FakeHost) -> Self {
        let mut desk = Self::new(host, None);
        desk.ui.act(Page::Files(Some("/tapes".into())).into());
        desk
    }
}

fn tapes() -> FakeHost {
    let host = FakeHost::default();
    for name in ["zoo/a.p", "3d maze.bas", "Maze.BAS", ".hidden"] {
        host.put(&format!("/tapes/{name}"), "10 PRINT \"WALLS\"");
    }
    (0..40).for_each(|n| host.put(&format!("/tapes/b{n:02}.p"), ""));
    host
}

#[test]
fn the_chooser_scrolls_through_folders_and_then_files() {
    let mut desk = Desk::browsing(&tapes());
    assert_eq!(desk.labels()[..4], ["../", "zoo/", "3d maze.bas", "b00.p"]);
    desk.keys(&[End]);
    assert_eq!(
        (desk.panel().total, desk.labels().pop().unwrap()),
        (44, "Maze.BAS".into())
    );
    desk.text("zo");
    desk.keys(&[Enter]);
    assert_eq!(desk.labels(), ["../", "a.p"]);
    desk.keys(&[Backspace]);
    assert_eq!(desk.panel().title, "/tapes");
}

#[test]
fn typing_narrows_the_chooser_and_what_is_opened_becomes_recent() {
    let host = tapes();
    let mut desk = Desk::browsing(&host);
    desk.text("MAZX");
    desk.keys(&[Down, Enter]);
    assert!(desk.labels().is_empty());
    desk.keys(&[Backspace]);
    assert_eq!(desk.labels(), ["Maze.BAS", "3d maze.bas"]);
    desk.keys(&[Enter]);
    assert_eq!(desk.ui.title(), "Maze.BAS - zx81");

    let mut later = Desk::browsing(&host);
    later.keys(&[Enter]);
    assert_eq!(later.labels(), ["Maze.BAS"]);
}

#[test]
fn the_highlighted_tape_is_previewed_a_little_in_each_tick() {
    let host = tapes();
    let mut desk = Desk::browsing(&host);
    host.0.borrow_mut().creep = Duration::from_millis(1);
    desk.text("m");
    assert!(desk.panel().preview.unwrap().picture.is_none());
    desk.pass(100);
    // A preview has the player's ROM, which is the built-in one.
    let mut expected =
        zx81_headless::Zx81::from_basic("10 PRINT \"WALLS\"", &Default::default()).unwrap();
    expected.run(zx81_headless::Time::seconds(1.0));
    let preview = desk.panel().preview.unwrap();
    assert!(preview.picture.as_ref() == Some(expected.machine().picture()));
    assert!(preview.caption.contains("MAZE"));

    desk.keys(&[Backspace]);
    desk.text("b01");
    assert!(desk.panel().preview.unwrap().caption.contains("empty"));
    assert!(desk.ui.player.take_log().is_empty());
}

#[test]
fn the_selection_follows_the_mouse_and_a_click_chooses() {
    let mut desk = Desk::new(&FakeHost::default(), None);
    desk.keys(&[Escape]);
    let row = desk.labels().iter().position(|label| label == "Quit");
    let mut points = (0..816).map(|y| Point::new(200, y));
    let scene = desk.ui.scene(SIZE);
    let point = points
        .find(|&point| Some(scene.target(point)) == row.map(Target::Row))
        .unwrap();
    desk.ui.handle(Event::MouseMove(point), SIZE);
    assert_eq!((desk.panel().selected, desk.ui.quit), (row, false));
    desk.ui.handle(Event::MouseDown(point), SIZE);
    assert!(desk.ui.quit);
}

#[test]
fn the_settings_stay_open_while_they_change() {
    let host = FakeHost::default();
    let mut desk = Desk::new(&host, None);
    desk.keys(&[Escape]);
    desk.text("s");
    desk.keys(&[Enter]);
    desk.text("l");
    desk.keys(&[Enter, Enter]);
    assert_eq!(desk.panel().title, "Settings");
    assert_eq!(host.player(None).settings().look, Look::WholePixels);
}

#[test]
fn an_opened_rom_is_kept_only_if_the_user_agrees() {
    let host = FakeHost::default();
    let mut image = *zx81_rom::IMAGE;
    image[0x1e00 + 48 * 8] ^= 0x55;
    host.put("/mine.bin", image);
    for (keys, kept) in [(&[Down, Enter][..], 0), (&[Enter], 1), (&[Enter], 1)] {
        let mut desk = Desk::new(&host, Some("/mine.bin"));
        desk.pass(10);
        desk.keys(keys);
        assert!(*desk.ui.player.zx81().machine().rom() == image && desk.ui.menu.is_none());
        assert_eq!(desk.ui.player.kept_roms().len(), kept);
    }
    let later = host.player(None);
    assert_eq!(
        later.settings().rom,
        RomChoice::File("/config/mine.rom".into())
    );
    assert!(*later.zx81().machine().rom() == image);
}

#[test]
fn reopening_a_game_under_any_name_offers_its_last_snapshot() {
    let host = tapes();
    host.put("/other.bas", "10 CLS");
    let mut desk = Desk::new(&host, Some("/tapes/Maze.BAS"));
    desk.pass(500);
    desk.keys(&[F(5), F(9)]);

    for (file, is_offered) in [("/tapes/3d maze.bas", true), ("/other.bas", false)] {
        let mut later = Desk::new(&host, Some(file));
        later.pass(10);
        assert_eq!(later.news().contains("F10"), is_offered);
        later.ui.act(Command::RestoreSnapshot.into());
        assert_eq!(
            later.ui.player.zx81().now() == desk.ui.player.zx81().now(),
            is_offered
        );
    }
}

#[test]
fn the_help_is_one_page_and_every_menu_draws_at_any_size() {
    let mut desk = Desk::new(&tapes(), Some("/tapes/Maze.BAS"));
    desk.keys(&[F(2), F(1)]);
    assert_eq!(desk.panel().rows.len(), desk.panel().total);
    for page in [Page::Help, Page::Main, Page::Files(None), Page::Settings] {
        desk.ui.act(page.into());
        desk.pass(10);
        for (width, height) in [(1, 1), (90, 400), (400, 30), (352, 272)] {
            let mut canvas = Canvas::default();
            desk.ui.draw(&mut canvas, Size::new(width, height));
            assert_eq!(canvas.take_changed_rows(), Some(0..height));
        }
    }
}

const STEERED: &str =
    "10 IF INKEY$=\"Z\" THEN PRINT \"Z\";\n20 IF INKEY$=\"8\" THEN PRINT 8;\n30 GOTO 10";

#[test]
fn a_keyboard_that_is_put_away_during_a_search_for_keys_stays_away() {
    let host = FakeHost::default();
    host.put("/game.bas", STEERED);
    let mut desk = Desk::new(&host, Some("/game.bas"));
    desk.pass(1000);
    desk.ui.act(Command::FindKeys.into());
    desk.ui.act(Action::Keyboard);
    desk.ui.act(Command::Faster.into());
    assert!(desk.ui.is_busy());
    assert!(desk.ui.scene(SIZE).keyboard.is_none());
}

#[test]
fn a_games_keys_are_lit_mapped_and_remembered_for_it_alone() {
    let host = FakeHost::default();
    host.put("/game.bas", STEERED);
    host.put("/other.bas", "10 CLS");
    let mut desk = Desk::new(&host, Some("/game.bas"));
    let steer = |desk: &mut Desk, key: HostKey| {
        desk.keys(&[key]);
        desk.ui.handle(Event::Release(key), SIZE);
        desk.pass(1000);
        desk.ui.player.zx81().screen().row(0).pop()
    };
    assert_eq!(steer(&mut desk, HostKey::Right), Some('8'));

    host.0.borrow_mut().creep = Duration::from_millis(1);
    desk.ui.act(Command::FindKeys.into());
    desk.pass(10);
    assert!(desk.ui.is_busy());
    desk.pass(300);
    host.0.borrow_mut().creep = Duration::ZERO;
    let scene = desk.ui.scene(SIZE);
    assert!(scene.keyboard.is_some());
    assert_eq!(scene.lit, [zx81_headless::Key::N8, zx81_headless::Key::Z]);

    desk.ui.act(Page::Joystick.into());
    desk.keys(&[Enter]);
    assert_eq!(desk.labels()[..3], ["8", "Z", "nothing"]);
    desk.text("z");
    desk.keys(&[Enter, HostKey::Home, Down, Down, Enter, Escape]);
    assert_eq!(steer(&mut desk, HostKey::Left), Some('Z'));

    host.put("/renamed.bas", STEERED);
    let mut later = host.player(Some("/renamed.bas"));
    assert_eq!(later.joystick().to_string(), "Z,,7,8,0");
    later.perform(Command::Open("/other.bas".into()));
    assert_eq!(later.joystick().to_string(), "5,6,7,8,0");
}
